//! Tables in JSON.

use super::{Entry, Table, columns::Column};
use alloc::{format, string::String, vec::Vec};
use kelapa_source::json::{self, Part, Parts};
use kelapa_source::{Diagnostic, FileLimits, without_bom};
use serde::Deserialize;

const VERSION: f64 = 1.0;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `version` and `screens`"
)]
struct File<'a> {
    #[serde(borrow)]
    version: Option<Part<'a>>,
    screens: Parts<'a>,
}

impl Table {
    /// Reads `{"version": 1, "screens": [{"name": "shop", "file": "shop.json"}]}`.
    ///
    /// # Errors
    /// It is not such an object, a value is wrong, a name is repeated, or the file is past a limit.
    pub fn from_json(file: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::from_json_with(file, text, FileLimits::default())
    }

    /// As [`from_json`](Self::from_json), with other limits.
    ///
    /// # Errors
    /// Those of [`from_json`](Self::from_json).
    pub fn from_json_with(file: &str, text: &str, limits: FileLimits) -> Result<Self, Diagnostic> {
        let text = &*json::without_comments(without_bom(text));
        let File { version, screens } = json::parse_with(file, text, limits)?;
        if let Some(version) = version
            && version.0.trim_matches('"').parse() != Ok(VERSION)
        {
            let message = format_args!(
                "the table has version {}; this release reads version {VERSION}",
                version.0
            );
            return Err(Diagnostic::new(file, message).at_part(text, version.0));
        }
        let mut table = Self::empty(file);
        // The line and column of the byte at `counted`, so that the text is gone through only once.
        let mut line = (1, 1);
        let mut counted = 0;
        for ((_, screen), number) in screens.0.into_iter().zip(1..) {
            let start = screen.0.as_ptr().addr() - text.as_ptr().addr();
            let step = |(line, column), letter| {
                if letter == '\n' {
                    (line + 1, 1)
                } else {
                    (line, column + 1)
                }
            };
            line = text[counted..start].chars().fold(line, step);
            counted = start;
            table.push(
                read_entry(file, text, screen)?,
                format!("screen {number}"),
                Some(line),
            )?;
        }
        Ok(table)
    }
}

/// Other JSON has `screens` too, but among more keys. A damaged table counts as one.
#[cfg(feature = "csv")]
pub(super) fn is_table(text: &str) -> bool {
    let keys = || {
        json::parse::<alloc::collections::BTreeMap<String, serde::de::IgnoredAny>>(
            "",
            &json::without_comments(text),
        )
    };
    text.contains("\"screens\"")
        && keys().map_or(true, |keys| keys.contains_key("screens") && keys.len() <= 2)
}

fn read_entry(file: &str, text: &str, screen: Part<'_>) -> Result<Entry, Diagnostic> {
    if !screen.0.starts_with('{') {
        return Err(
            Diagnostic::new(file, "expected a screen, which is an object with a `name`")
                .at_part(text, screen.0),
        );
    }
    let mut entry = Entry::new("", "");
    let mut seen = Vec::new();
    for (key, value) in screen.parse::<Parts<'_>>(file, text)?.0 {
        let key = key.unwrap_or_default();
        let fault = |message| Diagnostic::new(file, message).at_part(text, value.0);
        let column = Column::find(&key)
            .ok_or_else(|| fault(format!("unknown key `{key}`{}", Column::nearest(&key))))?;
        if seen.contains(&column) {
            return Err(fault(format!(
                "`{key}` says again what another key has said"
            )));
        }
        seen.push(column);
        let outcome = match value.0.as_bytes() {
            b"null" => Ok(()),
            [b'"', ..] => column.set(&mut entry, &value.parse::<String>(file, text)?, file),
            [b'[' | b'{', ..] => Err(format!("`{key}` holds several values; expected one")),
            _ => column.set(&mut entry, value.0, file),
        };
        outcome.map_err(fault)?;
    }
    Ok(entry)
}
