//! One property as whatever type a field has.

use super::{error::Error, holder::Holder};
use crate::Value;
use alloc::format;
use kelapa_core::Color;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Field<'a>(pub(super) &'a Value);

/// Old maps have only text, so these types also take text that spells them.
macro_rules! spelled {
    ($convert:expr, $visit:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            match $convert(self.0) {
                Some(value) => visitor.$visit(value),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'a> Deserializer<'a> for Field<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(text) | Value::File(text) => visitor.visit_borrowed_str(text),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Object(id) => visitor.visit_u32(*id),
            Value::Color(None) | Value::Null => visitor.visit_unit(),
            Value::Color(Some(Color { r, g, b, a })) => {
                visitor.visit_str(&format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
            }
            Value::Class { name, members } => Holder {
                class: name,
                members,
            }
            .deserialize_any(visitor),
            Value::List(items) => visit_items(items.iter().map(Field), visitor),
        }
    }

    spelled!(Value::as_bool, visit_bool: deserialize_bool);
    spelled!(Value::as_float, visit_f64: deserialize_f32 deserialize_f64);
    spelled!(whole, visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    spelled!(whole, visit_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Null | Value::Color(None) | Value::Object(0) => visitor.visit_none(),
            Value::File(text) | Value::String(text) if text.is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Value::Int(index) if let Ok(index) = u32::try_from(*index) => {
                visitor.visit_enum(index.into_deserializer())
            }
            Value::Class { name, members } => visitor.visit_enum(Holder {
                class: name,
                members,
            }),
            _ => self.deserialize_any(visitor),
        }
    }

    /// Tiled stores an enum of flags as names between commas, or as one bit for each.
    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(names) => {
                let names = names
                    .split(',')
                    .map(str::trim)
                    .filter(|name| !name.is_empty());
                visit_items(names.map(BorrowedStrDeserializer::new), visitor)
            }
            Value::Int(bits) => {
                let set = (0..u32::BITS).filter(|index| bits >> index & 1 == 1);
                visit_items(set.map(IntoDeserializer::into_deserializer), visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    /// A vector takes the members `x` and `y`, or the `cx` and `cy` of a point.
    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Color(Some(color)) => {
                SeqDeserializer::new(color.to_array().into_iter()).deserialize_any(visitor)
            }
            Value::Class { members, .. } => {
                let axes = ["x", "y", "z", "cx", "cy"].into_iter();
                visit_items(
                    axes.filter_map(|axis| members.get(axis)).map(Field),
                    visitor,
                )
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Value::Color(Some(color)) = self.0 else {
            return self.deserialize_any(visitor);
        };
        let channels = ["r", "g", "b", "a"].into_iter().zip(color.to_array());
        visitor.visit_map(MapDeserializer::new(channels))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        char str string bytes byte_buf unit unit_struct map identifier
    }
}

/// A whole number, however it is typed.
fn whole(value: &Value) -> Option<i64> {
    match *value {
        Value::Float(number) if number as i64 as f64 == number => Some(number as i64),
        _ => value.as_int(),
    }
}

/// Gives the visitor all of the items. It is an error if it takes fewer.
fn visit_items<'a, V: Visitor<'a>, D: Deserializer<'a, Error = Error>>(
    rest: impl Iterator<Item = D>,
    visitor: V,
) -> Result<V::Value, Error> {
    let mut items = Items { rest, taken: 0 };
    let value = visitor.visit_seq(&mut items)?;
    let Items { rest, taken } = items;
    match taken + rest.count() {
        found if found == taken => Ok(value),
        found => Err(serde::de::Error::custom(format_args!(
            "found {found} items, expected {taken}"
        ))),
    }
}

struct Items<I> {
    rest: I,
    taken: usize,
}

impl<'a, D: Deserializer<'a, Error = Error>, I: Iterator<Item = D>> SeqAccess<'a> for Items<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(item) = self.rest.next() else {
            return Ok(None);
        };
        let index = self.taken;
        self.taken += 1;
        let parsed = seed.deserialize(item).map(Some);
        parsed.map_err(|error| error.within(format_args!("[{index}]")))
    }
}
