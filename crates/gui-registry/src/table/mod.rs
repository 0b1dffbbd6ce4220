//! The screens that a game has.

#[cfg(any(feature = "csv", feature = "json"))]
mod columns;
#[cfg(feature = "csv")]
mod csv;
mod entry;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "csv")]
mod rows;

pub use entry::{Adapt, Entry};

use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use hashbrown::HashMap;
use kelapa_source::{Diagnostic, Nearest, Warnings};

/// Screens by name.
///
/// ```
/// use kelapa_gui_registry::{Entry, Table};
///
/// let table = Table::new([Entry { layer: 10, ..Entry::new("shop", "shop.json") }])?;
/// assert_eq!(table.get("shop")?.layer, 10);
/// assert!(table.get("shpo").unwrap_err().message().contains("`shop`"));
/// # Ok::<(), kelapa_gui_registry::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    file: String,
    entries: Vec<Entry>,
    by_name: HashMap<String, Written>,
    warnings: Warnings,
}

/// Where a screen was written.
#[derive(Clone, Debug, PartialEq)]
struct Written {
    index: usize,
    /// Such as `row 3`.
    place: String,
    line_and_column: Option<(usize, usize)>,
}

impl Table {
    /// A table made in code.
    ///
    /// # Errors
    /// A name is empty or repeated.
    pub fn new(entries: impl IntoIterator<Item = Entry>) -> Result<Self, Diagnostic> {
        let mut table = Self::empty("screen table");
        for (entry, number) in entries.into_iter().zip(1..) {
            table.push(entry, format!("screen {number}"), None)?;
        }
        Ok(table)
    }

    /// Reads the text of `file`, as JSON or as a spreadsheet's CSV or TSV. Layout paths count from
    /// its folder.
    ///
    /// # Errors
    /// Those of [`from_csv`](Self::from_csv) or [`from_json`](Self::from_json).
    #[cfg(all(feature = "csv", feature = "json"))]
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        if is_json(text) {
            Self::from_json(file, text)
        } else {
            Self::from_csv(file, text)
        }
    }

    /// Whether a text looks like a screen table, so that [`parse`](Self::parse) will read it or say
    /// what is wrong.
    #[cfg(all(feature = "csv", feature = "json"))]
    pub fn recognises(text: &str) -> bool {
        if is_json(text) {
            json::is_table(text)
        } else {
            rows::has_header(text)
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

    /// The screen of this name.
    ///
    /// # Errors
    /// There is none. The error suggests the nearest names.
    pub fn get(&self, name: &str) -> Result<&Entry, Diagnostic> {
        self.index(name).map(|index| &self.entries[index])
    }

    /// A fault of the screen of this name, which points at its row.
    pub fn fault(&self, name: &str, message: impl Display) -> Diagnostic {
        self.fault_at(
            self.by_name
                .get(name)
                .and_then(|written| written.line_and_column),
            message,
        )
    }

    fn fault_at(
        &self,
        line_and_column: Option<(usize, usize)>,
        message: impl Display,
    ) -> Diagnostic {
        let fault = Diagnostic::new(&self.file, message);
        match line_and_column {
            Some((line, column)) => fault.at_line(line, column),
            None => fault,
        }
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).map(|written| written.index)
    }

    pub(crate) fn index(&self, name: &str) -> Result<usize, Diagnostic> {
        self.position(name).ok_or_else(|| {
            let nearest = Nearest::new(name, self.entries.iter().map(|entry| &entry.name));
            Diagnostic::new(
                &self.file,
                format_args!("no screen is named `{name}`{nearest}"),
            )
        })
    }

    fn empty(file: &str) -> Self {
        Self {
            file: file.into(),
            entries: Vec::new(),
            by_name: HashMap::new(),
            warnings: Warnings::default(),
        }
    }

    fn push(
        &mut self,
        entry: Entry,
        place: String,
        line_and_column: Option<(usize, usize)>,
    ) -> Result<(), Diagnostic> {
        if entry.name.is_empty() {
            return Err(self.fault_at(line_and_column, format_args!("{place} has no name")));
        } else if let Some(Written { place: first, .. }) = self.by_name.get(&entry.name) {
            let message = format_args!("`{}` is the name of both {first} and {place}", entry.name);
            return Err(self.fault_at(line_and_column, message));
        }
        self.by_name.insert(
            entry.name.clone(),
            Written {
                index: self.entries.len(),
                place,
                line_and_column,
            },
        );
        self.entries.push(entry);
        Ok(())
    }
}

#[cfg(all(feature = "csv", feature = "json"))]
fn is_json(text: &str) -> bool {
    kelapa_source::without_bom(&kelapa_source::json::without_comments(text))
        .trim_start()
        .starts_with('{')
}
