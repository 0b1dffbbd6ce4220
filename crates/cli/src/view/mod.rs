//! `kelapa view`.

mod layout;
mod particles;
mod trail;
mod values;
mod walk;

use crate::document::{Input, new_assets};
use crate::show::{PARTICLES_SIDE, Scene, levels};
use crate::{report, size};
use kelapa::app::{Error, Flow, Game, NoWindow, Window};
use kelapa::ldtk::{LevelId, Project};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::{Assets, InputEvent, Key, KeyState, UVec2, Vec2};
use layout::LiveLayout;
use particles::LiveParticles;
use std::{io::Write, mem};
use walk::{Place, Walk};

const LARGEST_WINDOW: Vec2 = Vec2::new(1280.0, 800.0);

/// Show a file in a window, and reload it when it is saved
///
/// A layout takes input and plays its clips: Page Down and Page Up choose one. On a map the arrows
/// or W, A, S and D walk a body against the obstacles, a click puts it elsewhere, and the wheel
/// zooms. In an LDtk project, Page Down and Page Up choose the level.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa view shop.csd\n  kelapa view town.tmx --solid walls --solid ground:blocked=true"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The window's first size
    #[arg(long, value_name = "WxH", value_parser = size::parse)]
    size: Option<UVec2>,
    /// How a layout meets the window: see `render`
    #[arg(long, value_name = "P", default_value = "show-all")]
    policy: Policy,
    /// A map's obstacles: a layer, or those of its tiles that have a property. Leave LAYER out for
    /// every layer [default: tiles' collision shapes, and layers or properties with names such as
    /// `collision`, `walls` or `solid`]
    #[arg(long, value_name = "LAYER[:PROPERTY[=VALUE]]")]
    solid: Vec<String>,
    /// The level of an LDtk project to start in: its name, WORLD/NAME or its iid [default: the
    /// first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

enum Shown {
    Layout(Box<LiveLayout>),
    Map(Box<Walk>),
    Particles(Box<LiveParticles>),
}

struct Viewer {
    arguments: Arguments,
    assets: Assets,
    /// There is none while the file is broken.
    shown: Option<Shown>,
    /// The project that was loaded last, and its level that is shown.
    project: Option<(Box<Project>, LevelId)>,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut viewer = Viewer {
        arguments,
        assets: new_assets(),
        shown: None,
        project: None,
    };
    viewer.load()?;
    let design = viewer.resolution().landscape;
    let fitted =
        (design * (LARGEST_WINDOW / design).min_element().min(1.0)).max(Vec2::splat(240.0));
    let title = format!("{} - kelapa", viewer.arguments.input.file.display());
    let mut window = Window::new(title, viewer.arguments.size.unwrap_or(fitted.as_uvec2()));
    window.watch = Some(Default::default());
    window
        .run(viewer)
        .map_err(|error| match error.is::<NoWindow>() {
            true => format!("{error}; `kelapa render` needs none").into(),
            false => error,
        })
}

impl Viewer {
    fn load(&mut self) -> Result<(), Error> {
        let place = if let Some(Shown::Map(walk)) = self.shown.take() {
            Some(walk.place())
        } else {
            None
        };
        self.assets.release_all();
        let level = self.arguments.level.as_deref();
        let scene = Scene::load(&self.arguments.input, level, &mut self.assets);
        report::warnings(&mem::take(&mut self.assets.warnings));
        self.shown = Some(match scene? {
            Scene::Layout(ui) => Shown::Layout(Box::new(LiveLayout::new(*ui))),
            Scene::Particles(emitter) => Shown::Particles(Box::new(LiveParticles::new(*emitter))),
            Scene::Map(map, renderer) => Shown::Map(Box::new(Walk::new(
                *map,
                *renderer,
                &self.arguments.solid,
                place,
            )?)),
            Scene::Project(project) => {
                // A reload stays in its level, unless that has gone.
                let earlier = self.project.take();
                let kept = earlier.and_then(|(earlier, id)| same_level(&earlier, id, &project));
                let id = match kept {
                    Some(id) => id,
                    None => levels::chosen(&project, level)?[0],
                };
                self.project = Some((project, id));
                return self.show_level(kept.and(place));
            }
        });
        Ok(())
    }

    fn show_level(&mut self, place: Option<Place>) -> Result<(), Error> {
        let Some((project, id)) = &self.project else {
            return Ok(());
        };
        let loaded = levels::load(project, *id, &mut self.assets);
        report::warnings(&mem::take(&mut self.assets.warnings));
        let (level, mut renderer) = loaded?;
        renderer.marks_shapes = true;
        let walk = Walk::new(level.map, renderer, &self.arguments.solid, place)?;
        self.shown = Some(Shown::Map(Box::new(walk)));
        Ok(())
    }

    /// Shows the next level on Page Down, and the one before on Page Up.
    fn turn_level(&mut self, event: InputEvent) {
        let Some((project, id)) = &mut self.project else {
            return;
        };
        let count = project.levels().len();
        let step = match event {
            InputEvent::Key(key) if key.state == KeyState::Up => return,
            InputEvent::Key(key) if key.key == Key::PageDown => 1,
            InputEvent::Key(key) if key.key == Key::PageUp => count - 1,
            _ => return,
        };
        *id = LevelId((id.0 + step) % count);
        _ = writeln!(std::io::stdout(), "level {:?}", project.levels()[id.0].name);
        if let Err(error) = self.show_level(None) {
            report::error(&*error);
        }
    }
}

/// The level of `project` that was `id` before the project was saved again.
fn same_level(earlier: &Project, id: LevelId, project: &Project) -> Option<LevelId> {
    let level = &earlier.levels()[id.0];
    project
        .find(&level.iid)
        .or_else(|_| project.find(&level.name))
        .ok()
}

impl Game for Viewer {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        match &self.shown {
            Some(Shown::Layout(layout)) => {
                Resolution::new(layout.frame.size(), self.arguments.policy)
            }
            Some(Shown::Particles(_)) => {
                Resolution::new(Vec2::splat(PARTICLES_SIDE), Policy::EXPAND)
            }
            _ => Resolution::new(
                Vec2::new(960.0, 640.0),
                Policy::Physical {
                    units_per_inch: 96.0,
                },
            ),
        }
    }

    fn reload(&mut self) -> Result<(), Error> {
        match self.load() {
            Ok(()) => _ = writeln!(std::io::stdout(), "reloaded"),
            Err(error) => report::error(&*error),
        }
        Ok(())
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.turn_level(event);
        match &mut self.shown {
            Some(Shown::Layout(layout)) => layout.input(event, &mut self.assets),
            Some(Shown::Particles(particles)) => particles.input(event),
            Some(Shown::Map(walk)) => walk.input(event),
            None => {}
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        match &mut self.shown {
            Some(Shown::Layout(layout)) => layout.update(dt, &mut self.assets),
            Some(Shown::Particles(particles)) => particles.update(dt),
            Some(Shown::Map(walk)) => walk.update(dt),
            None => {}
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, view: &View, _blend: f32) {
        match &mut self.shown {
            Some(Shown::Layout(layout)) => layout.draw(view, &mut self.assets),
            Some(Shown::Particles(particles)) => particles.draw(view, &mut self.assets),
            Some(Shown::Map(walk)) => walk.draw(view, &mut self.assets),
            None => {}
        }
    }
}
