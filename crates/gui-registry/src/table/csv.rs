//! Tables saved from a spreadsheet.

use super::{Entry, Table, columns::Column};
use alloc::{format, string::String, vec::Vec};
use csv_core::{ReadFieldResult, ReaderBuilder};
use kelapa_source::{Diagnostic, without_bom};

/// How many rows of titles and notes may stand above the header.
const HEADER_SEARCH: usize = 50;

pub(super) struct Row {
    line: usize,
    cells: Vec<String>,
    /// It has swallowed the rows after it.
    has_open_quote: bool,
}

impl Row {
    pub(super) fn known_columns(&self) -> usize {
        let columns = self.cells.iter().filter_map(|title| Column::find(title));
        if columns.clone().any(|column| column == Column::Name) { columns.count() } else { 0 }
    }
}

impl Table {
    /// Reads rows separated by commas, semicolons, tabs or bars. The header is the row that names the most columns;
    /// what stands above it is skipped, and so are empty rows and rows that start with `#`.
    pub fn from_csv(file: &str, text: &str) -> Result<Self, Diagnostic> {
        kelapa_source::check_memory(file, text, |byte| matches!(byte, b'\n' | b'\r'), 500)?;
        let text = without_bom(text);
        let (separator, header) =
            find_header(text).ok_or_else(|| Diagnostic::new(file, "expected a header row with a `name` column"))?;
        let mut table = Self::empty(file);
        let columns = table.read_header(&header)?;
        for row in rows(text, separator).filter(|row| row.line > header.line && row.cells != header.cells) {
            let fault = |message: String| Diagnostic::new(file, message).at_line(row.line, 1);
            if row.has_open_quote {
                return Err(fault("a quote that opens in this row is never closed".into()));
            } else if let Some(extra) = row.cells.iter().skip(columns.len()).find(|cell| !cell.trim().is_empty()) {
                return Err(fault(format!("`{extra}` stands past the header's last column")));
            }
            let mut entry = Entry::new("", "");
            for (column, cell) in columns.iter().zip(&row.cells) {
                column.map_or(Ok(()), |column| column.set(&mut entry, cell, file)).map_err(fault)?;
            }
            let is_footer = entry == Entry::new(&entry.name, "") || entry.name.to_ascii_lowercase().contains("total");
            if is_footer && !entry.name.is_empty() && entry.file.is_empty() && columns.contains(&Some(Column::File)) {
                let message =
                    || format!("`{}` is read as a screen with no file; if it is a note, start it with `#`", entry.name);
                table.warnings.add(|| fault(message()));
            }
            if entry != Entry::new("", "") {
                table.push(entry, format!("row {}", row.line)).map_err(fault)?;
            }
        }
        Ok(table)
    }

    fn read_header(&mut self, header: &Row) -> Result<Vec<Option<Column>>, Diagnostic> {
        let fault = |message: String| Diagnostic::new(&self.file, message).at_line(header.line, 1);
        let mut columns = Vec::new();
        for title in header.cells.iter().map(|title| title.trim()) {
            let column = Column::find(title);
            if column.is_some() && columns.contains(&column) {
                return Err(fault(format!("the column `{title}` stands twice")));
            } else if column.is_none() && !title.is_empty() {
                let nearest = Column::nearest(title);
                if !nearest.names().is_empty() {
                    return Err(fault(format!("unknown column `{title}`{nearest}")));
                }
                self.warnings.add(|| fault(format!("the column `{title}` is not read")));
            }
            columns.push(column);
        }
        Ok(columns)
    }
}

/// The separator and the first row that, together, name the most columns.
pub(super) fn find_header(text: &str) -> Option<(u8, Row)> {
    let first_rows =
        |separator: u8| rows(without_bom(text), separator).take(HEADER_SEARCH).map(move |row| (separator, row));
    let headers = b",;\t|".iter().copied().flat_map(first_rows).filter(|(_, row)| row.known_columns() > 0);
    headers.min_by_key(|(_, row)| core::cmp::Reverse(row.known_columns()))
}

/// The rows that hold something, each with the line that it starts on.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut offset, mut counted, mut line) = (0, 0, 1);
    let all = core::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let start = offset + bytes[offset..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let ends_line = |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        (line, counted) = (line + (counted..start).filter(ends_line).count(), start);
        let (mut cells, mut cell, mut piece) = (Vec::new(), Vec::new(), [0; 256]);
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
                        let quotes = bytes[start..offset].iter().filter(|byte| **byte == b'"').count();
                        let has_open_quote = quotes % 2 == 1 && cells.iter().any(|cell| cell.contains(['\n', '\r']));
                        return Some(Row { line, cells, has_open_quote });
                    }
                }
            }
        }
    });
    // Markdown's fences and rules come along when a table is copied from a page.
    let is_blank = |cell: &&str| cell.chars().all(|letter| "-:".contains(letter));
    all.filter(move |row| {
        let first = row.cells.iter().map(|cell| cell.trim()).find(|cell| !is_blank(cell));
        first.is_some_and(|first| !first.starts_with('#') && !first.starts_with("```"))
    })
}
