//! TrueType and OpenType fonts.

use crate::{Loader, Loading};
use kelapa_source::{Diagnostic, Files};
use kelapa_text::{FontId, TrueTypeFont};

/// Loads a TrueType or OpenType font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrueTypeLoader;

impl Loader for TrueTypeLoader {
    type Asset = FontId;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<FontId, Diagnostic> {
        let font = TrueTypeFont::new(path, loading.bytes(path)?, 0)?;
        Ok(loading.add_font(font))
    }
}
