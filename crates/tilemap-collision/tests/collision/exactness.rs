//! Properties of single queries, against the slow reference.

use crate::drawn::*;
use crate::reference;
use crate::worlds::{Dice, config, dice, specked};
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

/// The same map, turned over on one axis.
fn mirrored(grid: &Grid, axis: usize) -> Grid {
    let tile_size = grid.tile_size();
    let mut bounds = grid.bounds();
    (bounds.min[axis], bounds.max[axis]) = (-bounds.max[axis], -bounds.min[axis]);
    let mut mirror = Grid::new(tile_size, bounds, grid.outside()).unwrap();
    for mut cell in grid.bounds().cells() {
        let turn = |collider: &Collider| {
            let corners: Vec<_> = collider
                .shape
                .corners(tile_size)
                .map(|at| reflect(at, axis, tile_size.size()))
                .collect();
            let kind = match collider.kind {
                Kind::OneWay(side) => Kind::OneWay(opposite(side, axis)),
                kind => kind,
            };
            Collider {
                shape: Shape::convex(tile_size, &corners).unwrap(),
                kind,
                ..*collider
            }
        };
        let tile: Vec<_> = grid.tile(cell).iter().map(turn).collect();
        cell[axis] = -1 - cell[axis];
        mirror.set(cell, &tile).unwrap();
    }
    mirror
}

/// `vector`, with its coordinate on `axis` taken from that of `from`.
fn reflect(vector: FixedVec, axis: usize, from: FixedVec) -> FixedVec {
    let mut units = vector.units();
    units[axis] = from.units()[axis] - units[axis];
    FixedVec::from_units(units)
}

const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

fn opposite(side: Side, axis: usize) -> Side {
    if side.outward()[axis] == 0 {
        side
    } else {
        SIDES[side as usize ^ 1]
    }
}

