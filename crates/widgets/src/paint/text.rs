//! The text of labels, buttons and text fields.

use crate::input::shown_text;
use crate::{Canvas, Host, TextBlock, TextRequest, Ui};
use kelapa_core::{Affine2, Color, Paint, Rect, Vec2};
use kelapa_layout::{Content, NodeId, TextField};

const PLACEHOLDER: Color = Color::rgba(255, 255, 255, 128);
const CARET_WIDTH: f32 = 1.0;

impl<T: TextBlock> Ui<T> {
    /// The node's box without its padding.
    pub(crate) fn inner_area(&self, id: NodeId) -> Rect {
        Rect::from_size(self.tree.size(id)).inset(
            self.tree
                .node(id)
                .map(|node| node.flow.padding)
                .unwrap_or_default(),
        )
    }

    /// Lays the node's text out, if that has changed.
    pub(crate) fn prepare_text(&mut self, id: NodeId, host: &mut dyn Host<Text = T>) {
        let Some((content, text)) = self
            .tree
            .node(id)
            .and_then(|node| Some((&node.content, node.content.text()?)))
        else {
            return;
        };
        if !self.states[id.index()].has_text {
            self.states[id.index()].has_text = true;
            let shown = if let Content::TextField(field) = content {
                Some(shown_text(field))
            } else {
                None
            };
            let [width, height] = self.inner_area(id).size().to_array().map(Some);
            let request = TextRequest {
                text,
                sheets: self.tree.sheets(),
                literal: shown.as_deref(),
                width,
                height,
            };
            host.set_text(&mut self.texts[id.index()], request);
        }
        if self.focus == Some(id) {
            self.keep_caret_in_view(id);
        }
    }

    pub(super) fn paint_text(&self, id: NodeId, canvas: &mut Canvas<'_, T>) {
        match self.tree.node(id).map(|node| &node.content) {
            Some(Content::TextField(field)) => self.paint_field(id, field, canvas),
            Some(Content::Label(_) | Content::Button(_)) => {
                let transform =
                    canvas.transform * Affine2::from_translation(self.inner_area(id).min);
                let revealed = self.states[id.index()].options.revealed;
                canvas.host.draw_text(
                    &self.texts[id.index()],
                    revealed,
                    transform,
                    canvas.paint,
                    canvas.list,
                );
            }
            _ => {}
        }
    }

    fn paint_field(&self, id: NodeId, field: &TextField, canvas: &mut Canvas<'_, T>) {
        let block = &self.texts[id.index()];
        let area = self.inner_area(id);
        let is_focused = self.focus == Some(id);
        let origin = area.min
            - Vec2::X
                * if is_focused {
                    self.editor.scrolled
                } else {
                    0.0
                };
        let caret = |byte: usize| {
            block
                .caret(crate::input::shown_byte(field, byte))
                .translated(origin)
        };
        let overflows = block
            .size()
            .is_some_and(|size| size.x > area.size().x + CARET_WIDTH);
        if overflows {
            let window = Rect {
                min: area.min.with_y(0.0),
                max: Vec2::new(area.max.x + CARET_WIDTH, canvas.size.y),
            };
            canvas.list.push_clip(window.transformed(canvas.transform));
        }
        let selection = self.editor.selection(&field.text.string);
        if is_focused && !selection.is_empty() {
            canvas.rect(
                caret(selection.start).union(caret(selection.end)),
                self.settings.highlight.with_alpha(110),
            );
        }
        let tint = if field.text.string.is_empty() {
            PLACEHOLDER
        } else {
            Color::WHITE
        };
        let paint = Paint {
            color: canvas.paint.color * tint,
            ..canvas.paint
        };
        canvas.host.draw_text(
            block,
            None,
            canvas.transform * Affine2::from_translation(origin),
            paint,
            canvas.list,
        );
        if is_focused && self.editor.is_caret_lit {
            let line = caret(self.editor.caret);
            canvas.rect(
                Rect {
                    max: line.max + Vec2::X * CARET_WIDTH,
                    ..line
                },
                field.text.color,
            );
        }
        if overflows {
            canvas.list.pop_clip();
        }
    }
}
