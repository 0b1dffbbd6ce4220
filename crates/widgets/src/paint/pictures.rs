//! Pictures, fitted to a node's box.

use crate::{Canvas, TextBlock, slicing};
use kelapa_core::{Affine2, Rect, Vec2};
use kelapa_layout::{PictureRef, Slice};

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// How a picture meets the node's box.
#[derive(Clone, Copy, Debug)]
pub enum Fit {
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

impl<'a, T: TextBlock> Canvas<'a, T> {
    /// Which of a control's pictures its mood asks for. The first stands in for one that is
    /// missing.
    pub fn for_mood(
        &self,
        [resting, pressed, disabled]: [&'a Option<PictureRef>; 3],
    ) -> Option<&'a PictureRef> {
        let special = match (self.node.disabled, self.mood.is_pressed) {
            (true, _) => disabled,
            (false, true) => pressed,
            (false, false) => resting,
        };
        special.as_ref().or(resting.as_ref())
    }

    /// Paints a picture, if there is one and the host has it.
    pub fn picture(&mut self, picture: Option<&PictureRef>, fit: Fit) {
        let Some(picture) = picture.and_then(|picture| self.host.picture(picture, self.sheets))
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
