//! Chooses a font for each character, and shapes the runs.

use super::TrueTypeFont;
use crate::FontId;
use crate::shaped::{Shaped, ShapedGlyph, is_blank};
use core::fmt;
use kelapa_core::Vec2;
use swash::shape::ShapeContext;
use swash::text::{ClusterBreak, Codepoint, Script};

type Face<'a> = (FontId, &'a TrueTypeFont);

#[derive(Default)]
pub(crate) struct Shaper(ShapeContext);

impl Shaper {
    /// Each character takes `first` if that has it, or else the first of `fallbacks` that does.
    pub(crate) fn shape<'a>(
        &mut self,
        first: Face<'a>,
        fallbacks: impl Iterator<Item = Face<'a>> + Clone,
        text: &str,
        shaped: &mut Shaped,
    ) {
        // A run ends where the font or the script changes. Spaces and digits have no script of
        // their own.
        let mut start = 0;
        let mut face = first;
        let mut script = None;
        for (byte, character) in text.char_indices() {
            let joins_previous = matches!(
                character.cluster_break(),
                ClusterBreak::EX | ClusterBreak::ZWJ
            );
            if joins_previous || is_blank(character) {
                continue;
            }
            let found = [first]
                .into_iter()
                .chain(fallbacks.clone())
                .find(|(_, font)| font.has(character));
            if found.is_none() {
                shaped.note_missing(character);
            }
            let next_face = found.unwrap_or(first);
            let own_script = Some(character.script())
                .filter(|script| !matches!(script, Script::Common | Script::Inherited));
            if next_face.0 != face.0 || script.zip(own_script).is_some_and(|(old, new)| old != new)
            {
                self.shape_run(face, script, &text[start..byte], start, shaped);
                start = byte;
                face = next_face;
                script = None;
            }
            script = script.or(own_script);
        }
        self.shape_run(face, script, &text[start..], start, shaped);
    }

    fn shape_run(
        &mut self,
        (id, font): Face<'_>,
        script: Option<Script>,
        run: &str,
        start: usize,
        shaped: &mut Shaped,
    ) {
        let mut shaper = self
            .0
            .builder(font.as_ref())
            .script(script.unwrap_or(Script::Latin))
            .build();
        shaper.add_str(run);
        shaper.shape_with(|cluster| {
            let glyphs = cluster.glyphs.iter().scan(0.0, |pen, glyph| {
                let offset = Vec2::new(*pen + glyph.x, -glyph.y) / font.units_per_em;
                *pen += glyph.advance;
                Some(ShapedGlyph {
                    font: id,
                    id: glyph.id.into(),
                    offset,
                })
            });
            // A ligature's width is shared among its letters, so that the caret can stand between
            // them.
            let share =
                cluster.advance() / font.units_per_em / cluster.components.len().max(1) as f32;
            shaped.push(start + cluster.source.start as usize, share, glyphs);
            for letter in cluster.components.iter().skip(1) {
                shaped.push(start + letter.start as usize, share, []);
            }
        });
    }
}

impl fmt::Debug for Shaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shaper")
    }
}
