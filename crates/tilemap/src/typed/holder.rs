//! The properties of an object, or the members of a class, as a struct or an enum's variant.

use super::{error::Error, value::Field};
use crate::{Properties, Value};
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub(super) class: &'a str,
    pub(super) members: &'a Properties,
}

impl<'a> Deserializer<'a> for Holder<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let members = Members {
            rest: self.members.iter(),
            current: ("", &Value::Null),
        };
        let visited = visitor.visit_map(members);
        visited.map_err(|error| error.among(self.members))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit seq tuple
        tuple_struct map struct identifier ignored_any
    }
}

impl<'a> EnumAccess<'a> for Holder<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let variant = seed.deserialize(BorrowedStrDeserializer::new(self.class))?;
        Ok((variant, self))
    }
}

impl<'a> VariantAccess<'a> for Holder<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }
}

struct Members<'a, I> {
    rest: I,
    current: (&'a str, &'a Value),
}

impl<'a, I: Iterator<Item = (&'a str, &'a Value)>> MapAccess<'a> for Members<'a, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        // A field that was left empty counts as absent, so that serde's `default` fills it.
        let Some((name, value)) = self.rest.find(|(_, value)| **value != Value::Null) else {
            return Ok(None);
        };
        self.current = (name, value);
        seed.deserialize(BorrowedStrDeserializer::new(name))
            .map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (name, value) = self.current;
        let parsed = seed.deserialize(Field(value));
        parsed.map_err(|error| error.within(format_args!(".{name:.60}")))
    }
}
