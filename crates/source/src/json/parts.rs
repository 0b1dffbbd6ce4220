//! Values that are left as they are written, and read later.

use super::diagnostic;
use crate::Diagnostic;
use alloc::{string::String, vec::Vec};
use core::fmt;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A value that is left as it is written, so that a fault in it can be pointed at after the
/// parsing.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a>(pub &'a str);

impl<'a> Part<'a> {
    /// Reads it as a `T`. It is a part of `text`, which is the text of `file`.
    ///
    /// # Errors
    /// The value is not a `T`.
    pub fn parse<T: Deserialize<'a>>(self, file: &str, text: &str) -> Result<T, Diagnostic> {
        serde_json::from_str(self.0).map_err(|error| diagnostic(file, text, self.0, &error))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Part<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

/// The values of an object with their keys, or those of an array, in the file's order and with any
/// repeats.
#[derive(Clone, Debug, Default)]
pub struct Parts<'a>(pub Vec<(Option<String>, Part<'a>)>);

impl<'de: 'a, 'a> Deserialize<'de> for Parts<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Parts<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(part) = array.next_element()? {
            self.0.push((None, part));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, part)) = object.next_entry()? {
            self.0.push((Some(key), part));
        }
        Ok(self)
    }
}
