//! A batch gives what single calls give, at every SIMD level.

use crate::drawn::*;
use crate::worlds::{Dice, config, dice};
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

/// Every level that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None; 0];
    let mut levels: Vec<_> = [Level::fallback()]
        .into_iter()
        .chain(lower.into_iter().flatten())
        .chain([best])
        .collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

fn split(vectors: impl Iterator<Item = FixedVec>) -> (Vec<Fixed>, Vec<Fixed>) {
    vectors.map(|vector| (vector.x, vector.y)).unzip()
}

fn coarse(vector: FixedVec, grain: i32) -> FixedVec {
    FixedVec::from_units(vector.units().div_euclid(IVec2::splat(grain)) * grain)
}

/// A map that was prepared and then edited, and a crowd on it.
struct Scene {
    grid: Grid,
    bodies: Vec<Body>,
    deltas: Vec<FixedVec>,
    is_mixed: bool,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let special = dice.pick(&[0, 0, 4, 40]);
        let is_level = dice.roll(0, 1) == 0;
        let mut grid = if is_level {
            dice.level()
        } else {
            dice.grid(special)
        };
        let filter = dice.filter();
        let is_mixed = dice.roll(0, 2) == 0;
        let mut sizes: Vec<_> = (0..if is_mixed { 4 } else { 1 })
            .map(|_| dice.size(&grid))
            .collect();
        if dice.roll(0, 9) == 0 {
            sizes[0] = grid.tile_size().size() * dice.roll(8, 34);
        }
        sizes
            .iter()
            .take(dice.pick(&[0, 3, 4, 4]))
            .for_each(|&size| grid.prepare(size).unwrap());
        for _ in 0..20 {
            let furniture = [dice.furniture(grid.tile_size(), false)];
            let plain = dice.pick(&[SOLID, EMPTY, if is_level { &furniture } else { SOLID }]);
            dice.edit(&mut grid, special, plain);
        }
        if dice.roll(0, 1) == 0 {
            grid.prepare_mask(filter.mask).unwrap();
        }
        let cells = dice.pick(&[1, 1, 1, 1, 4, 20, 20, 70]);
        let mut bodies = Vec::new();
        for _ in 0..dice.roll(190, 260) {
            let size = dice.pick(&sizes);
            let body = dice.landed(&grid, size, filter);
            let settle = dice.pick(&[0, 3]);
            bodies.push(grid.slide(body, dice.delta(&grid, settle)).body());
        }
        // Enough fast bodies among slow ones fill a block of their own.
        let fast_in_ten = dice.pick(&[0, 1, 4]);
        let step = |_| match dice.roll(0, 9) {
            roll if roll < fast_in_ten => dice.delta(&grid, 20),
            _ if is_level && cells == 1 => dice.stride(&grid),
            _ => dice.delta(&grid, cells),
        };
        let mut deltas: Vec<_> = bodies.iter().map(step).collect();
        for extreme in [i32::MIN, i32::MAX, Fixed::LIMIT.0 + 1] {
            bodies[dice.roll(0, 189) as usize].position.x = Fixed(extreme);
            deltas[dice.roll(0, 189) as usize].y = Fixed(extreme);
            if is_mixed {
                bodies[dice.roll(0, 189) as usize].size.y = Fixed(dice.pick(&[extreme, 0]));
            }
        }
        Self {
            grid,
            bodies,
            deltas,
            is_mixed,
        }
    }

    /// Walkers and fast bodies on hills. Their coordinates are multiples of one `grain`, since
    /// coarse ones often meet a foot or a peak exactly.
    fn on_hills(dice: &mut Dice, grain: i32) -> Self {
        let grid = dice.hills();
        let mut bodies = Vec::new();
        for _ in 0..200 {
            let size = coarse(dice.size(&grid), grain).units().max(IVec2::ONE);
            let body = dice.landed(&grid, FixedVec::from_units(size), Filter::ALL);
            bodies.push(body.at(coarse(body.position, grain)));
        }
        Self {
            grid,
            bodies,
            deltas: Vec::new(),
            is_mixed: true,
        }
    }

    /// Calls `check` with the crowd as arrays, and its steps, at each level.
    fn at_each_level(&self, check: impl Fn(&Grid, Boxes<'_>, &[Fixed], &[Fixed])) {
        let (x, y) = split(self.bodies.iter().map(|body| body.position));
        let (dx, dy) = split(self.deltas.iter().copied());
        let sizes: Vec<_> = self.bodies.iter().map(|body| body.size).collect();
        let sizes = if self.is_mixed {
            Sizes::Each(&sizes)
        } else {
            Sizes::Same(sizes[0])
        };
        let mut grid = self.grid.clone();
        for level in levels() {
            grid.set_level(level);
            check(
                &grid,
                Boxes {
                    x: &x,
                    y: &y,
                    sizes,
                    filter: self.bodies[0].filter,
                },
                &dx,
                &dy,
            );
        }
    }

    fn singly<T>(&self, query: impl Fn(&Grid, Body, FixedVec) -> T) -> Vec<T> {
        self.bodies
            .iter()
            .zip(&self.deltas)
            .map(|(&body, &delta)| query(&self.grid, body, delta))
            .collect()
    }

    #[track_caller]
    fn assert_same<T: PartialEq + std::fmt::Debug>(&self, grid: &Grid, batch: &[T], single: &[T]) {
        assert_eq!(batch.len(), single.len());
        for (index, (batch, single)) in batch.iter().zip(single).enumerate() {
            let body = self.bodies[index];
            let delta = self.deltas[index];
            let tile = grid.tile_size().size();
            assert_eq!(
                batch,
                single,
                "{body:?} by {delta:?} on tiles of {tile:?} at {:?}",
                grid.level()
            );
        }
    }

    fn check_moves(
        &self,
        single: fn(&Grid, Body, FixedVec) -> Moved,
        batch: fn(&Grid, Moves<'_>) -> Result<(), LengthMismatch>,
    ) {
        let expected: Vec<_> = self
            .singly(single)
            .iter()
            .map(|moved| (moved.position, moved.contacts))
            .collect();
        self.at_each_level(
            |grid,
             Boxes {
                 x,
                 y,
                 sizes,
                 filter,
             },
             dx,
             dy| {
                let (mut x, mut y, mut contacts) =
                    (x.to_vec(), y.to_vec(), vec![Contacts::REFUSED; x.len()]);
                batch(
                    grid,
                    Moves {
                        x: &mut x,
                        y: &mut y,
                        dx,
                        dy,
                        sizes,
                        filter,
                        contacts: &mut contacts,
                    },
                )
                .unwrap();
                let found: Vec<_> = (0..x.len())
                    .map(|index| (FixedVec::new(x[index], y[index]), contacts[index]))
                    .collect();
                self.assert_same(grid, &found, &expected);
                let moves = self
                    .bodies
                    .iter()
                    .zip(&self.deltas)
                    .map(|(&body, &delta)| single(grid, body, delta));
                self.assert_same(
                    grid,
                    &moves
                        .map(|moved| (moved.position, moved.contacts))
                        .collect::<Vec<_>>(),
                    &expected,
                );
            },
        );
    }
}

/// One that is mostly on the ground and has this filter, with any settings.
fn character(dice: &mut Dice, grid: &Grid, filter: Filter) -> Character {
    let size = dice.size(grid);
    let other_filter = dice.filter();
    let filter = dice.pick(&[filter, filter, filter, other_filter]);
    let mut character = Character::platformer(dice.landed(grid, size, filter));
    let settings = &mut character.settings;
    settings.view = if dice.roll(0, 19) == 0 {
        View::TopDown
    } else {
        View::Platformer
    };
    for setting in [
        &mut settings.max_slope,
        &mut settings.snap,
        &mut settings.step_up,
    ] {
        let usual = setting.0;
        setting.0 = dice.pick(&[usual, usual, usual, usual, usual, 0, -5, 128, 9000]);
    }
    character
}

/// A small platform that touches a character, or is up to two tiles away.
fn platform_near(dice: &mut Dice, grid: &Grid, crowd: &[Character]) -> Platform {
    let body = dice.pick(crowd).body;
    let size = px(dice.roll(1, 24), dice.roll(1, 8));
    let below = FixedVec::new(Fixed::ZERO, body.size.y);
    let beside = FixedVec::new(body.size.x, Fixed::ZERO);
    let touching = body.position + dice.pick(&[below, below, beside, -size]);
    let offsets = [FixedVec::ZERO, dice.stride(grid), dice.delta(grid, 2)];
    let motions = [FixedVec::ZERO, dice.stride(grid), dice.delta(grid, 3)];
    let motion = dice.pick(&motions);
    Platform {
        motion,
        kind: dice.pick(&[Kind::Solid, Kind::OneWay(Side::Top)]),
        ..Platform::new(touching + dice.pick(&offsets) + motion, size)
    }
}

/// A map on which characters take no short cut.
struct ByRules<'a>(&'a Grid);

