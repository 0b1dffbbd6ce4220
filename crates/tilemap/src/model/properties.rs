//! Custom properties, and how they are inherited.

use alloc::{string::String, vec::Vec};
use kelapa_core::Color;
use kelapa_core::sync::Arc;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Text, or the name of an enum's value. Every property of an old map is text.
    String(String),
    /// A whole number, or an enum that is stored as one.
    Int(i64),
    /// A number.
    Float(f64),
    /// Yes or no.
    Bool(bool),
    /// A colour, unless it was left unset.
    Color(Option<Color>),
    /// A path that counts from where the map's own does, or nothing.
    File(String),
    /// The id of an object, or 0 for none.
    Object(u32),
    /// The members of a class.
    Class {
        /// The class's name.
        name: String,
        /// The members that were set, then the class's defaults if they were given to the reader.
        members: Properties,
    },
    /// Values in order.
    List(Vec<Self>),
    /// A field that was left empty.
    Null,
}

impl Value {
    /// The text of a string or a path.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::File(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// A boolean, or the text `true` or `false` in any letter case.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::String(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Self::String(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// A whole number, or text that spells one.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Any number, or text that spells one.
    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Whether the two say the same, typed or not: the text `"true"` matches `true`, and `"3"`
    /// matches `3.0`.
    pub fn matches(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.is_some() && one == other
        }
        self == other
            || agree(self.as_bool(), other.as_bool())
            || agree(self.as_float(), other.as_float())
            || agree(self.as_str(), other.as_str())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

/// Values by name, inherited ones included.
///
/// ```
/// use kelapa_tilemap::{Properties, Value};
///
/// let mut chest = Properties::default();
/// chest.set("gold", 5);
/// let mut big_chest = Properties::default();
/// big_chest.set("locked", true);
/// big_chest.inherit(&chest);
/// assert_eq!(big_chest.get("gold").and_then(Value::as_int), Some(5));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Properties {
    /// Sorted by name, nearest holder first. They are shared, so a thousand instances do not copy
    /// their template's.
    tables: Vec<Arc<[(String, Value)]>>,
    file: Option<Arc<str>>,
}

impl Properties {
    /// No values.
    pub const NONE: Self = Self {
        tables: Vec::new(),
        file: None,
    };

    /// The same values, known to come from this file. Errors about them name it.
    pub fn in_file(self, file: &Arc<str>) -> Self {
        Self {
            file: Some(file.clone()),
            ..self
        }
    }

    /// The file that they come from, if that is known.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The value with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.tables.iter().find_map(|table| find(table, name))
    }

    /// Whether the value with this name is true, or is the text `true`.
    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).and_then(Value::as_bool) == Some(true)
    }

    /// Every name with its value: the holder's own by name, then the inherited ones.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let tables = self.tables.iter().enumerate();
        tables.flat_map(move |(depth, table)| {
            let entries = table.iter().map(|(name, value)| (name.as_str(), value));
            entries.filter(move |(name, _)| !self.is_overridden(name, depth))
        })
    }

    /// Whether a table that is nearer than the one at `depth` has this name.
    fn is_overridden(&self, name: &str, depth: usize) -> bool {
        let nearer = &self.tables[..depth];
        nearer.iter().any(|table| find(table, name).is_some())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Sets a value for this holder alone.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        let others = self
            .iter()
            .map(|(name, value)| (name.into(), value.clone()));
        let changed: Self = others.chain([(name.into(), value.into())]).collect();
        self.tables = changed.tables;
    }

    /// Takes from `other` the values that it does not have itself.
    pub fn inherit(&mut self, other: &Self) {
        self.inherit_except(other, &Self::NONE);
    }

    /// As [`Self::inherit`], but not what `other` itself inherited from `excepted`.
    pub fn inherit_except(&mut self, other: &Self, excepted: &Self) {
        for table in &other.tables {
            let mut known = self.tables.iter().chain(&excepted.tables);
            if !known.any(|known| Arc::ptr_eq(known, table)) {
                self.tables.push(table.clone());
            }
        }
    }
}

/// Of two values with one name, the later is kept.
impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        let mut table: Vec<_> = entries.into_iter().collect();
        if table.is_empty() {
            return Self::NONE;
        }
        // The sort is stable and `dedup_by` keeps the first, so reversing makes the later value
        // win.
        table.reverse();
        table.sort_by(|one, other| one.0.cmp(&other.0));
        table.dedup_by(|one, other| one.0 == other.0);
        Self {
            tables: alloc::vec![table.into()],
            file: None,
        }
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        let addresses = self.tables.iter().map(Arc::as_ptr);
        if addresses.eq(other.tables.iter().map(Arc::as_ptr)) {
            return true;
        }
        let other_has = |(name, value)| other.get(name) == Some(value);
        self.iter().count() == other.iter().count() && self.iter().all(other_has)
    }
}

fn find<'a>(table: &'a [(String, Value)], name: &str) -> Option<&'a Value> {
    let found = table.binary_search_by(|(known, _)| known.as_str().cmp(name));
    let (_, value) = &table[found.ok()?];
    Some(value)
}
