//! Pictures and a title that can be clicked.

use crate::{Canvas, Caption, Control, Fit, TextBlock, Traits, Widget};
use kelapa_core::Material;
use kelapa_layout::Content;

#[derive(Default)]
pub(super) struct Button<T> {
    title: Caption<T>,
}

impl<T: TextBlock> Widget<T> for Button<T> {
    fn traits(&self) -> Traits {
        Traits::FOCUSABLE
    }

    fn refresh(&mut self, _: &mut Control<'_, T>) {
        self.title.forget();
    }

    /// With no style and no picture for its mood, it turns grey or grows, as in cocos2d-x.
    fn prepare(&mut self, canvas: &mut Canvas<'_, T>) {
        let node = canvas.node;
        let Content::Button(button) = &node.content else {
            return;
        };
        if node.extras().is_styled() {
            return;
        }
        if node.disabled && button.disabled.is_none() {
            canvas.paint.style.material = Material::GREY;
        } else if canvas.mood.is_pressed && button.pressed.is_none() {
            canvas.grow(canvas.theme.button_growth);
        }
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::Button(button) = &canvas.node.content else {
            return;
        };
        let picture = canvas.for_mood([&button.normal, &button.pressed, &button.disabled]);
        canvas.picture(picture, Fit::Whole(button.slice));
        self.title.paint(&button.title, canvas);
    }
}
