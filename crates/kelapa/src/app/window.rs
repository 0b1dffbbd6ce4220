//! A game in a miniquad window.

use super::recording::Happening;
use super::runner::Runner;
use super::{Error, Flow, Game, Recording, record_file};
use crate::assets::Watch;
use crate::console;
use kelapa_core::{InputEvent, UVec2, Vec2};
use kelapa_render_miniquad::miniquad::{self, EventHandler, RenderingBackend, conf::Conf, window};
use kelapa_render_miniquad::{Handler, Input, Output, Renderer};
use kelapa_resolution::Surface;
use kelapa_source::Diagnostic;
use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

/// A longer frame, as after a suspend, counts as this long, so that the game does not race to catch
/// up.
const LONGEST_FRAME: f64 = 0.25;

/// How a game's window starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Its title.
    pub title: String,
    /// Its size in pixels.
    pub size: UVec2,
    /// The folder that the assets come from. When one of their files is saved, [`Game::reload`] is
    /// called.
    pub watch: Option<PathBuf>,
    /// A file to write the input to when the game ends, also by an error, a panic, SIGINT or
    /// SIGTERM.
    pub record: Option<PathBuf>,
    /// Input to play in place of the player's.
    pub replay: Option<Recording>,
}

/// No window could be opened, usually because there is no display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoWindow {
    cause: String,
}

impl fmt::Display for NoWindow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "cannot open a window: there is no display, or it has no OpenGL ({})",
            self.cause
        )
    }
}

impl std::error::Error for NoWindow {}

type Failure = Rc<Cell<Option<Error>>>;

impl Window {
    /// A window with this title and size.
    pub fn new(title: impl Into<String>, size: UVec2) -> Self {
        Self {
            title: title.into(),
            size,
            watch: None,
            record: None,
            replay: None,
        }
    }

    /// Runs a game until it quits, fails or is closed. In a browser it returns at once, and the
    /// game runs on. The assets' warnings go to standard error. In a browser they go to the
    /// console, and so does a failure.
    ///
    /// # Errors
    /// The game's own; [`NoWindow`]; a picture that is too large for the GPU; or a recording that
    /// cannot be written.
    pub fn run(self, game: impl Game) -> Result<(), Error> {
        #[cfg(target_arch = "wasm32")]
        super::browser::report_panics();
        let size = self.size.as_ivec2();
        let conf = Conf {
            window_title: self.title.clone(),
            window_width: size.x,
            window_height: size.y,
            high_dpi: true,
            ..Conf::default()
        };
        let failure = Failure::default();
        // miniquad reports a missing display with a panic. That stays quiet until the window is
        // there.
        let hook = Rc::new(Cell::new(Some(panic::take_hook())));
        panic::set_hook(Box::new(|_| {}));
        let inner_failure = failure.clone();
        let inner_hook = hook.clone();
        let ended = panic::catch_unwind(AssertUnwindSafe(|| {
            miniquad::start(conf, move || -> Box<dyn EventHandler> {
                if let Some(hook) = inner_hook.take() {
                    panic::set_hook(hook);
                }
                Box::new(Input::new(Stage::new(self, game, inner_failure)))
            });
        }));
        let unrestored_hook = hook.take();
        let has_opened = unrestored_hook.is_none();
        if let Some(hook) = unrestored_hook {
            panic::set_hook(hook);
        }
        match ended {
            Ok(()) => failure.take().map_or(Ok(()), Err),
            Err(payload) if has_opened => panic::resume_unwind(payload),
            Err(payload) => {
                let formatted = payload.downcast_ref::<String>().map(String::as_str);
                let text = formatted.or(payload.downcast_ref::<&str>().copied());
                let cause = text.unwrap_or_default().trim().into();
                Err(NoWindow { cause }.into())
            }
        }
    }
}

#[cfg(feature = "layouts")]
#[derive(Debug)]
struct SystemClipboard;

#[cfg(feature = "layouts")]
impl crate::assets::Clipboard for SystemClipboard {
    fn paste(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    fn copy(&mut self, text: &str) {
        window::clipboard_set(text);
    }
}

struct Stage<G> {
    runner: Runner<G>,
    context: Box<dyn RenderingBackend>,
    /// There is none once the game has ended.
    renderer: Option<Renderer>,
    last_frame: f64,
    watch: Option<Watch>,
    #[cfg(feature = "layouts")]
    typing: super::typing::Typing,
    failure: Failure,
}

fn surface() -> Surface {
    Surface {
        dpi: 96.0 * window::dpi_scale(),
        ..Vec2::from(window::screen_size()).into()
    }
}

impl<G: Game> Stage<G> {
    fn new(window: Window, mut game: G, failure: Failure) -> Self {
        #[cfg(feature = "layouts")]
        {
            game.assets().clipboard = Box::new(SystemClipboard);
        }
        game.assets().open_speaker();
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

/// Shaders are read again without the game's help, so it hears only of other files.
fn reload(game: &mut impl Game, changed: &[String]) -> Result<(), Error> {
    let assets = game.assets();
    assets.reload_materials();
    let is_shader = |path: &String| assets.materials.find(path).is_some();
    if changed.iter().all(is_shader) {
        Ok(())
    } else {
        game.reload()
    }
}

impl<G: Game> Handler for Stage<G> {
    fn event(&mut self, event: InputEvent) {
        self.step(|runner| {
            runner
                .feed(Happening::Input(event))
                .map(|()| Flow::Continue)
        });
    }

    fn frame(&mut self) {
        let now = miniquad::date::now();
        let seconds = (now - self.last_frame).min(LONGEST_FRAME);
        self.last_frame = now;
        // A file that is half edited must not end the game.
        if let Some(watch) = &mut self.watch
            && watch.has_changed(seconds as f32, &self.runner.game.assets().files)
            && let Err(error) = reload(&mut self.runner.game, watch.changed())
        {
            console::error(&error);
        }
        #[cfg(target_arch = "wasm32")]
        for event in super::browser::take_typed() {
            self.event(event);
        }
        self.step(|runner| runner.advance(seconds, |_, _| Ok(())));
        if let Err(error) = self.draw() {
            self.end(Some(error));
        }
    }

    fn closing(&mut self) {
        self.end(None);
    }
}
