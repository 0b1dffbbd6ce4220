//! Emitters.

use crate::inputs::{FRAME, joined};
use crate::{Row, time};
use kelapa::particles::{EffectFile, Emitter};
use kelapa::tilemap_collision::{Bounce, Filter};
use kelapa::{Affine2, DrawList, Vec2};

fn emitter(keys: &str) -> Emitter {
    let text = format!(r#"{{"kelapa_particles": 1, {keys}}}"#);
    Emitter::new(EffectFile::read("", &text).unwrap().effect, 1)
}

/// So many particles are alive, and each frame some of them are replaced.
fn fountain(count: usize) -> Emitter {
    let mut emitter = emitter(&format!(
        r#""capacity": {count}, "rate": {count}, "life": [0.5, 1.5], "rotation": [0, 360],
        "flight": {{"speed": [50, 300], "gravity": [0, 300], "radial": 9}}"#
    ));
    emitter.position = Vec2::splat(512.0);
    emitter.burst(count as u32);
    emitter.update(0.5);
    emitter
}

fn frames(emitters: &mut [Emitter]) {
    let mut list = DrawList::new();
    for _ in 0..10 {
        for emitter in &mut *emitters {
            emitter.update(FRAME);
            emitter.draw(&mut list, Affine2::IDENTITY);
        }
        list.clear();
    }
}

pub(crate) const ROWS: &[Row] = &[
    ("10 frames, particles", 10_000, |count| {
        let mut emitters = [fountain(count)];
        time(|| frames(&mut emitters))
    }),
    ("10 frames, emitters of 10", 1000, |count| {
        let mut emitters = vec![fountain(10); count];
        time(|| frames(&mut emitters))
    }),
    ("10 steps among walls, particles", 10_000, |count| {
        let walls = crate::navigation::cave(64 * 64);
        let mut emitter = fountain(count);
        time(|| {
            for _ in 0..10 {
                emitter.update_bouncing(FRAME, &walls, Bounce::new(0.5), Filter::ALL);
            }
        })
    }),
    ("read and play 60 steps, bursts", 100, |count| {
        let burst = |at| format!(r#"{{"time": {}, "count": 1}}"#, at as f32 / count as f32);
        let keys = format!(r#""bursts": [{}]"#, joined(count, ",", burst));
        time(|| {
            let mut emitter = emitter(&keys);
            (0..60).for_each(|_| emitter.update(FRAME));
        })
    }),
];
