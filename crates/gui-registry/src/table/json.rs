//! Tables in JSON.

use super::{Entry, Table, columns::Column};
use alloc::{format, string::String, string::ToString, vec::Vec};
use kelapa_source::{Diagnostic, json};
use serde::Deserialize;
use serde_json::{Map, Value};

const VERSION: f64 = 1.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `version` and `screens`")]
struct File {
    version: Option<f64>,
    screens: Vec<Map<String, Value>>,
}

impl Table {
    /// Reads `{"version": 1, "screens": [{"name": "shop", "file": "shop.json"}]}`.
    pub fn from_json(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let File { version, screens } = json::parse(file, &json::without_comments(text))?;
        if let Some(version) = version.filter(|version| *version != VERSION) {
            return Err(Diagnostic::new(
                file,
                format_args!("the table has version {version}; this release reads version {VERSION}"),
            ));
        }
        let mut table = Self::empty(file);
        for (screen, number) in screens.iter().zip(1..) {
            let place = format!("screen {number}");
            let entry = read_entry(screen, file).map_err(|message| Diagnostic::new(file, message).at_node(&place))?;
            table.push(entry, place).map_err(|message| Diagnostic::new(file, message))?;
        }
        Ok(table)
    }
}

/// Other JSON has `screens` too, but among more keys. A damaged table counts as one.
#[cfg(feature = "csv")]
pub(super) fn is_table(text: &str) -> bool {
    let keys = || {
        json::parse::<alloc::collections::BTreeMap<String, serde::de::IgnoredAny>>("", &json::without_comments(text))
    };
    text.contains("\"screens\"") && keys().map_or(true, |keys| keys.contains_key("screens") && keys.len() <= 2)
}

fn read_entry(screen: &Map<String, Value>, file: &str) -> Result<Entry, String> {
    let (mut entry, mut seen) = (Entry::new("", ""), Vec::new());
    for (key, value) in screen {
        let column = Column::find(key).ok_or_else(|| format!("unknown key `{key}`{}", Column::nearest(key)))?;
        if seen.contains(&column) {
            return Err(format!("`{key}` says again what another key has said"));
        }
        seen.push(column);
        match value {
            Value::Null => {}
            Value::String(cell) => column.set(&mut entry, cell, file)?,
            Value::Bool(_) | Value::Number(_) => column.set(&mut entry, &value.to_string(), file)?,
            Value::Array(_) | Value::Object(_) => return Err(format!("`{key}` holds several values; expected one")),
        }
    }
    Ok(entry)
}
