//! Text that the player types, on one line or several.

mod graphemes;
mod history;
mod keys;
mod view;

use crate::{Canvas, Control, Event, EventKind, TextBlock, Traits, Widget};
use alloc::string::String;
use core::ops::Range;
use history::{History, Splice};
use kelapa_core::{
    Button, Composition, InputEvent, Key, KeyState, Modifiers, Navigation, Phase, PointerEvent,
    PointerId, Rect, Response, Vec2,
};
use kelapa_layout::{Content, TextField};
use view::View;

/// Bytes of the field's text. They may lie past its end, since the game can change it at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Selection {
    caret: usize,
    /// The other end.
    anchor: usize,
}

impl Selection {
    const fn at(byte: usize) -> Self {
        Self {
            caret: byte,
            anchor: byte,
        }
    }

    fn range(self, text: &str) -> Range<usize> {
        graphemes::floor(text, self.caret.min(self.anchor))
            ..graphemes::floor(text, self.caret.max(self.anchor))
    }
}

/// At the end of any text.
impl Default for Selection {
    fn default() -> Self {
        Self::at(usize::MAX)
    }
}

#[derive(Default)]
pub(super) struct Field<T> {
    view: View<T>,
    history: History,
    selection: Selection,
    /// What an input method shows in the place of the selection.
    composed: String,
    /// The caret in the node's space, while the field has the focus.
    caret: Option<Rect>,
    /// The seconds since the caret last moved.
    idle_seconds: f32,
    is_caret_lit: bool,
    touch_size: Option<Vec2>,
    /// Whether a press on it follows the pointer up and down too.
    follows_upright: bool,
}

fn field_of<'a, T: TextBlock>(control: &'a Control<'_, T>) -> Option<&'a TextField> {
    if let Content::TextField(field) = control.content()? {
        Some(field)
    } else {
        None
    }
}

impl<T: TextBlock> Field<T> {
    fn lay_out(&mut self, control: &mut Control<'_, T>) {
        let tree = &control.ui.tree;
        let Some(node) = tree.node(control.id) else {
            return;
        };
        let Content::TextField(field) = &node.content else {
            return;
        };
        if !node.extras().is_styled() {
            self.view.color = field.text.color;
        }
        self.view.is_mirrored = tree.is_mirrored(control.id);
        let area = Rect::from_size(tree.size(control.id)).inset(node.flow.padding);
        self.view.set(
            field,
            (&self.composed, self.selection),
            area,
            tree.sheets(),
            control.host,
        );
        self.history.follow(&field.text.string);
        self.touch_size = field.touch_size;
        self.show_caret(control);
    }

    fn show_caret(&mut self, control: &mut Control<'_, T>) {
        let Some(field) = field_of(control) else {
            return;
        };
        if control.ui.focus() == Some(control.id) {
            self.view
                .reveal(self.view.caret(field, self.selection.caret));
            self.caret = Some(self.view.caret(field, self.selection.caret));
        } else {
            self.view.rewind();
            self.caret = None;
        }
        control.repaint();
    }

    fn move_caret(&mut self, byte: usize, extends: bool) {
        let anchor = if extends { self.selection.anchor } else { byte };
        self.selection = Selection {
            caret: byte,
            anchor,
        };
        self.light_caret();
    }

    fn light_caret(&mut self) {
        self.idle_seconds = 0.0;
        self.is_caret_lit = true;
    }

    /// Puts as much as the field takes in the place of a range, or else of the selection.
    fn replace(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        is_typed: bool,
        control: &mut Control<'_, T>,
    ) {
        let Some(field) = field_of(control) else {
            return;
        };
        let range = range.unwrap_or_else(|| self.selection.range(&field.text.string));
        let text = graphemes::accepted(field, range.clone(), text);
        if text.is_empty() && range.is_empty() {
            return;
        }
        let end = range.start + text.len();
        self.history.edit(
            Splice {
                range,
                text,
                selection: Selection::at(end),
            },
            is_typed,
            &mut self.selection,
        );
        // What was put in may have joined the grapheme after it.
        self.selection = Selection::at(graphemes::ceil(&self.history.text, end));
        if field.mask.is_some() {
            self.history.forget();
        }
        self.store(control);
    }

    /// Gives the node the text that has been edited.
    fn store(&mut self, control: &mut Control<'_, T>) {
        self.light_caret();
        if control.ui.text(control.id) != Some(&self.history.text) {
            control.ui.set_text(control.id, &self.history.text);
            control.emit(EventKind::Edited);
        }
        self.lay_out(control);
    }

