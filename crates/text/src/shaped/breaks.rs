//! Where lines may break.

use super::characters::{SOFT_HYPHEN, is_blank, is_line_end};
use super::{Break, Shaped};

impl Shaped {
    /// Marks the spaces and the places to break, and makes control characters blank.
    pub(crate) fn find_breaks(&mut self, text: &str) {
        #[cfg(feature = "dictionary")]
        if text.chars().any(is_written_without_spaces) {
            use icu_segmenter::{LineSegmenter, options::LineBreakOptions};
            let segmenter = LineSegmenter::new_dictionary(LineBreakOptions::default());
            return self.mark_breaks(text, segmenter.segment_str(text));
        }
        let breaks = unicode_linebreak::linebreaks(text).map(|(byte, _)| byte);
        self.mark_breaks(text, breaks);
    }

    fn mark_breaks(&mut self, text: &str, mut breaks: impl Iterator<Item = usize>) {
        let mut next_break = 0;
        for at in 0..self.clusters.len() {
            let next = self.clusters.get(at + 1);
            let end = next.map_or(text.len(), |next| next.byte);
            let cluster = &mut self.clusters[at];

            // A break within a cluster cannot be taken.
            while next_break < end {
                next_break = breaks.next().unwrap_or(text.len());
            }
            let is_within_word = next_break > end;
            // Most clusters are an ASCII letter before another, and stay as they were made.
            let is_ascii_pair = matches!(
                text.as_bytes().get(cluster.byte..end + 1),
                Some([b'!'..=b'~', ..0x80])
            );
            if is_within_word && is_ascii_pair && !cluster.joins_next {
                continue;
            }

            let characters = text.get(cluster.byte..end).unwrap_or_default();
            let following = text.get(end..).unwrap_or_default();
            let is_one_shape = cluster.joins_next && cluster.alone.is_none();
            cluster.break_after = if is_one_shape {
                Break::Never
            } else if is_within_word {
                let is_within_syllable =
                    characters.ends_with(leads_syllable) || following.starts_with(ends_syllable);
                if is_within_syllable {
                    Break::Never
                } else {
                    Break::LastResort
                }
            } else if characters.ends_with(is_line_end) {
                Break::Forced
            } else if characters.ends_with(SOFT_HYPHEN) {
                Break::WithHyphen
            } else {
                Break::Allowed
            };

            cluster.is_space = characters.starts_with(char::is_whitespace);
            if characters.starts_with(is_blank) {
                cluster.glyphs.end = cluster.glyphs.start;
                cluster.advance = if characters == "\t" { 1.0 } else { 0.0 };
            }
        }
    }
}

/// Thai, Lao, Burmese and Khmer.
#[cfg(feature = "dictionary")]
fn is_written_without_spaces(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// The Thai and Lao vowels that are written before their consonant.
fn leads_syllable(character: char) -> bool {
    matches!(character, '\u{e40}'..='\u{e44}' | '\u{ec0}'..='\u{ec4}')
}

/// The Thai and Lao vowels and marks that follow their consonant, and the accents of other scripts,
/// which are clusters of their own in a bitmap font.
fn ends_syllable(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36f}'
            | '\u{e30}'..='\u{e3a}'
            | '\u{e45}'..='\u{e4e}'
            | '\u{eb0}'..='\u{ebc}'
            | '\u{ec6}'..='\u{ece}'
    )
}
