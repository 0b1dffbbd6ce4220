//! Undo and redo.

use super::Selection;
use alloc::{collections::VecDeque, string::String, vec::Vec};
use core::{mem, ops::Range};

const MOST_STEPS: usize = 200;

/// Puts `text` in the place of `range`.
pub(super) struct Splice {
    pub(super) range: Range<usize>,
    pub(super) text: String,
    /// The selection afterwards.
    pub(super) selection: Selection,
}

impl Splice {
    /// Changes the text, and gives the splice that changes it back.
    fn apply(self, text: &mut String, selection: &mut Selection) -> Self {
        let removed = text[self.range.clone()].into();
        text.replace_range(self.range.clone(), &self.text);
        Self {
            range: self.range.start..self.range.start + self.text.len(),
            text: removed,
            selection: mem::replace(selection, self.selection),
        }
    }
}

/// A field's text with the splices that lead back from it, and forward again.
#[derive(Default)]
pub(super) struct History {
    pub(super) text: String,
    undo: VecDeque<Splice>,
    redo: Vec<Splice>,
    /// Whether the last step was the typing of a word that may go on.
    is_in_word: bool,
}

impl History {
    /// Starts again if the game has put another text in the field.
    pub(super) fn follow(&mut self, text: &str) {
        if self.text != text {
            *self = Self {
                text: text.into(),
                ..Self::default()
            };
        }
    }

    /// Forgets the steps, as a password must.
    pub(super) fn forget(&mut self) {
        self.undo.clear();
        self.redo.clear();
    }

    /// The letters of a word that is typed are one step.
    pub(super) fn edit(&mut self, splice: Splice, is_typed: bool, selection: &mut Selection) {
        let is_letter = is_typed && !splice.text.contains(char::is_whitespace);
        let back = splice.apply(&mut self.text, selection);
        let adds_to_word =
            mem::replace(&mut self.is_in_word, is_letter) && is_typed && back.text.is_empty();
        self.redo.clear();
        match self.undo.back_mut() {
            Some(last) if adds_to_word && last.range.end == back.range.start => {
                last.range.end = back.range.end
            }
            _ => self.undo.push_back(back),
        }
        if self.undo.len() > MOST_STEPS {
            self.undo.pop_front();
        }
    }

    pub(super) fn undo(&mut self, selection: &mut Selection) {
        self.is_in_word = false;
        if let Some(back) = self.undo.pop_back() {
            self.redo.push(back.apply(&mut self.text, selection));
        }
    }

    pub(super) fn redo(&mut self, selection: &mut Selection) {
        if let Some(forward) = self.redo.pop() {
            self.undo
                .push_back(forward.apply(&mut self.text, selection));
        }
    }
}