/// Bodies that each take a few steps, so that many start against something.
fn for_each_move(
    dice: &mut Dice,
    grid: &Grid,
    filter: Filter,
    mut check: impl FnMut(Body, FixedVec),
) {
    for _ in 0..12 {
        let size = dice.size(grid);
        let cells = dice.pick(&[1, 1, 4, 20, 50]);
        let mut body = dice.body(grid, size).with_filter(filter);
        for _ in 0..4 {
            let delta = dice.delta(grid, cells);
            if body.is_valid() {
                check(body, delta);
            }
            body = grid.slide(body, delta).body();
        }
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn whole_tiles_give_the_reference_result(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(0);
        for_each_move(dice, &grid, Filter::ALL, |body, delta| {
            let slid = reference::slide(&grid, body, delta);
            let stepped = reference::move_axes(&grid, body, delta);
            for map in [&grid as &dyn TileSource, &Plain(&grid)] {
                let outcome = |moved: Moved| (moved.position, moved.contacts);
                assert_eq!(outcome(map.slide(body, delta)), slid, "{body:?} by {delta:?}");
                assert_eq!(outcome(map.move_axes(body, delta)), stepped, "{body:?} by {delta:?}");
                assert_eq!(map.overlaps(body), slid.1.contains(Contacts::STUCK));
            }
        });
    }

    #[test]
    fn the_grid_agrees_with_the_exact_rules(seed in dice(), special in prop::sample::select(&[0, 5, 60][..])) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(special);
        let filter = dice.filter();
        let plain = Plain(&grid);
        for_each_move(dice, &grid, filter, |body, delta| {
            let ray = Ray::new(body.position, delta).with_filter(filter);
            assert_eq!(grid.slide(body, delta), plain.slide(body, delta));
            assert_eq!(grid.move_axes(body, delta), plain.move_axes(body, delta));
            assert_eq!(grid.sweep(body, delta), plain.sweep(body, delta), "{body:?} by {delta:?}");
            assert_eq!(grid.overlaps(body), plain.overlaps(body));
            assert_eq!(grid.cast_ray(ray), plain.cast_ray(ray), "{ray:?}");
        });
    }

    #[test]
    fn moves_on_levels_give_what_the_exact_rules_give(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = dice.level();
        let specked = specked(&grid);
        let exact = Plain(&specked);
        let plain = Plain(&grid);
        for _ in 0..40 {
            let size = dice.size(&grid);
            let filter = dice.filter();
            let mut body = dice.landed(&grid, size, filter);
            for _ in 0..12 {
                let long = dice.pick(&[0, 0, 0, 0, 3, 20]);
                let delta = if long > 0 { dice.delta(&grid, long) } else { dice.stride(&grid) };
                let ray = Ray::new(body.position, delta).with_filter(filter);
                let slid = exact.slide(body, delta);
                let stepped = exact.move_axes(body, delta);
                for map in [&grid as &dyn TileSource, &plain] {
                    assert_eq!(map.slide(body, delta), slid);
                    assert_eq!(map.move_axes(body, delta), stepped);
                }
                assert_eq!(grid.sweep(body, delta), plain.sweep(body, delta), "{body:?} by {delta:?}");
                assert_eq!(grid.overlaps(body), plain.overlaps(body));
                assert_eq!(grid.cast_ray(ray), plain.cast_ray(ray), "{ray:?}");
                body = slid.body();
            }
        }
    }

    #[test]
    fn a_sparse_grid_knows_which_cells_are_occupied(seed in dice()) {
        let dice = &mut Dice(seed);
        let mut sparse = SparseGrid::new(TILE);
        for _ in 0..400 {
            sparse.set(cell(dice.roll(-12, 12), dice.roll(-12, 12)), dice.pick(&[SOLID, EMPTY]));
            let cells = CellRect::new(cell(dice.roll(-16, 12), dice.roll(-16, 12)), dice.roll(1, 8) as u32, dice.roll(1, 8) as u32);
            let bits = sparse.occupied(cells);
            for (at, offset) in cells.cells().map(|at| (at, at - cells.min)) {
                prop_assert_eq!(bits >> (8 * offset.y + offset.x) & 1 == 1, sparse.tile(at) == SOLID);
            }
        }
    }

    #[test]
    fn a_body_never_ends_inside_and_never_passes_through(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(70);
        let filter = dice.filter();
        for_each_move(dice, &grid, filter, |body, delta| {
            let slid = grid.slide(body, delta);
            let is_stuck = reference::overlaps(&grid, body);
            assert_eq!(slid.contacts.contains(Contacts::STUCK), is_stuck, "{body:?}");
            if is_stuck {
                let side = body.size.x.max(body.size.y);
                let tile = grid.tile_size().size();
                let free = grid.push_out(body, side).filter(|_| side <= tile.x.min(tile.y) * 128);
                assert!(free.is_none() || !reference::overlaps(&grid, slid.body()), "{body:?} by {delta:?}");
                return assert_eq!(slid.position, free.map_or(body.position, |at| grid.slide(body.at(at), delta).position));
            }
            let swept = grid.sweep(body, delta).map_or(body.position + delta, |hit| hit.position);
            for end in [slid.position, grid.move_axes(body, delta).position, swept] {
                assert!(!reference::overlaps(&grid, body.at(end)), "{body:?} by {delta:?}");
            }
            let is_blocked = reference::touches_solid(&grid, body, delta);
            assert!(!is_blocked || !slid.contacts.is_empty(), "{body:?} by {delta:?} passed");
            assert!(is_blocked || !filter.drop_through || slid.position == body.position + delta);
            // The way to the first contact is free too. It was rounded, so a body a unit smaller
            // all round takes it.
            let unit = FixedVec::from_units(IVec2::ONE);
            let core = Body { position: body.position + unit, size: body.size - unit * 2, filter };
            assert!(!core.is_valid() || !reference::touches_solid(&grid, core, swept - body.position));
        });
    }

    #[test]
    fn a_ray_stops_at_the_first_solid_that_it_enters(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(50);
        let filter = Filter { drop_through: true, ..Filter::ALL };
        for_each_move(dice, &grid, filter, |body, delta| {
            let ray = Ray::new(body.position, delta).with_filter(filter);
            let point = Body { size: FixedVec::ZERO, ..body };
            let hit = grid.cast_ray(ray);
            assert!(hit.is_some() || delta == FixedVec::ZERO || !reference::touches_solid(&grid, point, delta), "{ray:?}");
            let back = Ray::new(ray.origin + delta, -delta).with_filter(filter);
            assert_eq!(grid.line_of_sight(ray), grid.line_of_sight(back), "{ray:?}");
            let Some(hit) = hit else { return };
            let slack = FixedVec::from_units(IVec2::splat(3 + (delta.units().abs().max_element() >> 21)));
            let round = Body { position: hit.point - slack, size: slack * 2, filter };
            assert!(grid.overlapped(round).any(|(cell, _)| cell == hit.cell), "{ray:?} gave {hit:?}");
            // A whole-unit point on the ray, short of the hit, is reached.
            let sixteenth = delta.units() / 16;
            let steps = (hit.fraction * 16.0 - 0.01) as i32;
            if sixteenth * 16 == delta.units() && steps > 0 {
                assert!(!reference::touches_solid(&grid, point, FixedVec::from_units(sixteenth * steps)), "{ray:?}");
            }
        });
    }

    #[test]
    fn a_mirrored_scene_gives_the_mirrored_result(seed in dice(), axis in 0..2_usize, special in 0..100) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(special);
        let filter = dice.filter();
        let mirror = mirrored(&grid, axis);
        for_each_move(dice, &grid, filter, |body, delta| {
            let twin = body.at(reflect(body.position, axis, -body.size));
            let twin_delta = reflect(delta, axis, FixedVec::ZERO);
            for make in [Grid::slide, Grid::move_axes] {
                // Of two equally short ways out of a solid, the upper or left one is taken.
                if grid.overlaps(body) {
                    break;
                }
                let moved = make(&grid, body, delta);
                let twin_moved = make(&mirror, twin, twin_delta);
                assert_eq!(twin_moved.position, reflect(moved.position, axis, -body.size), "{body:?} by {delta:?}");
                for side in SIDES {
                    assert_eq!(moved.contacts.contains(side.into()), twin_moved.contacts.contains(opposite(side, axis).into()));
                }
            }
            if delta != FixedVec::ZERO {
                let ray = Ray::new(body.position, delta).with_filter(filter);
                let twin = Ray::new(reflect(ray.origin, axis, FixedVec::ZERO), twin_delta).with_filter(filter);
                let point = |map: &Grid, ray| map.cast_ray(ray).map(|hit| (hit.fraction * 1000.0).round());
                assert_eq!(point(&grid, ray), point(&mirror, twin), "{ray:?}");
            }
        });
    }

    #[test]
    fn no_speed_gets_a_body_out_of_a_pen_of_thin_walls(seed in dice()) {
        let dice = &mut Dice(seed);
        let posts = [(-9, -9), (0, -5), (9, -9), (5, 0), (9, 9), (0, 5), (-9, 9), (-5, 0)]
            .map(|(x, y)| px(x * 10, y * 10) + FixedVec::new(Fixed(dice.roll(-3000, 3000)), Fixed(dice.roll(-3000, 3000))));
        let mut pen = SparseGrid::new(dice.pick(&[TILE, tile(30, 20)]));
        for index in 0..posts.len() {
            add_outline(&mut pen, &[posts[index], posts[(index + 1) % posts.len()]], Collider::solid);
        }
        let size = FixedVec::new(Fixed(dice.pick(&[2, 300, 4096])), Fixed(dice.pick(&[2, 300, 4096])));
        let mut body = Body::new(FixedVec::ZERO, size);
        let mut walker = Character::platformer(body);
        for _ in 0..60 {
            let speed = dice.pick(&[3, 500, 20_000, 300_000]);
            let delta = FixedVec::new(Fixed(dice.roll(-speed, speed)), Fixed(dice.roll(-speed, speed)));
            body = pen.slide(body, delta).body();
            walker.step(&pen, &[], delta);
            for body in [body, walker.body] {
                prop_assert!(!reference::overlaps(&pen, body));
                prop_assert!(body.position.to_vec2().abs().max_element() < 110.0, "escaped to {:?}", body.position);
            }
        }
    }

    #[test]
    fn a_push_out_is_the_shortest(seed in dice()) {
        let dice = &mut Dice(seed);
        let mut grid = Grid::new(tile(1, 1), CellRect::from_size(12, 12), Outside::Solid).unwrap();
        (0..dice.roll(5, 25)).for_each(|_| dice.edit(&mut grid, 50, SOLID));
        let size = FixedVec::new(Fixed(dice.roll(30, 400)), Fixed(dice.roll(30, 400)));
        let body = Body::new(dice.position(&grid), size);
        let reach = Fixed::from_pixels(2);
        let distance = |to: FixedVec| (to - body.position).units().as_vec2().length();
        let found = grid.push_out(body, reach);
        prop_assert!(found.is_none_or(|to| !reference::overlaps(&grid, body.at(to)) && distance(to) <= reach.0 as f32));
        // Positions on a slope are rounded, which may cost a few units.
        let shortest = found.map_or(reach.0 as f32, distance) - 3.0;
        for offset in CellRect::new(IVec2::splat(-32), 65, 65).cells() {
            let other = body.position + FixedVec::from_units(offset * 16);
            prop_assert!(distance(other) >= shortest || grid.overlaps(body.at(other)), "{other:?} is nearer than {found:?}");
        }
    }
}

