//! Shapes most of a text by looking up pairs of letters, with the same result as the shaper.
//!
//! In an alphabet such as Latin, a letter is nearly always its own glyph, and only the next letter
//! bears on its advance. The shaper is asked about each pair once. The font's rules tell where more
//! than a pair may matter, and only the text round such a place is shaped:
//!
//! ```text
//! a rather difficult word
//!            ^^              a ligature may begin here
//!         [---------]        so this window goes to the shaper
//! ```
//!
//! A window has a margin on each side, as wide as any rule can look. If the letters in the margins
//! come out unchanged, nothing inside the window has any bearing on the text outside it.

mod reader;
mod rules;
mod table;
#[cfg(test)]
mod tests;

use super::run::Run;
use crate::FontId;
use crate::shaped::{Cluster, Shaped, ShapedGlyph};
use alloc::vec::Vec;
use core::ops::Range;
use hashbrown::HashMap;
use kelapa_core::Vec2;
use rules::Rules;
use swash::shape::ShapeContext;
use swash::text::Script;
use table::{Letter, Table};

#[derive(Default)]
pub(super) struct PairCache {
    /// `None` is for a font that always needs the shaper.
    tables: HashMap<(FontId, Script), Option<Table>>,
    steps: Vec<Step>,
}

/// One character of a run.
#[derive(Clone, Copy)]
struct Step {
    /// From the start of the run.
    byte: usize,
    /// `None` if it needs the shaper.
    letter: Option<Letter>,
}

impl PairCache {
    /// Appends the clusters that [`Run::shape`] would.
    pub(super) fn shape(&mut self, run: &Run<'_>, context: &mut ShapeContext, shaped: &mut Shaped) {
        let cluster_count = shaped.clusters.len();
        let glyph_count = shaped.glyphs.len();
        let is_done = self
            .look_up(run, context)
            .is_some_and(|splice| splice.append(context, shaped));
        if !is_done {
            shaped.clusters.truncate(cluster_count);
            shaped.glyphs.truncate(glyph_count);
            run.shape(context, shaped);
        }
    }

    /// Drops all that is known of a font.
    pub(super) fn forget(&mut self, font: FontId) {
        self.tables.retain(|(id, _), _| *id != font);
    }

    /// Looks up each character, unless the run's script or font always needs the shaper.
    fn look_up<'a>(
        &'a mut self,
        run: &'a Run<'a>,
        context: &mut ShapeContext,
    ) -> Option<Splice<'a>> {
        if !run.has_separate_letters() {
            return None;
        }
        let (id, font) = run.face;
        let key = (id, run.script.unwrap_or(Script::Latin));
        let entry = self.tables.entry(key);
        let table = entry.or_insert_with(|| Rules::of(font).map(Table::new));
        let table = table.as_mut()?;
        table.make_room();

        self.steps.clear();
        let mut characters = run.text.char_indices();
        let mut next = characters.next();
        while let Some((byte, character)) = next {
            next = characters.next();
            let following = next.map(|(_, following)| following);
            let letter = table.letter(character, following, run, context);
            self.steps.push(Step { byte, letter });
        }
        // A rule may begin at the innermost letter of the left margin, once the next has changed.
        // Kerning looks one glyph ahead, in a font with no other rule too.
        let reach = table.rules.ahead.max(1);
        Some(Splice {
            run,
            steps: &self.steps,
            left_margin: table.rules.behind + 1,
            reach,
            right_margin: reach + 1,
        })
    }
}

/// Joins the letters that were looked up and the windows that the shaper fills. Lengths are in
/// characters.
struct Splice<'a> {
    run: &'a Run<'a>,
    steps: &'a [Step],
    left_margin: usize,
    /// How many letters after its first a rule may change.
    reach: usize,
    right_margin: usize,
}

impl Splice<'_> {
    /// Appends the whole run. Gives up, and says so, if a change spreads into a margin.
    fn append(&self, context: &mut ShapeContext, shaped: &mut Shaped) -> bool {
        let mut done = 0;
        while let Some(window) = self.next_window(done) {
            self.append_letters(done..window.start, shaped);
            done = window.end;
            if !self.append_window(window, context, shaped) {
                return false;
            }
        }
        self.append_letters(done..self.steps.len(), shaped);
        true
    }

    /// The next stretch that needs the shaper, with its margins. Those that would overlap are one.
    fn next_window(&self, from: usize) -> Option<Range<usize>> {
        let needs_shaper = |step: &Step| step.letter.is_none();
        let first = from + self.steps[from..].iter().position(needs_shaper)?;
        let mut last = first;
        let tail = self.reach + self.right_margin;
        loop {
            let mut near = self.steps[last + 1..].iter().take(tail + self.left_margin);
            let Some(distance) = near.rposition(needs_shaper) else {
                let end = self.steps.len().min(last + 1 + tail);
                return Some(first.saturating_sub(self.left_margin)..end);
            };
            last += 1 + distance;
        }
    }

    fn append_letters(&self, range: Range<usize>, shaped: &mut Shaped) {
        for step in &self.steps[range] {
            if let Some(letter) = step.letter {
                let glyph = ShapedGlyph {
                    font: self.run.face.0,
                    id: letter.glyph.into(),
                    offset: Vec2::ZERO,
                };
                shaped.push(self.run.start + step.byte, letter.advance, [glyph]);
            }
        }
    }

    /// Shapes a window, and says whether its margins are unchanged. At an end of the run it needs
    /// none.
    fn append_window(
        &self,
        window: Range<usize>,
        context: &mut ShapeContext,
        shaped: &mut Shaped,
    ) -> bool {
        let steps = &self.steps[window.clone()];
        let next = self.steps.get(window.end);
        let bytes = steps[0].byte..next.map_or(self.run.text.len(), |next| next.byte);
        let part = Run {
            start: self.run.start + bytes.start,
            text: &self.run.text[bytes],
            ..*self.run
        };
        let first = shaped.clusters.len();
        part.shape(context, shaped);

        let clusters = &shaped.clusters[first..];
        let left_margin = if window.start > 0 {
            self.left_margin
        } else {
            0
        };
        let right_margin = if next.is_some() { self.right_margin } else { 0 };
        let left = steps.iter().zip(clusters).take(left_margin);
        let right = steps.iter().rev().zip(clusters.iter().rev());
        let is_unchanged = |(step, cluster): (&Step, &Cluster)| {
            let glyph = |letter: Letter| letter.glyph;
            cluster.byte == self.run.start + step.byte
                && Letter::of(cluster, shaped).map(glyph) == step.letter.map(glyph)
        };
        let has_margins = clusters.len() >= left_margin + right_margin;
        if !has_margins || !left.chain(right.take(right_margin)).all(is_unchanged) {
            return false;
        }

        // The shaper has not seen what follows the last letter.
        if next.is_some()
            && let Some(last) = shaped.clusters.last_mut()
            && let Some(letter) = steps[steps.len() - 1].letter
        {
            last.advance = letter.advance;
        }
        true
    }
}
