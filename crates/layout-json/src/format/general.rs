//! The codecs of numbers, text, paths and lists.

use super::codec::*;
use crate::file::to_data;
use alloc::{format, string::String, vec::Vec};
use core::marker::PhantomData;
use kelapa_core::{Insets, Vec2};
use kelapa_layout::Data;
use kelapa_source::json::Value;
use kelapa_source::path;

codec! {
    Number: f32,
    read |value, _| match value {
        Value::Number(number) if (*number as f32).is_finite() => Ok(*number as f32),
        _ => expected("a number"),
    },
    write |value, _| number(*value),
    schema r#"{"type":"number"}"#,
}

codec! {
    Flag: bool,
    read |value, _| if let Value::Bool(flag) = value { Ok(*flag) } else { expected("true or false") },
    write |flag, _| Value::Bool(*flag),
    schema r#"{"type":"boolean"}"#,
}

codec! {
    Words: String,
    read |value, _| value.as_str().map_or_else(|| expected("text in quotes"), |words| Ok(words.into())),
    write |words, _| text(words),
    schema r#"{"type":"string"}"#,
}

codec! {
    Letter: char,
    read |value, _| value.as_str().unwrap_or_default().parse().or_else(|_| expected("one character in quotes")),
    write |letter, _| text(*letter),
    schema r#"{"type":"string","minLength":1,"maxLength":1}"#,
}

codec! {
    /// A path from the file's own folder.
    Path: String,
    read |value, context| Words::read(value, context).map(|written| context.source.path(&written)),
    write |file, context| text(relative(context.folder, file)),
    schema Words::schema(),
}

/// The way from `folder` to `file`, or `file` itself if they have no root in common.
pub(super) fn relative(folder: &str, file: &str) -> String {
    let root = |path| path::is_absolute(path).then(|| str::split(path, '/').next());
    if root(folder) != root(file) {
        return file.into();
    }
    let [from, to] = [folder, file].map(|path| {
        path.split('/')
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
    });
    let shared = from
        .iter()
        .zip(&to)
        .take_while(|(from, to)| from == to)
        .count();
    let mut parts = alloc::vec![".."; from.len() - shared];
    parts.extend(&to[shared..]);
    parts.join("/")
}

codec! {
    Anything: Data,
    read |value, _| Ok(to_data(value)),
    write |data, _| to_json(data),
    schema "{}",
}

fn to_json(data: &Data) -> Json {
    match data {
        Data::Null => Value::Null,
        Data::Bool(flag) => Value::Bool(*flag),
        Data::Number(number) => Value::Number(*number),
        Data::Text(words) => text(words),
        Data::List(items) => Value::List(items.iter().map(to_json).collect()),
        Data::Map(entries) => Value::Map(
            entries
                .iter()
                .map(|(key, item)| (key.clone().into(), to_json(item)))
                .collect(),
        ),
    }
}

codec! {
    /// One number for both axes, or two.
    Xy: Vec2,
    read |value, context| Pair::<Number>::read(value, context).map(Vec2::from),
    write |vector, context| Pair::<Number>::write(&vector.to_array(), context),
    schema Pair::<Number>::schema(),
}

codec! {
    Edges: Insets,
    read |value, context| match (Number::read(value, context), List::<Number>::read(value, context).as_deref()) {
        (Ok(all), _) => Ok(Insets::all(all)),
        (_, Ok(&[x, y])) => Ok(Insets { left: x, top: y, right: x, bottom: y }),
        (_, Ok(&[left, top, right, bottom])) => Ok(Insets { left, top, right, bottom }),
        _ => expected("a number, [sideways, vertical] or [left, top, right, bottom]"),
    },
    write |&Insets { left, top, right, bottom }, context| match (left, top) == (right, bottom) {
        true => Pair::<Number>::write(&[left, top], context),
        false => Value::List([left, top, right, bottom].map(number).into()),
    },
    schema any_of(&[&Pair::<Number>::schema(), &list_schema(&Number::schema(), 4, 4)]),
}

/// A whole number that fits in a `T`.
pub(super) struct Whole<T>(PhantomData<T>);

impl<T: Copy + PartialEq + Into<f64> + TryFrom<i64>> Codec for Whole<T> {
    type Of = T;

    fn read(value: &Value<'_>, _: Reading<'_>) -> Result<T, Fault> {
        if let Value::Number(number) = *value
            && let Ok(whole) = T::try_from(number as i64)
            && whole.into() == number
        {
            return Ok(whole);
        }
        expected(format!(
            "a whole number that fits in {}",
            core::any::type_name::<T>()
        ))
    }

    fn write(whole: &T, _: Writing<'_>) -> Json {
        Value::Number((*whole).into())
    }

    fn schema() -> String {
        r#"{"type":"integer"}"#.into()
    }
}

/// A value, or null for none.
pub(super) struct Maybe<C>(PhantomData<C>);

impl<C: Codec> Codec for Maybe<C> {
    type Of = Option<C::Of>;

    fn read(value: &Value<'_>, context: Reading<'_>) -> Result<Self::Of, Fault> {
        match value {
            Value::Null => Ok(None),
            _ => C::read(value, context).map(Some),
        }
    }

    fn write(value: &Self::Of, context: Writing<'_>) -> Json {
        value
            .as_ref()
            .map_or(Value::Null, |value| C::write(value, context))
    }

    fn schema() -> String {
        any_of(&[&C::schema(), r#"{"type":"null"}"#])
    }
}

/// One value for both axes, or a list of two.
pub(super) struct Pair<C>(PhantomData<C>);

impl<C: Codec> Codec for Pair<C> {
    type Of = [C::Of; 2];

    fn read(value: &Value<'_>, context: Reading<'_>) -> Result<Self::Of, Fault> {
        let [x, y] = if let [x, y] = value.items() {
            [x, y]
        } else {
            [value; 2]
        };
        let one = |one| {
            C::read(one, context)
                .map_err(|fault| fault.reworded(|what| format!("one or two of: {what}")))
        };
        Ok([one(x)?, one(y)?])
    }

    fn write([x, y]: &Self::Of, context: Writing<'_>) -> Json {
        if x == y {
            C::write(x, context)
        } else {
            Value::List([x, y].map(|one| C::write(one, context)).into())
        }
    }

    fn schema() -> String {
        any_of(&[&C::schema(), &list_schema(&C::schema(), 2, 2)])
    }
}

/// A list of any length.
pub(super) struct List<C>(PhantomData<C>);

impl<C: Codec> Codec for List<C> {
    type Of = Vec<C::Of>;

    fn read(value: &Value<'_>, context: Reading<'_>) -> Result<Self::Of, Fault> {
        let Value::List(items) = value else {
            return expected("a list");
        };
        let item = |(item, number): (&Value<'_>, usize)| {
            C::read(item, context)
                .map_err(|fault| fault.reworded(|what| format!("item {number} to be {what}")))
        };
        items.iter().zip(1..).map(item).collect()
    }

    fn write(items: &Self::Of, context: Writing<'_>) -> Json {
        Value::List(items.iter().map(|item| C::write(item, context)).collect())
    }

    fn schema() -> String {
        format!(r#"{{"type":"array","items":{}}}"#, C::schema())
    }
}
