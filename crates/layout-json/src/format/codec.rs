//! How a value is spelt in a file: the trait, and the means to declare one.

use super::siblings::Siblings;
use crate::file::Source;
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use kelapa_layout::{Names, NodeId, Tree};
use kelapa_source::json::{Entry, Value};
use kelapa_source::{Diagnostic, Nearest};

pub(super) type Json = Value<'static>;

/// One spelling of one type.
pub(super) trait Codec {
    type Of: PartialEq;

    fn read(value: &Value<'_>, context: Reading<'_>) -> Result<Self::Of, Fault>;
    fn write(value: &Self::Of, context: Writing<'_>) -> Json;
    /// The text of a JSON Schema.
    fn schema() -> String;
}

pub(super) enum Fault {
    /// The value should have been this. The key above it will say where.
    Expected(String),
    Located(Diagnostic),
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Located(diagnostic)
    }
}

impl Fault {
    /// Changes the words for what was expected. A fault that has found its place stays as it is.
    pub(super) fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        if let Self::Expected(what) = self {
            Self::Expected(reword(what))
        } else {
            self
        }
    }

    /// Adds another thing that the value could have been.
    pub(super) fn or(self, other: &str) -> Self {
        self.reworded(|one| format!("{one}, or {other}"))
    }
}

pub(super) fn expected<T>(what: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Expected(what.into()))
}

/// Where a value is being read.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) tree: &'a Tree,
    pub(super) node: NodeId,
    pub(super) siblings: &'a Siblings,
    /// The node's descendants, while its animations are read.
    pub(super) names: Option<&'a Names>,
}

/// Where a value is being written.
#[derive(Clone, Copy)]
pub(super) struct Writing<'a> {
    /// The folder of the file.
    pub(super) folder: &'a str,
    pub(super) tree: &'a Tree,
    pub(super) node: NodeId,
    pub(super) siblings: &'a Siblings,
    pub(super) names: Option<&'a Names>,
}

impl Source<'_> {
    /// Words a fault in the value of an entry, and points at its key.
    pub(super) fn locate(&self, (key, value): &Entry<'_>, fault: Fault) -> Diagnostic {
        match fault {
            Fault::Expected(what) => {
                self.fault(key, format_args!("`{key}` is {value}; expected {what}"))
            }
            Fault::Located(diagnostic) => diagnostic,
        }
    }

    /// Refuses a key that is not known, and one that is written twice.
    pub(super) fn check_keys<'k>(
        &self,
        entries: &[Entry<'_>],
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<(), Diagnostic> {
        for (index, (key, _)) in entries.iter().enumerate() {
            if !known.clone().any(|known| known == key) {
                return Err(self.fault(
                    key,
                    format_args!("there is no key `{key}` here{}", Nearest::new(key, known)),
                ));
            }
            if entries[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(self.fault(key, format_args!("the key `{key}` is written twice")));
            }
        }
        Ok(())
    }
}

impl<'a> Reading<'a> {
    pub(super) fn entry<C: Codec>(self, entry: &Entry<'_>) -> Result<C::Of, Diagnostic> {
        C::read(&entry.1, self).map_err(|fault| self.source.locate(entry, fault))
    }

    /// An object that has no keys but these.
    pub(super) fn object(self, value: &'a Value<'a>, known: &[&str]) -> Result<Object<'a>, Fault> {
        let Value::Map(entries) = value else {
            return expected(format!("an object with `{}`", known.join("`, `")));
        };
        self.source.check_keys(entries, known.iter().copied())?;
        Ok(Object {
            value,
            context: self,
        })
    }
}

/// An object whose keys have been checked.
pub(super) struct Object<'a> {
    pub(super) value: &'a Value<'a>,
    pub(super) context: Reading<'a>,
}

impl Object<'_> {
    pub(super) fn get<C: Codec>(&self, key: &str) -> Result<Option<C::Of>, Diagnostic> {
        self.value
            .entry(key)
            .map(|entry| self.context.entry::<C>(entry))
            .transpose()
    }

    pub(super) fn need<C: Codec>(&self, key: &str) -> Result<C::Of, Fault> {
        self.get::<C>(key)?
            .ok_or_else(|| Fault::Expected(format!("an object with the key `{key}`")))
    }
}

