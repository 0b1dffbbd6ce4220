//! Births, motion and looks.

use crate::{STEP, quads, run, seeded};
use kelapa_particles::kelapa_core::*;
use kelapa_particles::*;
use proptest::prelude::*;

/// So many particles at once, which stand still and live for a second.
fn still(count: u32) -> Effect {
    Effect {
        capacity: count,
        rate: 0.0,
        bursts: vec![Burst { time: 0.0, count }],
        motion: Motion::Flight(Flight {
            speed: 0.0.into(),
            ..Flight::default()
        }),
        ..Effect::default()
    }
}

fn after(effect: Effect, seconds: f32) -> Emitter {
    let mut emitter = Emitter::new(effect, 1);
    run(&mut emitter, seconds);
    emitter
}

#[test]
fn a_stream_keeps_its_rate_its_capacity_and_its_duration() {
    let stream = Effect {
        rate: 32.0,
        life: 100.0.into(),
        ..Effect::default()
    };
    assert_eq!(after(stream.clone(), 2.0).len(), 64);
    assert_eq!(
        after(
            Effect {
                capacity: 9,
                ..stream.clone()
            },
            2.0
        )
        .len(),
        9
    );
    assert_eq!(
        after(
            Effect {
                duration: Some(0.5),
                ..stream
            },
            2.0
        )
        .len(),
        16
    );
}

#[test]
fn bursts_come_once_or_in_every_round() {
    let bursts = vec![
        Burst {
            time: 0.0,
            count: 1,
        },
        Burst {
            time: 0.5,
            count: 10,
        },
    ];
    let once = Effect {
        bursts,
        life: 9.0.into(),
        duration: Some(1.0),
        ..still(999)
    };
    assert_eq!(
        [0.5, 0.75, 2.75].map(|time| after(once.clone(), time).len()),
        [1, 11, 11]
    );
    assert_eq!(
        after(
            Effect {
                repeats: true,
                ..once
            },
            2.75
        )
        .len(),
        33
    );

    assert!(!Emitter::new(still(1), 1).is_finished());
    assert!(!after(still(1), 0.5).is_finished());
    assert!(after(still(1), 1.0).is_finished());
}

#[test]
fn a_ring_and_a_box_are_filled_evenly() {
    let share = |area: Area, is_in: fn(Vec2) -> bool| {
        let emitter = after(
            Effect {
                area,
                ..still(20_000)
            },
            STEP,
        );
        emitter.positions().filter(|&point| is_in(point)).count() as f32 / 20_000.0
    };
    let ring = Area::Ring {
        inner: 10.0,
        outer: 30.0,
    };
    assert_eq!(
        share(ring, |point| (9.99..30.01).contains(&point.length())),
        1.0
    );
    assert!((share(ring, |point| point.length() < 20.0) - 3.0 / 8.0).abs() < 0.015);
    let area = Area::Box(Vec2::new(8.0, 2.0));
    assert!((share(area, |point| point.x > 2.0 && point.y < 0.0) - 1.0 / 8.0).abs() < 0.015);
}

#[test]
fn only_local_particles_follow_the_emitter() {
    for (space, expected) in [(Space::World, Vec2::ZERO), (Space::Local, Vec2::X)] {
        let mut emitter = after(Effect { space, ..still(1) }, STEP);
        emitter.position = Vec2::X;
        assert!(emitter.positions().eq([expected]));
    }
}

#[test]
fn size_rotation_colour_and_frame_change_over_a_life() {
    let effect = Effect {
        size: Change::new(10.0, 30.0),
        rotation: Change::new(0.0, std::f32::consts::PI),
        color: Change::new(Color::rgba(200, 0, 40, 200), Color::rgba(0, 100, 40, 100)),
        ..still(1)
    };
    let mut emitter = after(effect, 0.5);
    let frame = |at: u8| Picture::new(TextureId::WHITE, Rect::new(at.into(), 0.0, 4.0, 2.0));
    emitter.pictures = (0..4).map(frame).collect();
    let quad = quads(&emitter)[0];
    assert_eq!(
        (quad.color, quad.source.min.x),
        (Color::rgba(100, 50, 40, 150), 2.0)
    );
    // A quarter turn takes the top-left corner of 20 x 10 to the top right.
    assert!(
        quad.corners[0].abs_diff_eq(Vec2::new(5.0, -10.0), 0.001),
        "{quad:?}"
    );

    emitter.effect.frames_a_second = Some(10.0);
    emitter.effect.fade_in = 1.0;
    let quad = quads(&emitter)[0];
    assert_eq!((quad.color.a, quad.source.min.x), (75, 1.0));
}

#[test]
fn drag_slows_and_the_emitters_rotation_aims() {
    let flight = Flight {
        direction: 0.0.into(),
        speed: 100.0.into(),
        drag: 2.0,
        ..Flight::default()
    };
    let mut emitter = Emitter::new(
        Effect {
            motion: Motion::Flight(flight),
            life: 9.0.into(),
            ..still(1)
        },
        1,
    );
    emitter.rotation = std::f32::consts::FRAC_PI_2;
    run(&mut emitter, 8.0);
    assert!(
        emitter
            .positions()
            .all(|end| end.abs_diff_eq(Vec2::new(0.0, 50.0), 0.01))
    );
}

#[test]
fn a_seed_decides_all_and_a_steady_frame_allocates_nothing() {
    let effect = Effect {
        rate: f32::INFINITY,
        life: (0.1..0.3).into(),
        ..Effect::default()
    };
    let mut emitter = after(effect.clone(), 1.0);
    assert_eq!(emitter, after(effect.clone(), 1.0));
    let mut other = Emitter::new(effect, 2);
    run(&mut other, 1.0);
    assert!(!other.positions().eq(emitter.positions()));

    let mut list = DrawList::new();
    let mut frame = || {
        list.clear();
        emitter.update(STEP);
        emitter.draw(&mut list, Affine2::IDENTITY);
    };
    (0..60).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_number_leads_to_a_panic(n in prop::array::uniform8(prop::num::f32::ANY), orbits: bool) {
        let spread = Spread { min: n[0], max: n[1] };
        let flight = Flight { direction: spread, speed: n[2].into(), radial: spread, drag: n[3], ..Flight::default() };
        let orbit = Orbit { turn: spread, radius: Change::new(n[2], n[3]), ..Orbit::default() };
        let effect = Effect {
            capacity: 20,
            rate: n[4],
            duration: Some(n[5]),
            repeats: true,
            life: spread,
            motion: if orbits { Motion::Orbit(orbit) } else { Motion::Flight(flight) },
            fade_in: n[6],
            frames_a_second: Some(n[6]),
            ..still(5)
        };
        let mut emitter = Emitter::new(effect, 1);
        emitter.pictures = vec![Picture::whole(TextureId::WHITE, Vec2::splat(n[2])); 3];
        for dt in [STEP, n[7], STEP] {
            emitter.update(dt);
            prop_assert!(quads(&emitter).len() <= 20);
        }
    }
}
