//! An optional loop for a whole game: a fixed time step, in a window or with no display.

#[cfg(all(feature = "window", target_arch = "wasm32"))]
pub(crate) mod browser;
mod headless;
mod keys;
#[cfg(feature = "window")]
mod launch;
#[cfg(feature = "window")]
mod record_file;
mod recording;
mod runner;
#[cfg(all(feature = "window", feature = "layouts"))]
mod typing;
#[cfg(feature = "window")]
mod window;

pub use headless::Headless;
pub use keys::Keys;
pub use recording::Recording;
#[cfg(feature = "window")]
pub use {
    launch::launch,
    window::{NoWindow, Window},
};

use crate::Assets;
use kelapa_core::InputEvent;
use kelapa_resolution::{Resolution, View};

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

    /// The assets' files have changed: release what was loaded from them, and load it again.
    ///
    /// # Errors
    /// In a window, an error is reported and the game goes on.
    fn reload(&mut self) -> Result<(), Error> {
        Err("this game cannot reload its assets".into())
    }

    /// The player did something. Positions are design units.
    ///
    /// # Errors
    /// An error ends the game.
    fn input(&mut self, _event: InputEvent) -> Result<(), Error> {
        Ok(())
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
