//! Maps to test on.

use kelapa_navigation::tilemap_collision::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) const MUD: Layers = Layers::only(1);
pub(crate) const ROAD: Layers = Layers::only(2);

pub(crate) fn config(cases: u32) -> Config {
    let usual = Config::default();
    let is_asked = std::env::var_os("PROPTEST_CASES").is_some();
    Config {
        cases: if is_asked { usual.cases } else { cases },
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..usual
    }
}

pub(crate) fn tile_size() -> TileSize {
    TileSize::new(16, 16).unwrap()
}

/// `#` is solid, `/` a slope, `-` a one-way tile, `~` mud, `=` road, and `w` solid on layer 3.
pub(crate) fn put(grid: &mut Grid, cell: IVec2, symbol: char) {
    let slope = Shape::slope(
        tile_size(),
        Side::Bottom,
        Fixed::ZERO,
        Fixed::from_pixels(16),
    );
    let collider = match symbol {
        '#' => Some(SOLID[0]),
        '/' => Some(Collider::solid(slope.unwrap())),
        '-' => Some(Collider::one_way(Shape::FULL, Side::Top)),
        '~' => Some(Collider::trigger(Shape::FULL).on(MUD)),
        '=' => Some(Collider::trigger(Shape::FULL).on(ROAD)),
        'w' => Some(SOLID[0].on(Layers::only(3))),
        _ => None,
    };
    grid.set(cell, collider.as_slice()).unwrap();
}

pub(crate) fn drawn(rows: &[&str]) -> Grid {
    let bounds = CellRect::from_size(rows[0].len() as u32, rows.len() as u32);
    let mut grid = Grid::new(tile_size(), bounds, Outside::Solid).unwrap();
    for (cell, symbol) in bounds.cells().zip(rows.concat().chars()) {
        put(&mut grid, cell, symbol);
    }
    grid
}

/// A property's input is a seed, since a map shrinks badly.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, end: i32) -> i32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (((self.0 >> 32) * end as u64) >> 32) as i32
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }

    pub(crate) fn cell(&mut self, grid: &Grid) -> IVec2 {
        grid.bounds().min + grid.bounds().size().map(|side| self.below(side))
    }

    pub(crate) fn edit(&mut self, grid: &mut Grid, symbols: &[char]) {
        let cell = self.cell(grid);
        put(grid, cell, self.pick(symbols));
    }

    pub(crate) fn grid(&mut self, largest: [i32; 2], symbols: &[char]) -> Grid {
        let [columns, rows] = largest.map(|side| 1 + self.below(side) as u32);
        let min = IVec2::new(self.below(9) - 4, self.below(9) - 4);
        let bounds = CellRect::new(min, columns, rows);
        let mut grid = Grid::new(tile_size(), bounds, Outside::Solid).unwrap();
        let percent = self.pick(&[1, 5, 15, 40]);
        for _ in 0..columns * rows * percent / 100 {
            self.edit(&mut grid, symbols);
        }
        grid
    }
}
