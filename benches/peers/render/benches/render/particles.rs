//! Fountains that are always full: each frame, some particles die and as many are born.
//!
//! macroquad-particles holds at most 10,000 in an emitter, so both sides get one emitter for each
//! 10,000. Its step is macroquad's frame time, which stays as it is here, and ours is the same.

use crate::gl::{Ours, quads_drawn, their_sheet};
use criterion::{BenchmarkId, Criterion};
use kelapa_benches::is_selected;
use kelapa_core::{Affine2, Color, Vec2};
use kelapa_particles::{Change, Effect, Emitter, Flight, Motion};
use macroquad::prelude as mq;
use macroquad_particles::{ColorCurve, Curve, EmitterConfig};

const EACH: usize = 10_000;

fn our_effect(life: f32) -> Effect {
    Effect {
        capacity: EACH as u32,
        rate: f32::INFINITY,
        life: (life / 2.0..life).into(),
        motion: Motion::Flight(Flight {
            direction: (-2.07..-1.07).into(),
            speed: (100.0..200.0).into(),
            gravity: Vec2::Y * 100.0,
            ..Flight::default()
        }),
        size: Change::new(4.0..8.0, 0.0),
        rotation: Change::new(0.0, 0.0..6.0),
        color: Change::new(Color::WHITE, Color::TRANSPARENT),
        ..Effect::default()
    }
}

fn their_effect(life: f32) -> EmitterConfig {
    EmitterConfig {
        amount: EACH as u32,
        lifetime: life,
        lifetime_randomness: 0.5,
        initial_direction_spread: 1.0,
        initial_velocity: 200.0,
        initial_velocity_randomness: 0.5,
        gravity: mq::vec2(0.0, 100.0),
        size: 8.0,
        size_randomness: 0.5,
        size_curve: Some(Curve {
            points: vec![(0.0, 1.0), (1.0, 0.0)],
            ..Curve::default()
        }),
        initial_angular_velocity: 6.0 / life,
        initial_angular_velocity_randomness: 1.0,
        colors_curve: ColorCurve {
            start: mq::WHITE,
            mid: mq::GRAY,
            end: mq::BLANK,
        },
        texture: Some(their_sheet()),
        ..EmitterConfig::default()
    }
}

pub fn race(criterion: &mut Criterion) {
    if !is_selected("particles-frame") {
        return;
    }
    let mut ours = Ours::new();
    let dt = mq::get_frame_time();
    let mut group = criterion.benchmark_group("particles-frame");
    for (count, life) in [(EACH, 1.0), (EACH, 4.0), (10 * EACH, 1.0), (10 * EACH, 4.0)] {
        let our_emitter = |seed: usize| {
            let mut emitter = Emitter::new(our_effect(life), seed as u64);
            emitter.pictures.push(ours.sheet.clone());
            emitter
        };
        let mut our_emitters: Vec<_> = (0..count / EACH).map(our_emitter).collect();
        let their_emitter = |_| macroquad_particles::Emitter::new(their_effect(life));
        let mut their_emitters: Vec<_> = (0..count / EACH).map(their_emitter).collect();
        let mut our_frame = || {
            for emitter in &mut our_emitters {
                emitter.update(dt);
                emitter.draw(&mut ours.list, Affine2::IDENTITY);
            }
            ours.submit();
        };
        let mut their_frame = || {
            for emitter in &mut their_emitters {
                emitter.draw(mq::Vec2::ZERO);
            }
        };
        // All are born at once, so it takes a few lives for the deaths to spread out.
        for _ in 0..(3.0 * life / dt) as usize {
            our_frame();
            their_frame();
        }
        for drawn in [quads_drawn(&mut our_frame), quads_drawn(&mut their_frame)] {
            assert!(
                (count * 9 / 10..=count).contains(&drawn),
                "{drawn} of {count}"
            );
        }
        let case = format!("{count}-{life}s");
        group.bench_function(BenchmarkId::new("kelapa", &case), |bencher| {
            bencher.iter(&mut our_frame)
        });
        group.bench_function(BenchmarkId::new("macroquad-particles", &case), |bencher| {
            bencher.iter(&mut their_frame)
        });
    }
    group.finish();
}
