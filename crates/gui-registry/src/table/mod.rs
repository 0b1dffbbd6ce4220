//! The screens that a game has.

#[cfg(any(feature = "csv", feature = "json"))]
mod columns;
#[cfg(feature = "csv")]
mod csv;
mod entry;
#[cfg(feature = "json")]
mod json;

pub use entry::{Adapt, Entry};

use alloc::{format, string::String, vec::Vec};
use hashbrown::HashMap;
use kelapa_source::{Diagnostic, Nearest, Warnings};

/// Screens by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    file: String,
    entries: Vec<Entry>,
    /// Each name's index, and where it was written.
    by_name: HashMap<String, (usize, String)>,
    warnings: Warnings,
}

impl Table {
    /// A table made in code. A name that is empty or repeated is an error.
    pub fn new(entries: impl IntoIterator<Item = Entry>) -> Result<Self, Diagnostic> {
        let mut table = Self::empty("screen table");
        for (entry, number) in entries.into_iter().zip(1..) {
            table.push(entry, format!("screen {number}")).map_err(|message| Diagnostic::new(&table.file, message))?;
        }
        Ok(table)
    }

    /// Reads the text of `file`, as JSON or as a spreadsheet's CSV or TSV. Layout paths count from its folder.
    #[cfg(all(feature = "csv", feature = "json"))]
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        if is_json(text) { Self::from_json(file, text) } else { Self::from_csv(file, text) }
    }

    /// Whether a text looks like a screen table, so that [`parse`](Self::parse) will read it or say what is wrong.
    #[cfg(all(feature = "csv", feature = "json"))]
    pub fn recognises(text: &str) -> bool {
        if is_json(text) {
            json::is_table(text)
        } else {
            csv::find_header(text).is_some_and(|(_, header)| header.known_columns() > 1)
        }
    }

    /// The screens, in the order written.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The file that it came from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What the reader skipped.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    /// The screen of this name. The error suggests the nearest names.
    pub fn get(&self, name: &str) -> Result<&Entry, Diagnostic> {
        self.index(name).map(|index| &self.entries[index])
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).map(|(index, _)| *index)
    }

    pub(crate) fn index(&self, name: &str) -> Result<usize, Diagnostic> {
        self.position(name).ok_or_else(|| {
            let nearest = Nearest::new(name, self.entries.iter().map(|entry| &entry.name));
            Diagnostic::new(&self.file, format_args!("no screen is named `{name}`{nearest}"))
        })
    }

    fn empty(file: &str) -> Self {
        Self { file: file.into(), entries: Vec::new(), by_name: HashMap::new(), warnings: Warnings::default() }
    }

    fn push(&mut self, entry: Entry, place: String) -> Result<(), String> {
        if entry.name.is_empty() {
            return Err(format!("{place} has no name"));
        } else if let Some((_, first)) = self.by_name.get(&entry.name) {
            return Err(format!("`{}` is the name of both {first} and {place}", entry.name));
        }
        self.by_name.insert(entry.name.clone(), (self.entries.len(), place));
        self.entries.push(entry);
        Ok(())
    }
}

#[cfg(all(feature = "csv", feature = "json"))]
fn is_json(text: &str) -> bool {
    kelapa_source::without_bom(&kelapa_source::json::without_comments(text)).trim_start().starts_with('{')
}
