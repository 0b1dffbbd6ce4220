//! What only some nodes have.

use crate::{Data, Node, Phrase, Style};
use alloc::{boxed::Box, string::String, vec::Vec};

/// A node's style, tooltip, menu and part in drag and drop. They are kept apart from the
/// [`Node`], so that a node without them stays small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// The name of its style in the [`Theme`](crate::Theme). With none, no theme touches it.
    pub theme: String,
    /// Its own look in each state, over that of the theme.
    pub states: Option<Box<Style>>,
    /// Shown when the mouse or the focus rests on it, or a finger holds it.
    pub tooltip: Option<Phrase>,
    /// The items of its context menu.
    pub menu: Vec<Phrase>,
    /// With anything but null it can be dragged, and the drop target receives this.
    pub payload: Data,
    /// Whether what is dragged can be dropped on it.
    pub drop_target: bool,
    /// Whether it is drawn over all other nodes, outside every clip, and kept on the screen.
    pub overlay: bool,
    /// Whether a widget made it. Such a node is not written to a file, and only widgets hear its
    /// events.
    pub is_part: bool,
}

static NONE: Extras = Extras {
    theme: String::new(),
    states: None,
    tooltip: None,
    menu: Vec::new(),
    payload: Data::Null,
    drop_target: false,
    overlay: false,
    is_part: false,
};

impl Extras {
    /// Whether a theme or its own states decide how it looks.
    #[inline]
    pub fn is_styled(&self) -> bool {
        !self.theme.is_empty() || self.states.is_some()
    }
}

impl Node {
    /// Its extras, or the defaults.
    #[inline]
    pub fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NONE)
    }

    /// Its extras, to change them.
    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The same node, in the theme's style of this name.
    pub fn themed(mut self, style: &str) -> Self {
        self.extras_mut().theme = style.into();
        self
    }
}
