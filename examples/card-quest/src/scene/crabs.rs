//! A crowd of crabs, all moved by one batch call.

use kelapa::Vec2;
use kelapa::app::{Error, STEP};
use kelapa::atlas::{Atlas, Clip, FrameId};
use kelapa::tiled::Map;
use kelapa::tilemap_collision::{
    Body, Contacts, Filter, Fixed, FixedVec, Grid, LengthMismatch, Moves, Sizes, TileSource,
};

const COUNT: usize = 160;
const SIZE: FixedVec = FixedVec::from_pixels(8, 4);
/// Pixels a second, at ease and in flight.
const SPEEDS: [f32; 2] = [14.0, 70.0];
/// They run from a hero who is this near.
const SHYNESS: f32 = 30.0;

#[derive(Debug)]
pub(super) struct Crabs {
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
    contacts: Vec<Contacts>,
    last_feet: Vec<Vec2>,
    scuttle: Clip,
    dice: Dice,
}

/// The same rolls on every run, so that a recorded game replays.
#[derive(Debug)]
struct Dice(u32);

impl Dice {
    /// From 0 up to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn pair(&mut self) -> Vec2 {
        Vec2::new(self.roll(), self.roll())
    }
}

impl Crabs {
    /// Scatters them over the map's sand, if it has any.
    pub(super) fn new(atlas: &Atlas, map: &Map, obstacles: &mut Grid) -> Result<Self, Error> {
        obstacles.prepare(SIZE)?;
        let sand = map.layer_id("sand").ok();
        let mut dice = Dice(1);
        let spots = (0..100 * COUNT).map(|_| dice.pair() * map.bounds().size());
        let on_sand = spots
            .filter(|spot| {
                sand.and_then(|sand| map.tile_at(sand, map.grid.cell_at(*spot)))
                    .is_some()
            })
            .map(FixedVec::from_vec2);
        let free = on_sand.filter(|spot| !obstacles.overlaps(Body::new(*spot, SIZE)));
        let (x, y): (Vec<_>, Vec<_>) = free.take(COUNT).map(|spot| (spot.x, spot.y)).unzip();
        let still = vec![Fixed::ZERO; x.len()];
        let contacts = vec![Contacts::NONE; x.len()];
        let last_feet = x.iter().zip(&y).map(|(x, y)| feet(*x, *y)).collect();
        Ok(Self {
            x,
            y,
            dx: still.clone(),
            dy: still,
            contacts,
            last_feet,
            scuttle: atlas.clip("crab", 0.18)?,
            dice,
        })
    }

    pub(super) fn step(&mut self, hero: Vec2, obstacles: &Grid) -> Result<(), LengthMismatch> {
        for crab in 0..self.x.len() {
            self.last_feet[crab] = feet(self.x[crab], self.y[crab]);
            let away = self.last_feet[crab] - hero;
            let velocity = if away.length() < SHYNESS {
                away.normalize_or_zero() * SPEEDS[1]
            } else if self.contacts[crab] != Contacts::NONE || self.dice.roll() < 0.03 {
                // Mostly sideways, as crabs go.
                (self.dice.pair() * 2.0 - 1.0) * Vec2::new(1.0, 0.4) * SPEEDS[0]
            } else {
                continue;
            };
            FixedVec {
                x: self.dx[crab],
                y: self.dy[crab],
            } = FixedVec::from_vec2(velocity * STEP);
        }
        let Self {
            x,
            y,
            dx,
            dy,
            contacts,
            ..
        } = self;
        let moves = Moves {
            x,
            y,
            dx,
            dy,
            contacts,
            sizes: Sizes::Same(SIZE),
            filter: Filter::ALL,
        };
        obstacles.slide_batch(moves)
    }

    /// Each crab's frame, and where its feet are.
    pub(super) fn poses(&self, time: f64, blend: f32) -> impl Iterator<Item = (FrameId, Vec2)> {
        (0..self.x.len()).map(move |crab| {
            let feet = self.last_feet[crab].lerp(feet(self.x[crab], self.y[crab]), blend);
            (self.scuttle.frame_at(time + crab as f64 * 0.07), feet)
        })
    }
}

fn feet(x: Fixed, y: Fixed) -> Vec2 {
    Body::new(FixedVec::new(x, y), SIZE).rect().center()
}
