//! Platformer characters, with gravity, slopes and one-way tiles.

use super::FRAMES;
use super::simd::chosen_level;
use crate::Rng;
use kelapa_tilemap_collision::{
    Body, CellRect, Character, Collider, Fixed, FixedVec, Grid, IVec2, Outside, SOLID, Shape, Side,
    TileSize, Vec2,
};

/// Characters in a run.
pub const RUNNERS: usize = 1000;
const SIDE: i32 = 256;
const STOREY: i32 = 8;
const SIZE: Vec2 = Vec2::new(12.0, 24.0);
const GRAVITY: f32 = 0.5;
const JUMP: f32 = -8.0;

/// A level, and the characters that run through it.
#[derive(Debug)]
pub struct Course {
    /// The level.
    pub grid: Grid,
    /// The characters.
    pub runners: Vec<Runner>,
}

impl Course {
    /// `hill_spacing` is the most tiles of flat ground between two hills.
    pub fn generate(hill_spacing: u32) -> Self {
        let mut rng = Rng::seeded(20);
        let mut grid = level(&mut rng, hill_spacing);
        grid.set_level(chosen_level());
        Self {
            runners: runners(&mut rng, &grid),
            grid,
        }
    }
}

/// A runner's state, and the frame in which it tries to jump.
#[derive(Clone, Copy, Debug)]
pub struct Runner {
    /// Before the first frame.
    pub character: Character,
    velocity: Vec2,
    jump_frame: usize,
}

impl Runner {
    /// Plays the frames with Kelapa's controller, and returns where its middle ends.
    pub fn run(&self, grid: &Grid) -> Vec2 {
        let mut character = self.character;
        self.play(|delta| {
            character
                .step(grid, &[], FixedVec::from_vec2(delta))
                .is_grounded()
        });
        character.body.rect().center()
    }

    /// Plays the frames. `step` moves by a distance and tells whether it ended on the ground.
    #[inline]
    pub fn play(&self, mut step: impl FnMut(Vec2) -> bool) {
        let (mut velocity, mut is_grounded) = (self.velocity, self.character.state().is_grounded());
        for frame in 0..FRAMES {
            velocity.y = next_fall(velocity.y, is_grounded, frame == self.jump_frame);
            is_grounded = step(velocity);
        }
    }
}

fn next_fall(fall: f32, is_grounded: bool, jumps: bool) -> f32 {
    match (is_grounded, jumps) {
        (true, true) => JUMP,
        (true, false) => GRAVITY,
        (false, _) => fall + GRAVITY,
    }
}

/// Storeys of ground with a hill every so often, each under a one-way ledge.
fn level(rng: &mut Rng, hill_spacing: u32) -> Grid {
    let tile_size = TileSize::new(16, 16).unwrap();
    let mut grid = Grid::new(
        tile_size,
        CellRect::from_size(SIDE as u32, SIDE as u32),
        Outside::Empty,
    )
    .unwrap();
    let slope = |start, end| {
        Collider::solid(
            Shape::slope(
                tile_size,
                Side::Bottom,
                Fixed::from_pixels(start),
                Fixed::from_pixels(end),
            )
            .unwrap(),
        )
    };
    let hill = [slope(0, 16), SOLID[0], SOLID[0], slope(16, 8), slope(8, 0)];
    for floor in (STOREY - 1..SIDE).step_by(STOREY as usize) {
        (0..SIDE).for_each(|x| grid.set(IVec2::new(x, floor), SOLID).unwrap());
        let mut left = 2;
        while left < SIDE - 8 {
            for (x, tile) in (left..).zip(hill) {
                grid.set(IVec2::new(x, floor - 1), &[tile]).unwrap();
                grid.set(
                    IVec2::new(x + 2, floor - 4),
                    &[Collider::one_way(Shape::FULL, Side::Top)],
                )
                .unwrap();
            }
            left += 5 + rng.below(hill_spacing) as i32;
        }
    }
    grid
}

/// Runners that have been going for a while, so that some are in the air.
fn runners(rng: &mut Rng, grid: &Grid) -> Vec<Runner> {
    let mut runner = || {
        let (x, storey) = (
            400 + rng.below(16 * SIDE as u32 - 800),
            1 + rng.below((SIDE / STOREY - 1) as u32),
        );
        let position = FixedVec::from_pixels(x as i32, 16 * (STOREY * storey as i32 + 4));
        let mut character = Character::platformer(Body::new(position, FixedVec::from_vec2(SIZE)));
        let mut velocity = Vec2::new(
            (1.0 + 2.0 * rng.fraction()) * [-1.0, 1.0][rng.below(2) as usize],
            0.0,
        );
        for _ in 0..60 {
            velocity.y = next_fall(
                velocity.y,
                character.state().is_grounded(),
                rng.below(60) == 0,
            );
            character.step(grid, &[], FixedVec::from_vec2(velocity));
        }
        Runner {
            character,
            velocity,
            jump_frame: rng.below(60) as usize,
        }
    };
    (0..RUNNERS).map(|_| runner()).collect()
}
