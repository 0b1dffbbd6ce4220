//! A game while its window is open.

use super::frame::Frame;
use super::recording::Happening;
use super::runner::Runner;
use super::{CannotReload, Error, Flow, Game, Window, record_file};
use crate::assets::Watch;
use crate::{Assets, console};
use kelapa_core::{InputEvent, PadChange, Presence, Vec2};
use kelapa_render_miniquad::miniquad::{self, RenderingBackend, window};
use kelapa_render_miniquad::{Handler, Output, Renderer, system};
use kelapa_resolution::Surface;
use kelapa_source::Diagnostic;
use std::cell::Cell;
use std::rc::Rc;

/// A longer frame, as after a suspend, counts as this long, so that the game does not race to catch
/// up.
const LONGEST_FRAME: f64 = 0.25;

pub(super) type Failure = Rc<Cell<Option<Error>>>;

/// Makes the game afresh.
pub(super) type Restart<G> = Box<dyn FnMut() -> Result<G, Error>>;

#[cfg(feature = "layouts")]
#[derive(Debug)]
struct SystemClipboard;

#[cfg(feature = "layouts")]
impl crate::assets::Clipboard for SystemClipboard {
    fn paste(&mut self) -> Option<String> {
        system::paste()
    }

    fn copy(&mut self, text: &str) {
        system::copy(text);
    }
}

pub(super) struct Stage<G> {
    runner: Runner<G>,
    context: Box<dyn RenderingBackend>,
    /// There is none once the game has ended.
    renderer: Option<Renderer>,
    last_frame: f64,
    watch: Option<Watch>,
    restart: Option<Restart<G>>,
    frame: Frame,
    presence: Presence,
    #[cfg(all(feature = "gamepads", not(target_arch = "wasm32")))]
    gamepads: Option<super::gamepads::Gamepads>,
    #[cfg(feature = "layouts")]
    typing: super::typing::Typing,
    failure: Failure,
}

fn surface() -> Surface {
    Surface {
        dpi: 96.0 * window::dpi_scale(),
        #[cfg(target_arch = "wasm32")]
        insets: super::browser::insets(),
        ..Vec2::from(window::screen_size()).into()
    }
}

/// Gives a game the platform's clipboard and speaker.
fn equip(assets: &mut Assets) {
    #[cfg(feature = "layouts")]
    {
        assets.clipboard = Box::new(SystemClipboard);
    }
    assets.open_speaker();
}

impl<G: Game> Stage<G> {
    pub(super) fn new(
        window: Window,
        mut game: G,
        restart: Option<Restart<G>>,
        failure: Failure,
    ) -> Self {
        system::attach();
        equip(game.assets());
        let watch = window
            .watch
            .map(|folder| Watch::new(folder, &game.assets().files));
        let mut runner = Runner::new(game, surface());
        let context = window::new_rendering_backend();
        if let Some(path) = window.record {
            runner.record_to(path);
        }
        if let Some(recording) = window.replay {
            runner.replay(recording);
        }
        let mut stage = Self {
            runner,
            context,
            renderer: None,
            last_frame: miniquad::date::now(),
            watch,
            restart,
            frame: Frame::new(window.title),
            presence: Presence::Focused,
            #[cfg(all(feature = "gamepads", not(target_arch = "wasm32")))]
            gamepads: super::gamepads::Gamepads::open(),
            #[cfg(feature = "layouts")]
            typing: Default::default(),
            failure,
        };
        match Renderer::new(&mut *stage.context) {
            Ok(renderer) => stage.renderer = Some(renderer),
            Err(error) => stage.end(Some(error.into())),
        }
        stage
    }

    fn step(&mut self, work: impl FnOnce(&mut Runner<G>) -> Result<Flow, Error>) {
        let has_ended = self.renderer.is_none();
        if has_ended {
            return;
        }
        let resized = self.runner.feed(Happening::Resize(surface()));
        match resized.and_then(|()| work(&mut self.runner)) {
            Ok(Flow::Continue) => {}
            Ok(Flow::Quit) => self.end(None),
            Err(error) => self.end(Some(error)),
        }
    }

    fn feed(&mut self, happening: Happening) {
        self.step(|runner| runner.feed(happening).map(|()| Flow::Continue));
    }

