//! A platformer's level, and crowds that walk on it.

use super::simd::chosen_level;
use super::{BODIES, Crowd, FRAMES, Replay};
use crate::Rng;
use kelapa_tilemap_collision::{
    Body, CellRect, Character, Collider, Contacts, Filter, Fixed, FixedVec, Grid, IVec2, Layers,
    Outside, SOLID, Shape, Side, TileSize, TileSource, Vec2,
};

/// Rows from one stretch of ground to the next below it.
const STOREY: i32 = 16;

/// No slope starts within this many columns of the right edge.
const LEVEL_END: i32 = 10;

/// Frames that a crowd has had to land and spread out, before it is recorded.
const SETTLING: usize = 60;

/// In pixels a step.
const GRAVITY: f32 = 0.5;
const JUMP: f32 = -8.0;
const FAST: f32 = 20.0 * 16.0;

/// What a cell of the level holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    /// Nothing.
    Air,
    /// A whole tile on layer 0.
    Ground,
    /// A whole tile on layer 1.
    Wall,
    /// A one-way tile.
    Ledge,
    /// A trigger.
    Coin,
    /// A 45° slope that rises to the right.
    Up,
    /// One that falls to the right.
    Down,
    /// The lower half of a 1:2 slope that rises to the right.
    UpLow,
    /// Its upper half.
    UpHigh,
    /// The upper half of a 1:2 slope that falls to the right.
    DownHigh,
    /// Its lower half.
    DownLow,
}

impl Cell {
    /// Every kind, in the order of their bytes.
    pub const ALL: [Self; 11] = [
        Self::Air,
        Self::Ground,
        Self::Wall,
        Self::Ledge,
        Self::Coin,
        Self::Up,
        Self::Down,
        Self::UpLow,
        Self::UpHigh,
        Self::DownHigh,
        Self::DownLow,
    ];

    /// Its thickness in pixels, at its left and at its right.
    pub fn heights(self) -> [i32; 2] {
        match self {
            Self::Air => [0, 0],
            Self::Ground | Self::Wall | Self::Ledge | Self::Coin => [16, 16],
            Self::Up => [0, 16],
            Self::Down => [16, 0],
            Self::UpLow => [0, 8],
            Self::UpHigh => [8, 16],
            Self::DownHigh => [16, 8],
            Self::DownLow => [8, 0],
        }
    }

    /// What a [`Grid`] holds for it.
    pub fn collider(self, tile_size: TileSize) -> Option<Collider> {
        let [left, right] = self.heights().map(Fixed::from_pixels);
        Some(match self {
            Self::Air => return None,
            Self::Wall => SOLID[0].on(Layers::only(1)),
            Self::Ledge => Collider::one_way(Shape::FULL, Side::Top),
            Self::Coin => Collider::trigger(Shape::FULL),
            _ => Collider::solid(
                Shape::slope(tile_size, Side::Bottom, left, right).expect("a slope"),
            ),
        })
    }
}

/// Storeys of rolling ground, of which a third is 45° and 1:2 slopes, with one-way ledges, walls on
/// a second layer and triggers. Tiles are 16 pixels.
#[derive(Debug)]
pub struct Level {
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The same cells, with no size prepared.
    pub grid: Grid,
}

/// A crowd of three sizes in no order, and its recorded steps.
#[derive(Debug)]
pub struct Walkers {
    /// Each body's size.
    pub sizes: Vec<FixedVec>,
    /// Where they start, and their steps.
    pub replay: Replay,
}

impl Level {
    /// Cells a side.
    pub const SIDE: i32 = 1024;

    /// The same level for the same seed.
    pub fn generate() -> Self {
        let tile_size = TileSize::new(16, 16).expect("a tile size");
        let bounds = CellRect::from_size(Self::SIDE as u32, Self::SIDE as u32);
        let mut level = Self {
            cells: vec![Cell::Air; (Self::SIDE * Self::SIDE) as usize],
            grid: Grid::new(tile_size, bounds, Outside::Solid).expect("a grid"),
        };
        level.grid.set_level(chosen_level());
        let mut rng = Rng::seeded(30);
        for floor in (STOREY - 1..Self::SIDE).step_by(STOREY as usize) {
            level.add_storey(&mut rng, floor);
        }
        for along in 0..Self::SIDE {
            level.put(along, 0, Cell::Ground);
            level.put(0, along, Cell::Ground);
            level.put(Self::SIDE - 1, along, Cell::Ground);
        }
        level
    }

    fn put(&mut self, x: i32, y: i32, cell: Cell) {
        if x < Self::SIDE {
            self.cells[(y * Self::SIDE + x) as usize] = cell;
            let collider = cell.collider(self.grid.tile_size());
            self.grid
                .set(IVec2::new(x, y), collider.as_slice())
                .expect("a cell of the map");
        }
    }

    /// One column of ground, from `surface` in row `top` down to `floor`.
    fn put_column(&mut self, x: i32, top: i32, surface: Cell, floor: i32) {
        self.put(x, top, surface);
        for y in top + 1..=floor {
            self.put(x, y, Cell::Ground);
        }
    }

