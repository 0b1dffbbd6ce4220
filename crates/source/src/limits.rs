//! How much one file may hold.

use crate::Diagnostic;

/// A 32-bit target has less memory, so its limits are this many times smaller.
const SHRINK: usize = if usize::BITS > 32 { 1 } else { 16 };

/// How much one file may hold. On a 32-bit target, each default but `include_depth` is 16 times
/// smaller.
///
/// A tiny value takes many times the memory of its text, which is why values are counted as well as
/// bytes.
///
/// ```
/// use kelapa_source::FileLimits;
///
/// let limits = FileLimits { lines: 2, ..FileLimits::default() };
/// assert!(limits.check_lines("a.txt", "one\ntwo\n").is_ok());
/// let error = limits.check_lines("a.txt", "one\ntwo\nthree").unwrap_err();
/// assert_eq!(error.to_string(), "a.txt: the file is past the limit of 2 lines");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileLimits {
    /// The size of one file: 256 MiB.
    pub bytes: usize,
    /// The values of a JSON file, the attributes of an XML file, or the fields in a file of lines:
    /// 8,000,000. The cells of a map do not count, since they have a limit of their own.
    pub values: usize,
    /// The elements of an XML file, with its comments and instructions: 4,000,000.
    pub elements: usize,
    /// The lines of a file that is read line by line, such as a script or a CSV table: 4,000,000.
    pub lines: usize,
    /// The levels of includes below the first file: 16.
    pub include_depth: usize,
}

impl Default for FileLimits {
    fn default() -> Self {
        Self {
            bytes: (256 << 20) / SHRINK,
            values: 8_000_000 / SHRINK,
            elements: 4_000_000 / SHRINK,
            lines: 4_000_000 / SHRINK,
            include_depth: 16,
        }
    }
}

impl FileLimits {
    /// Checks the length of a file in bytes.
    ///
    /// # Errors
    /// The length is past [`bytes`](Self::bytes).
    pub fn check_size(&self, file: &str, length: usize) -> Result<(), Diagnostic> {
        let limit = self.bytes;
        if length > limit {
            let message =
                format_args!("the file has {length} bytes, past the limit of {limit} bytes a file");
            return Err(Diagnostic::limit(file, message));
        }
        Ok(())
    }

    /// Checks a text that will be read line by line. A line ends with LF, CRLF or CR.
    ///
    /// # Errors
    /// The text is past [`bytes`](Self::bytes) or [`lines`](Self::lines).
    pub fn check_lines(&self, file: &str, text: &str) -> Result<(), Diagnostic> {
        self.check_size(file, text.len())?;
        // A line takes at least a byte, so a short text needs no counting.
        if text.len() <= self.lines {
            return Ok(());
        }
        // Each line but the first starts after a line end.
        let starts_line = |pair: &&[u8]| pair[0] == b'\n' || (pair[0] == b'\r' && pair[1] != b'\n');
        let later_lines = text.as_bytes().windows(2).filter(starts_line);
        if 1 + later_lines.take(self.lines).count() > self.lines {
            return Err(past_limit(file, self.lines, "lines"));
        }
        Ok(())
    }

    /// Checks the values of a format that is neither JSON nor XML. It takes no more of them than it
    /// has to.
    ///
    /// # Errors
    /// There are more than [`values`](Self::values).
    pub fn check_values(&self, file: &str, mut values: impl Iterator) -> Result<(), Diagnostic> {
        match values.nth(self.values) {
            Some(_) => Err(past_limit(file, self.values, "values")),
            None => Ok(()),
        }
    }
}

/// The refusal of a file that has more than `limit` of some things.
pub(crate) fn past_limit(file: &str, limit: usize, things: &str) -> Diagnostic {
    Diagnostic::limit(
        file,
        format_args!("the file is past the limit of {limit} {things}"),
    )
}
