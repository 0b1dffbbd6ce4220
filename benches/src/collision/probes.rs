//! Boxes and rays to ask about.

use super::{BODIES, FRAMES, Map};
use crate::Rng;
use kelapa_tilemap_collision::{Filter, Fixed, FixedVec, Rays};
use std::hint::black_box;

/// Positions, each with a direction, for every frame.
#[derive(Debug, Default)]
pub struct Probes {
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
}

impl Probes {
    /// Boxes anywhere in the map.
    pub fn boxes(map: &Map, size: FixedVec) -> Self {
        Self::generate(|rng| (map.any_spot(rng, size), FixedVec::ZERO))
    }

    /// Rays of `length` tiles from free points.
    pub fn rays(map: &Map, length: i32) -> Self {
        let point = FixedVec::new(Fixed(1), Fixed(1));
        Self::generate(|rng| (map.free_spot(rng, point), map.any_step(rng, length as f32)))
    }

    fn generate(next: impl Fn(&mut Rng) -> (FixedVec, FixedVec)) -> Self {
        let mut rng = Rng::seeded(11);
        let all = (0..BODIES * FRAMES)
            .map(|_| next(&mut rng))
            .map(|(at, by)| ((at.x, at.y), (by.x, by.y)));
        let ((x, y), (dx, dy)) = all.unzip();
        Self { x, y, dx, dy }
    }

    /// Each frame's probes as a batch.
    pub fn frames(&self) -> impl Iterator<Item = Rays<'_>> {
        (0..FRAMES).map(|frame| {
            let [x, y, dx, dy] =
                [&self.x, &self.y, &self.dx, &self.dy].map(|all| &all[frame * BODIES..][..BODIES]);
            black_box(Rays {
                x,
                y,
                dx,
                dy,
                filter: Filter::ALL,
            })
        })
    }

    /// Asks about every probe singly, frame by frame. `results` ends with the last frame's.
    #[inline(never)]
    pub fn ask_each<T>(&self, results: &mut [T], ask: impl Fn(FixedVec, FixedVec) -> T) {
        for Rays { x, y, dx, dy, .. } in self.frames() {
            let (x, y, dx, dy) = (&x[..BODIES], &y[..BODIES], &dx[..BODIES], &dy[..BODIES]);
            for (index, result) in results[..BODIES].iter_mut().enumerate() {
                *result = ask(
                    FixedVec::new(x[index], y[index]),
                    FixedVec::new(dx[index], dy[index]),
                );
            }
            black_box(&mut *results);
        }
    }
}