pub(super) fn text(text: impl Into<String>) -> Json {
    Value::Text(Cow::Owned(text.into()))
}

/// The shortest decimal that reads back as this number.
pub(super) fn number(number: f32) -> Json {
    let shortest = format!("{number:e}")
        .parse()
        .ok()
        .filter(|shortest: &f64| *shortest as f32 == number);
    Value::Number(shortest.unwrap_or(number.into()))
}

/// An object without the entries that are null.
pub(super) fn map(entries: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    let kept = entries
        .into_iter()
        .filter(|(_, value)| *value != Value::Null);
    Value::Map(kept.map(|(key, value)| (key.into(), value)).collect())
}

/// What the word in `value` stands for.
pub(super) fn choose<'w, T>(
    value: &Value<'_>,
    choices: impl IntoIterator<Item = (&'w str, T), IntoIter: Clone>,
) -> Result<T, Fault> {
    let choices = choices.into_iter();
    if let Some((_, chosen)) = choices
        .clone()
        .find(|(word, _)| Some(*word) == value.as_str())
    {
        return Ok(chosen);
    }
    let words: Vec<&str> = choices.map(|(word, _)| word).collect();
    let nearest = value
        .as_str()
        .map(|word| Nearest::new(word, &words))
        .unwrap_or_default();
    expected(format!("one of `{}`{nearest}", words.join("`, `")))
}

pub(super) fn any_of(schemas: &[&str]) -> String {
    format!(r#"{{"anyOf":[{}]}}"#, schemas.join(","))
}

pub(super) fn list_schema(item: &str, least: usize, most: usize) -> String {
    format!(r#"{{"type":"array","items":{item},"minItems":{least},"maxItems":{most}}}"#)
}

pub(super) fn object_schema(keys: &[(&str, String)]) -> String {
    let properties: Vec<String> = keys
        .iter()
        .map(|(key, schema)| format!(r#""{key}":{schema}"#))
        .collect();
    format!(
        r#"{{"type":"object","additionalProperties":false,"properties":{{{}}}}}"#,
        properties.join(",")
    )
}

pub(super) fn words_schema<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    format!(
        r#"{{"enum":["{}"]}}"#,
        words.into_iter().collect::<Vec<_>>().join(r#"",""#)
    )
}

/// Declares a codec from three expressions.
macro_rules! codec {
    ($(#[$doc:meta])* $name:ident: $of:ty,
     read |$value:pat_param, $reading:pat_param| $read:expr,
     write |$of_value:pat_param, $writing:pat_param| $write:expr,
     schema $schema:expr $(,)?) => {
        $(#[$doc])*
        pub(super) struct $name;

        impl Codec for $name {
            type Of = $of;

            fn read($value: &Value<'_>, $reading: Reading<'_>) -> Result<$of, Fault> {
                $read
            }

            fn write($of_value: &$of, $writing: Writing<'_>) -> Json {
                $write
            }

            fn schema() -> String {
                $schema.into()
            }
        }
    };
}

/// Declares the codec of a type whose values have names.
macro_rules! choice {
    ($name:ident: $of:ty { $($word:literal => $variant:expr),* $(,)? }) => {
        codec! {
            $name: $of,
            read |value, _| choose(value, [$(($word, $variant)),*]),
            write |value, _| {
                let found = [$(($word, $variant)),*].into_iter().find(|(_, of)| of == value);
                found.map_or(Value::Null, |(word, _)| text(word))
            },
            schema words_schema([$($word),*]),
        }
    };
}

/// Declares the codec of a struct whose fields are keys. A missing key keeps the value of
/// `$default`.
macro_rules! record {
    ($name:ident: $of:ty = $default:expr, { $($field:ident: $codec:ty),* $(,)? }) => {
        codec! {
            $name: $of,
            read |value, context| {
                let object = context.object(value, &[$(stringify!($field)),*])?;
                let mut record = $default;
                $(record.$field = object.get::<$codec>(stringify!($field))?.unwrap_or(record.$field);)*
                Ok(record)
            },
            write |record, context| map([$((stringify!($field), <$codec>::write(&record.$field, context))),*]),
            schema object_schema(&[$((stringify!($field), <$codec>::schema())),*]),
        }
    };
}
pub(super) use {choice, codec, record};
