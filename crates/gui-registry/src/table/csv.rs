//! Tables saved from a spreadsheet.

use super::rows::{Row, find_header, rows};
use super::{Entry, Table, columns::Column};
use alloc::{format, string::String, vec::Vec};
use kelapa_source::{Diagnostic, FileLimits, path, without_bom};

/// What a row below the header is.
enum Reading {
    Screen(Entry),
    Note,
    /// It is no screen, for this reason.
    Skipped(String),
    /// It has this fault as a screen. Below the last screen it may be a footer, and anywhere else
    /// it is an error.
    Footer(String),
    Wrong(String),
}

/// The header, and the column that each of its cells names.
struct Header {
    row: Row,
    columns: Vec<Option<Column>>,
}

impl Header {
    fn cell<'a>(&self, row: &'a Row, wanted: Column) -> &'a str {
        let mut cells = self.columns.iter().zip(&row.cells);
        cells
            .find(|(column, _)| **column == Some(wanted))
            .map_or("", |(_, cell)| cell.trim())
    }

    fn names_layout(&self, row: &Row) -> bool {
        self.cell(row, Column::File)
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
    }

    fn holds_only_name(&self, row: &Row) -> bool {
        self.row.filled().count() > 1 && row.filled().eq([self.cell(row, Column::Name)])
    }

    /// `#1` in a column that is not read, such as `id`, numbers a screen. Any other `#` at the
    /// start makes a note.
    fn is_note(&self, row: &Row) -> bool {
        let first_column = row.cells.iter().position(|cell| !cell.trim().is_empty());
        let is_unread = first_column.is_some_and(|index| self.columns.get(index) == Some(&None));
        let is_prose = row.first().contains(char::is_whitespace) && !self.names_layout(row);
        let is_numbered = is_unread && !is_prose && !self.cell(row, Column::Name).is_empty();
        row.starts_with_hash() && !is_numbered
    }

    /// The row as a screen, or else its first wrong cell and what is wrong with that.
    fn entry<'a>(&self, row: &'a Row, file: &str) -> Result<Entry, (&'a str, String)> {
        let mut entry = Entry::new("", "");
        for (index, cell) in row.cells.iter().map(|cell| cell.trim()).enumerate() {
            match self.columns.get(index) {
                Some(Some(column)) => column
                    .set(&mut entry, cell, file)
                    .map_err(|fault| (cell, fault))?,
                None if !cell.is_empty() => {
                    return Err((
                        cell,
                        format!("`{cell}` stands past the header's last column"),
                    ));
                }
                _ => {}
            }
        }
        Ok(entry)
    }

    fn read(&self, row: &Row, table: &Table) -> Reading {
        if row.has_open_quote {
            return Reading::Wrong("a quote that opens in this row is never closed".into());
        } else if self.is_note(row) {
            return Reading::Note;
        } else if row.cells == self.row.cells {
            return Reading::Skipped("it repeats the header".into());
        }
        let name = self.cell(row, Column::Name);
        let file = self.cell(row, Column::File);
        let is_label = name.ends_with(':') || (name.contains(": ") && self.holds_only_name(row));
        if is_label && !self.names_layout(row) {
            return Reading::Skipped("it is a label with no layout".into());
        }
        let has_letters = |text: &str| text.contains(char::is_alphabetic);
        let follows_layout = table
            .entries
            .last()
            .is_some_and(|above| has_letters(path::file_name(&above.file)));
        let (wrong_cell, fault) = match self.entry(row, &table.file) {
            Ok(entry) if entry == Entry::new("", "") => {
                return Reading::Skipped("its columns are not read".into());
            }
            Ok(_) if name.is_empty() => ("", format!("row {} has no name", row.line)),
            Ok(_) if follows_layout && !file.is_empty() && !has_letters(file) => {
                return Reading::Skipped(format!("`{file}` is not the name of a layout"));
            }
            Ok(entry) => return Reading::Screen(entry),
            Err(wrong) => wrong,
        };
        // Footers hold sums, dates and phrases. One wrong word beside a name is a slip in a
        // screen's row.
        let is_slip =
            is_one_word(name) && is_one_word(wrong_cell) && !wrong_cell.contains(['.', '/']);
        if row.starts_with_hash() {
            Reading::Skipped(fault)
        } else if is_slip
            || table.entries.is_empty()
            || (self.names_layout(row) && file != row.first())
        {
            Reading::Wrong(fault)
        } else {
            Reading::Footer(fault)
        }
    }
}

fn is_one_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && !text.contains(char::is_whitespace)
}

impl Table {
    /// Reads rows separated by commas, semicolons, tabs or bars. The header is the row that names
    /// the most columns.
    ///
    /// A row below it that could be a screen is one. Empty rows and notes that start with `#` are
    /// passed over. Any other row that is skipped, such as a title or `Total: 12`, gets a warning.
    ///
    /// # Errors
    /// There is no header, a cell is wrong, a name is repeated, or the file is past a limit.
    pub fn from_csv(file: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::from_csv_with(file, text, FileLimits::default())
    }

    /// As [`from_csv`](Self::from_csv), with other limits.
    ///
    /// # Errors
    /// Those of [`from_csv`](Self::from_csv).
    pub fn from_csv_with(file: &str, text: &str, limits: FileLimits) -> Result<Self, Diagnostic> {
        limits.check_lines(file, text)?;
        limits.check_values(file, text.matches([',', ';', '\t', '|']))?;
        let text = without_bom(text);
        let (separator, header) = find_header(text)
            .ok_or_else(|| Diagnostic::new(file, "expected a header row with a `name` column"))?;
        let mut table = Self::empty(file);
        let columns = table.read_header(&header)?;
        let header = Header {
            row: header,
            columns,
        };
        let mut first_footer = None;
        for row in rows(text, separator).filter(|row| row.line != header.row.line) {
            let fault = |message: &str| Diagnostic::new(file, message).at_line(row.line, 1);
            let skipped =
                |why: &str| fault(&format!("skipped the row `{:.60}`: {why}", row.first()));
            let reading = match row.line > header.row.line {
                true => header.read(&row, &table),
                false if row.starts_with_hash() => Reading::Note,
                false => Reading::Skipped("it stands above the header".into()),
            };
            match reading {
                Reading::Note => {}
                Reading::Wrong(why) => return Err(fault(&why)),
                Reading::Skipped(why) => table.warnings.add(|| skipped(&why)),
                Reading::Footer(why) => {
                    table.warnings.add(|| skipped(&why));
                    first_footer.get_or_insert_with(|| fault(&why));
                }
                Reading::Screen(entry) => {
                    if header.holds_only_name(&row) && !is_one_word(&entry.name) {
                        let name = &entry.name;
                        let doubt = || {
                            format!(
                                "`{name:.60}` is read as a screen; start a note with `#`, or give a screen its `layer`"
                            )
                        };
                        table.warnings.add(|| fault(&doubt()));
                    } else if let Some(error) = first_footer {
                        return Err(error);
                    }
                    table.push(entry, format!("row {}", row.line), Some((row.line, 1)))?;
                }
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
                self.warnings
                    .add(|| fault(format!("the column `{title}` is not read")));
            }
            columns.push(column);
        }
        Ok(columns)
    }
}
