//! Tiled's formats, whichever of them were built in.

use crate::{Map, MapFormat};
use kelapa_source::{Diagnostic, Files};

/// Reads a map as [`Map::read`] does, for a library that leaves the choice of formats to its user.
///
/// It compiles with neither the `xml` nor the `json` feature, and then refuses every file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tiled;

impl MapFormat for Tiled {
    #[cfg(any(feature = "xml", feature = "json"))]
    fn read(&self, file: &str, text: &str, files: &mut dyn Files) -> Result<Map, Diagnostic> {
        crate::ReadOptions::default().read(file, text, files)
    }

    #[cfg(not(any(feature = "xml", feature = "json")))]
    fn read(&self, file: &str, _: &str, _: &mut dyn Files) -> Result<Map, Diagnostic> {
        let message = "this program reads no Tiled maps: turn on the feature `tmx` or `tmj`, which \
                       `kelapa-tiled` calls `xml` and `json`";
        Err(Diagnostic::new(file, message))
    }
}
