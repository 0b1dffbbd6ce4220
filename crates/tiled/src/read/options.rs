//! What the reader can be told.

use super::Classes;
use kelapa_source::FileLimits;

/// How much a map may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How much one file may hold. The names that objects take from templates and tiles may add up
    /// to as many bytes.
    pub files: FileLimits,
    /// The cells of all layers together: 268,435,456, or 16,777,216 on a 32-bit target.
    pub cells: u64,
    /// How deep groups may be nested: 60.
    pub group_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            files: FileLimits::default(),
            cells: if usize::BITS > 32 { 1 << 28 } else { 1 << 24 },
            group_depth: 60,
        }
    }
}

/// Tiled's format, as [`Map::read_with`](crate::Map::read_with) takes it.
///
/// ```
/// # #[cfg(feature = "json")] {
/// use kelapa_tiled::{Map, ReadOptions, kelapa_source::MemoryFiles};
///
/// let mut options = ReadOptions::default();
/// options.limits.cells = 100;
/// let text = r#"{"width": 20, "height": 20, "tilewidth": 8, "tileheight": 8, "layers": []}"#;
/// let error = Map::read_with("big.tmj", text, &mut MemoryFiles::new(), &options).unwrap_err();
/// assert_eq!(error.message(), "20 x 20 cells take the map past the limit of 100 cells");
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// How much the map may hold.
    pub limits: Limits,
    /// The default properties of classes, which Tiled keeps in the project and not in the map.
    pub classes: Classes,
}
