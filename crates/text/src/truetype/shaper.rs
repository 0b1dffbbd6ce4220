//! Chooses a font for each character, and shapes the runs.

use super::TrueTypeFont;
use crate::FontId;
use crate::shaped::characters::{is_blank, space_width};
use crate::shaped::{Shaped, ShapedGlyph, note};
use core::fmt;
use kelapa_core::Vec2;
use swash::shape::cluster::GlyphCluster;
use swash::shape::{Direction, ShapeContext};
use swash::text::{ClusterBreak, Codepoint, Script};

/// Follows a symbol that is to be shown as an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';
/// From here on, symbols are emoji without being asked.
const FIRST_EMOJI: char = '\u{1f000}';

type Face<'a> = (FontId, &'a TrueTypeFont);

/// The fonts that a character may come from, in order.
pub(crate) struct Faces<'a, I> {
    pub(crate) first: Face<'a>,
    /// The game's fallbacks, and those that were found on the machine.
    pub(crate) added: I,
    pub(crate) found: I,
}

impl<'a, I: Iterator<Item = Face<'a>> + Clone> Faces<'a, I> {
    /// The first that has the character. Among fonts that the game did not choose, an emoji takes
    /// one that has colours.
    fn choose(&self, character: char, following: &str, shaped: &mut Shaped) -> Face<'a> {
        let has_it = |(_, font): &Face<'_>| font.has(character);
        let is_colored = |(_, font): &Face<'_>| font.has_colors;
        let mut chosen = [self.first]
            .into_iter()
            .chain(self.added.clone())
            .filter(has_it);
        let mut found = self.found.clone().filter(has_it);

        let asks_for_color = following.starts_with(EMOJI_SELECTOR);
        if asks_for_color || character >= FIRST_EMOJI {
            let usable = chosen
                .clone()
                .find(|face| is_colored(face) || !asks_for_color);
            if let Some(face) = usable.or_else(|| found.clone().find(is_colored)) {
                return face;
            }
            note(&mut shaped.colorless, character);
        }
        let face = chosen.next().or_else(|| found.next());
        if face.is_none() && !character.is_whitespace() {
            note(&mut shaped.missing, character);
        }
        face.unwrap_or(self.first)
    }
}

/// Text in one font and one script.
struct Run<'a> {
    face: Face<'a>,
    script: Option<Script>,
    text: &'a str,
    /// Its first byte in the whole text.
    start: usize,
    is_right_to_left: bool,
}

#[derive(Default)]
pub(crate) struct Shaper(ShapeContext);

impl Shaper {
    /// Appends `text`, which begins at the byte `start` of the whole text.
    pub(crate) fn shape<'a>(
        &mut self,
        faces: &Faces<'a, impl Iterator<Item = Face<'a>> + Clone>,
        text: &'a str,
        start: usize,
        is_right_to_left: bool,
        shaped: &mut Shaped,
    ) {
        // A run ends where the font or the script changes. Spaces and digits have no script of
        // their own.
        let mut run = Run {
            face: faces.first,
            script: None,
            text,
            start,
            is_right_to_left,
        };
        for (byte, character) in text.char_indices() {
            let joins_previous = matches!(
                character.cluster_break(),
                ClusterBreak::EX | ClusterBreak::ZWJ
            );
            if joins_previous || is_blank(character) {
                continue;
            }
            let face = faces.choose(character, &text[byte + character.len_utf8()..], shaped);
            let script = Some(character.script())
                .filter(|script| !matches!(script, Script::Common | Script::Inherited));
            let is_other_script = run.script.zip(script).is_some_and(|(old, new)| old != new);
            if face.0 != run.face.0 || is_other_script {
                let (done, rest) = run.text.split_at(start + byte - run.start);
                self.shape_run(&Run { text: done, ..run }, shaped);
                run = Run {
                    face,
                    script: None,
                    text: rest,
                    start: start + byte,
                    is_right_to_left,
                };
            }
            run.script = run.script.or(script);
        }
        self.shape_run(&run, shaped);
    }

    fn shape_run(&mut self, run: &Run<'_>, shaped: &mut Shaped) {
        if run.text.is_empty() {
            return;
        }
        let direction = if run.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let builder = self.0.builder(run.face.1.as_ref());
        let script = run.script.unwrap_or(Script::Latin);
        let mut shaper = builder.script(script).direction(direction).build();
        shaper.add_str(run.text);
        shaper.shape_with(|cluster| run.push(cluster, shaped));
    }
}

