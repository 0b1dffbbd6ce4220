//! Controls that pick one of several values, or a place in a view.

use crate::Text;
use alloc::{string::String, vec::Vec};

/// Words with no style of their own, such as an option or a tooltip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    /// What it says.
    pub text: String,
    /// The entry of the game's string table that replaces `text`.
    pub key: Option<String>,
}

impl Phrase {
    /// These words, set as `style` is.
    pub fn set_like(&self, style: &Text) -> Text {
        Text {
            string: self.text.clone(),
            key: self.key.clone(),
            ..style.clone()
        }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            key: None,
        }
    }
}

/// How a [`Choice`] shows its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChoiceKind {
    /// The selected one alone, and all of them in a menu.
    #[default]
    DropDown,
    /// As a strip of buttons.
    Tabs,
    /// Each beside a dot.
    RadioGroup,
}

/// Options of which one is selected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// How they are shown.
    pub kind: ChoiceKind,
    /// The options.
    pub options: Vec<Phrase>,
    /// The selected one, from 0.
    pub selected: u32,
    /// How the options are set. Its own string is not shown.
    pub text: Text,
    /// The name of a node that has a child for each option. Only the selected one's is shown.
    pub target: Option<String>,
}

/// A number between two buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct Stepper {
    /// The number.
    pub value: f32,
    /// The least that it can be.
    pub min: f32,
    /// The most that it can be.
    pub max: f32,
    /// What one press adds. The number is shown with as many decimals as this has.
    pub step: f32,
    /// How the number is set. Its own string is not shown.
    pub text: Text,
}

impl Default for Stepper {
    fn default() -> Self {
        Self {
            value: 0.0,
            min: 0.0,
            max: 100.0,
            step: 1.0,
            text: Text::default(),
        }
    }
}

/// Shows and changes how far a view is scrolled, along the bar's own longer side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScrollBar {
    /// The name of the view. With `None` it is the first sibling that scrolls.
    pub target: Option<String>,
}
