//! Typing into the text field that has the focus.

use crate::{EventKind, Host, TextBlock, Ui};
use alloc::{borrow::Cow, string::String};
use core::ops::Range;
use kelapa_core::{InputEvent, Key, KeyEvent, KeyState, Phase, Vec2};
use kelapa_layout::{Content, NodeId, TextField};

const BLINK_SECONDS: f64 = 0.5;

/// Places are bytes of the field's text. They may lie past its end, since the game can change it at
/// any time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Editor {
    pub(crate) caret: usize,
    /// The other end of the selection.
    anchor: usize,
    /// How far a long text is moved to the left.
    pub(crate) scrolled: f32,
    pub(crate) is_caret_lit: bool,
    last_change: f64,
}

impl Editor {
    pub(super) fn start(&mut self, now: f64) {
        *self = Self {
            caret: usize::MAX,
            anchor: usize::MAX,
            scrolled: 0.0,
            is_caret_lit: true,
            last_change: now,
        };
    }

    pub(crate) fn selection(&self, text: &str) -> Range<usize> {
        let start = text.floor_char_boundary(self.caret.min(self.anchor));
        let end = text.floor_char_boundary(self.caret.max(self.anchor));
        start..end
    }
}

/// The placeholder, the mask or the text.
pub(crate) fn shown_text(field: &TextField) -> Cow<'_, str> {
    match field.mask {
        _ if field.text.string.is_empty() => Cow::from(&field.placeholder),
        Some(mask) => field.text.string.chars().map(|_| mask).collect(),
        None => Cow::from(&field.text.string),
    }
}

/// The place in [`shown_text`] of a place in the text.
pub(crate) fn shown_byte(field: &TextField, byte: usize) -> usize {
    let before = &field.text.string[..field.text.string.floor_char_boundary(byte)];
    field.mask.map_or(before.len(), |mask| {
        before.chars().count() * mask.len_utf8()
    })
}

/// Line breaks and tabs within a pasted text become spaces, and other control characters are
/// dropped.
fn on_one_line(text: &str) -> impl Iterator<Item = char> {
    let letters = text.trim_end_matches(['\r', '\n']).chars();
    letters.filter_map(|letter| match letter {
        '\n' | '\t' => Some(' '),
        _ if letter.is_control() => None,
        _ => Some(letter),
    })
}

impl<T: TextBlock> Ui<T> {
    fn field(&self, id: NodeId) -> Option<&TextField> {
        if let Content::TextField(field) = &self.tree.node(id)?.content {
            Some(field)
        } else {
            None
        }
    }

    /// Whether a text field has the focus, so that a phone should show its keyboard.
    pub fn is_editing(&self) -> bool {
        self.focus.is_some_and(|id| self.field(id).is_some())
    }

    pub(super) fn edit(
        &mut self,
        id: NodeId,
        event: InputEvent,
        host: &mut dyn Host<Text = T>,
    ) -> bool {
        self.prepare_text(id, host);
        let Some(field) = self.field(id) else {
            return false;
        };
        let (key, modifiers) = match event {
            InputEvent::Text(character) => {
                let selection = self.editor.selection(&field.text.string);
                self.replace(id, selection, character.encode_utf8(&mut [0; 4]));
                return true;
            }
            InputEvent::Key(KeyEvent {
                key,
                modifiers,
                state: KeyState::Down | KeyState::Repeat,
            }) => (key, modifiers),
            _ => return false,
        };
        let text = &field.text.string;
        let caret = text.floor_char_boundary(self.editor.caret);
        let selection = self.editor.selection(text);
        let by_words = modifiers.command || modifiers.alt;
        let is_stop = |byte: &usize| self.is_caret_stop(id, field, *byte, by_words);
        let before = (0..caret).rfind(is_stop).unwrap_or(0);
        let after = (caret + 1..text.len()).find(is_stop).unwrap_or(text.len());
        let collapses = !selection.is_empty() && !modifiers.shift;
        match key {
            Key::Left if collapses => self.move_caret(id, selection.start, false),
            Key::Right if collapses => self.move_caret(id, selection.end, false),
            Key::Left => self.move_caret(id, before, modifiers.shift),
            Key::Right => self.move_caret(id, after, modifiers.shift),
            Key::Home => self.move_caret(id, 0, modifiers.shift),
            Key::End => self.move_caret(id, text.len(), modifiers.shift),
            Key::Backspace | Key::Delete if !selection.is_empty() => {
                self.replace(id, selection, "")
            }
            Key::Backspace => self.replace(id, before..caret, ""),
            Key::Delete => self.replace(id, caret..after, ""),
            Key::Char('a') if modifiers.command => {
                self.move_caret(id, 0, false);
                self.move_caret(id, usize::MAX, true);
            }
            Key::Char(letter @ ('c' | 'x'))
                if modifiers.command && field.mask.is_none() && !selection.is_empty() =>
            {
                host.copy(&text[selection.clone()]);
                if letter == 'x' {
                    self.replace(id, selection, "");
                }
            }
            Key::Char('v') if modifiers.command => {
                if let Some(pasted) = host.paste() {
                    self.replace(id, selection, &pasted);
                }
            }
            Key::Enter => self.emit(id, EventKind::Submitted),
            Key::Escape => self.set_focus(None),
            Key::Tab | Key::Up | Key::Down => return false,
            // The key of a typed character must not also steer the game.
            _ => {}
        }
        true
    }

