//! Where a font's ligatures and contextual rules may begin, and how far they look.
//!
//! This applies no rule. It only has to tell where none can apply, so in doubt it says that one may.

use super::reader;
use crate::TrueTypeFont;
use alloc::vec::Vec;
use read_fonts::types::{GlyphId16, Tag};
use read_fonts::{FontRef, TableProvider};

#[derive(Default)]
pub(super) struct Rules {
    /// Each glyph at which a set of rules begins, with that set's place in `sets`. It is sorted.
    pub(super) firsts: Vec<(u16, u32)>,
    pub(super) sets: Vec<Followers>,
    /// The most glyphs that a rule looks at before the one at which it begins.
    pub(super) behind: usize,
    /// The most glyphs that a rule looks at after that one.
    pub(super) ahead: usize,
}

/// The second glyphs of a set of rules.
#[derive(Default)]
pub(super) struct Followers {
    /// Sorted.
    pub(super) glyphs: Vec<u16>,
    /// Some rule needs no particular one.
    pub(super) takes_any: bool,
}

impl Rules {
    /// Gives `None` for a font whose rules cannot be summed up in this way.
    pub(super) fn of(font: &TrueTypeFont) -> Option<Self> {
        let tables = font.tables()?;
        if has_state_machines(&tables) {
            return None;
        }
        reader::read(&tables)
    }

    /// Whether a rule may begin at the first glyph. At the end of a text there is no second one.
    pub(super) fn may_begin(&self, first: u16, second: Option<u16>) -> bool {
        let start = self.firsts.partition_point(|(glyph, _)| *glyph < first);
        let rest = self.firsts[start..].iter();
        let mut own = rest.take_while(|(glyph, _)| *glyph == first);
        own.any(|&(_, set)| {
            let followers = &self.sets[set as usize];
            let is_listed = |second: u16| followers.glyphs.binary_search(&second).is_ok();
            followers.takes_any || second.is_some_and(is_listed)
        })
    }
}

/// Whether a rule may pass over the glyph to reach the next, as rules do with marks.
pub(super) fn may_be_skipped(font: &TrueTypeFont, glyph: u16) -> bool {
    const BASE_CLASS: u32 = 1;
    let definitions = font.tables().and_then(|tables| tables.gdef().ok());
    match definitions.and_then(|definitions| definitions.glyph_class_def()) {
        None => false,
        Some(Ok(classes)) => classes.get(GlyphId16::new(glyph)) > BASE_CLASS,
        Some(Err(_)) => true,
    }
}

/// Whether it has any of Apple's tables, in which a glyph may bear on any later one.
fn has_state_machines(tables: &FontRef<'_>) -> bool {
    let table = |tag: &[u8; 4]| tables.table_data(Tag::new(tag));
    let kern_version = table(b"kern").and_then(|kern| kern.read_at::<u16>(0).ok());
    table(b"morx").is_some() || table(b"kerx").is_some() || kern_version.unwrap_or(0) != 0
}