impl TileSource for ByRules<'_> {
    fn tile_size(&self) -> TileSize {
        self.0.tile_size()
    }

    fn tile(&self, cell: IVec2) -> &[Collider] {
        self.0.tile(cell)
    }

    fn step_quickly(&self, _: &mut Character, _: FixedVec) -> bool {
        false
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn slides(seed in dice()) {
        Scene::new(seed).check_moves(Grid::slide, Grid::slide_batch);
    }

    #[test]
    fn crowds_slide_over_hills_as_the_rules_say(seed in dice()) {
        let dice = &mut Dice(seed);
        let grain = dice.pick(&[1, 1, 64, 256, 1024]);
        let mut scene = Scene::on_hills(dice, grain);
        for _ in 0..3 {
            let step = |_| match dice.pick(&[0, 0, 0, 1, 3, 20]) {
                0 => coarse(dice.stride(&scene.grid), grain),
                cells => coarse(dice.delta(&scene.grid, cells), grain),
            };
            scene.deltas = scene.bodies.iter().map(step).collect();
            let expected = scene.singly(|grid, body, delta| Plain(grid).slide(body, delta));
            scene.assert_same(&scene.grid, &scene.singly(Grid::slide), &expected);
            scene.check_moves(Grid::slide, Grid::slide_batch);
            scene.bodies = expected.iter().map(|moved| moved.body()).collect();
        }
    }

    #[test]
    fn moves_by_axes(seed in dice()) {
        Scene::new(seed).check_moves(Grid::move_axes, Grid::move_axes_batch);
    }

    #[test]
    fn characters_step_as_the_rules_say(seed in dice()) {
        let dice = &mut Dice(seed);
        let mut grid = if dice.roll(0, 1) == 0 { dice.level() } else { dice.hills() };
        let filter = dice.filter();
        let mut crowd: Vec<_> = (0..140).map(|_| character(dice, &grid, filter)).collect();
        for _ in 0..3 {
            let deltas: Vec<_> = crowd.iter().map(|_| dice.stride(&grid)).collect();
            crowd[dice.roll(0, 69) as usize].drop_through();
            let count = dice.pick(&[0, 1, 4]);
            let platforms: Vec<_> = (0..count).map(|_| platform_near(dice, &grid, &crowd)).collect();
            let stepped = |map: &dyn TileSource| {
                let mut crowd = crowd.clone();
                for (character, &delta) in crowd.iter_mut().zip(&deltas) {
                    character.step(map, &platforms, delta);
                }
                crowd
            };
            let expected = stepped(&ByRules(&grid));
            assert_eq!(stepped(&Plain(&grid)), expected);
            for level in levels() {
                grid.set_level(level);
                let mut batch = crowd.clone();
                grid.step_batch(&mut batch, &platforms, &deltas).unwrap();
                for found in [batch, stepped(&grid)] {
                    for (index, found) in found.iter().enumerate() {
                        assert_eq!(*found, expected[index], "{:?} by {:?} at {level:?}", crowd[index], deltas[index]);
                    }
                }
            }
            crowd = expected;
        }
    }

    #[test]
    fn overlaps_and_points(seed in dice()) {
        let mut scene = Scene::new(seed);
        scene.grid.prepare(px(1, 1)).unwrap();
        let overlaps = scene.singly(|grid, body, _| grid.overlaps(body));
        let contains = scene.singly(|grid, body, _| grid.contains(body.position, body.filter));
        scene.at_each_level(|grid, boxes, _, _| {
            let mut results = vec![true; overlaps.len()];
            grid.overlaps_batch(boxes, &mut results).unwrap();
            scene.assert_same(grid, &results, &overlaps);
            grid.contains_batch(boxes.x, boxes.y, boxes.filter, &mut results).unwrap();
            scene.assert_same(grid, &results, &contains);
        });
    }

    #[test]
    fn rays(seed in dice()) {
        let scene = Scene::new(seed);
        let ray = |body: Body, delta| Ray::new(body.position, delta).with_filter(body.filter);
        let hits = scene.singly(|grid, body, delta| grid.cast_ray(ray(body, delta)));
        let sights = scene.singly(|grid, body, delta| grid.line_of_sight(ray(body, delta)));
        scene.at_each_level(|grid, Boxes { x, y, filter, .. }, dx, dy| {
            let stale = RayHit { cell: IVec2::MAX, point: FixedVec::ZERO, normal: Vec2::ZERO, distance: 0.0, fraction: 0.0 };
            let rays = Rays { x, y, dx, dy, filter };
            let mut found = vec![Some(stale); x.len()];
            let mut seen = vec![true; x.len()];
            grid.cast_ray_batch(rays, &mut found).unwrap();
            scene.assert_same(grid, &found, &hits);
            grid.line_of_sight_batch(rays, &mut seen).unwrap();
            scene.assert_same(grid, &seen, &sights);
        });
    }
}

