//! TrueType and OpenType fonts.

mod cache;
mod fallbacks;
#[cfg(feature = "opentype")]
mod opentype;
mod outline;
mod pages;
#[cfg(feature = "opentype")]
mod pairs;
mod raster;
mod run;
mod shaper;

pub(crate) use cache::GlyphCache;
pub(crate) use fallbacks::Fallbacks;
pub use fallbacks::FontSource;
pub(crate) use shaper::{Faces, Shaper};

use crate::FontId;
use crate::shaped::LineMetrics;
use alloc::borrow::Cow;
use core::fmt;
use kelapa_source::Diagnostic;
use swash::{CacheKey, FontRef, proxy::CharmapProxy};

type Face<'a> = (FontId, &'a TrueTypeFont);

/// One face of a TrueType or OpenType file.
#[derive(Clone)]
pub struct TrueTypeFont {
    bytes: Cow<'static, [u8]>,
    face: u32,
    offset: u32,
    key: CacheKey,
    charmap: CharmapProxy,
    /// Which of the ASCII characters it has, a bit for each.
    ascii: [u32; 4],
    units_per_em: f32,
    has_colors: bool,
    pub(crate) line: LineMetrics,
}

impl TrueTypeFont {
    /// Takes the bytes of `file`. `face` picks from a collection, and is 0 for any other file.
    ///
    /// # Errors
    /// The bytes are not such a font, or it has no such face. Without the `opentype` feature, it
    /// must have TrueType outlines.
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
        if has_impossible_metrics(&font) {
            return Err(Diagnostic::new(file, "the font's metrics are damaged"));
        }
        let metrics = Some(font.metrics(&[]))
            .filter(|metrics| metrics.units_per_em >= 16)
            .ok_or_else(unreadable)?;
        let units_per_em = f32::from(metrics.units_per_em);
        let baseline = metrics.ascent + metrics.leading / 2.0;
        let height = metrics.ascent + metrics.descent.abs() + metrics.leading;
        let line = LineMetrics::new(baseline / units_per_em, height / units_per_em);
        if cfg!(not(feature = "opentype")) && font.table(swash::tag_from_bytes(b"glyf")).is_none() {
            return Err(Diagnostic::new(
                file,
                "this font needs the `opentype` feature",
            ));
        }
        let has_colors = [b"COLR", b"CBDT", b"sbix"]
            .into_iter()
            .any(|tag| font.table(swash::tag_from_bytes(tag)).is_some());
        let FontRef { offset, key, .. } = font;
        let charmap = CharmapProxy::from_font(&font);
        let mut ascii = [0; 4];
        for code in 0..128_u32 {
            let has_it = charmap.materialize(&font).map(code) != 0;
            ascii[code as usize / 32] |= u32::from(has_it) << (code % 32);
        }
        Ok(Self {
            bytes,
            face: face as u32,
            offset,
            key,
            charmap,
            ascii,
            units_per_em,
            has_colors,
            line,
        })
    }

    /// Whether it has a glyph for this character.
    pub fn has(&self, character: char) -> bool {
        self.glyph(character) != 0
    }

    /// Whether this is an ASCII character that it has.
    #[inline]
    fn has_ascii(&self, character: char) -> bool {
        let code = character as usize;
        let word = self.ascii.get(code / 32);
        word.is_some_and(|word| word >> (code % 32) & 1 == 1)
    }

    fn glyph(&self, character: char) -> u16 {
        self.charmap.materialize(&self.as_ref()).map(character)
    }

    /// In ems.
    fn advance(&self, glyph: u16) -> f32 {
        self.as_ref().glyph_metrics(&[]).advance_width(glyph) / self.units_per_em
    }

    fn tables(&self) -> Option<read_fonts::FontRef<'_>> {
        read_fonts::FontRef::from_index(&self.bytes, self.face).ok()
    }

    fn as_ref(&self) -> FontRef<'_> {
        FontRef {
            data: &self.bytes,
            offset: self.offset,
            key: self.key,
        }
    }
}

/// Whether the font has no count of glyphs, no advances, or a descender that cannot be negated.
/// swash's arithmetic overflows on each of these.
fn has_impossible_metrics(font: &FontRef<'_>) -> bool {
    if font.table(swash::tag_from_bytes(b"maxp")).is_none() {
        return true;
    }
    // Each is a table, the place of a 16-bit number in it, and the value that it must not have.
    let faults = [
        (b"hhea", 34, 0),
        (b"hhea", 6, i16::MIN),
        (b"vhea", 6, i16::MIN),
        (b"OS/2", 70, i16::MIN),
    ];
    faults.into_iter().any(|(tag, at, fault)| {
        font.table(swash::tag_from_bytes(tag)).is_some_and(|table| {
            // swash reads zero past the end of a table.
            let number = table.get(at..at + 2).unwrap_or(&[0, 0]);
            number == fault.to_be_bytes()
        })
    })
}

impl fmt::Debug for TrueTypeFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TrueTypeFont({} bytes)", self.bytes.len())
    }
}
