//! A spreadsheet's text as rows of cells, and which of them is the header.

use super::columns::Column;
use alloc::{string::String, vec::Vec};
use csv_core::{ReadFieldResult, ReaderBuilder};
use kelapa_source::without_bom;

/// In how many rows, and bytes, the header is looked for. Titles and notes may stand above it.
const HEADER_SEARCH: usize = 50;
const HEADER_BYTES: usize = 1 << 18;

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    /// It has swallowed the rows after it.
    pub(super) has_open_quote: bool,
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty())
    }

    pub(super) fn first(&self) -> &str {
        self.filled().next().unwrap_or_default()
    }

    pub(super) fn starts_with_hash(&self) -> bool {
        self.first().starts_with('#')
    }

    /// Markdown's fences and rules come along when a table is copied from a page. Excel may write
    /// `sep=;`.
    fn holds_nothing(&self) -> bool {
        let is_rule = self
            .filled()
            .all(|cell| cell.chars().all(|letter| "-:".contains(letter)));
        let is_fence = self.first().starts_with("```") && self.filled().count() == 1;
        is_rule || is_fence || (self.line == 1 && self.first() == "sep=")
    }

    fn columns(&self) -> impl Iterator<Item = Column> {
        self.cells.iter().filter_map(|title| Column::find(title))
    }

    fn may_be_header(&self) -> bool {
        // `#` and `#id` are titles, and `# Columns` starts a note.
        let is_note = self.starts_with_hash() && self.first().contains(char::is_whitespace);
        !is_note && self.columns().any(|column| column == Column::Name)
    }
}

/// The first rows, as each separator would divide them.
fn first_rows(text: &str) -> impl Iterator<Item = (u8, Row)> {
    let text = without_bom(&text[..text.floor_char_boundary(HEADER_BYTES)]);
    b",;\t|".iter().flat_map(move |&separator| {
        let rows =
            rows(text, separator).filter(|row| !row.starts_with_hash() || row.may_be_header());
        rows.take(HEADER_SEARCH).map(move |row| (separator, row))
    })
}

/// The separator and the first row that, together, name the most columns.
pub(super) fn find_header(text: &str) -> Option<(u8, Row)> {
    let rank = |row: &Row| {
        let count = row.columns().count();
        // A header that starts with `#` may be an old one that was made a note.
        (count > 1 && !row.starts_with_hash(), count)
    };
    first_rows(text)
        .filter(|(_, row)| row.may_be_header())
        .min_by_key(|(_, row)| core::cmp::Reverse(rank(row)))
}

/// Whether a row looks like a table's header, even one whose `name` is missing or misspelt.
#[cfg(feature = "json")]
pub(super) fn has_header(text: &str) -> bool {
    first_rows(text).any(|(_, row)| {
        let has_misspelt_name = || {
            row.filled()
                .any(|title| Column::nearest(title).names() == ["name"])
        };
        match row.columns().count() {
            0 | 1 => false,
            2 => row.may_be_header() || has_misspelt_name(),
            _ => true,
        }
    })
}

/// The rows that hold something, each with the line that it starts on.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut offset = 0;
    // `line` is the line of the byte at `counted`.
    let mut counted = 0;
    let mut line = 1;
    let all = core::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let start = offset
            + bytes[offset..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte))
                .count();
        let ends_line = |at: &usize| {
            bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        line += (counted..start).filter(ends_line).count();
        counted = start;
        let mut cells = Vec::new();
        let mut cell = Vec::new();
        let mut piece = [0; 256];
        loop {
            let (outcome, read, written) = reader.read_field(&bytes[offset..], &mut piece);
            offset += read;
            cell.extend_from_slice(&piece[..written]);
            match outcome {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    cells.push(String::from_utf8_lossy(&core::mem::take(&mut cell)).into_owned());
                    if record_end {
                        let quotes = bytes[start..offset]
                            .iter()
                            .filter(|byte| **byte == b'"')
                            .count();
                        let has_open_quote =
                            quotes % 2 == 1 && cells.iter().any(|cell| cell.contains(['\n', '\r']));
                        return Some(Row {
                            line,
                            cells,
                            has_open_quote,
                        });
                    }
                }
            }
        }
    });
    all.filter(|row| !row.holds_nothing())
}
