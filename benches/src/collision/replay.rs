//! Recorded movement.

use super::{BODIES, FRAMES, Map, Terrain};
use crate::Rng;
use kelapa_tilemap_collision::{
    Body, Contacts, Filter, Fixed, FixedVec, LengthMismatch, Moves, Sizes, TileSource,
};
use std::hint::black_box;

/// How far bodies move in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// 0.2 tile, keeping their heading for about eight steps.
    Slow,
    /// 20 tiles, with a new heading every step.
    Fast,
}

/// Where the bodies are, and what they last met.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crowd {
    /// Left edges.
    pub x: Vec<Fixed>,
    /// Top edges.
    pub y: Vec<Fixed>,
    /// From the last step.
    pub contacts: Vec<Contacts>,
}

/// A crowd's starting places, and its steps for every frame.
#[derive(Debug)]
pub struct Replay {
    /// Before the first frame.
    pub start: Crowd,
    /// Frame by frame.
    pub dx: Vec<Fixed>,
    /// Frame by frame.
    pub dy: Vec<Fixed>,
    /// What they all collide with.
    pub filter: Filter,
}

impl Replay {
    /// Records a crowd that has already had eight frames to run into things. `size_of` takes a
    /// body's index.
    pub fn record(map: &Map, pace: Pace, size_of: impl Fn(usize) -> FixedVec) -> Self {
        const SETTLING: usize = 8;
        let (mut rng, has_gravity) = (Rng::seeded(10), map.terrain == Terrain::Platforms);
        let (tiles, turns_every) = if pace == Pace::Slow {
            (0.2, 8)
        } else {
            (20.0, 1)
        };
        let steps = vec![Fixed::ZERO; BODIES * FRAMES];
        let mut replay = Self {
            start: Crowd::default(),
            dx: steps.clone(),
            dy: steps,
            filter: map.filter,
        };
        for index in 0..BODIES {
            let mut body = Body::new(map.free_spot(&mut rng, size_of(index)), size_of(index));
            body.filter = map.filter;
            if has_gravity && rng.below(10) < 7 {
                body = map
                    .grid
                    .slide(body, FixedVec::from_pixels(0, 500 * map.tile))
                    .body();
            }
            let mut step = map.any_step(&mut rng, tiles);
            for frame in 0..SETTLING + FRAMES {
                if rng.below(turns_every) == 0 {
                    step = map.any_step(&mut rng, tiles);
                }
                if has_gravity && pace == Pace::Slow && rng.below(10) < 7 {
                    step.y = step.y.max(-step.y);
                }
                match frame.checked_sub(SETTLING) {
                    None => body = map.grid.slide(body, step).body(),
                    Some(frame) => {
                        (
                            replay.dx[frame * BODIES + index],
                            replay.dy[frame * BODIES + index],
                        ) = (step.x, step.y)
                    }
                }
            }
            replay.start.x.push(body.position.x);
            replay.start.y.push(body.position.y);
            replay.start.contacts.push(Contacts::NONE);
        }
        replay
    }

    /// Puts `crowd` at the start and gives `step` each frame as a batch.
    #[inline]
    pub fn play(
        &self,
        crowd: &mut Crowd,
        sizes: Sizes<'_>,
        step: impl Fn(Moves<'_>) -> Result<(), LengthMismatch>,
    ) {
        let Crowd { x, y, contacts } = crowd;
        x.clone_from(&self.start.x);
        y.clone_from(&self.start.y);
        contacts.resize(BODIES, Contacts::NONE);
        for (dx, dy) in self.dx.chunks(BODIES).zip(self.dy.chunks(BODIES)) {
            step(black_box(Moves {
                x,
                y,
                dx,
                dy,
                sizes,
                filter: self.filter,
                contacts,
            }))
            .expect("equal lengths");
        }
    }

    /// The same, a body at a time. `step` takes a body and its step.
    #[inline]
    pub fn play_each(
        &self,
        crowd: &mut Crowd,
        size: FixedVec,
        step: impl Fn(Body, FixedVec) -> (FixedVec, Contacts) + Copy,
    ) {
        self.play(
            crowd,
            Sizes::Same(size),
            |Moves {
                 x,
                 y,
                 dx,
                 dy,
                 contacts,
                 ..
             }| {
                step_each((x, y, contacts), (dx, dy), black_box(size), step);
                Ok(())
            },
        );
    }
}

#[inline(never)]
fn step_each(
    (x, y, contacts): (&mut [Fixed], &mut [Fixed], &mut [Contacts]),
    (dx, dy): (&[Fixed], &[Fixed]),
    size: FixedVec,
    step: impl Fn(Body, FixedVec) -> (FixedVec, Contacts),
) {
    let (x, y, contacts) = (&mut x[..BODIES], &mut y[..BODIES], &mut contacts[..BODIES]);
    let (dx, dy) = (&dx[..BODIES], &dy[..BODIES]);
    for index in 0..BODIES {
        let (end, met) = step(
            Body::new(FixedVec::new(x[index], y[index]), size),
            FixedVec::new(dx[index], dy[index]),
        );
        (x[index], y[index], contacts[index]) = (end.x, end.y, met);
    }
}
