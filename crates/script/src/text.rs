//! Text for the player: translated first, then filled with values.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt::{self, Write};
use core::ops::{Deref, Range};

/// A string table. `()` is the empty one.
pub trait Translate {
    /// The translation of a line or a speaker as the script writes it, with its `{names}` still in
    /// it.
    fn translate(&self, line: &str) -> Option<&str>;
}

impl Translate for () {
    fn translate(&self, _: &str) -> Option<&str> {
        None
    }
}

impl Translate for BTreeMap<String, String> {
    fn translate(&self, line: &str) -> Option<&str> {
        self.get(line).map(String::as_str)
    }
}

#[cfg(feature = "std")]
impl<S: core::hash::BuildHasher> Translate for std::collections::HashMap<String, String, S> {
    fn translate(&self, line: &str) -> Option<&str> {
        self.get(line).map(String::as_str)
    }
}

/// Finished text, which remembers which parts of it are values. It derefs to `str`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    text: String,
    values: Vec<Range<usize>>,
}

impl Text {
    /// The text for a label that reads markup: the writer's words as they are, and each value
    /// through `escape`.
    pub fn escaped<E: AsRef<str>>(&self, mut escape: impl FnMut(&str) -> E) -> String {
        let mut escaped = String::new();
        let mut copied = 0;
        for value in &self.values {
            escaped.push_str(&self.text[copied..value.start]);
            escaped.push_str(escape(&self.text[value.clone()]).as_ref());
            copied = value.end;
        }
        escaped + &self.text[copied..]
    }

    pub(crate) fn push_words(&mut self, words: &str) {
        self.text.push_str(words);
    }

    pub(crate) fn push_value(&mut self, value: impl fmt::Display) {
        let start = self.text.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{value}");
        self.values.push(start..self.text.len());
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.text
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
