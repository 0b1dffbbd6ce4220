//! What a game may change about its window while it runs.

/// What a game may change about its window while it runs. It is `assets.window`, so screens can
/// reach it too. The window follows after each frame, and with no window nothing happens.
///
/// ```
/// use kelapa::{Assets, app::Cursor, source::MemoryFiles};
///
/// let mut assets = Assets::new(MemoryFiles::new());
/// assets.window.is_fullscreen = true;
/// assets.window.cursor = Cursor::Hidden;
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowState {
    /// The title. While it is empty, the window has the one that it was opened with.
    pub title: String,
    /// Whether the window fills the screen. It also changes when the player does that by hand, as
    /// with Escape in a browser. A browser may wait for the next click or key.
    pub is_fullscreen: bool,
    /// What the mouse looks like over the window.
    pub cursor: Cursor,
}

/// What the mouse looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Arrow,
    /// Nothing, as when the game draws its own.
    Hidden,
    /// A pointing hand.
    Hand,
    /// The bar that selects text.
    Text,
    /// A cross to aim with.
    Crosshair,
    /// Four arrows.
    Move,
    /// Arrows to the left and right.
    ResizeX,
    /// Arrows up and down.
    ResizeY,
    /// The sign of waiting.
    Wait,
    /// The sign of something that cannot be done.
    Forbidden,
}