#[test]
fn whole_pixels_do_not_drift_in_a_million_steps() {
    for tile_size in [tile(24, 24), tile(30, 20)] {
        let pillars = SolidFn::new(tile_size, |cell: IVec2| cell.x % 5 == 0 && cell.y % 4 == 0);
        let grid = Grid::from_source(
            &pillars,
            CellRect::new(cell(-20, -20), 40, 40),
            Outside::Solid,
        )
        .unwrap();
        let mut body = body(35, 30, 13, 17);
        let mut dice = Dice(1);
        let mut contacts = 0;
        for _ in 0..500_000 {
            let moved = grid.slide(body, px(dice.roll(-9, 9), dice.roll(-9, 9)));
            assert_eq!(moved.position.units() % 256, IVec2::ZERO);
            assert!(!moved.contacts.contains(Contacts::STUCK));
            contacts += usize::from(!moved.contacts.is_empty());
            body = moved.body();
        }
        assert!(contacts > 10_000);
    }
}

#[test]
fn a_body_pressed_against_a_wall_does_not_catch_on_its_seams() {
    for tile_size in [TILE, tile(24, 24), tile(30, 20)] {
        let inside = CellRect::from_size(12, 12);
        let room = SolidFn::new(tile_size, |cell| !inside.contains(cell));
        let grid =
            Grid::from_source(&room, CellRect::new(cell(-1, -1), 14, 14), Outside::Empty).unwrap();
        for map in [&grid as &dyn TileSource, &room] {
            for (size, delta) in [
                (px(6, 6), px(-3, 1)),
                (tile_size.size(), px(-1, 1)),
                (px(6, 6), px(1, -50)),
            ] {
                let end = (0..200).fold(Body::new(FixedVec::ZERO, size), |body, _| {
                    map.slide(body, delta).body()
                });
                assert_eq!(
                    end.position.units(),
                    (delta * 200)
                        .units()
                        .max(IVec2::ZERO)
                        .min((tile_size.size() * 12 - size).units())
                );
            }
        }
    }
}

