//! How much a script may ask for.

use kelapa_source::FileLimits;

/// How much a script may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of one file: 256 MiB, or 16 MiB on a 32-bit target.
    pub file_bytes: usize,
    /// The lines of one file: [`FileLimits::lines`].
    pub file_lines: usize,
    /// The words and punctuation marks of one file, since each may be a value or an operation:
    /// [`FileLimits::values`].
    pub file_values: usize,
    /// The levels of brackets in an expression: 60.
    pub nesting: usize,
    /// The commands between two steps that the player sees: 100,000. It stops an endless loop.
    pub commands: usize,
    /// The calls that have not returned: 1,000.
    pub calls: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: FileLimits::default().bytes,
            file_lines: FileLimits::default().lines,
            file_values: FileLimits::default().values,
            nesting: 60,
            commands: 100_000,
            calls: 1000,
        }
    }
}
