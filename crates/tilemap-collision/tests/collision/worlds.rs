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
            Layers::DEFAULT | Layers::only(2),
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

    /// A map as platformers have them: strips of ground that may slope, with ledges, walls on other
    /// layers, triggers and a few tiles of any kind.
    pub(crate) fn level(&mut self) -> Grid {
        let mut grid = self.grid(0);
        let CellRect { min, max } = grid.bounds();
        let is_sloped = self.roll(0, 2) > 0;
        for cell in grid.bounds().cells() {
            if is_sloped && self.roll(0, 3) > 0 {
                grid.set(cell, EMPTY).unwrap();
            }
        }
        if self.roll(0, 1) == 0 {
            grid.prepare(grid.tile_size().size()).unwrap();
        }
        for row in (min.y + 5..max.y).step_by(9).filter(|_| is_sloped) {
            self.ground(&mut grid, row);
        }
        for _ in 0..grid.bounds().size().element_product() / self.pick(&[10, 60]) {
            let tile = self.furniture(grid.tile_size(), is_sloped);
            let special = self.pick(&[0, 0, 0, 0, 10]) * i32::from(is_sloped);
            self.edit(&mut grid, special, &[tile]);
        }
        grid
    }

    /// Storeys of hills on tiles of a usual size, with some furniture.
    pub(crate) fn hills(&mut self) -> Grid {
        let sizes = [
            (16, 16),
            (16, 16),
            (24, 24),
            (8, 8),
            (16, 8),
            (12, 16),
            (128, 128),
        ];
        let (width, height) = self.pick(&sizes);
        let corner = IVec2::new(self.roll(-50, 20), self.roll(-50, 20));
        let bounds = CellRect::new(corner, 60, 40);
        let outside = self.pick(&[Outside::Solid, Outside::Empty]);
        let mut grid = Grid::new(tile(width, height), bounds, outside).unwrap();
        for row in (corner.y + 5..bounds.max.y).step_by(self.pick(&[6, 9, 22])) {
            self.ground(&mut grid, row);
        }
        for _ in 0..self.pick(&[0, 20, 80]) {
            let may_be_special = self.roll(0, 3) == 0;
            let tile = self.furniture(grid.tile_size(), may_be_special);
            self.edit(&mut grid, 0, &[tile]);
        }
        grid
    }

    /// Ground about `row`, whose height changes by quarters of a tile.
    fn ground(&mut self, grid: &mut Grid, row: i32) {
        let bounds = grid.bounds();
        let tile_size = grid.tile_size();
        let quarter = tile_size.size().y.0 / 4;
        let mut height = 4;
        let mut rise = 0;
        for x in bounds.min.x..bounds.max.x {
            rise = self.pick(&[rise, rise, rise, rise, 0, 0, 4, -4, 2, -2, 1, -1]);
            // A piece stays within one cell.
            let floor = if rise > 0 {
                height / 4
            } else {
                (height - 1) / 4
            };
            let next = (height + rise).clamp(4 * floor, 4 * floor + 4).clamp(1, 12);
            let [left, right] = [height, next].map(|it| Fixed((it - 4 * floor) * quarter));
            let surface =
                Collider::solid(Shape::slope(tile_size, Side::Bottom, left, right).unwrap());
            for level in -1..=floor {
                let cell = IVec2::new(x, row - level);
                if bounds.contains(cell) {
                    grid.set(cell, &[if level == floor { surface } else { SOLID[0] }])
                        .unwrap();
                }
            }
            height = next;
        }
    }

    /// A ledge, a wall or a trigger, on any of three layers.
    pub(crate) fn furniture(&mut self, tile_size: TileSize, may_be_special: bool) -> Collider {
        let size = tile_size.size();
        let upper_half = FixedVec::new(size.x, Fixed(size.y.0 / 2));
        let plank = Shape::rect(tile_size, FixedVec::ZERO, upper_half).unwrap();
        let low_plank = Shape::rect(tile_size, size - upper_half, size).unwrap();
        let collider = self.pick(&[
            Collider::one_way(Shape::FULL, Side::Top),
            Collider::one_way(Shape::FULL, Side::Top),
            Collider::one_way(plank, Side::Top),
            Collider::one_way(if may_be_special { low_plank } else { plank }, Side::Top),
            Collider::solid(Shape::FULL),
            Collider::trigger(Shape::FULL),
        ]);
        collider.on(Layers::only(self.pick(&[0, 0, 0, 1, 2])))
    }

    /// A body that has fallen onto whatever is below it.
    pub(crate) fn landed(&mut self, grid: &Grid, size: FixedVec, filter: Filter) -> Body {
        let body = self.body(grid, size).with_filter(filter);
        let fall = FixedVec::new(
            Fixed::ZERO,
            grid.tile_size().size().y * self.pick(&[0, 9, 9, 9]),
        );
        grid.move_axes(body, fall).body()
    }

    /// A walker's step: less than a tile, and mostly downwards.
    pub(crate) fn stride(&mut self, grid: &Grid) -> FixedVec {
        let step = self.delta(grid, 1).units() / self.pick(&[1, 2, 4, 4, 16]);
        FixedVec::from_units(step.with_y(self.pick(&[step.y.abs(), step.y.abs(), step.y])))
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

/// The same map, with a speck inside each whole collider. That changes no move, but leaves every
/// contact to the exact rules.
pub(crate) fn specked(grid: &Grid) -> Grid {
    let speck = Shape::rect(
        grid.tile_size(),
        FixedVec::ZERO,
        FixedVec::from_units(IVec2::ONE),
    )
    .unwrap();
    let mut copy = Grid::new(grid.tile_size(), grid.bounds(), grid.outside()).unwrap();
    for cell in grid.bounds().cells() {
        let mut tile = grid.tile(cell).to_vec();
        for &collider in grid.tile(cell) {
            let corners: Vec<_> = collider.shape.corners(grid.tile_size()).collect();
            let is_box =
                corners.len() == 4 && corners[0] == FixedVec::ZERO && corners[1].y == Fixed::ZERO;
            let is_ledge = is_box && collider.kind == Kind::OneWay(Side::Top);
            if is_ledge || collider.shape.is_full() && collider.kind == Kind::Solid {
                tile.push(Collider {
                    shape: speck,
                    ..collider
                });
            }
        }
        copy.set(cell, &tile).unwrap();
    }
    copy
}

pub(crate) fn dice() -> impl Strategy<Value = u64> {
    any::<u64>().no_shrink()
}
