//! Typed access to an object of a Cocos Studio file. Null is missing, and so, with a warning, is a
//! wrong type.

use crate::file::{Source, entry_to_data, to_data};
use alloc::string::{String, ToString};
use core::fmt::Display;
use kelapa_core::{Color, Vec2};
use kelapa_layout::{Custom, Data};
use kelapa_source::json::Value;

#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) value: &'a Value<'a>,
}

impl<'a> Fields<'a> {
    pub(super) fn has(self, key: &str) -> bool {
        self.value.has(key)
    }

    /// An inner object. A missing one has no keys.
    pub(super) fn object(self, key: &str) -> Self {
        let as_object = |value: &'a Value<'a>| matches!(value, Value::Map(_)).then_some(value);
        Self {
            value: self
                .typed(key, "an object", as_object)
                .unwrap_or(&Value::Null),
            ..self
        }
    }

    pub(super) fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self.typed(key, "a list", |value| {
            matches!(value, Value::List(_)).then(|| value.items())
        });
        items
            .unwrap_or_default()
            .iter()
            .map(move |value| Self { value, ..self })
    }

    /// Converts the value under a key. If it is there but does not convert, that is a warning.
    fn typed<T>(
        self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&'a Value<'a>) -> Option<T>,
    ) -> Option<T> {
        let (key, value) = self.value.entry(key)?;
        let converted = convert(value);
        if converted.is_none() {
            self.warn_of(key, value, expected);
        }
        converted
    }

    fn warn_of(self, key: &str, value: &Value<'_>, expected: impl Display) {
        self.source.warn(
            key,
            format_args!("`{key}` is {value}, not {expected}; its default is used"),
        );
    }

    pub(super) fn maybe_number(self, key: &str) -> Option<f32> {
        self.typed(key, "a number", |value| {
            Some(as_number(value)? as f32).filter(|number| number.is_finite())
        })
    }

    pub(super) fn number(self, key: &str, default: f32) -> f32 {
        self.maybe_number(key).unwrap_or(default)
    }

    pub(super) fn integer(self, key: &str, default: i32) -> i32 {
        // Through i64, so that a tag that was written unsigned keeps its bits.
        self.typed(key, "a number", as_number)
            .map_or(default, |number| number as i64 as i32)
    }

    pub(super) fn flag(self, key: &str, default: bool) -> bool {
        let as_flag = |value: &Value<'_>| match value {
            Value::Bool(flag) => Some(*flag),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => as_number(value).map(|number| number != 0.0),
        };
        self.typed(key, "true or false", as_flag).unwrap_or(default)
    }

    /// The first of two spellings of a key, or the second if the object lacks that.
    pub(super) fn spelling(self, [first, second]: [&'static str; 2]) -> &'static str {
        if self.has(first) { first } else { second }
    }

    /// A path, a class or an enum's name. Anything else is empty, since enums at their default are
    /// written as 0.
    pub(super) fn word(self, key: &str) -> &'a str {
        self.value.at(key).as_str().unwrap_or_default()
    }

    /// The name of one of an enum's values. A name that is not `known` is empty, with a warning.
    pub(super) fn one_of(self, key: &str, known: &[&str]) -> &'a str {
        let word = self.word(key);
        if matches!(word, "" | "0") || known.contains(&word) {
            return word;
        }
        self.warn_of(
            self.value.key(key),
            self.value.at(key),
            format_args!("one of {}", known.join(", ")),
        );
        ""
    }

    /// The number of one of an enum's values, from 0 to `last`.
    pub(super) fn up_to(self, key: &str, last: i32, default: i32) -> i32 {
        let number = self.integer(key, default);
        if (0..=last).contains(&number) {
            return number;
        }
        self.warn_of(
            self.value.key(key),
            self.value.at(key),
            format_args!("a number from 0 to {last}"),
        );
        default
    }

    pub(super) fn text(self, key: &str, default: &str) -> String {
        let as_text = |value: &Value<'_>| match value {
            Value::Number(number) => Some(number.to_string()),
            _ => value.as_str().map(String::from),
        };
        self.typed(key, "text", as_text)
            .unwrap_or_else(|| default.into())
    }

    pub(super) fn letter(self, key: &str, default: char) -> char {
        self.text(key, "").chars().next().unwrap_or(default)
    }

    pub(super) fn user_data(self, key: &str) -> Data {
        match self.value.at(key) {
            Value::Text(text) if text.is_empty() => Data::Null,
            value => to_data(value),
        }
    }

    /// Two numbers, each with its own default.
    pub(super) fn pair_or(self, [x, y]: [&str; 2], default: Vec2) -> Vec2 {
        Vec2::new(self.number(x, default.x), self.number(y, default.y))
    }

    pub(super) fn pair(self, keys: [&str; 2], default: f32) -> Vec2 {
        self.pair_or(keys, Vec2::splat(default))
    }

    pub(super) fn byte(self, key: &str, default: u8) -> u8 {
        self.number(key, default.into()) as u8
    }

    /// An opacity of 0 to 255, as 0 to 1.
    pub(super) fn opacity(self, key: &str) -> f32 {
        f32::from(self.byte(key, 255)) / 255.0
    }

    /// A percentage, as 0 to 1.
    pub(super) fn percent(self, key: &str, default: f32) -> f32 {
        (self.number(key, default) / 100.0).clamp(0.0, 1.0)
    }

    pub(super) fn rgb(self, [r, g, b]: [&str; 3], default: Color) -> Color {
        Color::rgb(
            self.byte(r, default.r),
            self.byte(g, default.g),
            self.byte(b, default.b),
        )
    }

    /// Warns about this object.
    pub(super) fn warn(self, message: impl Display) {
        self.source.warn(self.value.first_key(), message);
    }

    /// A node of a class that is not ours, with all its keys.
    pub(super) fn custom(self, kind: &str, name: &str, file: Option<String>) -> Custom {
        self.warn(format_args!(
            "`{name}` is of the class `{kind}`, which is kept as a plain node"
        ));
        self.with_all_keys(kind, file)
    }

    /// A node whose widget comes from a factory.
    pub(super) fn with_all_keys(self, kind: &str, file: Option<String>) -> Custom {
        let entries = self
            .value
            .entries()
            .iter()
            .filter(|(key, _)| key != "Children");
        Custom {
            file,
            properties: Data::Map(entries.map(entry_to_data).collect()),
            ..Custom::new(kind)
        }
    }
}

/// A number, or text that spells one, as every attribute of a `.csd` is text.
pub(super) fn as_number(value: &Value<'_>) -> Option<f64> {
    if let Value::Number(number) = value {
        return Some(*number);
    }
    let text = value.as_str()?.trim();
    let number: f64 = text.parse().ok().or_else(|| with_decimal_comma(text))?;
    number.is_finite().then_some(number)
}

/// The editor on a Mac writes its four decimals as the system's language does. `1,000` may be a
/// thousand.
fn with_decimal_comma(text: &str) -> Option<f64> {
    let (whole, decimals) = text
        .split_once(',')
        .filter(|(_, decimals)| decimals.len() != 3)?;
    [whole, decimals].join(".").parse().ok()
}
