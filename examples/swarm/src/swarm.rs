//! The bodies, kept as the arrays that a batch takes. They walk, fall and hop.

use crate::level;
use kelapa::app::Error;
use kelapa::tilemap_collision::*;
use std::time::{Duration, Instant};

pub(crate) const BODIES: usize = 100_000;
pub(crate) const SIZE: FixedVec = FixedVec::from_pixels(1, 1);
const GRAVITY: Fixed = Fixed(40);
const FASTEST_FALL: Fixed = Fixed::from_pixels(8);
/// A body may hop once in this many steps.
const HOP_PERIOD: usize = 64;

pub(crate) struct Swarm {
    pub(crate) grid: Grid,
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
    contacts: Vec<Contacts>,
    steps: usize,
}

/// The `index`th of a sequence of points that spread evenly over the unit square.
pub(crate) fn scatter(index: usize) -> Vec2 {
    let x = (index as u32).wrapping_mul(0xC13F_A9A9);
    let y = (index as u32).wrapping_mul(0x91E1_0DA5);
    Vec2::new(x as f32, y as f32) / u32::MAX as f32
}

impl Swarm {
    /// The bodies start in twenty nests in the sky, heading every way.
    pub(crate) fn new() -> Result<Self, Error> {
        let mut grid = level::build()?;
        grid.prepare(SIZE)?;
        let nest = |index: usize| scatter(1 + index * 20 / BODIES) * Vec2::new(1270.0, 400.0);
        let heading = |index: usize| {
            let dice = scatter(index);
            Vec2::from_angle(dice.x * std::f32::consts::TAU) * (0.2 + 1.8 * dice.y)
        };
        let for_each_body =
            |value: &dyn Fn(usize) -> f32| (0..BODIES).map(value).map(Fixed::from_f32).collect();
        Ok(Self {
            grid,
            x: for_each_body(&|index| nest(index).x),
            y: for_each_body(&|index| nest(index).y),
            dx: for_each_body(&|index| heading(index).x),
            dy: for_each_body(&|index| heading(index).y),
            contacts: vec![Contacts::NONE; BODIES],
            steps: 0,
        })
    }

    /// Moves every body. Returns the time that the batch took.
    pub(crate) fn step(&mut self) -> Result<Duration, Error> {
        let started = Instant::now();
        self.grid.slide_batch(Moves {
            x: &mut self.x,
            y: &mut self.y,
            dx: &self.dx,
            dy: &self.dy,
            sizes: Sizes::Same(SIZE),
            filter: Filter::ALL,
            contacts: &mut self.contacts,
        })?;
        let time = started.elapsed();
        self.steps += 1;
        for index in 0..BODIES {
            self.steer(index);
        }
        Ok(time)
    }

    fn steer(&mut self, index: usize) {
        let contacts = self.contacts[index];
        if contacts.intersects(Contacts::WALLS) {
            self.dx[index] = -self.dx[index];
        }
        let is_time_to_hop = (self.steps + index).is_multiple_of(HOP_PERIOD);
        self.dy[index] = if is_time_to_hop && contacts.contains(Contacts::BOTTOM) {
            Fixed::from_f32(-7.0 * scatter(self.steps + index).x)
        } else if contacts.intersects(Contacts::TOP_OR_BOTTOM) {
            GRAVITY
        } else {
            (self.dy[index] + GRAVITY).min(FASTEST_FALL)
        };
    }

    pub(crate) fn positions(&self) -> (&[Fixed], &[Fixed]) {
        (&self.x, &self.y)
    }
}
