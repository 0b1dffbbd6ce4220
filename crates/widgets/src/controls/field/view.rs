//! A field's text as it is shown: masked, with what is being composed, and scrolled.

use super::{Selection, graphemes};
use crate::{Canvas, Caption, Host, TextBlock, TextRequest};
use alloc::string::String;
use core::{iter, ops::Range};
use kelapa_core::{Affine2, Color, Paint, Rect, Vec2};
use kelapa_layout::{Sheets, TextField};

/// How many graphemes on each side of the caret an arrow key looks at. No line is longer.
const LOOKED_AT: usize = 256;
const SELECTION_ALPHA: u8 = 110;

#[derive(Default)]
pub(super) struct View<T> {
    block: T,
    shown: String,
    /// The bytes of `shown` that an input method is composing.
    composed: Range<usize>,
    /// The node's box without its padding.
    area: Rect,
    /// How far a long text is moved to the left and up.
    scrolled: Vec2,
    /// The colour that it was laid out in.
    pub(super) color: Color,
    pub(super) is_mirrored: bool,
}

impl<T: TextBlock> View<T> {
    /// Lays the text out, with `composed` in the place of the selection.
    pub(super) fn set(
        &mut self,
        field: &TextField,
        (composed, selection): (&str, Selection),
        area: Rect,
        sheets: &Sheets,
        host: &mut dyn Host<Text = T>,
    ) {
        let text = &field.text.string;
        self.shown.clear();
        self.composed = 0..0;
        match field.mask {
            None if !composed.is_empty() => {
                let replaced = selection.range(text);
                self.shown
                    .extend([&text[..replaced.start], composed, &text[replaced.end..]]);
                self.composed = replaced.start..replaced.start + composed.len();
            }
            _ if text.is_empty() => self.shown.push_str(&field.placeholder),
            Some(mask) => self
                .shown
                .extend(iter::repeat_n(mask, graphemes::count(text))),
            None => self.shown.push_str(text),
        }
        let styled = Caption::<T>::styled(&field.text, self.color, self.is_mirrored);
        let request = TextRequest {
            literal: Some(&self.shown),
            wraps_literal: field.multiline,
            ..TextRequest::new(&styled, sheets).within(area.size())
        };
        host.set_text(&mut self.block, request);
        self.area = area;
    }

    /// The place in the shown text of a place in the field's.
    fn shown_byte(&self, field: &TextField, byte: usize) -> usize {
        let text = &field.text.string;
        let before = &text[..text.floor_char_boundary(byte)];
        match field.mask {
            Some(mask) => graphemes::count(before) * mask.len_utf8(),
            None if self.composed.is_empty() => before.len(),
            None => self.composed.end,
        }
    }

    /// The caret before a byte of the field's text, in the node's space.
    pub(super) fn caret(&self, field: &TextField, byte: usize) -> Rect {
        self.block
            .caret(self.shown_byte(field, byte))
            .translated(self.origin())
    }

    /// The byte of the field's text whose caret is nearest to a point of the node's space.
    pub(super) fn byte_at(&self, field: &TextField, point: Vec2) -> usize {
        let shown = self.block.byte_at(point - self.origin());
        match field.mask {
            Some(mask) => graphemes::nth(&field.text.string, shown / mask.len_utf8()),
            None => graphemes::floor(&field.text.string, shown),
        }
    }

    fn origin(&self) -> Vec2 {
        self.area.min - self.scrolled
    }

    /// Whether the paragraph round a byte runs from the right.
    pub(super) fn is_right_to_left(&self, field: &TextField, byte: usize) -> bool {
        let text = &field.text.string;
        let start = text[..byte]
            .rfind('\n')
            .map_or(0, |line_break| line_break + 1);
        let first = self.caret(field, start).center();
        let leftmost = self
            .caret(field, self.byte_at(field, first.with_x(-1e9)))
            .min
            .x;
        let rightmost = self
            .caret(field, self.byte_at(field, first.with_x(1e9)))
            .min
            .x;
        rightmost - first.x < first.x - leftmost
    }

