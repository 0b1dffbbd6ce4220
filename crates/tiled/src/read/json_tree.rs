//! A JSON document in memory. Unlike `serde_json::Value` it borrows its text, and a layer takes four bytes a cell.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const FEW_KEYS: usize = 24;

pub(super) enum Json<'a> {
    Null,
    Bool(bool),
    Number(f64),
    String(Cow<'a, str>),
    /// An array of nothing but `u32`s.
    Counts(Vec<u32>),
    Array(Vec<Self>),
    /// Sorted by key if there are many. Of two with one key, the later counts.
    Object(Vec<(Cow<'a, str>, Self)>),
}

impl<'a> Json<'a> {
    pub(super) fn entry(&self, key: &str) -> Option<&(Cow<'a, str>, Self)> {
        match self.entries() {
            // Few keys are quicker to pass by their lengths than to bisect.
            entries if entries.len() <= FEW_KEYS => entries.iter().rfind(|(known, _)| known == key),
            entries => entries[..entries.partition_point(|(known, _)| **known <= *key)]
                .last()
                .filter(|(known, _)| known == key),
        }
    }

    pub(super) fn entries(&self) -> &[(Cow<'a, str>, Self)] {
        if let Self::Object(entries) = self {
            entries
        } else {
            &[]
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::Array(items) = self {
            items
        } else {
            &[]
        }
    }
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Json::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Json::String(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Json::String(Cow::Owned(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut counts = Vec::new();
        let other = loop {
            match access.next_element()? {
                Some(Json::Number(number)) if f64::from(number as u32) == number => {
                    counts.push(number as u32)
                }
                None if !counts.is_empty() => return Ok(Json::Counts(counts)),
                other => break other,
            }
        };
        let Some(other) = other else {
            return Ok(Json::Array(Vec::new()));
        };
        let (mut items, too_long) = (Vec::new(), |_| {
            A::Error::custom("the list needs more memory than there is")
        });
        items.try_reserve(counts.len() + 1).map_err(too_long)?;
        items.extend(
            counts
                .into_iter()
                .map(|count| Json::Number(count.into()))
                .chain([other]),
        );
        while let Some(item) = access.next_element()? {
            items.try_reserve(1).map_err(too_long)?;
            items.push(item);
        }
        Ok(Json::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((Json::String(key), value)) = access.next_entry()? {
            entries.push((key, value));
        }
        if entries.len() > FEW_KEYS {
            entries.sort_by(|one, other| one.0.cmp(&other.0));
        }
        Ok(Json::Object(entries))
    }
}
