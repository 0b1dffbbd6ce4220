//! How much a project may hold.

use kelapa_source::FileLimits;

/// How much a project may hold.
///
/// ```
/// use kelapa_ldtk::{Limits, Project};
///
/// let limits = Limits { layers: 1, ..Limits::default() };
/// let text = r#"{"defs": {"layers": [{"uid": 1}, {"uid": 2}]}}"#;
/// let error = Project::read_with("big.ldtk", text, limits).unwrap_err();
/// assert_eq!(error.message(), "the list is past the limit of 1 layers");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How much one file may hold. Tiles, IntGrid cells and what is passed over do not count as
    /// values.
    pub files: FileLimits,
    /// The cells of one level, all layers together: 268,435,456, or 16,777,216 on a 32-bit target.
    /// It is never more than the first of these.
    pub cells: u64,
    /// The layers of the project or of one level: 1,024.
    pub layers: usize,
    /// The tilesets of the project: 1,024.
    pub tilesets: usize,
    /// The auto-layer rules of one layer: 16,384.
    pub rules: u16,
    /// The tags of one tile: 64.
    pub tags: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            files: FileLimits::default(),
            cells: if usize::BITS > 32 { 1 << 28 } else { 1 << 24 },
            layers: 1024,
            tilesets: 1024,
            rules: 16_384,
            tags: 64,
        }
    }
}
