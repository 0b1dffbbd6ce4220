//! Drawing through the facade's canvas.

use crate::inputs::{assets, fraction, place, scatter};
use crate::{Row, time};
use kelapa::assets::GameCanvas;
use kelapa::source::MemoryFiles;
use kelapa::{Color, Picture, TextureId, Vec2};
use std::time::Duration;

/// The second frame, when the list and the glyph cache are warm.
fn frame(draw: impl Fn(&mut GameCanvas<'_>)) -> Duration {
    let mut assets = assets(MemoryFiles::new());
    draw(&mut assets.canvas());
    assets.list.clear();
    time(|| draw(&mut assets.canvas()))
}

/// The corners of a star, which is as far from convex as a polygon gets.
fn star(corners: usize) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |at| {
        let angle = at as f32 / corners as f32 * std::f32::consts::TAU;
        Vec2::from_angle(angle) * (100.0 + 200.0 * fraction(at))
    })
}

pub(crate) const ROWS: &[Row] = &[
    ("sprites by layer and y", 10_000, |count| {
        let picture = Picture::whole(TextureId::WHITE, Vec2::splat(16.0));
        frame(|canvas| {
            for at in 0..count {
                let layer = scatter(at, 3) as i8;
                canvas.sprite(&picture).at(place(at)).layer(layer).by_y();
            }
        })
    }),
    ("circles", 1000, |count| {
        frame(|canvas| (0..count).for_each(|at| _ = canvas.circle(place(at), 9.0, Color::WHITE)))
    }),
    ("texts", 1000, |count| {
        frame(|canvas| (0..count).for_each(|at| _ = canvas.text(&at.to_string()).at(place(at))))
    }),
    ("one line, points", 1000, |count| {
        frame(|canvas| _ = canvas.lines(star(count), 2.0, Color::WHITE))
    }),
    ("one concave polygon, corners", 500, |count| {
        frame(|canvas| _ = canvas.polygon(star(count), Color::WHITE))
    }),
];
