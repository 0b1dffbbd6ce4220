//! A JSON file as a tree.

use super::run_parser;
use crate::{Diagnostic, FileLimits, limits::past_limit};
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// A key and its value.
pub type Entry<'a> = (Cow<'a, str>, Value<'a>);

/// A parsed file, or a part of one. Its keys and strings borrow from the text, which is how a fault
/// finds its line.
///
/// ```
/// use kelapa_source::{Diagnostic, FileLimits, json::Value};
///
/// let text = r#"{"hero": {"name": 7}}"#;
/// let top = Value::parse("a.json", text, FileLimits::default())?;
/// let (key, name) = top.at("hero").entry("name").unwrap();
/// let fault = Diagnostic::new("a.json", format!("`{key}` is {name}; expected text")).at_part(text, key);
/// assert_eq!(fault.to_string(), "a.json:1:12: `name` is 7; expected text");
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string.
    Text(Cow<'a, str>),
    /// An array.
    List(Vec<Self>),
    /// An array of one or more `u32`s. Only [`Value::parse_with_cells`] makes these.
    Cells(Vec<u32>),
    /// An object, in the file's order and with any repeated keys.
    Map(Vec<Entry<'a>>),
}

impl<'a> Value<'a> {
    /// Parses the text of `file`. A byte order mark is skipped.
    ///
    /// # Errors
    /// The text is not JSON, is nested more than 127 levels deep, or is past a limit.
    pub fn parse(file: &str, text: &'a str, limits: FileLimits) -> Result<Self, Diagnostic> {
        Parser::run(file, text, limits, &[], None)
    }

    /// As [`parse`](Self::parse), for a map. An array of `u32`s under `cells_key` becomes
    /// [`Value::Cells`], which takes four bytes a cell and counts as one value. The caller limits
    /// the cells.
    ///
    /// That holds only if each key above it is one of `holders`, so that a user's own data is not
    /// taken for cells.
    ///
    /// # Errors
    /// Those of [`parse`](Self::parse).
    pub fn parse_with_cells(
        file: &str,
        text: &'a str,
        limits: FileLimits,
        holders: &'static [&'static str],
        cells_key: &'static str,
    ) -> Result<Self, Diagnostic> {
        Parser::run(file, text, limits, holders, Some(cells_key))
    }

    /// The first entry with this key, unless its value is null.
    ///
    /// This walks the object. To look up many keys of one object, collect its
    /// [`entries`](Self::entries) in a map.
    #[inline]
    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        let entry = self.entries().iter().find(|(name, _)| name == key)?;
        (!matches!(entry.1, Self::Null)).then_some(entry)
    }

    /// The value under a key, or null.
    #[inline]
    pub fn at(&self, key: &str) -> &Self {
        self.entry(key).map_or(&Value::Null, |(_, value)| value)
    }

    /// Whether a key has a value that is not null.
    #[inline]
    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// A key as the file has it, for a fault to point at. It is empty if there is no such key.
    pub fn key(&self, key: &str) -> &str {
        let entry = self.entries().iter().find(|(name, _)| name == key);
        entry.map_or("", |(key, _)| key)
    }

    /// The first key, for a fault about the whole object to point at. It is empty if there is none.
    #[inline]
    pub fn first_key(&self) -> &str {
        self.entries().first().map_or("", |(key, _)| key)
    }

    /// The entries of an object. Any other value has none.
    #[inline]
    pub fn entries(&self) -> &[Entry<'a>] {
        match self {
            Self::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a [`Value::List`]. Any other value has none.
    #[inline]
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The text, if this is a string.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Visits this value and every value in it.
    pub fn walk<'v>(&'v self, visit: &mut impl FnMut(&'v Self)) {
        visit(self);
        for item in self.items() {
            item.walk(visit);
        }
        for (_, value) in self.entries() {
            value.walk(visit);
        }
    }
}

/// Says briefly what a value is, for a message.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) if number.abs() < 1e16 => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Text(text) => write!(f, "{:?}", &text[..text.floor_char_boundary(60)]),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Cells(cells) => write!(f, "a list of {}", cells.len()),
            Self::Map(_) => f.write_str("an object"),
        }
    }
}

