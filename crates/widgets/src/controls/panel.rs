//! A container's background picture.

use crate::{Canvas, Fit, TextBlock, Widget};
use kelapa_layout::Content;

pub(super) struct Panel;

impl<T: TextBlock> Widget<T> for Panel {
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        if let Content::Panel(panel) = &canvas.node.content {
            canvas.picture(panel.picture.as_ref(), Fit::Backdrop(panel.slice));
        }
    }
}
