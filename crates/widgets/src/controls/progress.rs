//! A bar that is partly full.

use super::unit;
use crate::{Canvas, Fit, TextBlock, Widget};
use kelapa_core::Rect;
use kelapa_layout::Content;

pub(super) struct Progress;

impl<T: TextBlock> Widget<T> for Progress {
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::Progress(bar) = &canvas.node.content else {
            return;
        };
        let value = unit(bar.value);
        let is_from_right = bar.reversed != canvas.is_mirrored;
        let (from, to) = if is_from_right {
            (1.0 - value, 1.0)
        } else {
            (0.0, value)
        };
        canvas.picture(bar.picture.as_ref(), Fit::Span(from, to, bar.slice));
        if canvas.is_drawn() {
            let full = Rect::new(
                canvas.size.x * from,
                0.0,
                canvas.size.x * value,
                canvas.size.y,
            );
            canvas.rounded(full, canvas.shade.radius, canvas.shade.accent);
        }
    }
}