/// Whole-pixel steps meet every seam, foot and crest exactly, which random ones seldom do.
#[test]
fn walkers_cross_hills_as_the_exact_rules_say() {
    let mut grid = map(&[
        "#..............#",
        "#......^^......#",
        "#..............#",
        "#.../#\\...^^...#",
        "#../###\\..!!#..#",
        "################",
    ]);
    for (x, left, right) in [(10, 0, 8), (11, 8, 16), (13, 16, 8), (14, 8, 0)] {
        let gentle = Collider::solid(slope(Side::Bottom, left, right));
        grid.set(cell(x, 4), &[gentle]).unwrap();
    }
    let specked = specked(&grid);
    let exact = Plain(&specked);
    for (width, height) in [(8, 8), (16, 16), (28, 30)] {
        for (pace, fall) in [
            (1, 1),
            (2, 1),
            (4, 1),
            (2, 4),
            (-1, 1),
            (-2, 1),
            (-4, 1),
            (-4, 8),
        ] {
            let mut body = body(if pace > 0 { 16 } else { 208 }, 16, width, height);
            let mut hero = Character::platformer(body);
            let delta = px(pace, fall);
            for _ in 0..300 {
                let slid = grid.slide(body, delta);
                assert_eq!(slid, exact.slide(body, delta));
                body = slid.body();
                let mut twin = hero;
                hero.step(&grid, &[], delta);
                twin.step(&exact, &[], delta);
                assert_eq!(hero, twin);
            }
        }
    }
}

