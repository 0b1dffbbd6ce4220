//! Something that is dragged from one screen to another.

use kelapa_core::{Navigation, Vec2};

/// What a drag does. Its source says so with [`Requests::drag`](crate::Requests::drag), and the
/// screens learn of it in [`Screen::drag`](crate::Screen::drag).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    /// A pointer has taken it to this position. The top screen that takes this is the target.
    Over(Vec2),
    /// Keys or a gamepad move it on. The target is asked first, and then the other screens in turn.
    Step(Navigation),
    /// It leaves the target. From the source, this ends the drag with no effect.
    Leave,
    /// It is dropped on the target, which takes this if it has a place for it.
    Drop,
    /// Tells the source that a screen has taken the drop.
    Delivered,
}
