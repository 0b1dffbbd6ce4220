//! A knob on a bar.

use super::unit;
use crate::{Canvas, Control, EventKind, Fit, TextBlock, Traits, Widget};
use kelapa_core::{Button, InputEvent, Navigation, Phase, PointerEvent, Rect, Response, Vec2};
use kelapa_layout::Content;

/// What an arrow key adds.
const STEP: f32 = 0.05;
/// The height of a bar that has no picture, as a part of the node's.
const TRACK: f32 = 0.28;

#[derive(Default)]
pub(super) struct Slider {
    /// The knob's picture, which may stick out of the bar.
    knob: Rect,
    /// How far the ends of the knob's way are inside the node.
    inset: f32,
    value_before_press: f32,
}

/// How far from the left a value lies, or the value that lies so far.
fn from_left(value: f32, is_mirrored: bool) -> f32 {
    if is_mirrored { 1.0 - value } else { value }
}

fn slide<T: TextBlock>(value: f32, control: &mut Control<'_, T>) {
    let value = value.clamp(0.0, 1.0);
    if control.ui.value(control.id) != Some(value) && !value.is_nan() {
        control.ui.set_value(control.id, value);
        control.emit(EventKind::Slid(value));
    }
}

impl<T: TextBlock> Widget<T> for Slider {
    fn traits(&self) -> Traits {
        Traits {
            follows: [true, false],
            overhangs: true,
            ..Traits::FOCUSABLE
        }
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let tree = &control.ui.tree;
        let Some(node) = tree.node(control.id) else {
            return;
        };
        let Content::Slider(slider) = &node.content else {
            return;
        };
        let size = tree.size(control.id);
        let picture = slider
            .knob
            .as_ref()
            .and_then(|knob| control.host.picture(knob, tree.sheets()));
        let knob_size = picture.map_or(Vec2::ZERO, |picture| picture.size);
        let along = from_left(unit(slider.value), tree.is_mirrored(control.id));
        self.knob = Rect::at(size * Vec2::new(along, 0.5) - knob_size / 2.0, knob_size);
        // A knob that is drawn stays inside the node.
        let is_drawn = node.extras().is_styled() && slider.bar.is_none() && slider.knob.is_none();
        self.inset = if is_drawn {
            size.min_element() / 2.0
        } else {
            0.0
        };
    }

    fn contains(&self, point: Vec2, size: Vec2) -> Option<bool> {
        Some(Rect::from_size(size).contains(point) || self.knob.contains(point))
    }

    fn prepare(&mut self, canvas: &mut Canvas<'_, T>) {
        if canvas.is_drawn() {
            let height = canvas.size.y * TRACK;
            canvas.backdrop = Rect::new(0.0, (canvas.size.y - height) / 2.0, canvas.size.x, height);
        }
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Content::Slider(slider) = &canvas.node.content else {
            return;
        };
        let along = from_left(unit(slider.value), canvas.is_mirrored);
        let start = from_left(0.0, canvas.is_mirrored);
        if canvas.is_drawn() {
            let knob_x = self.inset + (canvas.size.x - 2.0 * self.inset) * along;
            let track = canvas.backdrop;
            let full = Rect::around([
                track.min.with_x(canvas.size.x * start),
                track.max.with_x(knob_x),
            ]);
            canvas.rounded(full, canvas.shade.radius, canvas.shade.accent);
            let knob = Rect::at(
                Vec2::new(knob_x, canvas.size.y / 2.0) - self.inset,
                Vec2::splat(2.0 * self.inset),
            );
            canvas.rounded(knob, canvas.shade.radius, canvas.shade.color);
            canvas.outline(knob, canvas.shade.radius, 2.0, canvas.shade.accent);
        }
        canvas.picture(slider.bar.as_ref(), Fit::Whole(slider.slice));
        canvas.picture(
            slider.filled.as_ref(),
            Fit::Span(start.min(along), start.max(along), slider.slice),
        );
        let knob = canvas.for_mood([&slider.knob, &slider.knob_pressed, &slider.knob_disabled]);
        canvas.picture(knob, Fit::Natural(Vec2::new(along, 0.5)));
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let value = control.ui.value(control.id).unwrap_or(0.0);
        let is_mirrored = control.ui.tree.is_mirrored(control.id);
        let rightwards = if is_mirrored { -STEP } else { STEP };
        let wanted = match (event, event.navigation()) {
            (
                InputEvent::Pointer(PointerEvent {
                    button: Button::Primary,
                    phase,
                    position,
                    ..
                }),
                _,
            ) => {
                let along = (position.x - self.inset) / (control.size().x - 2.0 * self.inset);
                match phase {
                    Phase::Down => {
                        self.value_before_press = value;
                        from_left(along, is_mirrored)
                    }
                    Phase::Move => from_left(along, is_mirrored),
                    Phase::Up => value,
                    Phase::Cancel => self.value_before_press,
                }
            }
            (_, Some(Navigation::Left)) => value - rightwards,
            (_, Some(Navigation::Right)) => value + rightwards,
            _ => return Response::Passed,
        };
        slide(wanted, control);
        Response::Taken
    }
}
