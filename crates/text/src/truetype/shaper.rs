//! Chooses a font for each character, and shapes the runs.

use super::Face;
#[cfg(feature = "opentype")]
use super::pairs::PairCache;
use super::run::Run;
use crate::shaped::characters::is_blank;
use crate::shaped::{Shaped, note};
use core::fmt;
use swash::shape::ShapeContext;
use swash::text::{ClusterBreak, Codepoint, Script};

/// Follows a symbol that is to be shown as an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';
/// From here on, symbols are emoji without being asked.
const FIRST_EMOJI: char = '\u{1f000}';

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

#[derive(Default)]
pub(crate) struct Shaper {
    context: ShapeContext,
    #[cfg(feature = "opentype")]
    pairs: PairCache,
}

impl Shaper {
    /// Drops what it has learned of a font.
    #[cfg(feature = "opentype")]
    pub(crate) fn forget(&mut self, font: crate::FontId) {
        self.pairs.forget(font);
    }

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
            let following = &text[byte + character.len_utf8()..];
            // Most characters are known to stay in the run, with no search in any table.
            let is_usual = run.script == Some(Script::Latin)
                && run.face.0 == faces.first.0
                && faces.first.1.has_ascii(character)
                && !following.starts_with(EMOJI_SELECTOR);
            if is_usual {
                continue;
            }
            let joins_previous = matches!(
                character.cluster_break(),
                ClusterBreak::EX | ClusterBreak::ZWJ
            );
            if joins_previous || is_blank(character) {
                continue;
            }
            let face = faces.choose(character, following, shaped);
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
        cfg_select! {
            feature = "opentype" => self.pairs.shape(run, &mut self.context, shaped),
            _ => run.shape(&mut self.context, shaped),
        }
    }
}

impl fmt::Debug for Shaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shaper")
    }
}
