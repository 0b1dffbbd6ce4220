//! How much a script may ask for.

use kelapa_source::FileLimits;

/// How much a script may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of one file: 256 MiB, or 16 MiB on a 32-bit target.
    pub file_bytes: usize,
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
            nesting: 60,
            commands: 100_000,
            calls: 1000,
        }
    }
}