    /// Whether an arrow key stops at this byte. A password has no words and no marks to give away.
    fn is_caret_stop(&self, id: NodeId, field: &TextField, byte: usize, by_words: bool) -> bool {
        let Some((before, after)) = field.text.string.split_at_checked(byte) else {
            return false;
        };
        let starts_word =
            before.ends_with(char::is_whitespace) && !after.starts_with(char::is_whitespace);
        match (by_words, field.mask) {
            (true, Some(_)) => false,
            (true, None) => starts_word,
            (false, Some(_)) => true,
            (false, None) => self.texts[id.index()].is_caret_stop(byte),
        }
    }

    /// Puts in as much as the field's limit allows, on one line.
    fn replace(&mut self, id: NodeId, range: Range<usize>, typed: &str) {
        let Some(field) = self.field(id) else { return };
        let text = &field.text.string;
        let kept = text.chars().count() - text[range.clone()].chars().count();
        let room = field
            .max_length
            .map_or(usize::MAX, |most| (most as usize).saturating_sub(kept));
        let typed: String = on_one_line(typed).take(room).collect();
        if typed.is_empty() && range.is_empty() {
            return;
        }
        if let Some(text) = self
            .tree
            .node_mut(id)
            .and_then(|node| node.content.text_mut())
        {
            text.string.replace_range(range.clone(), &typed);
        }
        self.move_caret(id, range.start + typed.len(), false);
        self.emit(id, EventKind::Edited);
    }

    fn move_caret(&mut self, id: NodeId, byte: usize, extends: bool) {
        let anchor = if extends { self.editor.anchor } else { byte };
        self.editor = Editor {
            caret: byte,
            anchor,
            is_caret_lit: true,
            last_change: self.clock,
            ..self.editor
        };
        self.repaint(id);
    }

    /// A press puts the caret under the pointer, and a move selects up to there.
    pub(super) fn point_caret(
        &mut self,
        id: NodeId,
        point: Vec2,
        phase: Phase,
        host: &mut dyn Host<Text = T>,
    ) {
        let local =
            self.local(id, point) - self.inner_area(id).min + Vec2::X * self.editor.scrolled;
        self.prepare_text(id, host);
        let Some(field) = self.field(id).filter(|_| self.focus == Some(id)) else {
            return;
        };
        let shown = self.texts[id.index()].byte_at(local);
        let unmask = |mask: char| {
            let letter = field
                .text
                .string
                .char_indices()
                .nth(shown / mask.len_utf8());
            letter.map_or(usize::MAX, |(byte, _)| byte)
        };
        self.move_caret(id, field.mask.map_or(shown, unmask), phase == Phase::Move);
    }

    pub(crate) fn keep_caret_in_view(&mut self, id: NodeId) {
        let Some(field) = self.field(id) else { return };
        let [start, caret, end] = [0, self.editor.caret, usize::MAX]
            .map(|byte| self.texts[id.index()].caret(shown_byte(field, byte)).min.x);
        let width = self.inner_area(id).size().x;
        // Show no room beyond the ends of the text, and then as little else as it takes to show the
        // caret.
        let within_text = self.editor.scrolled.min(end - width).max(start);
        let shown = within_text.min(caret).max(caret - width);
        self.editor.scrolled = if end - start > width { shown } else { 0.0 };
    }

    pub(crate) fn blink(&mut self) {
        let Some(id) = self.focus.filter(|_| self.is_editing()) else {
            return;
        };
        let blinks = ((self.clock - self.editor.last_change) / BLINK_SECONDS) as u64;
        let is_lit = blinks.is_multiple_of(2);
        if self.editor.is_caret_lit != is_lit {
            self.editor.is_caret_lit = is_lit;
            self.repaint(id);
        }
    }
}
