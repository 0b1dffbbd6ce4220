//! Random maps and bodies, with many of the awkward kind: flush with borders, exactly diagonal, off
//! by one unit.

use crate::drawn::tile;
use kelapa_tilemap_collision::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `PROPTEST_CASES` overrides `cases`.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
        usual.cases
    } else {
        cases
    };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..usual
    }
}

/// A small generator: a property's input is its seed, since a world of thousands of cells shrinks
/// badly.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// From `low` to `high`, both included.
    pub(crate) fn roll(&mut self, low: i32, high: i32) -> i32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        low + (((self.0 >> 32) * (high - low + 1) as u64) >> 32) as i32
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0, choices.len() as i32 - 1) as usize]
    }

    /// A coordinate within a range of cells.
    fn coordinate(&mut self, low: i32, high: i32, tile: i32) -> i32 {
        let grain = self.pick(&[1, 1, 256, tile / 2, tile]);
        self.roll(low * tile, high * tile) / grain * grain + self.pick(&[0, 0, 0, 0, 0, 0, -1, 1])
    }

    pub(crate) fn position(&mut self, grid: &Grid) -> FixedVec {
        let CellRect { min, max } = grid.bounds();
        let tile = grid.tile_size().size().units();
        FixedVec::from_units(IVec2::from(
            [0, 1].map(|axis| self.coordinate(min[axis] - 1, max[axis], tile[axis])),
        ))
    }

    pub(crate) fn size(&mut self, grid: &Grid) -> FixedVec {
        let cells = self.pick(&[1, 1, 1, 2, 2, 3, 5]);
        let tile = grid.tile_size().size().units();
        FixedVec::from_units(IVec2::from(
            [0, 1].map(|axis| self.coordinate(0, cells, tile[axis]).max(1)),
        ))
    }

    /// A step of up to about `cells` on each axis.
    pub(crate) fn delta(&mut self, grid: &Grid, cells: i32) -> FixedVec {
        let tile = grid.tile_size().size().units();
        let [x, y] = [0, 1].map(|axis| self.coordinate(-cells, cells, tile[axis]));
        let tiny = self.roll(-2, 2);
        let usual = (x, y);
        let awkward = [
            (x, 0),
            (0, y),
            (x, x),
            (x, -x),
            (x, tiny),
            (tiny, y),
            (x, x / 2),
            (0, 0),
        ];
        let awkward = self.pick(&awkward);
        FixedVec::from_units(self.pick(&[usual, usual, awkward]).into())
    }

    /// A body that overlaps nothing, if one turns up soon.
    pub(crate) fn body(&mut self, grid: &Grid, size: FixedVec) -> Body {
        let mut tries = (0..3)
            .map(|_| Body::new(self.position(grid), size))
            .collect::<Vec<_>>();
        tries.sort_by_key(|&body| grid.overlaps(body));
        tries[0]
    }

    pub(crate) fn filter(&mut self) -> Filter {
        let masks = [
            Layers::ALL,
            Layers::ALL,
            Layers::ALL,
            Layers::DEFAULT,
            Layers::only(1),
        ];
        Filter {
            mask: self.pick(&masks),
            drop_through: self.roll(0, 4) == 0,
        }
    }

    pub(crate) fn shape(&mut self, tile_size: TileSize) -> Shape {
        let size = tile_size.size().units();
        loop {
            let point = |dice: &mut Self| {
                [0, 1].map(|axis| dice.coordinate(0, 1, size[axis]).clamp(0, size[axis]))
            };
            let mut points: Vec<_> = (0..self.roll(2, 6))
                .map(|_| FixedVec::from_units(point(self).into()))
                .collect();
            if self.roll(0, 1) == 0 {
                points = Shape::FULL.corners(tile_size).collect();
                points.remove(self.roll(0, 3) as usize);
            }
            if let Ok(shape) = Shape::convex(tile_size, &points) {
                return shape;
            }
        }
    }

    pub(crate) fn collider(&mut self, tile_size: TileSize) -> Collider {
        let shape = self.shape(tile_size);
        let shape = self.pick(&[shape, shape, Shape::FULL]);
        let one_way = Kind::OneWay(self.pick(&[Side::Left, Side::Right, Side::Top, Side::Bottom]));
        let kind = self.pick(&[
            Kind::Solid,
            Kind::Solid,
            Kind::Solid,
            one_way,
            Kind::Trigger,
        ]);
        Collider {
            shape,
            kind,
            layers: self.pick(&[Layers::DEFAULT, Layers::DEFAULT, Layers::only(1)]),
        }
    }

    /// A map of blocks and bars, in which `special` in 100 tiles are not plain.
    pub(crate) fn grid(&mut self, special: i32) -> Grid {
        let sizes = [
            (16, 16),
            (16, 16),
            (24, 24),
            (30, 20),
            (16, 8),
            (1, 1),
            (7, 64),
            (256, 200),
            (1000, 1024),
            (5000, 3),
        ];
        let (width, height) = self.pick(&sizes);
        let corner = IVec2::new(self.roll(-50, 20), self.roll(-50, 20));
        let bounds = CellRect::new(corner, self.roll(1, 80) as u32, self.roll(1, 80) as u32);
        let mut grid = Grid::new(
            tile(width, height),
            bounds,
            self.pick(&[Outside::Solid, Outside::Empty]),
        )
        .unwrap();
        for _ in 0..bounds.size().element_product() / self.pick(&[8, 30, 150]) {
            self.edit(&mut grid, special, SOLID);
        }
        grid
    }

    pub(crate) fn edit(&mut self, grid: &mut Grid, special: i32, plain: &[Collider]) {
        let CellRect { min, max } = grid.bounds();
        let corner = IVec2::new(self.roll(min.x, max.x - 1), self.roll(min.y, max.y - 1));
        let (columns, rows) = self.pick(&[(1, 1), (1, 1), (1, 1), (4, 1), (1, 4)]);
        for cell in CellRect::new(corner, columns, rows)
            .intersection(grid.bounds())
            .cells()
        {
            let tile = match self.roll(0, 99) < special {
                true => (0..self.pick(&[1, 1, 2]))
                    .map(|_| self.collider(grid.tile_size()))
                    .collect(),
                false => plain.to_vec(),
            };
            grid.set(cell, &tile).unwrap();
        }
    }
}

pub(crate) fn dice() -> impl Strategy<Value = u64> {
    any::<u64>().no_shrink()
}
