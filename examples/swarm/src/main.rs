//! 100,000 bodies that walk and hop over slopes and ledges, in one batch. Run with
//! `--headless --shots DIR` for no display.

mod level;
mod swarm;

use kelapa::app::{Error, Flow, Game, Headless, Window, launch};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::text::{Format, Ink, TextLayout};
use kelapa::tilemap_collision::{DebugView, TileSource};
use kelapa::{Affine2, Assets, Color, InputEvent, Key, KeyEvent, Quad, Rect, Style, UVec2, Vec2};
use std::time::Duration;
use swarm::{BODIES, Swarm};

/// The steps that the time on screen is the median of.
const SAMPLES: usize = 30;

struct Show {
    assets: Assets,
    swarm: Swarm,
    times: Vec<Duration>,
    caption: String,
    layout: TextLayout,
    flow: Flow,
}

impl Show {
    fn new() -> Result<Self, Error> {
        Ok(Self {
            assets: Assets::new(MemoryFiles::default()),
            swarm: Swarm::new()?,
            times: Vec::new(),
            caption: format!("{BODIES} bodies"),
            layout: TextLayout::default(),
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
        if let InputEvent::Key(KeyEvent {
            key: Key::Escape, ..
        }) = event
        {
            self.flow = Flow::Quit;
        }
        Ok(())
    }

    fn update(&mut self, _dt: f32) -> Result<Flow, Error> {
        self.times.push(self.swarm.step()?);
        if self.times.len() == SAMPLES {
            let micros = self.times.select_nth_unstable(SAMPLES / 2).1.as_secs_f64() * 1e6;
            let each = micros * 1e3 / BODIES as f64;
            self.caption =
                format!("{BODIES} bodies slide in {micros:.0} µs a step, {each:.1} ns each");
            self.times.clear();
        }
        Ok(self.flow)
    }

    fn draw(&mut self, view: &View, _blend: f32) {
        let transform = view.to_screen();
        let grid = &self.swarm.grid;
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
        let bodies = self.swarm.bodies().enumerate();
        list.add_quads(
            bodies.map(|(index, body)| {
                quad(body.rect(), first.lerp(last, index as f32 / BODIES as f32))
            }),
            Style::default(),
        );

        list.add_rect(
            Rect::new(0.0, 0.0, 560.0, 44.0),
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
    run.shot("swarm")?;
    let Show { swarm, caption, .. } = run.game();
    println!("{caption}");
    match swarm
        .bodies()
        .filter(|&body| swarm.grid.overlaps(body))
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