impl Run<'_> {
    fn push(&self, cluster: &GlyphCluster<'_>, shaped: &mut Shaped) {
        let font = self.face.1;
        let byte = self.start + cluster.source.start as usize;
        if let [glyph] = cluster.glyphs
            && glyph.id == 0
            && let Some(space) = self.only_character(cluster.source.to_range())
            && space.is_whitespace()
        {
            shaped.push(byte, space_width(space, font.advance(font.glyph(' '))), []);
            return;
        }

        // A selector that the font lacks must not show as the box of a missing character.
        let has_blank = || {
            self.text
                .get(cluster.source.to_range())
                .is_some_and(|it| it.contains(is_blank))
        };
        let shown = cluster.glyphs.iter().enumerate();
        let shown = shown.filter(|(at, glyph)| *at == 0 || glyph.id != 0 || !has_blank());
        let width = shown.clone().map(|(_, glyph)| glyph.advance).sum::<f32>() / font.units_per_em;

        // A ligature's width is shared among its letters, so that the caret can stand between
        // them. From right to left, the first letter's share is at the ligature's right end.
        let letters = cluster.components;
        let share = width / letters.len().max(1) as f32;
        let mut pen = 0.0;
        let mut shift = 0.0;
        let glyphs = shown.map(|(_, glyph)| {
            let advance = glyph.advance / font.units_per_em;
            // From right to left, the glyphs of a cluster change places too. A mark that the font
            // has attached to its letter moves with that letter.
            if self.is_right_to_left && !glyph.info.is_mark() {
                shift = share - 2.0 * pen - advance;
            }
            let offset = Vec2::new(glyph.x, -glyph.y) / font.units_per_em + Vec2::X * (pen + shift);
            pen += advance;
            ShapedGlyph {
                font: self.face.0,
                id: glyph.id.into(),
                offset,
            }
        });
        let first = shaped.clusters.len();
        shaped.push(byte, share, glyphs);
        for letter in letters.iter().skip(1) {
            let before = shaped.clusters.len() - 1;
            shaped.clusters[before].joins_next = true;
            shaped.push(self.start + letter.start as usize, share, []);
        }
        if !letters.is_empty() {
            self.note_letters(cluster, first, shaped);
        }
    }

    /// Notes the glyphs that stand in for a ligature when it is divided. In scripts that join their
    /// letters, a ligature is the right spelling and has none.
    fn note_letters(&self, ligature: &GlyphCluster<'_>, first: usize, shaped: &mut Shaped) {
        let font = self.face.1;
        let letters = ligature.components.iter();
        let glyphs =
            letters.map(|letter| Some(font.glyph(self.only_character(letter.to_range())?)));
        let stand_apart = matches!(
            self.script,
            None | Some(Script::Latin | Script::Greek | Script::Cyrillic | Script::Armenian)
        );
        if !stand_apart
            || self.is_right_to_left
            || glyphs.clone().any(|glyph| glyph.unwrap_or(0) == 0)
        {
            return;
        }
        let width = ligature.advance() / font.units_per_em;
        let natural: f32 = glyphs
            .clone()
            .flatten()
            .map(|glyph| font.advance(glyph))
            .sum();
        for (cluster, glyph) in shaped.clusters[first..].iter_mut().zip(glyphs.flatten()) {
            cluster.alone = Some(shaped.glyphs.len() as u32);
            if natural > 0.0 {
                cluster.advance = width * font.advance(glyph) / natural;
            }
            shaped.glyphs.push(ShapedGlyph {
                font: self.face.0,
                id: glyph.into(),
                offset: Vec2::ZERO,
            });
        }
    }

    fn only_character(&self, bytes: core::ops::Range<usize>) -> Option<char> {
        self.text.get(bytes)?.parse().ok()
    }
}

impl fmt::Debug for Shaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shaper")
    }
}
