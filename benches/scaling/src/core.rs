//! `core` and `resolution`.

use crate::inputs::{SCREEN, fraction, place};
use crate::{Row, time};
use kelapa::resolution::{Policy, Resolution};
use kelapa::{
    Affine2, Bitmap, ClipStack, Color, DrawList, Paint, Picture, Quad, Rect, TextureId, UVec2, Vec2,
};
use std::hint::black_box;
use std::time::Duration;

/// A list is kept from frame to frame, so the frame that makes it grow is left out.
fn second_frame(draw: impl Fn(&mut DrawList)) -> Duration {
    let mut list = DrawList::new();
    draw(&mut list);
    list.clear();
    time(|| (draw(&mut list), list.passes().count()))
}

pub(crate) const ROWS: &[Row] = &[
    ("draw nine-sliced pictures", 10_000, |count| {
        let (picture, center) = (
            Picture::whole(TextureId::WHITE, Vec2::splat(9.0)),
            Rect::new(3.0, 3.0, 3.0, 3.0),
        );
        second_frame(|list| {
            for target in (0..count).map(|at| Rect::at(place(at), Vec2::new(50.0, 30.0))) {
                picture.draw_sliced(list, center, target, Affine2::IDENTITY, Paint::default());
            }
        })
    }),
    ("list passes", 10_000, |count| {
        second_frame(|list| {
            for _ in 0..count {
                let target = list.textures.create_blank(UVec2::ONE);
                list.set_target(Some(target));
                list.fill_target(Color::BLACK);
            }
        })
    }),
    ("100 cuts, nested slanted clips", 6, |count| {
        let (mut clips, square) = (
            ClipStack::default(),
            Rect::new(-200.0, -200.0, 400.0, 400.0),
        );
        let [triangle, _] =
            Quad::solid(Rect::from_size(SCREEN).corners(), Color::WHITE).triangles();
        time(|| {
            clips.reset(SCREEN);
            for at in 0..count {
                clips.push(
                    square.transformed(Affine2::from_angle_translation(fraction(at), SCREEN / 2.0)),
                );
            }
            (0..100)
                .map(|_| clips.cut(&triangle).count())
                .sum::<usize>()
        })
    }),
    (
        "paste and premultiply, rows of 1,000 pixels",
        400,
        |count| {
            let patch =
                Bitmap::filled(UVec2::new(1000, count as u32), Color::rgba(1, 2, 3, 99)).unwrap();
            let mut bitmap = patch.clone();
            time(|| (bitmap.paste(UVec2::ONE, &patch), bitmap.premultiply()))
        },
    ),
    ("fit a design to screens", 10_000, |count| {
        let resolution = Resolution::new(Vec2::new(480.0, 270.0), Policy::EXPAND);
        time(|| (0..count).for_each(|at| _ = black_box(resolution.view(place(at) * 4.0))))
    }),
];
