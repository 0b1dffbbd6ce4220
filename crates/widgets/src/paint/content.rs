//! The pictures of each kind of node.

use super::Mood;
use crate::{Canvas, TextBlock, slicing};
use kelapa_core::{Affine2, Flip, Rect, Vec2};
use kelapa_layout::{Content, PictureRef, Sheets, Slice};

const MIDDLE: Vec2 = Vec2::splat(0.5);

type Slot<'a> = &'a Option<PictureRef>;

impl Mood {
    fn pick<'a>(self, resting: Slot<'a>, held: Slot<'a>, disabled: Slot<'a>) -> Slot<'a> {
        match self {
            Self::Held if held.is_some() => held,
            Self::Disabled if disabled.is_some() => disabled,
            _ => resting,
        }
    }
}

/// How a picture meets the node's box.
#[derive(Clone, Copy)]
enum Fit {
    /// Over all of it.
    Whole(Option<Slice>),
    /// Over all of it if it is sliced, and otherwise at its own size in the middle.
    Backdrop(Option<Slice>),
    /// Over a span of its width, in fractions: cropped, or resized if it is sliced.
    Span(f32, f32, Option<Slice>),
    /// At its own size, centred on a point given in fractions of the box.
    Natural(Vec2),
    /// Scaled as a picture of this size is to fill the box, and centred.
    Like(Vec2),
}

impl<T: TextBlock> Canvas<'_, T> {
    pub(super) fn pictures(&mut self, content: &Content, mood: Mood, sheets: &Sheets) {
        let unit = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        match content {
            Content::Panel(panel) => {
                self.picture(&panel.picture, Fit::Backdrop(panel.slice), sheets)
            }
            Content::Image(image) => {
                let transform = self.transform;
                let paint = self.paint;
                self.transform *= Flip {
                    diagonal: false,
                    x: image.flip[0],
                    y: image.flip[1],
                }
                .transform(self.size);
                self.paint.style.blend = image.blend;
                self.picture(&image.picture, Fit::Whole(image.slice), sheets);
                self.transform = transform;
                self.paint = paint;
            }
            Content::Button(button) => {
                self.picture(
                    mood.pick(&button.normal, &button.pressed, &button.disabled),
                    Fit::Whole(button.slice),
                    sheets,
                );
            }
            Content::CheckBox(check) => {
                self.picture(
                    mood.pick(&check.normal, &check.pressed, &check.disabled),
                    Fit::Whole(None),
                    sheets,
                );
                if check.checked {
                    let box_size = check
                        .normal
                        .as_ref()
                        .and_then(|normal| self.host.picture(normal, sheets))
                        .map(|normal| normal.size);
                    let fit = box_size.map_or(Fit::Whole(None), Fit::Like);
                    self.picture(
                        mood.pick(&check.tick, &None, &check.tick_disabled),
                        fit,
                        sheets,
                    );
                }
            }
            Content::Progress(bar) => {
                let (from, to) = if bar.reversed {
                    (1.0 - unit(bar.value), 1.0)
                } else {
                    (0.0, unit(bar.value))
                };
                self.picture(&bar.picture, Fit::Span(from, to, bar.slice), sheets);
            }
            Content::Slider(slider) => {
                self.picture(&slider.bar, Fit::Whole(slider.slice), sheets);
                self.picture(
                    &slider.filled,
                    Fit::Span(0.0, unit(slider.value), slider.slice),
                    sheets,
                );
                let knob = mood.pick(&slider.knob, &slider.knob_pressed, &slider.knob_disabled);
                self.picture(
                    knob,
                    Fit::Natural(MIDDLE.with_x(unit(slider.value))),
                    sheets,
                );
            }
            Content::Group | Content::Label(_) | Content::TextField(_) | Content::Custom(_) => {}
        }
    }

    fn picture(&mut self, slot: Slot<'_>, fit: Fit, sheets: &Sheets) {
        let Some(picture) = slot
            .as_ref()
            .and_then(|reference| self.host.picture(reference, sheets))
        else {
            return;
        };
        let Self {
            size,
            transform,
            paint,
            ..
        } = *self;
        let list = &mut *self.list;
        let span = |size: Vec2, from: f32, to: f32| Rect {
            min: Vec2::X * size * from,
            max: size * Vec2::new(to, 1.0),
        };
        let center = match fit {
            Fit::Whole(slice) | Fit::Backdrop(slice) | Fit::Span(_, _, slice) => {
                slicing::center(&picture, slice)
            }
            Fit::Natural(_) | Fit::Like(_) => None,
        };
        let around =
            |point: Vec2| transform * Affine2::from_translation(size * point - picture.size / 2.0);
        match (fit, center) {
            (Fit::Whole(_) | Fit::Backdrop(_), Some(center)) => {
                picture.draw_sliced(list, center, Rect::from_size(size), transform, paint)
            }
            (Fit::Whole(_), None) => {
                picture.draw_stretched(list, Rect::from_size(size), transform, paint)
            }
            (Fit::Backdrop(_), None) => picture.draw(list, around(MIDDLE), paint),
            (Fit::Span(from, to, _), None) => picture.draw_part(
                list,
                span(picture.size, from, to),
                span(size, from, to),
                transform,
                paint,
            ),
            (Fit::Span(from, to, _), Some(center)) => {
                picture.draw_sliced(list, center, span(size, from, to), transform, paint);
            }
            (Fit::Natural(point), _) => picture.draw(list, around(point), paint),
            (Fit::Like(other), _) => {
                let scaled = picture.size * size / other;
                picture.draw_stretched(
                    list,
                    Rect::at((size - scaled) / 2.0, scaled),
                    transform,
                    paint,
                );
            }
        }
    }
}
