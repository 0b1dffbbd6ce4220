//! A box that a click ticks and clears.

use crate::{Canvas, Control, EventKind, Fit, TextBlock, Traits, Widget};
use kelapa_core::Vec2;
use kelapa_layout::Content;

/// The tick that needs no picture, in parts of the box.
const TICK: [Vec2; 3] = [
    Vec2::new(0.27, 0.52),
    Vec2::new(0.44, 0.68),
    Vec2::new(0.74, 0.33),
];
const TICK_WIDTH: f32 = 0.11;

pub(super) struct CheckBox;

impl<T: TextBlock> Widget<T> for CheckBox {
    fn traits(&self) -> Traits {
        Traits::FOCUSABLE
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::CheckBox(check) = &canvas.node.content else {
            return;
        };
        let frame = canvas.for_mood([&check.normal, &check.pressed, &check.disabled]);
        canvas.picture(frame, Fit::Whole(None));
        if !check.checked {
            return;
        }
        if check.tick.is_none() && canvas.is_drawn() {
            let tick = TICK.map(|point| point * canvas.size);
            canvas.lines(
                &tick,
                TICK_WIDTH * canvas.size.min_element(),
                canvas.shade.color,
            );
        }
        let normal = check
            .normal
            .as_ref()
            .and_then(|normal| canvas.host.picture(normal, canvas.sheets));
        let fit = normal.map_or(Fit::Whole(None), |normal| Fit::Like(normal.size));
        let tick = canvas.for_mood([&check.tick, &None, &check.tick_disabled]);
        canvas.picture(tick, fit);
    }

    fn click(&mut self, control: &mut Control<'_, T>) {
        let is_checked = control.ui.is_checked(control.id) != Some(true);
        control.ui.set_checked(control.id, is_checked);
        control.emit(EventKind::Toggled(is_checked));
    }
}