    /// Level stretches of six tiles on average, between slopes of three.
    fn add_storey(&mut self, rng: &mut Rng, floor: i32) {
        let mut x = 0;
        let mut top = floor - 2;
        while x < Self::SIDE {
            let length = 3 + rng.below(7) as i32;
            for column in x..x + length {
                self.put_column(column, top, Cell::Ground, floor);
            }
            self.furnish(rng, x, length, top);
            x += length;
            // The hand loop would climb from a slope into the wall at the map's edge.
            if x > Self::SIDE - LEVEL_END {
                continue;
            }

            let rise = 1 + rng.below(3) as i32;
            let can_fall = top + rise <= floor;
            let can_rise = top - rise >= floor - 5;
            let goes_up = !can_fall || can_rise && rng.below(2) == 0;
            let pieces: &[Cell] = match (goes_up, rng.below(2) == 0) {
                (true, true) => &[Cell::Up],
                (true, false) => &[Cell::UpLow, Cell::UpHigh],
                (false, true) => &[Cell::Down],
                (false, false) => &[Cell::DownHigh, Cell::DownLow],
            };
            for _ in 0..rise {
                let row = if goes_up { top - 1 } else { top };
                for &piece in pieces {
                    self.put_column(x, row, piece, floor);
                    x += 1;
                }
                top += if goes_up { -1 } else { 1 };
            }
        }
    }

    /// Perhaps a ledge, a wall or coins, over a level stretch whose ground is in row `top`.
    fn furnish(&mut self, rng: &mut Rng, left: i32, length: i32, top: i32) {
        match rng.below(6) {
            0 | 1 => (left..left + length).for_each(|x| self.put(x, top - 3, Cell::Ledge)),
            2 => (top - 3..top).for_each(|y| self.put(left + length / 2, y, Cell::Wall)),
            3 => (left..left + length).for_each(|x| self.put(x, top - 1, Cell::Coin)),
            _ => {}
        }
    }

    /// A body of one of three sizes, in the air above the ground.
    fn spawn(rng: &mut Rng) -> Body {
        let (width, height) = [(8, 8), (12, 24), (28, 30)][rng.below(3) as usize];
        let x = 16 + rng.below(16 * (Self::SIDE as u32 - 4)) as i32;
        let storey = rng.below((Self::SIDE / STOREY) as u32) as i32;
        let position = FixedVec::from_pixels(x, 16 * (STOREY * storey + 2));
        Body::new(position, FixedVec::from_pixels(width, height))
    }

    /// Bodies that slide. They fall, walk, turn at walls and now and then jump, but for one in ten,
    /// which goes 20 tiles in a new direction on every step.
    pub fn bodies(&self) -> Walkers {
        let mut rng = Rng::seeded(31);
        let mut walkers = Walkers::new();
        for index in 0..BODIES {
            let mut body = Self::spawn(&mut rng);
            let mut gait = Gait::new(&mut rng);
            let is_fast = rng.below(10) == 0;
            for frame in 0..SETTLING + FRAMES {
                let heading = Vec2::from_angle(rng.fraction() * std::f32::consts::TAU);
                let step = FixedVec::from_vec2(if is_fast { heading * FAST } else { gait.0 });
                walkers.record(index, frame, body, step);
                let moved = self.grid.slide(body, step);
                body = moved.body();
                let is_grounded = moved.contacts.contains(Contacts::BOTTOM);
                gait.react(
                    &mut rng,
                    is_grounded,
                    moved.contacts.intersects(Contacts::WALLS),
                );
            }
        }
        walkers
    }

    /// Characters that walk in the same way, and their steps, frame by frame.
    pub fn characters(&self) -> (Vec<Character>, Vec<FixedVec>) {
        let mut rng = Rng::seeded(32);
        let mut characters = Vec::new();
        let mut steps = vec![FixedVec::ZERO; BODIES * FRAMES];
        for index in 0..BODIES {
            let mut character = Character::platformer(Self::spawn(&mut rng));
            let mut gait = Gait::new(&mut rng);
            for frame in 0..SETTLING + FRAMES {
                let step = FixedVec::from_vec2(gait.0);
                if frame == SETTLING {
                    characters.push(character);
                }
                if let Some(frame) = frame.checked_sub(SETTLING) {
                    steps[frame * BODIES + index] = step;
                }
                let state = character.step(&self.grid, &[], step);
                gait.react(&mut rng, state.is_grounded(), state.wall.is_some());
            }
        }
        (characters, steps)
    }
}

impl Walkers {
    fn new() -> Self {
        let steps = vec![Fixed::ZERO; BODIES * FRAMES];
        let replay = Replay {
            start: Crowd::default(),
            dx: steps.clone(),
            dy: steps,
            filter: Filter::ALL,
        };
        Self {
            sizes: Vec::new(),
            replay,
        }
    }

    fn record(&mut self, index: usize, frame: usize, body: Body, step: FixedVec) {
        let Some(frame) = frame.checked_sub(SETTLING) else {
            return;
        };
        if frame == 0 {
            self.sizes.push(body.size);
            self.replay.start.x.push(body.position.x);
            self.replay.start.y.push(body.position.y);
        }
        self.replay.dx[frame * BODIES + index] = step.x;
        self.replay.dy[frame * BODIES + index] = step.y;
    }
}

/// A walker's velocity.
struct Gait(Vec2);

impl Gait {
    fn new(rng: &mut Rng) -> Self {
        let pace = 1.0 + 2.0 * rng.fraction();
        let sign = [-1.0, 1.0][rng.below(2) as usize];
        Self(Vec2::new(pace * sign, 0.0))
    }

    fn react(&mut self, rng: &mut Rng, is_grounded: bool, met_wall: bool) {
        let Self(velocity) = self;
        if met_wall {
            velocity.x = -velocity.x;
        }
        velocity.y = if !is_grounded {
            velocity.y + GRAVITY
        } else if rng.below(200) == 0 {
            JUMP
        } else {
            GRAVITY
        };
    }
}
