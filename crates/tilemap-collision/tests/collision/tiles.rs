//! Kinds of tile, and the maps that hold them.

use crate::drawn::*;
use kelapa_tilemap_collision::*;

#[test]
fn a_one_way_tile_blocks_from_one_side_only() {
    for (letter, side) in [
        ("^", Side::Top),
        ("v", Side::Bottom),
        ("<", Side::Left),
        (">", Side::Right),
    ] {
        let grid = map(&[letter]);
        for from in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
            let offset = FixedVec::from_units(from.outward() * 256 * 30);
            let body = Body::new(px(4, 4) + offset, px(8, 8));
            let delta = -offset * 2;
            assert_eq!(grid.slide(body, delta).contacts.is_empty(), from != side);
            assert_eq!(
                grid.line_of_sight(Ray::new(body.position, delta)),
                from != side
            );
            let dropping = body.with_filter(Filter {
                drop_through: true,
                ..Filter::ALL
            });
            assert!(grid.slide(dropping, delta).contacts.is_empty());
        }
    }
}

#[test]
fn a_body_slides_along_sloped_floors_and_ceilings() {
    let moved = map(&["../", "./#"]).slide(body(0, 24, 8, 8), px(28, 0));
    assert_eq!(
        (moved.position, moved.contacts),
        (px(18, 14), Contacts::BOTTOM)
    );
    let moved = map(&[".7#", "..7"]).slide(body(0, 0, 8, 8), px(28, 0));
    assert_eq!(
        (moved.position, moved.contacts),
        (px(18, 10), Contacts::TOP)
    );
}

#[test]
fn slopes_of_any_gradient_run_across_tiles_without_catching() {
    for (run, rise) in [(480, 160), (480, 71), (333, 333), (100, 480), (7, 480)] {
        for flip in [1, -1] {
            let ramp = outlined(
                tile(30, 20),
                &[px(0, 0), px(run, -rise * flip), px(run + 40, 0)],
                Collider::solid,
            );
            let along = Vec2::new(run as f32, (-rise * flip) as f32);
            let into = FixedVec::from_vec2(
                along.normalize() * 2.0 + along.normalize().perp() * flip as f32,
            );
            let mut body = body(-8, if flip == 1 { -8 } else { 0 }, 8, 8);
            let start = body.position;
            for _ in 0..200 {
                let moved = ramp.slide(body, into);
                assert!(!moved.contacts.is_empty());
                body = moved.body();
            }
            let travelled = (body.position - start).to_vec2();
            assert!(
                travelled.distance(along.normalize() * 400.0) < 2.5,
                "{run} by {rise}: {travelled}"
            );
        }
    }
}

#[test]
fn a_one_way_slope_holds_a_body_from_above_and_lets_it_up_from_below() {
    let ramp = outlined(TILE, &[px(0, 0), px(300, -100)], |shape| {
        Collider::one_way(shape, Side::Top)
    });
    let mut hero = Character::platformer(body(20, 20, 8, 8));
    assert!(!hero.step(&ramp, &[], px(0, -60)).hit_ceiling);
    for _ in 0..300 {
        hero.step(&ramp, &[], FixedVec::new(Fixed(201), Fixed(777)));
    }
    let foot = (hero.body.position + hero.body.size).to_vec2();
    assert!(
        hero.state().is_grounded() && (foot.y + foot.x / 3.0).abs() < 0.02,
        "{foot}"
    );
}

#[test]
fn a_concave_outline_is_cut_into_pieces_that_cover_just_its_inside() {
    let outline = [
        px(-5, 2),
        px(37, 2),
        px(37, 30),
        px(27, 30),
        px(27, 12),
        px(5, 12),
        px(5, 30),
        px(-5, 30),
    ];
    let arch = outlined(TILE, &outline, Collider::solid);
    for at in CellRect::new(cell(-8, -2), 50, 36).cells() {
        let is_inside = (-5..37).contains(&at.x)
            && (2..30).contains(&at.y)
            && (at.y < 12 || !(5..27).contains(&at.x));
        assert_eq!(arch.overlaps(body(at.x, at.y, 1, 1)), is_inside, "{at}");
    }
    let whole = Shape::cut(TILE, &[px(0, 0), px(16, 0), px(16, 16), px(0, 16)]);
    assert_eq!(whole, Ok(vec![(IVec2::ZERO, Shape::FULL)]));
}

#[test]
fn a_part_tile_blocks_only_where_it_is() {
    let mut grid = map(&["..", ".."]);
    let post = Shape::rect(TILE, px(6, 4), px(10, 16)).unwrap();
    grid.set(cell(1, 0), &[Collider::solid(post)]).unwrap();
    assert_eq!(grid.slide(body(0, 2, 4, 4), px(30, 0)).position, px(18, 2));
    assert_eq!(grid.slide(body(0, 0, 4, 4), px(30, 0)).position, px(30, 0));
}

