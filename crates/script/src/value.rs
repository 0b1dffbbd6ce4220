//! Values, and the variables that hold them.

use alloc::{collections::BTreeMap, string::String};
use core::fmt;

/// What a variable holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Text.
    Text(String),
}

impl Value {
    /// Whether it passes as a condition: everything does but `false`, 0 and empty text.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(flag) => *flag,
            Self::Int(number) => *number != 0,
            Self::Text(text) => !text.is_empty(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, &str => Text, String => Text);

/// The variables of a game's scripts. The game owns them, so they outlive a run.
///
/// ```
/// let mut variables = kelapa_script::Variables::new();
/// variables.set("gold", 5);
/// assert_eq!(variables.int("gold"), 5);
/// assert!(!variables.flag("has_met_the_elder"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Variables(BTreeMap<String, Value>);

impl Variables {
    /// No variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a variable.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.0.get_mut(name) {
            Some(held) => *held = value.into(),
            None => {
                self.0.insert(name.into(), value.into());
            }
        }
    }

    /// Unsets a variable, and returns what it held.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.remove(name)
    }

    /// A variable's value, if it is set.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The number in a variable, or 0 if it holds none.
    pub fn int(&self, name: &str) -> i64 {
        if let Some(Value::Int(number)) = self.get(name) {
            *number
        } else {
            0
        }
    }

    /// Whether a variable is set and [passes as a condition](Value::is_true).
    pub fn flag(&self, name: &str) -> bool {
        self.get(name).is_some_and(Value::is_true)
    }

    /// The text in a variable, or empty text if it holds none.
    pub fn text(&self, name: &str) -> &str {
        if let Some(Value::Text(text)) = self.get(name) {
            text
        } else {
            ""
        }
    }

    /// Every variable, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}
