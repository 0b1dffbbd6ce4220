//! What the keys do in a text field.

use super::{Field, field_of, graphemes};
use crate::{Control, EventKind, TextBlock};
use kelapa_core::{Key, Modifiers, Vec2};
use kelapa_layout::TextField;

/// Further than any line is long.
const FAR: f32 = 1e9;

impl<T: TextBlock> Field<T> {
    /// Says whether the key was the field's.
    pub(super) fn key(
        &mut self,
        key: Key,
        modifiers: Modifiers,
        control: &mut Control<'_, T>,
    ) -> bool {
        let Some(field) = field_of(control) else {
            return false;
        };
        // The keys are the input method's while it composes.
        if !self.composed.is_empty() {
            return true;
        }
        if let Some(byte) = self.destination(key, modifiers, field) {
            self.move_caret(byte, modifiers.shift);
            return true;
        }
        match key {
            Key::Backspace | Key::Delete => {
                let mut doomed = self.selection.range(&field.text.string);
                if doomed.is_empty() {
                    let other = step(
                        field,
                        doomed.start,
                        key == Key::Delete,
                        is_by_words(modifiers),
                    );
                    doomed = doomed.start.min(other)..doomed.start.max(other);
                }
                self.replace(Some(doomed), "", false, control);
            }
            Key::Char(letter) if modifiers.is_shortcut() => {
                self.shortcut(letter, modifiers.shift, control)
            }
            Key::Enter if field.multiline && !modifiers.command => {
                self.replace(None, "\n", true, control)
            }
            Key::Enter => control.emit(EventKind::Submitted),
            Key::Escape => control.ui.set_focus(None),
            Key::Tab | Key::Up | Key::Down | Key::Menu => return false,
            Key::Function(10) if modifiers.shift => return false,
            // The key of a typed character must not also steer the game.
            _ => {}
        }
        true
    }

    /// Where a key takes the caret, if it is one that moves it. Up on the first line and Down on
    /// the last are left to move the focus.
    pub(super) fn destination(
        &self,
        key: Key,
        modifiers: Modifiers,
        field: &TextField,
    ) -> Option<usize> {
        let text = &field.text.string;
        let caret = graphemes::floor(text, self.selection.caret);
        let selected = self.selection.range(text);
        let here = self.view.caret(field, caret);
        let is_forward =
            |is_rightwards: bool| is_rightwards != self.view.is_right_to_left(field, caret);
        let is_of_line = field.multiline && !modifiers.command;
        Some(match key {
            Key::Left | Key::Right if !selected.is_empty() && !modifiers.shift => {
                if is_forward(key == Key::Right) {
                    selected.end
                } else {
                    selected.start
                }
            }
            Key::Left | Key::Right if is_by_words(modifiers) => {
                step(field, caret, is_forward(key == Key::Right), true)
            }
            Key::Left | Key::Right => self.view.beside(field, caret, key == Key::Right),
            Key::Home | Key::End if is_of_line => {
                let ends = [-FAR, FAR].map(|x| self.view.byte_at(field, here.center().with_x(x)));
                if key == Key::Home {
                    ends[0].min(ends[1])
                } else {
                    ends[0].max(ends[1])
                }
            }
            Key::Home => 0,
            Key::End => text.len(),
            Key::Up | Key::Down if field.multiline => {
                let lines = if key == Key::Down { 1.0 } else { -1.0 };
                let byte = self
                    .view
                    .byte_at(field, here.center() + Vec2::Y * here.size().y * lines);
                let is_on_other_line = self.view.caret(field, byte).min.y != here.min.y;
                return is_on_other_line.then_some(byte);
            }
            _ => return None,
        })
    }

    fn shortcut(&mut self, letter: char, is_shifted: bool, control: &mut Control<'_, T>) {
        let Some(field) = field_of(control) else {
            return;
        };
        let selected = self.selection.range(&field.text.string);
        match letter {
            'a' => {
                self.move_caret(0, false);
                self.move_caret(usize::MAX, true);
            }
            'c' | 'x' if field.mask.is_none() && !selected.is_empty() => {
                control.host.copy(&self.history.text[selected]);
                if letter == 'x' {
                    self.replace(None, "", false, control);
                }
            }
            'v' => {
                if let Some(pasted) = control.host.paste() {
                    self.replace(None, &pasted, false, control);
                }
            }
            'z' if !is_shifted => {
                self.history.undo(&mut self.selection);
                self.store(control);
            }
            'y' | 'z' => {
                self.history.redo(&mut self.selection);
                self.store(control);
            }
            _ => {}
        }
    }
}

fn is_by_words(modifiers: Modifiers) -> bool {
    modifiers.command || modifiers.alt
}

/// The place a grapheme or a word on from a byte. A password has no words to give away.
fn step(field: &TextField, byte: usize, is_forward: bool, is_by_words: bool) -> usize {
    let text = &field.text.string;
    match (is_by_words, is_forward) {
        (true, _) if field.mask.is_none() => graphemes::word_start(text, byte, is_forward),
        (true, true) => text.len(),
        (true, false) => 0,
        (false, true) => graphemes::after(text, byte).unwrap_or(byte),
        (false, false) => graphemes::before(text, byte).unwrap_or(byte),
    }
}
