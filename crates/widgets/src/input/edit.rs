//! Typing into the text field that has the focus.

use crate::{EventKind, Host, TextBlock, Ui};
use alloc::{borrow::Cow, string::String};
use core::ops::Range;
use kelapa_core::{InputEvent, Key, KeyEvent, KeyState, Phase, Vec2};
use kelapa_layout_json::{Content, NodeId, TextField};

const BLINK_SECONDS: f64 = 0.5;

/// Places are bytes of the field's text. They may lie past its end, since the game can change it at any time.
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
        text.floor_char_boundary(self.caret.min(self.anchor))
            ..text.floor_char_boundary(self.caret.max(self.anchor))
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
                return self.replace(
                    id,
                    self.editor.selection(&field.text.string),
                    character.encode_utf8(&mut [0; 4]),
                );
            }
            InputEvent::Key(KeyEvent {
                key,
                modifiers,
                state: KeyState::Down | KeyState::Repeat,
            }) => (key, modifiers),
            _ => return false,
        };
        let text = &field.text.string;
        let (caret, selection) = (
            text.floor_char_boundary(self.editor.caret),
            self.editor.selection(text),
        );
        // A password has no words and no marks to give away.
        let is_stop = |byte: &usize| {
            let starts_word = || {
                text[..*byte].ends_with(char::is_whitespace)
                    && !text[*byte..].starts_with(char::is_whitespace)
            };
            text.is_char_boundary(*byte)
                && match modifiers.command || modifiers.alt {
                    true => field.mask.is_none() && starts_word(),
                    false => field.mask.is_some() || self.texts[id.index()].is_caret_stop(*byte),
                }
        };
        let (before, after) = (
            (0..caret).rfind(is_stop).unwrap_or(0),
            (caret + 1..text.len()).find(is_stop).unwrap_or(text.len()),
        );
        let collapses = !selection.is_empty() && !modifiers.shift;
        match key {
            Key::Left => self.move_caret(
                id,
                if collapses { selection.start } else { before },
                modifiers.shift,
            ),
            Key::Right => self.move_caret(
                id,
                if collapses { selection.end } else { after },
                modifiers.shift,
            ),
            Key::Home => self.move_caret(id, 0, modifiers.shift),
            Key::End => self.move_caret(id, text.len(), modifiers.shift),
            Key::Backspace | Key::Delete if !selection.is_empty() => {
                _ = self.replace(id, selection, "")
            }
            Key::Backspace => _ = self.replace(id, before..caret, ""),
            Key::Delete => _ = self.replace(id, caret..after, ""),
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
                _ = host
                    .paste()
                    .map(|pasted| self.replace(id, selection, &pasted))
            }
            Key::Enter => self.emit(id, EventKind::Submitted),
            Key::Escape => self.set_focus(None),
            Key::Tab | Key::Up | Key::Down => return false,
            // The key of a typed character must not also steer the game.
            _ => {}
        }
        true
    }

    /// Puts in as much as the field's limit allows, on one line.
    fn replace(&mut self, id: NodeId, range: Range<usize>, typed: &str) -> bool {
        let Some(field) = self.field(id) else {
            return false;
        };
        let kept =
            field.text.string.chars().count() - field.text.string[range.clone()].chars().count();
        let room = field
            .max_length
            .map_or(usize::MAX, |most| (most as usize).saturating_sub(kept));
        let on_one_line = typed.trim_end_matches(['\r', '\n']).chars().map(|letter| {
            if matches!(letter, '\n' | '\t') {
                ' '
            } else {
                letter
            }
        });
        let typed: String = on_one_line
            .filter(|letter| !letter.is_control())
            .take(room)
            .collect();
        if !(typed.is_empty() && range.is_empty()) {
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
        true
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
            field
                .text
                .string
                .char_indices()
                .nth(shown / mask.len_utf8())
                .map_or(usize::MAX, |(byte, _)| byte)
        };
        self.move_caret(id, field.mask.map_or(shown, unmask), phase == Phase::Move);
    }

    pub(crate) fn keep_caret_in_view(&mut self, id: NodeId) {
        let Some(field) = self.field(id) else { return };
        let [start, caret, end] = [0, self.editor.caret, usize::MAX]
            .map(|byte| self.texts[id.index()].caret(shown_byte(field, byte)).min.x);
        let width = self.inner_area(id).size().x;
        let shown = self
            .editor
            .scrolled
            .min(end - width)
            .max(start)
            .min(caret)
            .max(caret - width);
        self.editor.scrolled = if end - start > width { shown } else { 0.0 };
    }

    pub(crate) fn blink(&mut self) {
        let is_lit =
            (((self.clock - self.editor.last_change) / BLINK_SECONDS) as u64).is_multiple_of(2);
        if self.is_editing()
            && core::mem::replace(&mut self.editor.is_caret_lit, is_lit) != is_lit
            && let Some(id) = self.focus
        {
            self.repaint(id);
        }
    }
}
