//! What the widgets report.

use alloc::string::String;
use kelapa_layout::NodeId;

/// Something that happened to a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The node. It may since have been removed.
    pub node: NodeId,
    /// What happened.
    pub kind: EventKind,
}

/// What happened to a node. Each `Pressed` is followed by exactly one of `Clicked`, `Dropped` and
/// `Cancelled`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A press began on it.
    Pressed,
    /// The press has been held for [`Settings::long_press`](crate::Settings::long_press). It will
    /// not be a click.
    LongPressed,
    /// The press ended on it, or it was activated while it had the focus.
    Clicked,
    /// The press ended elsewhere, became a scroll, or was taken away.
    Cancelled,
    /// The press has begun to drag it.
    DragStarted,
    /// A drag ended. The node is back in its own place.
    Dropped {
        /// The drop target under the pointer.
        target: Option<NodeId>,
    },
    /// The mouse came over it, or left.
    Hovered(bool),
    /// It got the focus, or lost it.
    Focused(bool),
    /// The player changed a check box.
    Toggled(bool),
    /// The player moved a slider, to a value from 0 to 1.
    Slid(f32),
    /// The player changed a text field.
    Edited,
    /// The player pressed Enter in a text field.
    Submitted,
    /// A page view is heading for another page.
    PageTurned(usize),
    /// One of its actions reached a call.
    Called(&'static str),
    /// A timeline reached one of its event keys.
    Frame(String),
}
