//! Characters that have no shape of their own, and so must be right in every font.

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';

pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether the character is never drawn: a control, a joiner, a mark of direction or a selector of
/// a variant.
pub(crate) fn is_blank(character: char) -> bool {
    let is_format = matches!(
        character,
        SOFT_HYPHEN
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    );
    is_format || character.is_control() || is_line_end(character)
}

/// How many ems wide a kind of space is in a font that lacks it. `space` is the font's own.
pub(crate) fn space_width(character: char, space: f32) -> f32 {
    match character {
        '\u{2001}' | '\u{2003}' | '\u{3000}' => 1.0,
        '\u{2000}' | '\u{2002}' | '\u{2007}' => 1.0 / 2.0,
        '\u{2004}' => 1.0 / 3.0,
        '\u{2005}' | '\u{205f}' => 1.0 / 4.0,
        '\u{2006}' => 1.0 / 6.0,
        '\u{2008}' | '\u{2009}' | '\u{202f}' => space.min(1.0 / 5.0),
        '\u{200a}' => 1.0 / 10.0,
        _ => space,
    }
}
