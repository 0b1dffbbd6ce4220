//! What a node is: plain data, with no solved state.

mod choices;
mod content;
mod custom;
mod data;
mod extras;
mod flow;
mod layout;
mod look;
mod resource;
mod text;
#[cfg(feature = "timelines")]
mod timeline;

pub use choices::{Choice, ChoiceKind, Phrase, ScrollBar, Stepper};
pub use content::{Button, CheckBox, Content, Image, Label, Panel, Progress, Slider, TextField};
pub use custom::Custom;
pub use data::Data;
pub use extras::Extras;
pub use flow::{Align, Direction, Flow, FlowKind, Justify, Scroll};
pub use layout::{Axis, Layout, Length, Position, Size, Span};
pub use look::{Fill, Look};
pub use resource::{PictureRef, Resource, Slice};
pub use text::{CharMap, Font, Overflow, Text};
#[cfg(feature = "timelines")]
pub use timeline::{Channel, Clip, Nested, Timeline, Track};

use alloc::{boxed::Box, string::String};

/// One box of a [`Tree`](crate::Tree).
///
/// ```
/// use kelapa_layout::{Button, Node, kelapa_core::Vec2};
///
/// let mut buy = Node::new("buy", Button { title: "Buy".into(), ..Button::default() });
/// buy.layout.set_size(Vec2::new(120.0, 40.0));
/// assert_eq!(buy.content.kind(), "button");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
// In this order, what the solver reads is side by side in memory.
#[repr(C)]
pub struct Node {
    /// Where it goes in its parent, and how large it is.
    pub layout: Layout,
    /// What it shows.
    pub content: Content,
    /// How it arranges its children.
    pub flow: Flow,
    /// How it scrolls its children, if it does.
    pub scroll: Option<Scroll>,
    /// Its transform and colours.
    pub look: Look,
    /// Whether it takes touches, and so keeps them from what is behind it.
    pub touchable: bool,
    /// Whether it is disabled: it lets touches through, and shows its disabled pictures.
    pub disabled: bool,
    /// The name to find it by. Names may repeat.
    pub name: String,
    /// A number for the game's use.
    pub tag: i32,
    /// The handler that the designer named.
    pub callback: Option<Box<Callback>>,
    /// The game's own class for it, as the designer named it.
    pub class: String,
    /// The designer's data for the game.
    pub data: Data,
    /// What few nodes have. [`Node::extras`] reads it.
    pub extras: Option<Box<Extras>>,
    /// The animations of this node and its descendants. A file's own belong to its root.
    #[cfg(feature = "timelines")]
    pub timelines: alloc::vec::Vec<Timeline>,
}

impl Node {
    /// A node with default settings, as large as its content.
    pub fn new(name: impl Into<String>, content: impl Into<Content>) -> Self {
        Self {
            name: name.into(),
            content: content.into(),
            ..Self::default()
        }
    }
}

/// A handler's name, and when to call it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Callback {
    /// The name that the game knows the handler by.
    pub name: String,
    /// When to call it.
    pub on: Trigger,
}

/// When a [`Callback`] is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// On a click.
    #[default]
    Click,
    /// When a press begins, and when it ends in any way.
    Touch,
    /// On the widget's own events, such as a slider's change.
    Event,
}
