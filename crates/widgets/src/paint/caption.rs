//! A widget's text, laid out once and kept.

use crate::{Canvas, TextBlock, TextRequest};
use alloc::borrow::Cow;
use kelapa_core::{Affine2, Align, Color};
use kelapa_layout::Text;

/// A text that fills a node's box inside its padding, in the colour of the node's style.
#[derive(Debug, Default)]
pub struct Caption<T> {
    block: T,
    /// The colour that it was laid out in, or `None` while it is out of date.
    color: Option<Color>,
}

impl<T: TextBlock> Caption<T> {
    /// Has it laid out again. Call this in [`Widget::refresh`](crate::Widget::refresh), and when
    /// its text changes.
    pub fn forget(&mut self) {
        self.color = None;
    }

    /// A text as a node shows it: in this colour, and against the other side if the node is
    /// mirrored.
    pub fn styled(text: &Text, color: Color, is_mirrored: bool) -> Cow<'_, Text> {
        let side = match (text.align[0], is_mirrored) {
            (Align::Start, true) => Align::End,
            (Align::End, true) => Align::Start,
            (side, _) => side,
        };
        let mut styled = Cow::Borrowed(text);
        if color != text.color || side != text.align[0] {
            styled.to_mut().color = color;
            styled.to_mut().align[0] = side;
        }
        styled
    }

    /// Paints it.
    pub fn paint(&mut self, text: &Text, canvas: &mut Canvas<'_, T>) {
        let area = canvas.inner_area();
        let is_styled = canvas.node.extras().is_styled();
        let color = if is_styled {
            canvas.shade.color
        } else {
            text.color
        };
        if self.color.replace(color) != Some(color) {
            let text = Self::styled(text, color, canvas.is_mirrored);
            let request = TextRequest::new(&text, canvas.sheets).within(area.size());
            canvas.host.set_text(&mut self.block, request);
        }
        let transform = canvas.transform * Affine2::from_translation(area.min);
        canvas.host.draw_text(
            &self.block,
            canvas.options.revealed,
            transform,
            canvas.paint,
            canvas.list,
        );
    }
}
