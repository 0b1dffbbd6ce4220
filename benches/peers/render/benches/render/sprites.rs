//! Sprites of 16 x 16 from one sheet, each with its own frame, place and tint.

use crate::gl::{Ours, quads_drawn, submit_theirs, their_sheet};
use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::{Affine2, Color, Paint, Picture, Rect, Vec2};
use macroquad::prelude as mq;

struct Sprite {
    position: Vec2,
    angle: f32,
    frame: u8,
    color: Color,
}

pub fn race(criterion: &mut Criterion) {
    if !is_selected("render-sprites") {
        return;
    }
    let (mut ours, sheet, mut rng) = (Ours::new(), their_sheet(), Rng::seeded(50));
    let regions: [Rect; 256] = std::array::from_fn(|at| {
        Rect::new((at % 16 * 16) as f32, (at / 16 * 16) as f32, 16.0, 16.0)
    });
    let pictures = regions.map(|region| Picture::new(ours.sheet.texture, region));
    let sources = regions.map(|region| Some(mq::Rect::new(region.min.x, region.min.y, 16.0, 16.0)));

    let mut group = criterion.benchmark_group("render-sprites");
    for (count, is_rotated) in [
        (10_000, false),
        (10_000, true),
        (100_000, false),
        (100_000, true),
    ] {
        let mut sprite = |_| Sprite {
            position: Vec2::new(rng.fraction() * 780.0, rng.fraction() * 580.0),
            angle: if is_rotated {
                rng.fraction() * 6.0
            } else {
                0.0
            },
            frame: rng.bits() as u8,
            color: Color::from((rng.bits() as u32).to_le_bytes()),
        };
        let sprites: Vec<Sprite> = (0..count).map(&mut sprite).collect();
        let mut our_frame = || {
            for sprite in &sprites {
                let place = match is_rotated {
                    true => Affine2::from_angle_translation(sprite.angle, sprite.position),
                    false => Affine2::from_translation(sprite.position),
                };
                pictures[usize::from(sprite.frame)].draw(
                    &mut ours.list,
                    place,
                    Paint::from(sprite.color),
                );
            }
            ours.submit();
        };
        let their_frame = || {
            for sprite in &sprites {
                let params = mq::DrawTextureParams {
                    source: sources[usize::from(sprite.frame)],
                    rotation: sprite.angle,
                    ..Default::default()
                };
                mq::draw_texture_ex(
                    &sheet,
                    sprite.position.x,
                    sprite.position.y,
                    sprite.color.to_array().into(),
                    params,
                );
            }
            submit_theirs();
        };
        assert_eq!(
            [quads_drawn(&mut our_frame), quads_drawn(their_frame)],
            [count; 2]
        );
        let case = format!("{count}-{}", if is_rotated { "rotated" } else { "plain" });
        group.bench_function(BenchmarkId::new("kelapa", &case), |bencher| {
            bencher.iter(&mut our_frame)
        });
        group.bench_function(BenchmarkId::new("macroquad", &case), |bencher| {
            bencher.iter(their_frame)
        });
    }
    group.finish();
}