/// Where a body's edge is exactly on a tip, the exact rules can turn it up the side of that.
#[test]
fn a_walker_that_touches_a_tip_goes_as_the_exact_rules_say() {
    let mut grid = map(&["........", "........", "####.###", "########"]);
    let tile_size = grid.tile_size();
    let spike = Shape::convex(tile_size, &[px(8, 0), px(16, 16), px(0, 16)]).unwrap();
    let peaks = [slope(Side::Bottom, 16, 8), slope(Side::Bottom, 8, 16)];
    for x in 0..2 {
        grid.set(cell(x, 1), &[Collider::solid(peaks[0])]).unwrap();
    }
    for tip in [spike, peaks[0], peaks[1]] {
        grid.set(cell(4, 2), &[Collider::solid(tip)]).unwrap();
        let specked = specked(&grid);
        for (x, width) in (40..90).flat_map(|x| [(x, 12), (x, 20), (x, 28)]) {
            for delta in [px(3, 2), px(-3, 2), px(5, 1), px(-5, 1)] {
                let body = body(x, 22, width, 10);
                let slid = Plain(&specked).slide(body, delta);
                assert_eq!(grid.slide(body, delta), slid);

                let [mut x, mut y] = [[body.position.x; 64], [body.position.y; 64]];
                let mut contacts = [Contacts::NONE; 64];
                let moves = Moves {
                    x: &mut x,
                    y: &mut y,
                    dx: &[delta.x; 64],
                    dy: &[delta.y; 64],
                    sizes: Sizes::Same(body.size),
                    filter: body.filter,
                    contacts: &mut contacts,
                };
                grid.slide_batch(moves).unwrap();
                assert_eq!(FixedVec::new(x[0], y[0]), slid.position);
                assert_eq!(contacts[0], slid.contacts);

                let mut heroes = [Character::platformer(body); 64];
                let [mut alone, mut twin] = [heroes[0]; 2];
                for _ in 0..3 {
                    grid.step_batch(&mut heroes, &[], &[delta; 64]).unwrap();
                    alone.step(&grid, &[], delta);
                    twin.step(&Plain(&specked), &[], delta);
                    assert_eq!([heroes[0], alone], [twin; 2]);
                }
            }
        }
    }
}

#[test]
fn a_body_a_unit_high_slides_along_the_ceiling_that_it_meets() {
    let grid = map(&["#####", ".....", "/...."]);
    // It enters the third column just as it reaches the ceiling.
    let size = FixedVec::new(Fixed(3840), Fixed(1));
    let body = Body::new(FixedVec::new(Fixed(2816), Fixed(4608)), size);
    let moved = grid.slide(body, px(15, -5));
    assert_eq!(moved.position, px(26, 16));
    assert_eq!(moved.contacts, Contacts::TOP);
}

#[test]
fn a_long_slide_that_drifts_by_a_unit_reaches_a_far_wall() {
    // The body enters the next column at once, and drifts less than a unit on the way to the wall.
    let mut rows = ["..."; 100];
    rows[5] = "###";
    let grid = map(&rows);
    let delta = FixedVec::new(Fixed(-1), Fixed::from_pixels(-1490));
    let moved = grid.slide(body(16, 1500, 16, 16), delta);
    let drift = FixedVec::new(Fixed(-1), Fixed::ZERO);
    assert_eq!(moved.position, px(16, 96) + drift);
    assert_eq!(moved.contacts, Contacts::TOP);
}
