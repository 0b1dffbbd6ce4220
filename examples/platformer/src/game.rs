//! The order of a frame, and the way from scene to scene.

use crate::controls::Act;
use crate::level::{HEARTS, LEVELS, Level};
use crate::world::{Next, Progress, World};
use kelapa::app::{Error, Flow, Game};
use kelapa::gui_registry::{Registry, Response, Value};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::{Assets, Curtain, InputEvent, MaterialId, Presence, Vec2, saves::Saves};

/// The game.
#[derive(Debug)]
pub struct Platformer {
    /// All that the screens can reach.
    pub world: World,
    /// The menus and the HUD.
    pub screens: Registry<World>,
    lantern: MaterialId,
    /// The last status that was printed, if tests of a real window are listening.
    trace: Option<String>,
}

impl Platformer {
    /// Loads the game, at its title screen.
    ///
    /// # Errors
    /// Fails if an asset is missing or broken.
    pub fn new() -> Result<Self, Error> {
        let mut world = World::new()?;
        let mut screens = crate::screens::load(&mut world.assets)?;
        screens.open("title", Value::NONE, &mut world)?;
        // A browser has no environment, and only its console shows the status.
        let is_traced = cfg!(target_arch = "wasm32") || std::env::var("PLATFORMER_TRACE").is_ok();
        Ok(Self {
            lantern: crate::lantern::load(&mut world.assets)?,
            world,
            screens,
            trace: is_traced.then(String::new),
        })
    }

    /// One line about the open screens and the hero.
    pub fn status(&self) -> String {
        let screens = Vec::from_iter(self.screens.open_names()).join("/");
        let cell = (self.world.level.hero.runner.feet() / 16.0).as_ivec2();
        let level = self.world.progress.level();
        let gems = self.world.progress.gems();
        format!("{screens}: level {level} at {cell}, {gems} gems")
    }

    fn is_playing(&self) -> bool {
        !self.screens.is_blocking() && !self.world.transition.is_closing()
    }

    /// Changes the scene while a transition hides it.
    fn enter(&mut self, next: Next) -> Result<(), Error> {
        let Self { world, screens, .. } = self;
        world.progress.set_hearts(HEARTS);
        if next == Next::LastFlag {
            world.level.return_to_flag();
            world.transition.reveal(Curtain::Wipe(Vec2::X), 0.4);
            return Ok(());
        }
        if next == Next::Title {
            world.progress = Progress::new();
        }
        world.progress.set_has_key(false);
        let number = world.progress.level();
        world.level = Level::load(number.min(LEVELS.len() - 1), &mut world.assets)?;
        world.transition.reveal(Curtain::Fade, 0.4);
        screens.delete_all(world);
        let mut summary = world.level.about.title.clone();
        if next == Next::Title {
            screens.open("title", Value::NONE, world)?;
            return Ok(());
        } else if number < LEVELS.len() {
            screens.open("hud", Value::NONE, world)?;
            screens.open("banner", Value::new(summary.clone()), world)?;
        } else {
            screens.open("ending", Value::NONE, world)?;
            summary = "Finished".into();
        }
        Ok(world.profile.save(&summary, &world.progress)?)
    }

    /// Shows a fault, such as a full disk, and lets the player go on.
    fn report(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        if let Err(error) = outcome {
            let words = Value::new(error.to_string());
            self.screens.open("error", words, &mut self.world)?;
        }
        Ok(())
    }

    fn pause(&mut self) -> Result<(), Error> {
        if self.is_playing() {
            self.screens.open("pause", Value::NONE, &mut self.world)?;
        }
        Ok(())
    }
}

impl Game for Platformer {
    fn assets(&mut self) -> &mut Assets {
        &mut self.world.assets
    }

    fn resolution(&self) -> Resolution {
        let policy = Policy::Expand {
            max_width: Some(1024.0),
            max_height: Some(576.0),
        };
        Resolution::new(Vec2::new(768.0, 432.0), policy)
    }

    fn go_live(&mut self) -> Result<(), Error> {
        let saves = Saves::in_user_folder("coconut-run")?;
        let opened = self.world.profile.open(saves, &mut self.world.assets);
        self.report(opened.map_err(Error::from))
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match self.screens.input(event, &mut self.world) {
            Ok(Response::Passed) => self.world.profile.controls.input(event),
            Ok(_) => self.world.profile.controls.note_device(event),
            Err(error) => self.report(Err(error.into()))?,
        }
        Ok(())
    }

    fn presence(&mut self, presence: Presence) -> Result<(), Error> {
        if presence != Presence::Focused {
            self.pause()?;
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        if let Some(view) = self.world.assets.view {
            self.world.profile.controls.touch.area = view.safe_area;
        }
        let entered = match self.world.transition.update(dt) {
            Some(Next::Quit) => return Ok(Flow::Quit),
            Some(next) => self.enter(next),
            None => Ok(()),
        };
        self.report(entered)?;
        if self.world.profile.controls.was_pressed(Act::Pause) {
            self.pause()?;
        }
        let is_playing = self.is_playing();
        let world = &mut self.world;
        let controls = &mut world.profile.controls;
        if is_playing && let Some(next) = world.level.play(controls, &mut world.progress)? {
            let iris = Curtain::Iris(world.level.hero_on_screen());
            world.transition.start(iris, 1.2, next);
        }
        controls.end_step(dt);
        world.level.animate(&mut world.assets, dt)?;
        self.screens.update(dt, &mut self.world)?;
        if self.trace.is_some() && self.trace != Some(self.status()) {
            kelapa::console::print(&self.status());
            self.trace = Some(self.status());
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, view: &View, blend: f32) {
        let is_playing = self.is_playing();
        let level = &mut self.world.level;
        let assets = &mut self.world.assets;
        // A level that stands still makes no steps to blend between.
        let blend = if is_playing { blend } else { 1.0 };
        level.draw(assets, view, self.world.progress.has_key(), blend);
        assets.shade_screen(self.lantern.with(level.lighting()));
        if is_playing {
            let touch = &self.world.profile.controls.touch;
            touch.draw(&mut assets.list, view.to_screen());
        }
        self.screens.draw(&mut self.world);
        self.world.assets.draw_transition(&self.world.transition);
    }
}
