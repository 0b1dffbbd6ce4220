//! A parsed file. Its keys borrow from the text, which is how a fault finds its line.

use crate::{Data, EditError};
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;
use kelapa_source::{Cause, Diagnostic, check_memory, json, weigh};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub(crate) type Entry<'a> = (Cow<'a, str>, Value<'a>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Map(Vec<Entry<'a>>),
}

/// Whether a key holds a node's children, in any dialect.
fn is_children(key: &str) -> bool {
    matches!(key, "children" | "Children")
}

impl<'a> Value<'a> {
    /// Parses JSON, and stops as soon as it has more than `most_nodes`, long before they could fill the memory.
    pub(crate) fn parse(file: &str, text: &'a str, most_nodes: u32) -> Result<Self, Diagnostic> {
        let weight = |byte| match byte {
            b',' | b'\\' => 64,
            b'{' => 80,
            b'[' => 144,
            _ => 0,
        };
        check_memory(file, text, || weigh(text, weight))?;
        let parser = &mut Parser {
            most_children: most_nodes,
            ..Parser::default()
        };
        let parsed = json::parse_seed(
            file,
            text,
            AnyValue {
                parser,
                is_children: false,
            },
        );
        parsed.map_err(|error| {
            if parser.children > most_nodes {
                error.because(Cause::Limit)
            } else {
                error
            }
        })
    }

    /// The entry with this key, unless its value is null.
    pub(crate) fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries()
            .iter()
            .find(|(name, _)| name == key)
            .filter(|(_, value)| !matches!(value, Self::Null))
    }

    /// The value under a key, or null.
    pub(crate) fn at(&self, key: &str) -> &Self {
        self.entry(key).map_or(&Value::Null, |(_, value)| value)
    }

    /// A key as the file has it, for a fault to point at.
    pub(crate) fn key(&self, key: &str) -> &str {
        self.entry(key).map_or("", |(key, _)| key)
    }

    pub(crate) fn first_key(&self) -> &str {
        self.entries().first().map_or("", |(key, _)| key)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    pub(crate) fn entries(&self) -> &[Entry<'a>] {
        if let Self::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self {
            items
        } else {
            &[]
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// Visits this value and every value in it.
    pub(crate) fn walk<'v>(&'v self, visit: &mut impl FnMut(&'v Self)) {
        visit(self);
        self.items()
            .iter()
            .chain(self.entries().iter().map(|(_, value)| value))
            .for_each(|inner| inner.walk(visit));
    }

    /// The most memory that is made of it, without the nodes under it.
    pub(crate) fn weight(&self) -> usize {
        let own = self.entries().iter().filter(|(key, _)| !is_children(key));
        let entries = own.map(|(key, value)| key.len() + value.weight());
        160 + self.as_str().map_or(0, str::len)
            + self
                .items()
                .iter()
                .map(Self::weight)
                .chain(entries)
                .sum::<usize>()
    }

    pub(crate) fn to_data(&self) -> Data {
        match self {
            Self::Null => Data::Null,
            Self::Bool(flag) => Data::Bool(*flag),
            Self::Number(number) => Data::Number(*number),
            Self::Text(text) => Data::Text(String::from(&**text)),
            Self::List(items) => Data::List(items.iter().map(Self::to_data).collect()),
            Self::Map(entries) => Data::Map(entries.iter().map(Self::entry_to_data).collect()),
        }
    }

    pub(crate) fn entry_to_data((key, value): &Entry<'_>) -> (String, Data) {
        (String::from(&**key), value.to_data())
    }
}

/// Says what a value is, for a message.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) if number.abs() < 1e16 => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Text(text) => write!(f, "{:?}", &text[..text.floor_char_boundary(60)]),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Map(_) => f.write_str("an object"),
        }
    }
}

/// What the values of one file share while they are parsed.
#[derive(Default)]
struct Parser<'a> {
    /// The entries of all the open objects, so that each is allocated once and at its own size.
    entries: Vec<Entry<'a>>,
    children: u32,
    most_children: u32,
}

struct AnyValue<'p, 'a> {
    parser: &'p mut Parser<'a>,
    /// It stands under the key that holds a node's children.
    is_children: bool,
}

impl<'a> DeserializeSeed<'a> for AnyValue<'_, 'a> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Value<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for AnyValue<'_, 'a> {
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

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let (parser, mut items) = (self.parser, Vec::new());
        while let Some(item) = list.next_element_seed(AnyValue {
            parser,
            is_children: false,
        })? {
            items.push(item);
            parser.children = parser.children.saturating_add(self.is_children.into());
            if parser.children > parser.most_children {
                return Err(A::Error::custom(EditError::TooMany(parser.most_children)));
            }
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Value<'a>, A::Error> {
        let too_large = |_| A::Error::custom("the object needs more memory than there is");
        let (first, parser) = (self.parser.entries.len(), self.parser);
        while let Some(Value::Text(key)) = map.next_key_seed(AnyValue {
            parser,
            is_children: false,
        })? {
            let value = map.next_value_seed(AnyValue {
                parser,
                is_children: is_children(&key),
            })?;
            parser.entries.try_reserve(1).map_err(too_large)?;
            parser.entries.push((key, value));
        }
        let mut entries = Vec::new();
        entries
            .try_reserve_exact(parser.entries.len() - first)
            .map_err(too_large)?;
        entries.extend(parser.entries.drain(first..));
        Ok(Value::Map(entries))
    }
}
