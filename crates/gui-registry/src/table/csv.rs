//! Tables saved from a spreadsheet.

use super::{Entry, Table, columns::Column};
use alloc::{format, string::String, vec::Vec};
use csv_core::{ReadFieldResult, ReaderBuilder};
use kelapa_source::{Diagnostic, check_memory, weigh, without_bom};

/// In how many rows, and bytes, the header is looked for. Titles and notes may stand above it.
const HEADER_SEARCH: usize = 50;
const HEADER_BYTES: usize = 1 << 18;
/// How the rows start that programs put under a table.
const SUMMARIES: [&str; 7] = ["total", "totals", "subtotal", "grand total", "exported", "generated", "printed"];
/// The words that may follow, if any does. `Total score` is no footer.
const SEQUELS: [&str; 7] = ["", "at", "by", "from", "on", "rows", "screens"];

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

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// Whether it starts as a footer does, and names no layout. A bare `total` may be a screen.
    fn is_summary(&self, file_column: Option<usize>) -> bool {
        let first = self.filled().next().unwrap_or_default();
        let is_start = |word: &&str| {
            let (start, rest) = first.split_at_checked(word.len()).unwrap_or_default();
            let next = rest.trim_start().split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
            let goes_on = rest.is_empty() || (rest.starts_with([' ', ':']) && SEQUELS.contains(&&*next.to_lowercase()));
            start.eq_ignore_ascii_case(word) && goes_on && first != *word
        };
        let file = file_column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim());
        let has_extension = file.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
        SUMMARIES.iter().any(is_start) && !self.has_open_quote && (file == first || !has_extension)
    }
}

fn is_one_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && !name.contains(char::is_whitespace) && !name.ends_with(':')
}

impl Table {
    /// Reads rows separated by commas, semicolons, tabs or bars. The header is the row that names the most columns;
    /// what stands above it is skipped, and so are empty rows, rows that start with `#`, and footers such as
    /// `Total: 12`. Any other row that may be a note is an error.
    pub fn from_csv(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let weight = |byte| match byte {
            b'\n' | b'\r' => 500,
            b',' | b';' | b'\t' | b'|' => 50,
            _ => 3,
        };
        check_memory(file, text, || weigh(text, weight))?;
        let text = without_bom(text);
        let (separator, header) =
            find_header(text).ok_or_else(|| Diagnostic::new(file, "expected a header row with a `name` column"))?;
        let mut table = Self::empty(file);
        let columns = table.read_header(&header)?;
        let (file_column, mut doubt) = (columns.iter().position(|column| *column == Some(Column::File)), None);
        let mut footer_line = None;
        for row in rows(text, separator).filter(|row| row.line > header.line && row.cells != header.cells) {
            let fault = |message: String| Diagnostic::new(file, message).at_line(row.line, 1);
            if row.is_summary(file_column) {
                footer_line.get_or_insert(row.line);
                continue;
            }
            if row.has_open_quote {
                return Err(fault("a quote that opens in this row is never closed".into()));
            } else if let Some(extra) = row.cells.iter().skip(columns.len()).find(|cell| !cell.trim().is_empty()) {
                return Err(fault(format!("`{extra}` stands past the header's last column")));
            }
            let mut entry = Entry::new("", "");
            for (column, cell) in columns.iter().zip(&row.cells) {
                column.map_or(Ok(()), |column| column.set(&mut entry, cell, file)).map_err(fault)?;
            }
            if entry == Entry::new("", "") {
                continue;
            }
            if let Some(line) = footer_line {
                let message =
                    "this row reads like a footer, but more rows follow; start a note with `#`, or rename the screen";
                return Err(Diagnostic::new(file, message).at_line(line, 1));
            }
            // A name alone may be a screen that needs no file, a heading or a footer.
            doubt = (row.filled().eq([&entry.name]) && header.filled().count() > 1).then(|| {
                let name = &entry.name;
                fault(format!(
                    "`{name}` may be a note or a screen; start a note with `#`, or give a screen its `layer`"
                ))
            });
            if let Some(doubt) = doubt.take_if(|_| !is_one_word(&entry.name)) {
                return Err(doubt);
            }
            table.push(entry, format!("row {}", row.line), Some((row.line, 1)))?;
            doubt = doubt.filter(|_| file_column.is_some());
        }
        doubt.map_or(Ok(table), Err)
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
    let text = &text[..text.floor_char_boundary(HEADER_BYTES)];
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
