//! Finds the values that JSON would change without an error.
//!
//! It writes `null` for a number that is not finite, for `None` and for `()`, and writes
//! `Some(value)` as the value alone. So the number is lost, and a `Some` round anything that is
//! `null` comes back as `None`.

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::Error;

pub(super) fn check(value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
    value.serialize(Checker).map(drop)
}

fn check_field(name: &str, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
    check(value).map_err(|error| Error::custom(format_args!("in `{name}`: {error}")))
}

/// What JSON makes of a value.
enum Written {
    Null,
    Other,
}

struct Checker;

/// Methods whose arguments hold nothing to check.
macro_rules! methods {
    ($output:ty = $result:expr; $($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$output, Error> {
            Ok($result)
        }
    )*};
}

impl Serializer for Checker {
    type Ok = Written;
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! {
        Written = Written::Other;
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_i128(i128),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_u128(u128),
        serialize_unit_variant(&str, u32, &str)
    }

    methods! {
        Written = Written::Null;
        serialize_none(), serialize_unit(), serialize_unit_struct(&str)
    }

    methods! {
        Self = Self;
        serialize_seq(Option<usize>), serialize_map(Option<usize>), serialize_tuple(usize),
        serialize_tuple_struct(&str, usize), serialize_tuple_variant(&str, u32, &str, usize),
        serialize_struct(&str, usize), serialize_struct_variant(&str, u32, &str, usize)
    }

    fn serialize_f32(self, number: f32) -> Result<Written, Error> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<Written, Error> {
        if number.is_finite() {
            Ok(Written::Other)
        } else {
            Err(Error::custom(format_args!("JSON has no {number}")))
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Written, Error> {
        match value.serialize(self)? {
            Written::Null => Err(Error::custom(
                "JSON cannot tell `Some(None)` or `Some(())` from `None`",
            )),
            Written::Other => Ok(Written::Other),
        }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<Written, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Result<Written, Error> {
        check_field(name, value).map(|()| Written::Other)
    }
}

/// A list, a map or a struct is checked one part at a time.
macro_rules! compound {
    ($kind:ident: $($method:ident($($name:ident)?) = $check:ident),*) => {
        impl ser::$kind for Checker {
            type Ok = Written;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> Result<(), Error> {
                $check($($name,)? value)
            })*

            methods!(Written = Written::Other; end());
        }
    };
}

compound!(SerializeSeq: serialize_element() = check);
compound!(SerializeTuple: serialize_element() = check);
compound!(SerializeTupleStruct: serialize_field() = check);
compound!(SerializeTupleVariant: serialize_field() = check);
compound!(SerializeMap: serialize_key() = check, serialize_value() = check);
compound!(SerializeStruct: serialize_field(name) = check_field);
compound!(SerializeStructVariant: serialize_field(name) = check_field);
