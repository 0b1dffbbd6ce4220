//! Generated maps.

use super::simd::chosen_level;
use crate::Rng;
use kelapa_tilemap_collision::{
    Body, CellRect, Collider, Filter, Fixed, FixedVec, Grid, IVec2, Layers, Outside, SOLID, Shape,
    Side, SolidFn, TileSize, TileSource, Vec2,
};

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Smooth noise, 40% solid.
    Caves,
    /// Ledges and a few walls, 10% solid. Bodies here feel gravity.
    Platforms,
    /// Lone blocks, 1% solid.
    Open,
}

impl Terrain {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Caves, Self::Platforms, Self::Open];
}

/// A square map of plain tiles, with a wall round it.
#[derive(Debug)]
pub struct Map {
    /// Its kind.
    pub terrain: Terrain,
    /// Cells a side.
    pub side: i32,
    /// A tile's side in pixels.
    pub tile: i32,
    /// Row by row. The low four bits are the layers on which a cell is solid, and the high four
    /// those on which it is one-way.
    pub cells: Vec<u8>,
    /// The same cells, with no size prepared.
    pub grid: Grid,
    /// What the bodies on it collide with.
    pub filter: Filter,
}

impl Map {
    /// The same map for the same seed.
    pub fn generate(terrain: Terrain, side: i32, tile: i32) -> Self {
        let (mut rng, len) = (Rng::seeded(terrain as u64), side as usize);
        let mut cells = match terrain {
            Terrain::Caves => caves(&mut rng, len),
            Terrain::Platforms => platforms(&mut rng, len),
            Terrain::Open => (0..len * len)
                .map(|_| u8::from(rng.below(100) == 0))
                .collect(),
        };
        for along in 0..len {
            for index in [
                along,
                along * len,
                along * len + len - 1,
                (len - 1) * len + along,
            ] {
                cells[index] = 1;
            }
        }
        Self {
            terrain,
            side,
            tile,
            grid: build_grid(&cells, side, tile),
            cells,
            filter: Filter::ALL,
        }
    }

    /// The same map with every tile one-way, but for the wall round it.
    pub fn one_way(mut self) -> Self {
        for cell in self.inner_tiles() {
            self.replace(cell, Collider::one_way(Shape::FULL, Side::Top), 0x10);
        }
        self
    }

    /// The same map with half of its tiles on layer 1, which its bodies do not see.
    pub fn layered(mut self) -> Self {
        let mut rng = Rng::seeded(14);
        for cell in self.inner_tiles() {
            if rng.below(2) == 0 {
                self.replace(cell, SOLID[0].on(Layers::only(1)), 0x02);
            }
        }
        self.filter = Filter::masked(Layers::DEFAULT);
        self
    }

    fn inner_tiles(&self) -> Vec<IVec2> {
        let inner_side = self.side as u32 - 2;
        let cells = CellRect::new(IVec2::ONE, inner_side, inner_side).cells();
        cells
            .filter(|&cell| self.grid.tile(cell) == SOLID)
            .collect()
    }

    fn replace(&mut self, cell: IVec2, collider: Collider, byte: u8) {
        self.grid.set(cell, &[collider]).expect("a cell of the map");
        self.cells[(cell.y * self.side + cell.x) as usize] = byte;
    }

    /// Builds the grid again.
    pub fn build_grid(&self) -> Grid {
        build_grid(&self.cells, self.side, self.tile)
    }

    /// The grid, prepared for one size.
    pub fn prepared(&self, size: FixedVec) -> Grid {
        let mut grid = self.grid.clone();
        grid.prepare(size).expect("memory");
        grid
    }

    /// A position at which a body is within the map.
    pub fn any_spot(&self, rng: &mut Rng, size: FixedVec) -> FixedVec {
        let side = Fixed::from_pixels(self.side * self.tile);
        let [x, y] =
            [size.x, size.y].map(|length| Fixed(rng.below((side - length).0 as u32) as i32));
        FixedVec::new(x, y)
    }

    /// A position at which a body overlaps nothing.
    pub fn free_spot(&self, rng: &mut Rng, size: FixedVec) -> FixedVec {
        let mut spots = std::iter::repeat_with(|| self.any_spot(rng, size));
        spots
            .find(|&spot| !self.grid.overlaps(Body::new(spot, size)))
            .expect("the spots never end")
    }

    /// A step of `tiles` in any direction.
    pub fn any_step(&self, rng: &mut Rng, tiles: f32) -> FixedVec {
        FixedVec::from_vec2(
            Vec2::from_angle(rng.fraction() * std::f32::consts::TAU) * tiles * self.tile as f32,
        )
    }
}

fn build_grid(cells: &[u8], side: i32, tile: i32) -> Grid {
    let tile_size = TileSize::new(tile as u32, tile as u32).expect("a tile size");
    let source = SolidFn::new(tile_size, |cell: IVec2| {
        cells[(cell.y * side + cell.x) as usize] != 0
    });
    let bounds = CellRect::from_size(side as u32, side as u32);
    let mut grid = Grid::from_source(&source, bounds, Outside::Solid).expect("a grid");
    grid.set_level(chosen_level());
    grid
}

/// Random heights every `period` cells, blended between.
fn noise(rng: &mut Rng, side: usize, period: usize) -> impl Fn(usize, usize) -> f32 + use<> {
    let knots = side / period + 2;
    let heights: Vec<f32> = (0..knots * knots).map(|_| rng.fraction()).collect();
    move |x, y| {
        let blend = |from: f32, to: f32, at: usize| {
            from + (to - from) * (at % period) as f32 / period as f32
        };
        let row = |knot: usize| {
            blend(
                heights[knot * knots + x / period],
                heights[knot * knots + x / period + 1],
                x,
            )
        };
        blend(row(y / period), row(y / period + 1), y)
    }
}

fn caves(rng: &mut Rng, side: usize) -> Vec<u8> {
    let (coarse, fine) = (noise(rng, side, 10), noise(rng, side, 4));
    let heights: Vec<f32> = (0..side * side)
        .map(|at| (at % side, at / side))
        .map(|(x, y)| coarse(x, y) + 0.4 * fine(x, y))
        .collect();
    let level = *heights
        .clone()
        .select_nth_unstable_by(side * side * 2 / 5, f32::total_cmp)
        .1;
    heights
        .iter()
        .map(|&height| u8::from(height < level))
        .collect()
}

fn platforms(rng: &mut Rng, side: usize) -> Vec<u8> {
    let (mut cells, mut solid) = (vec![0; side * side], 0);
    while solid < side * side / 10 {
        let [left, top, length, thickness] =
            [side, side, 13, 2].map(|end| rng.below(end as u32) as usize);
        let (length, thickness) = (length + 4, thickness + 1);
        let (width, height) = if rng.below(5) == 0 {
            (thickness, length / 2)
        } else {
            (length, thickness)
        };
        for y in top..side.min(top + height) {
            for x in left..side.min(left + width) {
                solid += usize::from(std::mem::replace(&mut cells[y * side + x], 1) == 0);
            }
        }
    }
    cells
}
