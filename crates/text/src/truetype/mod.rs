//! TrueType and OpenType fonts.

mod cache;
mod fallbacks;
mod pages;
mod shaper;

pub(crate) use cache::GlyphCache;
pub(crate) use fallbacks::Fallbacks;
pub use fallbacks::FontSource;
pub(crate) use shaper::Shaper;

use crate::shaped::LineMetrics;
use alloc::borrow::Cow;
use core::fmt;
use kelapa_source::Diagnostic;
use swash::{CacheKey, FontRef, proxy::CharmapProxy};

/// One face of a TrueType or OpenType file.
#[derive(Clone)]
pub struct TrueTypeFont {
    bytes: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
    charmap: CharmapProxy,
    units_per_em: f32,
    pub(crate) line: LineMetrics,
}

impl TrueTypeFont {
    /// Takes the bytes of `file`. `face` picks from a collection, and is 0 for any other file.
    ///
    /// # Errors
    /// The bytes are not such a font, or it has no such face.
    pub fn new(
        file: &str,
        bytes: impl Into<Cow<'static, [u8]>>,
        face: usize,
    ) -> Result<Self, Diagnostic> {
        let bytes = bytes.into();
        let unreadable = || {
            Diagnostic::new(
                file,
                format_args!("expected a TrueType or OpenType font with a face {face}"),
            )
        };
        let font = FontRef::from_index(&bytes, face).ok_or_else(unreadable)?;
        let metrics = Some(font.metrics(&[]))
            .filter(|metrics| metrics.units_per_em >= 16)
            .ok_or_else(unreadable)?;
        let units_per_em = f32::from(metrics.units_per_em);
        let line = LineMetrics {
            baseline: (metrics.ascent + metrics.leading / 2.0) / units_per_em,
            height: (metrics.ascent + metrics.descent.abs() + metrics.leading) / units_per_em,
        };
        let FontRef { offset, key, .. } = font;
        let charmap = CharmapProxy::from_font(&font);
        Ok(Self {
            bytes,
            offset,
            key,
            charmap,
            units_per_em,
            line,
        })
    }

    /// Whether it has a glyph for this character.
    pub fn has(&self, character: char) -> bool {
        self.charmap.materialize(&self.as_ref()).map(character) != 0
    }

    fn as_ref(&self) -> FontRef<'_> {
        FontRef {
            data: &self.bytes,
            offset: self.offset,
            key: self.key,
        }
    }
}

impl fmt::Debug for TrueTypeFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TrueTypeFont({} bytes)", self.bytes.len())
    }
}