    /// A press puts the caret under the pointer, and a move selects up to there.
    fn point(&mut self, pointer: PointerEvent, control: &mut Control<'_, T>) {
        if pointer.phase == Phase::Down && !self.composed.is_empty() {
            self.composed.clear();
            self.lay_out(control);
        }
        let Some(field) = field_of(control) else {
            return;
        };
        // A finger scrolls the view round a field, unless the field has lines of its own to reach.
        self.follows_upright =
            field.multiline && (pointer.id == PointerId::Mouse || self.view.is_too_tall());
        if matches!(pointer.phase, Phase::Down | Phase::Move) {
            self.move_caret(
                self.view.byte_at(field, pointer.position),
                pointer.phase == Phase::Move,
            );
        }
    }

    fn compose(&mut self, step: Composition, control: &mut Control<'_, T>) {
        match step {
            Composition::Clear => self.composed.clear(),
            Composition::Add(letter) if !letter.is_control() => self.composed.push(letter),
            Composition::Add(_) => {}
        }
        self.light_caret();
        self.lay_out(control);
    }

    /// A gamepad moves from line to line, and past the first or last it leaves the field.
    fn navigate(&mut self, step: Navigation, control: &Control<'_, T>) -> bool {
        let key = match step {
            Navigation::Up => Key::Up,
            Navigation::Down => Key::Down,
            _ => return false,
        };
        let Some(byte) =
            field_of(control).and_then(|field| self.destination(key, Modifiers::NONE, field))
        else {
            return false;
        };
        self.move_caret(byte, false);
        true
    }

    fn take(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> bool {
        match event {
            InputEvent::Pointer(pointer) if pointer.button == Button::Primary => {
                self.point(pointer, control)
            }
            InputEvent::Text(letter) => {
                self.composed.clear();
                self.replace(None, letter.encode_utf8(&mut [0; 4]), true, control);
                self.lay_out(control);
            }
            InputEvent::Compose(step) => self.compose(step, control),
            InputEvent::Key(key) if key.state != KeyState::Up => {
                return self.key(key.key, key.modifiers, control);
            }
            InputEvent::Navigate(step) => return self.navigate(step, control),
            _ => return false,
        }
        true
    }
}

impl<T: TextBlock> Widget<T> for Field<T> {
    fn traits(&self) -> Traits {
        Traits {
            is_editor: true,
            follows: [true, self.follows_upright],
            overhangs: true,
            ..Traits::FOCUSABLE
        }
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        self.lay_out(control);
    }

    fn contains(&self, point: Vec2, size: Vec2) -> Option<bool> {
        let touch_size = self.touch_size?;
        Some(Rect::at((size - touch_size) / 2.0, touch_size).contains(point))
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::TextField(field) = &canvas.node.content else {
            return;
        };
        if self.view.color != canvas.shade.color {
            self.view.color = canvas.shade.color;
            self.view.set(
                field,
                (&self.composed, self.selection),
                canvas.inner_area(),
                canvas.sheets,
                canvas.host,
            );
        }
        let selection = canvas.mood.is_focused.then_some(self.selection);
        self.view.paint(field, selection, self.is_caret_lit, canvas);
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let Some(field) = field_of(control) else {
            return Response::Passed;
        };
        self.history.follow(&field.text.string);
        if let InputEvent::Wheel { notches, .. } = event {
            let distance = Vec2::Y * notches.y * control.ui.settings.wheel_step;
            let has_scrolled =
                field.multiline && distance.is_finite() && self.view.scroll(distance);
            return if has_scrolled {
                Response::Taken
            } else {
                Response::Passed
            };
        }
        if !self.take(event, control) {
            return Response::Passed;
        }
        self.show_caret(control);
        Response::Taken
    }

    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {
        match event.kind {
            _ if event.node != control.id => return,
            EventKind::Focused(true) => control.wake(),
            EventKind::Focused(false) => {
                self.selection = Selection::default();
                self.composed.clear();
            }
            _ => return,
        }
        self.light_caret();
        self.lay_out(control);
    }

    fn update(&mut self, dt: f32, control: &mut Control<'_, T>) {
        if self.caret.is_none() {
            return control.sleep();
        }
        self.idle_seconds += dt;
        let blinks = (self.idle_seconds / control.ui.theme().caret_blink) as u64;
        if self.is_caret_lit != blinks.is_multiple_of(2) {
            self.is_caret_lit = blinks.is_multiple_of(2);
            control.repaint();
        }
    }

    fn caret(&self) -> Option<Rect> {
        self.caret
    }
}