    /// Shaders are read again without the game's help, so it hears only of other files.
    fn follow_files(&mut self, seconds: f32) -> Result<(), Error> {
        let assets = self.runner.game.assets();
        let Some(watch) = &mut self.watch else {
            return Ok(());
        };
        if !watch.has_changed(seconds, &assets.files) {
            return Ok(());
        }
        assets.reload_materials();
        let is_shader = |path: &String| assets.materials.find(path).is_some();
        if watch.changed().iter().all(is_shader) {
            return Ok(());
        }
        self.reload()
    }

    /// Has the game load its files again, or if it cannot, starts it afresh.
    fn reload(&mut self) -> Result<(), Error> {
        let mut game = match (self.runner.game.reload(), &mut self.restart) {
            (Err(error), Some(restart)) if error.is::<CannotReload>() => restart()?,
            (outcome, _) => return outcome,
        };
        // The textures of the new game have the same ids as those of the old.
        let fresh = Renderer::new(&mut *self.context)?;
        if let Some(renderer) = &mut self.renderer {
            std::mem::replace(renderer, fresh).delete(&mut *self.context);
        }
        game.assets().window = self.frame.shown.clone();
        self.runner.game = game;
        equip(self.runner.game.assets());
        Ok(())
    }

    fn end(&mut self, failure: Option<Error>) {
        self.renderer = None;
        let unsaved = record_file::close().err();
        self.runner.game.assets().report_warnings();
        let failure = self.failure.take().or(failure).or(unsaved.map(Error::from));
        // In a browser, `run` has long returned and there is nobody to give the failure to.
        if let Some(failure) = failure.as_ref().filter(|_| cfg!(target_arch = "wasm32")) {
            console::error(failure);
        }
        self.failure.set(failure);
        window::order_quit();
    }

    fn draw(&mut self) -> Result<(), Error> {
        let Some(renderer) = &mut self.renderer else {
            return Ok(());
        };
        #[cfg(target_arch = "wasm32")]
        if super::browser::has_new_context() {
            self.context = window::new_rendering_backend();
            renderer.restore(&mut *self.context)?;
        }
        self.runner.draw();
        let assets = self.runner.game.assets();
        #[cfg(feature = "layouts")]
        self.typing.follow(assets.gui.caret.take());
        let compile = |id, source: &str| renderer.set_material(&mut *self.context, id, source);
        for failure in assets.materials.compile_new(compile) {
            console::error(&failure);
        }
        self.frame.follow(&assets.window);
        let stats = renderer.render(&mut *self.context, &assets.list, Output::Window);
        assets.list.clear();
        self.context.commit_frame();
        assets.report_warnings();
        let Some(too_large) = stats.error else {
            return Ok(());
        };
        let file = assets
            .store
            .texture_path(too_large.id)
            .unwrap_or("a texture of the game's");
        Err(Diagnostic::limit(file, too_large).into())
    }
}

impl<G: Game> Handler for Stage<G> {
    fn event(&mut self, event: InputEvent) {
        // Gamepads report to every program, also while the player is in another.
        if let InputEvent::Pad(pad) = event
            && matches!(pad.change, PadChange::Button(..) | PadChange::Axis(..))
            && self.presence != Presence::Focused
        {
            return;
        }
        self.feed(Happening::Input(event));
    }

    fn presence(&mut self, presence: Presence) {
        self.presence = presence;
        self.feed(Happening::Presence(presence));
    }

    fn fullscreen(&mut self, is_fullscreen: bool) {
        self.frame.shown.is_fullscreen = is_fullscreen;
        self.feed(Happening::Fullscreen(is_fullscreen));
    }

    fn frame(&mut self) {
        let now = miniquad::date::now();
        let seconds = (now - self.last_frame).min(LONGEST_FRAME);
        self.last_frame = now;
        // A file that is half edited must not end the game.
        if !cfg!(target_arch = "wasm32")
            && let Err(error) = self.follow_files(seconds as f32)
        {
            console::error(&error);
        }
        #[cfg(all(feature = "gamepads", not(target_arch = "wasm32")))]
        while let Some(event) = self.gamepads.as_mut().and_then(|pads| pads.next_event()) {
            self.event(event);
        }
        self.step(|runner| runner.advance(seconds, |_, _| Ok(())));
        if let Err(error) = self.draw() {
            self.end(Some(error));
        }
    }

    fn closing(&mut self) {
        // `end` orders the quit, if the game agrees.
        window::cancel_quit();
        self.step(Runner::close);
    }
}
