//! Values that only the game understands.

use alloc::{string::String, vec::Vec};

/// A value from a layout file, shaped like JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text. Every attribute of a `.csd` file is text.
    Text(String),
    /// Values in order.
    List(Vec<Self>),
    /// Values by key, in the file's order.
    Map(Vec<(String, Self)>),
}

impl Data {
    /// The value under a key, if this is a map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else {
            return None;
        };
        entries
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// The number, if this is a number or text that spells one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            self.as_str()?.parse().ok()
        }
    }
}
