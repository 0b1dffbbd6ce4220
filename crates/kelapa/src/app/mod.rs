//! An optional loop for a whole game: a fixed time step, in a window or with no display.

#[cfg(all(feature = "window", target_arch = "wasm32"))]
pub(crate) mod browser;
#[cfg(feature = "window")]
mod frame;
#[cfg(all(feature = "gamepads", not(target_arch = "wasm32")))]
mod gamepads;
mod headless;
#[cfg(feature = "window")]
mod icon;
mod keys;
#[cfg(feature = "window")]
mod launch;
#[cfg(feature = "window")]
mod record_file;
mod recording;
mod runner;
#[cfg(feature = "window")]
mod stage;
#[cfg(all(feature = "window", feature = "layouts"))]
mod typing;
#[cfg(feature = "window")]
mod window;
mod window_state;

pub use headless::Headless;
pub use keys::Keys;
pub use recording::Recording;
pub use window_state::{Cursor, WindowState};
#[cfg(feature = "window")]
pub use {
    launch::launch,
    window::{NoWindow, Window},
};

use crate::Assets;
use kelapa_core::{InputEvent, Presence};
use kelapa_resolution::{Resolution, View};
use std::fmt;

/// The seconds of one update.
pub const STEP: f32 = 1.0 / 60.0;

/// Whatever stops a game.
pub type Error = Box<dyn std::error::Error>;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It does.
    Continue,
    /// It has ended.
    Quit,
}

/// What a game says that has no [`Game::reload`] of its own.
#[derive(Debug)]
struct CannotReload;

impl fmt::Display for CannotReload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this game cannot reload its assets")
    }
}

impl std::error::Error for CannotReload {}

/// A game, as the loop sees it.
pub trait Game: 'static {
    /// Its assets. The loop sets their `view`, and renders and clears their `list`.
    fn assets(&mut self) -> &mut Assets;

    /// Its design size and policy. It is asked on every frame, so it may change.
    fn resolution(&self) -> Resolution;

    /// `launch` calls it when a player is about to play: the time to open their saves. A run that
    /// is headless, recorded or replayed gets no such call, so that it neither depends on them nor
    /// changes them.
    ///
    /// # Errors
    /// An error ends the game before it starts.
    fn go_live(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// The assets' files have changed: release what was loaded from them, and load it again. Under
    /// `launch`, a game that leaves this out is started afresh.
    ///
    /// # Errors
    /// In a window, an error is reported and the game goes on.
    fn reload(&mut self) -> Result<(), Error> {
        Err(CannotReload.into())
    }

    /// The player did something. Positions are design units.
    ///
    /// # Errors
    /// An error ends the game.
    fn input(&mut self, _event: InputEvent) -> Result<(), Error> {
        Ok(())
    }

    /// The window has lost the focus, been hidden, or come back: the time to pause. When the focus
    /// goes, [`InputEvent::FocusLost`] comes first. A hidden browser tab gets no updates.
    ///
    /// # Errors
    /// An error ends the game.
    fn presence(&mut self, _presence: Presence) -> Result<(), Error> {
        Ok(())
    }

    /// The player is closing the window: the time to save. `Continue` keeps it open, as for a
    /// question, but a browser closes all the same.
    ///
    /// # Errors
    /// An error ends the game.
    fn closing(&mut self) -> Result<Flow, Error> {
        Ok(Flow::Quit)
    }

    /// Moves the game on by `dt`, which is always [`STEP`], whatever the display's rate.
    ///
    /// # Errors
    /// An error ends the game.
    fn update(&mut self, dt: f32) -> Result<Flow, Error>;

    /// Adds a frame to the assets' list, which is already black and clipped to the view. `blend`,
    /// from 0 to 1, is how far the time has come towards the next update: draw moving things that
    /// far from their last place to their present one.
    fn draw(&mut self, view: &View, blend: f32);
}
