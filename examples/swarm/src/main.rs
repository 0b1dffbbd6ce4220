//! 100,000 bodies that walk and hop over slopes and ledges, in one batch. Tab changes to a maze,
//! where they follow the pointer and clicks dig and build. Run with `--headless --shots DIR` for no
//! display.

mod level;
mod maze;
mod swarm;

use kelapa::app::{Error, Flow, Game, Headless, Keys, Window, launch};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::text::{Format, Ink, TextLayout};
use kelapa::tilemap_collision::{Body, DebugView, FixedVec, Grid, TileSource};
use kelapa::{
    Affine2, Assets, Color, InputEvent, Key, KeyEvent, Phase, Quad, Rect, Style, UVec2, Vec2,
};
use maze::Maze;
use std::time::Duration;
use swarm::{BODIES, SIZE, Swarm};

/// The steps that the time on screen is the median of.
const SAMPLES: usize = 30;

enum Scene {
    Hills(Box<Swarm>),
    Maze(Box<Maze>),
}

impl Scene {
    fn grid(&self) -> &Grid {
        match self {
            Self::Hills(swarm) => &swarm.grid,
            Self::Maze(maze) => &maze.grid,
        }
    }

    fn bodies(&self) -> impl Iterator<Item = Body> {
        let (x, y) = match self {
            Self::Hills(swarm) => swarm.positions(),
            Self::Maze(maze) => maze.positions(),
        };
        x.iter()
            .zip(y)
            .map(|(&x, &y)| Body::new(FixedVec::new(x, y), SIZE))
    }
}

struct Show {
    assets: Assets,
    scene: Scene,
    times: Vec<Duration>,
    caption: String,
    layout: TextLayout,
    keys: Keys,
    flow: Flow,
}

impl Show {
    fn new() -> Result<Self, Error> {
        Ok(Self {
            assets: Assets::new(MemoryFiles::default()),
            scene: Scene::Hills(Box::new(Swarm::new()?)),
            times: Vec::new(),
            caption: format!("{BODIES} bodies"),
            layout: TextLayout::default(),
            keys: Keys::default(),
            flow: Flow::Continue,
        })
    }
}

impl Game for Show {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(1280.0, 720.0), Policy::ShowAll)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match (event, &mut self.scene) {
            (
                InputEvent::Key(KeyEvent {
                    key: Key::Escape, ..
                }),
                _,
            ) => self.flow = Flow::Quit,
            (InputEvent::Pointer(pointer), Scene::Maze(maze)) => {
                maze.point_at(pointer.position, pointer.phase == Phase::Down)?
            }
            _ => self.keys.input(event),
        }
        Ok(())
    }

    fn update(&mut self, _dt: f32) -> Result<Flow, Error> {
        if self.keys.was_pressed(Key::Tab) {
            self.times.clear();
            self.scene = match self.scene {
                Scene::Hills(_) => Scene::Maze(Box::new(Maze::new()?)),
                Scene::Maze(_) => Scene::Hills(Box::new(Swarm::new()?)),
            };
        }
        self.keys.end_step();
        let (time, work) = match &mut self.scene {
            Scene::Hills(swarm) => (swarm.step()?, "slide"),
            Scene::Maze(maze) => (maze.step()?, "steer and slide"),
        };
        self.times.push(time);
        if self.times.len() == SAMPLES {
            let micros = self.times.select_nth_unstable(SAMPLES / 2).1.as_secs_f64() * 1e6;
            let each = micros * 1e3 / BODIES as f64;
            self.caption =
                format!("{BODIES} bodies {work} in {micros:.0} µs a step, {each:.1} ns each (Tab)");
            self.times.clear();
        }
        Ok(self.flow)
    }

    fn draw(&mut self, view: &View, _blend: f32) {
        let transform = view.to_screen();
        let grid = self.scene.grid();
        let list = &mut self.assets.list;
        let quad = |rect: Rect, color| Quad::solid(rect.transformed(transform), color);
        let mut outlines = DebugView::new(|line| {
            let corners = line
                .corners(2.0)
                .map(|corner| transform.transform_point2(corner));
            list.add_quad(Quad::solid(corners, line.color()), Style::default());
        });
        outlines.colliders(grid, grid.bounds());

        let first = Color::rgb(255, 150, 80);
        let last = Color::rgb(90, 210, 255);
        let bodies = self.scene.bodies().enumerate();
        list.add_quads(
            bodies.map(|(index, body)| {
                quad(body.rect(), first.lerp(last, index as f32 / BODIES as f32))
            }),
            Style::default(),
        );

        list.add_rect(
            Rect::new(0.0, 0.0, 740.0, 44.0),
            transform,
            Color::BLACK.with_alpha(220),
        );
        self.assets.layout_text(
            &self.caption,
            &Format::new(self.assets.default_font, 22.0),
            &mut self.layout,
        );
        let place = transform * Affine2::from_translation(Vec2::new(12.0, 9.0));
        self.assets
            .draw_text(&self.layout, &Ink::from(Color::WHITE), place);
    }
}

fn script(run: &mut Headless<Show>) -> Result<(), Error> {
    run.advance(3.0)?;
    check(run, "swarm")?;
    run.hold(&[Key::Tab], 0.1)?;
    // A wall is dug, which becomes the goal.
    run.click(Vec2::new(648.0, 328.0))?;
    run.advance(1.5)?;
    check(run, "maze")
}

fn check(run: &mut Headless<Show>, shot: &str) -> Result<(), Error> {
    run.shot(shot)?;
    let Show { scene, caption, .. } = run.game();
    println!("{caption}");
    match scene
        .bodies()
        .filter(|&body| scene.grid().overlaps(body))
        .count()
    {
        0 => Ok(()),
        buried => Err(format!("{buried} bodies ended in the rock").into()),
    }
}

fn main() -> std::process::ExitCode {
    launch(
        Window::new("Swarm", UVec2::new(1280, 720)),
        Show::new,
        script,
    )
}