#[test]
fn batches_run_on_any_source() {
    let grid = map(&["....", ".!..", "####"]);
    let source = Plain(&grid);
    let sizes = Sizes::Each(&[px(8, 8), px(4, 20)]);
    let filter = Filter::ALL;
    let (mut x, mut y) = split([px(18, 10), px(40, 0)].into_iter());
    let (dx, dy) = split([px(1, 100), px(0, 2)].into_iter());

    let boxes = Boxes {
        x: &x,
        y: &y,
        sizes,
        filter,
    };
    let overlapped: Vec<_> = source
        .overlapped_batch(boxes)
        .unwrap()
        .map(|(index, cell, _)| (index, cell))
        .collect();
    assert_eq!(overlapped, [(0, cell(1, 1))]);
    let mut sweeps = [None; 2];
    source.sweep_batch(boxes, &dx, &dy, &mut sweeps).unwrap();
    assert_eq!(
        sweeps.map(|hit| hit.map(|hit| hit.cell)),
        [Some(cell(1, 2)), None]
    );
    let mut cells = [IVec2::ZERO; 2];
    TILE.cell_at_batch(&x, &y, &mut cells).unwrap();
    assert_eq!(cells, [cell(1, 0), cell(2, 0)]);

    let mut contacts = [Contacts::NONE; 2];
    source
        .slide_batch(Moves {
            x: &mut x,
            y: &mut y,
            dx: &dx,
            dy: &dy,
            sizes,
            filter,
            contacts: &mut contacts,
        })
        .unwrap();
    assert_eq!(
        (x.clone(), y.clone()),
        split([px(19, 24), px(40, 2)].into_iter())
    );
    assert_eq!(contacts, [Contacts::BOTTOM, Contacts::NONE]);
    TILE.corner_batch(&cells, &mut x, &mut y).unwrap();
    assert_eq!((x, y), split([px(16, 0), px(32, 0)].into_iter()));
}

#[test]
fn arrays_of_different_lengths_are_refused_untouched() {
    let mut x = [Fixed::ZERO; 3];
    let mut y = [Fixed::ZERO; 3];
    let step = [Fixed::PIXEL; 3];
    let sizes = Sizes::Same(px(4, 4));
    let contacts = &mut [Contacts::NONE; 3];
    let moves = Moves {
        x: &mut x,
        y: &mut y,
        dx: &step,
        dy: &step[..2],
        sizes,
        filter: Filter::ALL,
        contacts,
    };
    let error = map(&["...."]).slide_batch(moves).unwrap_err();
    assert_eq!(error.to_string(), "the batch has 3 entries, but `dy` has 2");
    assert_eq!(x, [Fixed::ZERO; 3]);
}