/// What the values of one file share while they are parsed.
struct Parser<'a> {
    /// The entries of all the open objects, so that each object is allocated once and at its own
    /// size.
    open_entries: Vec<Entry<'a>>,
    /// The values so far.
    count: usize,
    limit: usize,
    holders: &'static [&'static str],
    cells_key: Option<&'static str>,
}

impl<'a> Parser<'a> {
    fn run(
        file: &str,
        text: &'a str,
        limits: FileLimits,
        holders: &'static [&'static str],
        cells_key: Option<&'static str>,
    ) -> Result<Value<'a>, Diagnostic> {
        limits.check_size(file, text.len())?;
        let mut parser = Self {
            open_entries: Vec::new(),
            count: 1,
            limit: limits.values,
            holders,
            cells_key,
        };
        let parsed = run_parser(
            file,
            text,
            NextValue {
                parser: &mut parser,
                place: Place::Holder,
            },
        );
        if parser.count > parser.limit {
            return Err(past_limit(file, parser.limit, "values"));
        }
        parsed
    }

    fn next_value(&mut self) -> NextValue<'_, 'a> {
        NextValue {
            parser: self,
            place: Place::Other,
        }
    }

    /// Counts values. The error only stops the parsing: [`Parser::run`] words the refusal.
    fn count<E: Error>(&mut self, values: usize) -> Result<(), E> {
        self.count += values;
        if self.count > self.limit {
            return Err(E::custom("too many values"));
        }
        Ok(())
    }
}

/// Where a value stands in its file.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It may have cells below it.
    Holder,
    Cells,
    Other,
}

/// Makes a [`Value`] of whatever comes next in the text.
struct NextValue<'p, 'a> {
    parser: &'p mut Parser<'a>,
    place: Place,
}

impl<'a> DeserializeSeed<'a> for NextValue<'_, 'a> {
    type Value = Value<'a>;

    #[inline]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Value<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for NextValue<'_, 'a> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value<'a>, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'a>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'a>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value<'a>, E> {
        Ok(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(String::from(text).into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Value<'a>, A::Error> {
        let parser = self.parser;
        let mut items = Vec::new();
        if self.place == Place::Cells {
            let mut cells = Vec::new();
            let other = loop {
                match array.next_element_seed(parser.next_value())? {
                    Some(Value::Number(number)) if f64::from(number as u32) == number => {
                        cells.push(number as u32)
                    }
                    Some(other) => break other,
                    None if cells.is_empty() => return Ok(Value::List(items)),
                    None => return Ok(Value::Cells(cells)),
                }
            };
            // One item is no cell, so this is a plain list after all.
            parser.count(cells.len() + 1)?;
            items.extend(cells.into_iter().map(|cell| Value::Number(cell.into())));
            items.push(other);
        }
        let place = if self.place == Place::Holder {
            Place::Holder
        } else {
            Place::Other
        };
        while let Some(item) = array.next_element_seed(NextValue { parser, place })? {
            parser.count(1)?;
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let parser = self.parser;
        let first = parser.open_entries.len();
        while let Some(Value::Text(key)) = object.next_key_seed(parser.next_value())? {
            parser.count(1)?;
            let place = match self.place {
                Place::Holder if parser.cells_key == Some(&*key) => Place::Cells,
                Place::Holder if parser.holders.contains(&&*key) => Place::Holder,
                _ => Place::Other,
            };
            let value = object.next_value_seed(NextValue { parser, place })?;
            parser.open_entries.push((key, value));
        }
        Ok(Value::Map(parser.open_entries.drain(first..).collect()))
    }
}
