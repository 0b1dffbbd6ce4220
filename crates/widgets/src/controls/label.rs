//! Text, and the links in it.

use crate::{Canvas, Caption, Control, EventKind, TextBlock, TextRequest, Widget};
use kelapa_core::{InputEvent, Rect, Response, Vec2};
use kelapa_layout::Content;

#[derive(Default)]
pub(super) struct Label<T> {
    caption: Caption<T>,
    /// Where the press began.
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

    fn input(&mut self, event: InputEvent, _: &mut Control<'_, T>) -> Response {
        self.pressed_at = match event {
            InputEvent::Pointer(pointer) => Some(pointer.position),
            _ => None,
        };
        Response::Passed
    }

    fn click(&mut self, control: &mut Control<'_, T>) {
        let tree = &control.ui.tree;
        let Some((point, node)) = self.pressed_at.take().zip(tree.node(control.id)) else {
            return;
        };
        let Some(text) = node.content.text().filter(|text| text.markup) else {
            return;
        };
        // It is laid out afresh, since a click must not depend on what has been painted.
        let area = Rect::from_size(tree.size(control.id)).inset(node.flow.padding);
        let text = Caption::<T>::styled(text, text.color, tree.is_mirrored(control.id));
        let mut block = T::default();
        control.host.set_text(
            &mut block,
            TextRequest::new(&text, tree.sheets()).within(area.size()),
        );
        if let Some(link) = block.link_at(point - area.min) {
            control.emit(EventKind::Linked(link.into()));
        }
    }
}
