//! Which parts of a text run from right to left, by the Unicode bidirectional algorithm.

use crate::Direction;
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::Range;
use unicode_bidi::{BidiInfo, Level};

/// No character before Hebrew runs from right to left.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';

/// A stretch of text that runs one way.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) range: Range<usize>,
    pub(crate) level: Level,
    /// The level of its paragraph.
    pub(crate) base: Level,
}

/// Divides a text into stretches. It gives the text with its brackets turned round where it runs
/// from right to left; every byte stays in its place.
pub(crate) fn divide<'a>(
    text: &'a str,
    direction: Direction,
    stretches: &mut Vec<Stretch>,
) -> Cow<'a, str> {
    stretches.clear();
    let is_simple = direction != Direction::RightToLeft
        && (text.is_ascii() || !text.chars().any(may_turn_text));
    if is_simple {
        stretches.push(Stretch {
            range: 0..text.len(),
            level: Level::ltr(),
            base: Level::ltr(),
        });
        return text.into();
    }

    let forced_base = match direction {
        Direction::Auto => None,
        Direction::LeftToRight => Some(Level::ltr()),
        Direction::RightToLeft => Some(Level::rtl()),
    };
    let bidi = BidiInfo::new(text, forced_base);
    for paragraph in &bidi.paragraphs {
        let mut start = paragraph.range.start;
        for same in bidi.levels[paragraph.range.clone()].chunk_by(PartialEq::eq) {
            stretches.push(Stretch {
                range: start..start + same.len(),
                level: same[0],
                base: paragraph.level,
            });
            start += same.len();
        }
    }
    let turned = text.char_indices().map(|(byte, character)| {
        let mirrored = unicode_bidi_mirroring::get_mirrored(character);
        let applies = |mirrored: &char| {
            bidi.levels[byte].is_rtl() && mirrored.len_utf8() == character.len_utf8()
        };
        mirrored.filter(applies).unwrap_or(character)
    });
    turned.collect::<String>().into()
}

fn may_turn_text(character: char) -> bool {
    use unicode_bidi::BidiClass::{AL, AN, R, RLE, RLI, RLO};
    character >= FIRST_RIGHT_TO_LEFT
        && matches!(
            unicode_bidi::bidi_class(character),
            AL | AN | R | RLE | RLI | RLO
        )
}
