//! Text, and the links in it.

use crate::{Canvas, Caption, Control, EventKind, TextBlock, Widget};
use kelapa_core::{InputEvent, Response, Vec2};
use kelapa_layout::Content;

#[derive(Default)]
pub(super) struct Label<T> {
    caption: Caption<T>,
    /// Where the press began, in the text's box.
    pressed_at: Option<Vec2>,
}

impl<T: TextBlock> Widget<T> for Label<T> {
    fn refresh(&mut self, _: &mut Control<'_, T>) {
        self.caption.forget();
    }

    fn prepare(&mut self, canvas: &mut Canvas<'_, T>) {
        let grows = matches!(&canvas.node.content, Content::Label(label) if label.grows_on_touch);
        if grows && canvas.mood.is_pressed {
            canvas.grow(canvas.theme.label_growth);
        }
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        if let Content::Label(label) = &canvas.node.content {
            self.caption.paint(&label.text, canvas);
        }
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let padding = control
            .node()
            .map(|node| node.flow.padding)
            .unwrap_or_default();
        self.pressed_at = match event {
            InputEvent::Pointer(pointer) => {
                Some(pointer.position - Vec2::new(padding.left, padding.top))
            }
            _ => None,
        };
        Response::Passed
    }

    fn click(&mut self, control: &mut Control<'_, T>) {
        let point = self.pressed_at.take();
        if let Some(link) = point.and_then(|point| self.caption.block().link_at(point)) {
            control.emit(EventKind::Linked(link.into()));
        }
    }
}
