//! The parts of the game, and the order of a frame.

use crate::modes::{Mode, Stage, Start};
use crate::world::{self, World};
use kelapa::app::{Error, Flow, Game};
use kelapa::fsm::{Next, Stack};
use kelapa::gui_registry::Response;
use kelapa::resolution::{Resolution, View};
use kelapa::saves::Saves;
use kelapa::{Assets, Filter, InputEvent, Key, KeyState, Rect, Vec2};

/// In a browser, F5 reloads the page.
const SAVE_KEY: Key = Key::Function(if cfg!(target_arch = "wasm32") { 8 } else { 5 });
/// Seconds.
const MUSIC_FADE: f32 = 0.6;

/// The game.
#[derive(Debug)]
pub struct CardQuest {
    pub(crate) stage: Stage,
    pub(crate) modes: Stack<Mode>,
    /// The last status that was printed, if it is to be printed for tests that drive a real window.
    trace: Option<String>,
}

impl CardQuest {
    /// Loads the game, at its title screen. Its saves stay in memory until it goes live.
    ///
    /// # Errors
    /// Fails if an asset is missing or broken.
    pub fn new() -> Result<Self, Error> {
        let mut stage = Stage::new(World::new()?)?;
        stage.world.go_to("island", "start")?;
        // A browser has no environment, and only its console shows the status.
        let is_traced =
            cfg!(target_arch = "wasm32") || std::env::var_os("CARD_QUEST_TRACE").is_some();
        Ok(Self {
            modes: Stack::start(Mode::Title(None), &mut stage),
            stage,
            trace: is_traced.then(String::new),
        })
    }

    fn start(&mut self, start: Start) -> Result<(), Error> {
        self.modes.apply(Next::Quit, &mut self.stage)?;
        let (first, prepared) = match start {
            Start::Title => (Mode::Title(None), self.stage.reset()),
            Start::Saved(save) => (Mode::Walk, self.stage.world.restore(*save)),
        };
        self.modes = Stack::start(first, &mut self.stage);
        prepared
    }

    fn follow_with_music(&mut self) {
        let World {
            assets,
            progress,
            scene,
            ..
        } = &mut self.stage.world;
        let battle = progress.battle.as_ref().map(|_| "sounds/battle.ogg");
        let music = battle.or(progress.music.as_deref()).or(scene.music());
        assets.cross_fade(music, MUSIC_FADE);
    }
}

impl Game for CardQuest {
    fn assets(&mut self) -> &mut Assets {
        &mut self.stage.world.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::turning(
            Vec2::new(480.0, 270.0),
            Vec2::new(270.0, 480.0),
            self.stage.world.settings.policy().1,
        )
    }

    fn go_live(&mut self) -> Result<(), Error> {
        let World {
            assets,
            saves,
            settings,
            ..
        } = &mut self.stage.world;
        *saves = Saves::in_user_folder("card-quest")?;
        let loaded = saves.load("settings").map(|kept| {
            if let Some(kept) = kept {
                *settings = kept.data;
            }
        });
        let applied = loaded
            .map_err(Error::from)
            .and_then(|()| settings.apply(assets));
        self.stage.report(applied);
        Ok(())
    }

    fn reload(&mut self) -> Result<(), Error> {
        let is_at_title = matches!(self.modes.top(), Some(Mode::Title(_)));
        let Stage { world, screens, .. } = &mut self.stage;
        let start = if is_at_title {
            Start::Title
        } else {
            Start::Saved(Box::new(world.snapshot()))
        };
        let mut fresh = crate::screens::load(&mut world.assets)?;
        std::mem::swap(screens, &mut fresh);
        fresh.delete_all(world);
        world.assets.release_all();
        let lasting = world::load_lasting(&mut world.assets).map(|scripts| world.scripts = scripts);
        let applied = world.settings.apply(&mut world.assets);
        self.start(start).and(lasting).and(applied)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        let is_playing = !matches!(self.modes.top(), Some(Mode::Title(_)));
        let stage = &mut self.stage;
        // A battle runs in real time, so it waits for a player who has turned away.
        let is_fighting = matches!(self.modes.top(), Some(Mode::Battle));
        stage.world.wants_pause |= is_fighting && event == InputEvent::FocusLost;
        let response = match event {
            _ if is_playing && event == InputEvent::key(SAVE_KEY, KeyState::Down) => {
                stage.save().map(|()| Response::Taken)
            }
            _ if event == InputEvent::key(Key::Function(9), KeyState::Down) => {
                stage.load().map(|()| Response::Taken)
            }
            _ => stage
                .screens
                .input(event, &mut stage.world)
                .map_err(Error::from),
        };
        if stage.report(response) != Some(Response::Passed) {
            return Ok(());
        }
        stage.keys.input(event);
        match event {
            InputEvent::Pointer(pointer) => stage.follow_pointer(pointer),
            InputEvent::FocusLost => stage.pointer = None,
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.modes.step(&mut self.stage)?;
        self.stage.press = None;
        let started = self
            .stage
            .start
            .take()
            .map_or(Ok(()), |start| self.start(start));
        let updated = self.stage.screens.update(dt, &mut self.stage.world);
        self.stage.report(started.and(updated.map_err(Error::from)));
        self.stage.keys.end_step();
        self.follow_with_music();
        if let Some(last) = self.trace.take() {
            let status = self.status();
            if status != last {
                kelapa::console::print(&status);
            }
            self.trace = Some(status);
        }
        Ok(if self.modes.has_ended() {
            Flow::Quit
        } else {
            Flow::Continue
        })
    }

    fn draw(&mut self, view: &View, blend: f32) {
        let Stage { world, screens, .. } = &mut self.stage;
        let World {
            assets,
            scene,
            progress,
            ..
        } = world;
        match progress
            .backdrop
            .as_ref()
            .and_then(|path| assets.picture(path).ok().cloned())
        {
            Some(picture) => {
                let size = picture.size * (view.visible.size() / picture.size).max_element();
                // The horizon stays in view on a screen of any shape.
                let corner = view.visible.min + (view.visible.size() - size) * Vec2::new(0.5, 0.35);
                picture.draw_stretched(
                    &mut assets.list,
                    Rect::at(corner, size),
                    view.to_screen(),
                    Filter::Nearest.into(),
                );
            }
            // A scene that stands still makes no steps to blend between.
            None => scene.draw(
                view,
                if self.modes.top().is_some_and(Mode::moves_scene) {
                    blend
                } else {
                    1.0
                },
                assets,
            ),
        }
        screens.draw(world);
    }
}
