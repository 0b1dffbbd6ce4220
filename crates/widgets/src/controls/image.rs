//! A picture over a node's box.

use crate::{Canvas, Fit, TextBlock, Widget};
use kelapa_core::Flip;
use kelapa_layout::Content;

pub(super) struct Image;

impl<T: TextBlock> Widget<T> for Image {
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::Image(image) = &canvas.node.content else {
            return;
        };
        let Canvas {
            transform, paint, ..
        } = *canvas;
        let [x, y] = image.flip;
        canvas.transform *= Flip {
            diagonal: false,
            x,
            y,
        }
        .transform(canvas.size);
        canvas.paint.style.blend = image.blend;
        canvas.picture(image.picture.as_ref(), Fit::Whole(image.slice));
        canvas.transform = transform;
        canvas.paint = paint;
    }
}