    /// The nearest caret that the player sees to the right or left, or else the one on the next
    /// line that way. In mixed text that need not be the next byte's.
    pub(super) fn beside(&self, field: &TextField, byte: usize, is_rightwards: bool) -> usize {
        let text = &field.text.string;
        let here = self.caret(field, byte).min;
        let on_line = |step: fn(&str, usize) -> Option<usize>| {
            let stops = iter::successors(step(text, byte), move |&stop| step(text, stop));
            let carets = stops
                .take(LOOKED_AT)
                .map(|stop| (stop, self.caret(field, stop).min - here));
            carets.take_while(|(_, offset)| offset.y == 0.0)
        };
        let ahead = on_line(graphemes::before)
            .chain(on_line(graphemes::after))
            .map(|(stop, offset)| (stop, if is_rightwards { offset.x } else { -offset.x }))
            .filter(|&(_, distance)| distance > 0.0);
        if let Some((stop, _)) = ahead.min_by(|one, other| one.1.total_cmp(&other.1)) {
            return stop;
        }
        let is_forward = is_rightwards != self.is_right_to_left(field, byte);
        let step = if is_forward {
            graphemes::after
        } else {
            graphemes::before
        };
        // With no font, all carets lie in one place.
        let last_on_line = on_line(step).last().filter(|(_, offset)| offset.x != 0.0);
        step(text, last_on_line.map_or(byte, |(stop, _)| stop)).unwrap_or(byte)
    }

    /// Scrolls by so much, or as far as the text goes. It says whether the text has moved.
    pub(super) fn scroll(&mut self, distance: Vec2) -> bool {
        let mut extent = self.block.caret(0);
        self.block
            .selection(0..self.shown.len(), &mut |line| extent = extent.union(line));
        extent = extent.union(self.block.caret(self.shown.len()));
        let room = self.area.size();
        let within_text = (self.scrolled + distance)
            .min(extent.max - room)
            .max(extent.min);
        let scrolled = Vec2::select(extent.size().cmpgt(room), within_text, Vec2::ZERO);
        core::mem::replace(&mut self.scrolled, scrolled) != scrolled
    }

    /// Scrolls as little as it takes to show a caret, which is in the node's space.
    pub(super) fn reveal(&mut self, caret: Rect) {
        self.scroll(
            (caret.max - self.area.max)
                .max(Vec2::ZERO)
                .min(caret.min - self.area.min),
        );
    }

    pub(super) fn rewind(&mut self) {
        self.scrolled = Vec2::ZERO;
    }

    /// Whether there are more lines than it has room for.
    pub(super) fn is_too_tall(&self) -> bool {
        self.block
            .size()
            .is_some_and(|size| size.y > self.area.size().y)
    }

    pub(super) fn paint(
        &self,
        field: &TextField,
        selection: Option<Selection>,
        is_caret_lit: bool,
        canvas: &mut Canvas<'_, T>,
    ) {
        let caret_width = canvas.theme.caret_width;
        let is_too_wide = self
            .block
            .size()
            .is_some_and(|size| size.x > self.area.size().x + caret_width);
        let is_clipped = is_too_wide || (field.multiline && self.is_too_tall());
        if is_clipped {
            let rows = if field.multiline {
                self.area
            } else {
                Rect::from_size(canvas.size)
            };
            let window = Rect {
                min: rows.min.with_x(self.area.min.x),
                max: rows.max.with_x(self.area.max.x + caret_width),
            };
            canvas.list.push_clip(window.transformed(canvas.transform));
        }
        if let Some(selection) = selection {
            self.paint_marks(field, selection, canvas);
        }
        let is_placeholder = field.text.string.is_empty() && self.composed.is_empty();
        let tint = if is_placeholder {
            canvas.theme.placeholder
        } else {
            Color::WHITE
        };
        let paint = Paint {
            color: canvas.paint.color * tint,
            ..canvas.paint
        };
        let transform = canvas.transform * Affine2::from_translation(self.origin());
        canvas
            .host
            .draw_text(&self.block, None, transform, paint, canvas.list);
        if let Some(selection) = selection.filter(|_| is_caret_lit) {
            let line = self.caret(field, selection.caret);
            canvas.rect(
                Rect {
                    max: line.max + Vec2::X * caret_width,
                    ..line
                },
                self.color,
            );
        }
        if is_clipped {
            canvas.list.pop_clip();
        }
    }

    /// The line under what is being composed, or else the selection.
    fn paint_marks(&self, field: &TextField, selection: Selection, canvas: &mut Canvas<'_, T>) {
        if !self.composed.is_empty() {
            self.block.selection(self.composed.clone(), &mut |run| {
                let line = Rect {
                    min: run.min.with_y(run.max.y - canvas.theme.caret_width),
                    ..run
                };
                canvas.rect(line.translated(self.origin()), self.color);
            });
            return;
        }
        let selected = selection.range(&field.text.string);
        if selected.is_empty() {
            return;
        }
        let accent = canvas.shade.accent;
        let color = if accent.a > 0 {
            accent.with_alpha(SELECTION_ALPHA)
        } else {
            canvas.theme.selection
        };
        let shown = self.shown_byte(field, selected.start)..self.shown_byte(field, selected.end);
        self.block.selection(shown, &mut |run| {
            canvas.rect(run.translated(self.origin()), color)
        });
    }
}
