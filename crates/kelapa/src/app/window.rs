//! A game in a miniquad window.

use super::stage::{Failure, Restart, Stage};
use super::{Error, Game, Recording, icon};
use kelapa_core::UVec2;
use kelapa_render_miniquad::Input;
use kelapa_render_miniquad::miniquad::{self, EventHandler, conf::Conf};
use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

/// How a game's window starts. `assets.window` changes it later.
///
/// ```
/// use kelapa::{UVec2, app::Window};
///
/// let window = Window::new("Island", UVec2::new(960, 540)).with_icon("icon.png").with_fullscreen(true);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Its title.
    pub title: String,
    /// Its size in pixels.
    pub size: UVec2,
    /// The picture of the assets that is its icon. One that cannot be read is a warning.
    pub icon: Option<String>,
    /// Whether it starts in fullscreen: no.
    pub is_fullscreen: bool,
    /// Whether frames wait for the display: yes. In a browser they always do.
    pub has_vsync: bool,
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

impl Window {
    /// A window with this title and size.
    pub fn new(title: impl Into<String>, size: UVec2) -> Self {
        Self {
            title: title.into(),
            size,
            icon: None,
            is_fullscreen: false,
            has_vsync: true,
            watch: None,
            record: None,
            replay: None,
        }
    }

    /// The same, with this picture of the assets as its icon.
    #[must_use]
    pub fn with_icon(mut self, path: impl Into<String>) -> Self {
        self.icon = Some(path.into());
        self
    }

    /// The same, starting in fullscreen or not.
    #[must_use]
    pub fn with_fullscreen(mut self, is_fullscreen: bool) -> Self {
        self.is_fullscreen = is_fullscreen;
        self
    }

    /// The same, with frames that wait for the display or do not.
    #[must_use]
    pub fn with_vsync(mut self, has_vsync: bool) -> Self {
        self.has_vsync = has_vsync;
        self
    }

    /// Runs a game until it quits, fails or is closed. In a browser it returns at once, and the
    /// game runs on. The assets' warnings go to standard error. In a browser they go to the
    /// console, and so does a failure.
    ///
    /// # Errors
    /// The game's own; [`NoWindow`]; a picture that is too large for the GPU; or a recording that
    /// cannot be written.
    pub fn run(self, game: impl Game) -> Result<(), Error> {
        self.run_with(game, None)
    }

    pub(super) fn run_with<G: Game>(
        self,
        mut game: G,
        restart: Option<Restart<G>>,
    ) -> Result<(), Error> {
        #[cfg(target_arch = "wasm32")]
        super::browser::report_panics();
        let size = self.size.as_ivec2();
        game.assets().window.is_fullscreen |= self.is_fullscreen;
        let mut conf = Conf {
            window_title: self.title.replace('\0', ""),
            icon: self
                .icon
                .as_ref()
                .and_then(|path| icon::load(path, game.assets())),
            window_width: size.x,
            window_height: size.y,
            high_dpi: true,
            ..Conf::default()
        };
        conf.platform.swap_interval = Some(self.has_vsync.into());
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
                Box::new(Input::new(Stage::new(self, game, restart, inner_failure)))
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
