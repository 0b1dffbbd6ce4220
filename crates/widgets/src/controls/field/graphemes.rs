//! Places in a text, counted in what a reader takes for one character.

use alloc::string::String;
use core::ops::Range;
use kelapa_layout::TextField;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

fn cursor(text: &str, byte: usize) -> GraphemeCursor {
    GraphemeCursor::new(text.floor_char_boundary(byte), text.len(), true)
}

/// The start of the grapheme that holds this byte, or the text's end.
pub(super) fn floor(text: &str, byte: usize) -> usize {
    let byte = text.floor_char_boundary(byte);
    match cursor(text, byte).is_boundary(text, 0) {
        Ok(true) => byte,
        _ => before(text, byte).unwrap_or(0),
    }
}

/// The end of the grapheme that this byte cuts, or the byte itself.
pub(super) fn ceil(text: &str, byte: usize) -> usize {
    if floor(text, byte) == byte {
        byte
    } else {
        after(text, byte).unwrap_or(text.len())
    }
}

pub(super) fn before(text: &str, byte: usize) -> Option<usize> {
    cursor(text, byte).prev_boundary(text, 0).ok()?
}

pub(super) fn after(text: &str, byte: usize) -> Option<usize> {
    cursor(text, byte).next_boundary(text, 0).ok()?
}

pub(super) fn count(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The start of the grapheme with this number, or the text's end.
pub(super) fn nth(text: &str, number: usize) -> usize {
    text.grapheme_indices(true)
        .nth(number)
        .map_or(text.len(), |(byte, _)| byte)
}

/// The start of the word before or after a byte, or that end of the text.
pub(super) fn word_start(text: &str, byte: usize, is_forward: bool) -> usize {
    let mut starts = text
        .unicode_word_indices()
        .map(|(start, _)| floor(text, start));
    if is_forward {
        starts.find(|&start| start > byte).unwrap_or(text.len())
    } else {
        starts.take_while(|&start| start < byte).last().unwrap_or(0)
    }
}

/// As much of `typed` as the field takes in the place of `range`. In a field of one line, line
/// breaks become spaces. Tabs do so in any, and other control characters are dropped.
pub(super) fn accepted(field: &TextField, range: Range<usize>, typed: &str) -> String {
    let typed = if field.multiline {
        typed
    } else {
        typed.trim_end_matches(['\r', '\n'])
    };
    let tidy = |letter: char| match letter {
        '\n' if field.multiline => Some('\n'),
        '\n' | '\t' => Some(' '),
        _ if letter.is_control() => None,
        _ => Some(letter),
    };
    let typed: String = typed.chars().filter_map(tidy).collect();
    let Some(most) = field.max_length else {
        return typed;
    };
    // The typed text is counted after the head, since a mark joins the letter before it and so
    // takes no room.
    let head = &field.text.string[..range.start];
    let room = (most as usize).saturating_sub(count(&field.text.string[range.end..]));
    let joined = [head, &typed].concat();
    joined
        .get(head.len()..nth(&joined, room))
        .unwrap_or_default()
        .into()
}
