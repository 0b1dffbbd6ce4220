//! The bodies, kept as the arrays that a batch takes.

use kelapa::app::Error;
use kelapa::tilemap_collision::*;
use std::time::{Duration, Instant};

pub(crate) const BODIES: usize = 100_000;
const SIZE: FixedVec = FixedVec::from_pixels(1, 1);

pub(crate) struct Swarm {
    pub(crate) grid: Grid,
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
    contacts: Vec<Contacts>,
}

/// Crossing waves make rounded pillars.
fn is_rock(cell: IVec2) -> bool {
    let Vec2 { x, y } = cell.as_vec2();
    (x * 0.31 + (y * 0.13).sin() * 2.0).sin() + (y * 0.37 + (x * 0.09).cos() * 3.0).sin() > 1.1
}

/// The `index`th of a sequence of points that spread evenly over the unit square.
fn scatter(index: u32) -> Vec2 {
    Vec2::new(
        index.wrapping_mul(0xC13F_A9A9) as f32,
        index.wrapping_mul(0x91E1_0DA5) as f32,
    ) / u32::MAX as f32
}

impl Swarm {
    /// The bodies start in twenty nests, heading every way.
    pub(crate) fn new() -> Result<Self, Error> {
        let cave = SolidFn::new(TileSize::new(8, 8)?, is_rock);
        let mut grid = Grid::from_source(&cave, CellRect::from_size(160, 90), Outside::Solid)?;
        grid.prepare(SIZE)?;
        let spots =
            (0..).map(|index| FixedVec::from_vec2(scatter(index) * Vec2::new(1280.0, 720.0)));
        let nests: Vec<_> = spots
            .filter(|&spot| !grid.overlaps(Body::new(spot, SIZE)))
            .take(20)
            .collect();
        let (x, y) = (0..BODIES)
            .map(|index| nests[index * nests.len() / BODIES])
            .map(|at| (at.x, at.y))
            .unzip();
        let headings = (0..BODIES as u32).map(scatter);
        let steps = headings.map(|it| {
            FixedVec::from_vec2(Vec2::from_angle(it.x * std::f32::consts::TAU) * (0.2 + 1.8 * it.y))
        });
        let (dx, dy) = steps.map(|step| (step.x, step.y)).unzip();
        Ok(Self {
            grid,
            x,
            y,
            dx,
            dy,
            contacts: vec![Contacts::NONE; BODIES],
        })
    }

    /// Moves every body, and turns back those that met rock. Returns the time that the batch took.
    pub(crate) fn step(&mut self) -> Result<Duration, Error> {
        let Self {
            grid,
            x,
            y,
            dx,
            dy,
            contacts,
        } = self;
        let started = Instant::now();
        grid.slide_batch(Moves {
            x,
            y,
            dx,
            dy,
            sizes: Sizes::Same(SIZE),
            filter: Filter::ALL,
            contacts,
        })?;
        let time = started.elapsed();
        for ((dx, dy), contacts) in dx.iter_mut().zip(dy).zip(contacts) {
            *dx = if contacts.intersects(Contacts::WALLS) {
                -*dx
            } else {
                *dx
            };
            *dy = if contacts.intersects(Contacts::TOP_OR_BOTTOM) {
                -*dy
            } else {
                *dy
            };
        }
        Ok(time)
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = Body> {
        self.x
            .iter()
            .zip(&self.y)
            .map(|(&x, &y)| Body::new(FixedVec::new(x, y), SIZE))
    }
}