#[test]
fn bad_shapes_are_refused_with_the_cause() {
    let error = Shape::convex(TILE, &[px(0, 0), px(17, 0)]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the point (17px, 0px) is outside a cell of (16px, 16px)"
    );
    assert_eq!(
        Shape::convex(TILE, &[px(1, 1), px(1, 1)]),
        Err(ShapeError::TooFewPoints)
    );
    assert_eq!(Shape::cut(TILE, &[]), Err(ShapeError::TooFewPoints));
    let round: Vec<_> = (0..12)
        .map(|step| FixedVec::from_vec2(Vec2::from_angle(step as f32 * 0.5) * 7.0 + 8.0))
        .collect();
    assert_eq!(Shape::convex(TILE, &round), Err(ShapeError::TooManyCorners));
    assert!(outlined(TILE, &round, Collider::solid).contains(px(8, 8), Filter::ALL));
    let vast = Shape::cut(TILE, &[px(0, 0), px(1_000_000, 0), px(0, 1_000_000)]);
    assert!(matches!(vast, Err(ShapeError::TooLarge { .. })));
}

#[test]
fn a_mask_chooses_the_layers_that_block() {
    let grid = map(&[".~.#.~"]);
    let end = |mask| {
        grid.slide(
            body(0, 4, 8, 8).with_filter(Filter::masked(mask)),
            px(200, 0),
        )
        .position
    };
    assert_eq!(
        [Layers::ALL, Layers::DEFAULT, Layers::NONE].map(end),
        [px(8, 4), px(40, 4), px(200, 4)]
    );
    let swimmer = body(36, 4, 8, 8).with_filter(Filter::masked(Layers::only(1)));
    assert_eq!(grid.slide(swimmer, px(200, 0)).position, px(72, 4));
}

#[test]
fn triggers_report_enter_stay_and_leave() {
    use TriggerPhase::{Enter, Leave, Stay};
    let mut grid = map(&[".!!.....!..."]);
    let mut triggers = Triggers::new();
    let mut update = |grid: &Grid, x| -> Vec<_> {
        triggers
            .update(grid, body(x, 4, 8, 8))
            .iter()
            .map(|event| (event.phase, event.cell.x))
            .collect()
    };
    assert_eq!(update(&grid, 8), []);
    assert_eq!(update(&grid, 9), [(Enter, 1)]);
    assert_eq!(update(&grid, 28), [(Stay, 1), (Enter, 2)]);
    assert_eq!(
        update(&grid, 170),
        [(Leave, 1), (Leave, 2), (Enter, 8), (Leave, 8)]
    );
    assert_eq!(update(&grid, 130), [(Enter, 8)]);
    grid.set(cell(8, 0), EMPTY).unwrap();
    assert_eq!(update(&grid, 130), [(Leave, 8)]);
    triggers.teleport();
    assert_eq!(triggers.update(&grid, body(20, 4, 8, 8)).len(), 1);
    assert_eq!(triggers.layers(), Layers::DEFAULT);
    assert!(grid.slide(body(0, 4, 8, 8), px(100, 0)).contacts.is_empty());
}

#[test]
fn the_outside_is_solid_or_empty() {
    let bounds = CellRect::new(cell(-4, -2), 3, 3);
    let end = |outside| {
        Grid::new(TILE, bounds, outside)
            .unwrap()
            .slide(body(-40, -20, 8, 8), px(-900, 500))
            .position
    };
    assert_eq!(
        (end(Outside::Solid), end(Outside::Empty)),
        (px(-64, 8), px(-940, 480))
    );
    assert_eq!(
        map(&["#"]).slide(body(-500, 0, 8, 8), px(900, 0)).position,
        px(-8, 0)
    );
}

#[test]
fn edits_read_back_and_forgotten_tiles_free_their_memory() {
    let mut grid = map(&["...."]);
    let mut sparse = SparseGrid::new(TILE);
    let mut edit = |height| {
        let tile = [Collider::solid(
            Shape::slope(TILE, Side::Bottom, Fixed(height), Fixed::PIXEL).unwrap(),
        )];
        grid.set(cell(2, 0), &tile).unwrap();
        sparse.set(cell(-60_000, 60_000), &tile);
        assert_eq!(
            (grid.tile(cell(2, 0)), sparse.tile(cell(-60_000, 60_000))),
            (&tile[..], &tile[..])
        );
        grid.heap_bytes() + sparse.heap_bytes()
    };
    let bytes: Vec<_> = (1..1000).map(&mut edit).collect();
    // The first slope of whole pixels adds the shafts, once: four bytes for each stored cell.
    assert_eq!(bytes[10], bytes[250]);
    assert_eq!(bytes[260], bytes[998]);
    assert!(bytes[10] < 8000 && bytes[998] - bytes[10] < 8000);
}

#[test]
fn a_plain_grid_and_each_prepared_size_take_at_most_a_byte_a_cell() {
    for side in [256, 1024] {
        let checkers = SolidFn::new(TILE, |cell: IVec2| cell.x % 7 == 0 && cell.y % 2 == 0);
        let mut grid =
            Grid::from_source(&checkers, CellRect::from_size(side, side), Outside::Solid).unwrap();
        let cells = (side * side) as usize;
        let plain = grid.heap_bytes();
        grid.prepare(px(12, 24)).unwrap();
        grid.prepare(px(16, 17)).unwrap();
        assert!(
            plain <= cells && grid.heap_bytes() - plain <= cells,
            "{plain} and {}",
            grid.heap_bytes()
        );
    }
}
