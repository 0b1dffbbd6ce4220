//! Faults that users of other engines have met.

use crate::drawn::*;
use kelapa_tilemap_collision::*;

type Step = fn(&dyn TileSource, Body, FixedVec) -> Moved;

/// Runs a case with both kinds of move, on the grid and on its bare tiles.
fn in_every_way(grid: &Grid, case: impl Fn(&dyn Fn(Body, FixedVec) -> Moved)) {
    let steps: [Step; 2] = [
        |map, body, delta| map.slide(body, delta),
        |map, body, delta| map.move_axes(body, delta),
    ];
    for map in [grid as &dyn TileSource, &Plain(grid)] {
        steps
            .iter()
            .for_each(|step| case(&|body, delta| step(map, body, delta)));
    }
}

#[test]
fn a_ceiling_does_not_catch_a_body_that_runs_under_it() {
    in_every_way(
        &map(&["##############", "..............", ".............."]),
        |step| {
            let mut body = body(0, 16, 16, 16);
            for _ in 0..100 {
                let moved = step(body, px(2, 0));
                assert_eq!(moved.contacts, Contacts::NONE);
                body = moved.body();
            }
            assert_eq!(body.position, px(200, 16));
        },
    );
}

#[test]
fn a_body_slides_down_a_wall_on_either_side() {
    in_every_way(&map(&["....#...."; 22]), |step| {
        for (x, dx) in [(52, 2), (80, -2)] {
            let end = (0..100).fold(body(x, 0, 12, 24), |body, _| step(body, px(dx, 3)).body());
            assert_eq!(end.position, px(x, 300));
        }
    });
}

#[test]
fn a_body_jumps_off_a_one_way_floor_and_lands_on_it() {
    in_every_way(&map(&["..", "..", "..", "..", "^^"]), |step| {
        let landed = step(step(body(10, 40, 12, 24), px(0, -20)).body(), px(0, 30));
        assert_eq!(
            (landed.position, landed.contacts),
            (px(10, 40), Contacts::BOTTOM)
        );
    });
}

#[test]
fn feet_that_do_not_clear_a_one_way_floor_are_not_lifted_onto_it() {
    in_every_way(&map(&["..", "..", "..", "..", "^^", "..", ".."]), |step| {
        let fallen = step(step(body(10, 66, 12, 24), px(0, -20)).body(), px(0, 1));
        assert_eq!(
            (fallen.position, fallen.contacts),
            (px(10, 71 - 24), Contacts::NONE)
        );
    });
}

#[test]
fn a_character_stays_on_a_slope_across_its_joint() {
    let grid = map(&["....", "....", "../#", "./##", "####"]);
    for (start, gravity) in [(30, 0), (31, 1), (32, 5), (29, 1)] {
        let on_surface = |right: i32| px(right - 12, 80 - right - 24);
        let mut hero = Character::platformer(Body::new(on_surface(start), px(12, 24)));
        hero.step(&grid, &[], FixedVec::ZERO);
        for _ in 0..200 {
            for (dx, right) in [(3, start + 3), (-3, start)] {
                assert!(hero.step(&grid, &[], px(dx, gravity)).is_grounded());
                assert_eq!(hero.body.position, on_surface(right));
            }
        }
    }
}

#[test]
fn a_fast_body_does_not_pass_a_thin_floor() {
    let mut rows = ["."; 30];
    rows[10] = "#";
    in_every_way(&map(&rows), |step| {
        assert_eq!(step(body(0, 100, 8, 8), px(0, 320)).position, px(0, 152))
    });
}

#[test]
fn a_body_on_the_edge_of_a_ledge_stays_at_any_frame_rate() {
    let grid = map(&["......", "......", "......", "......", "....##"]);
    for rate in [60, 144, 240] {
        let fall = Vec2::new(0.0, 980.0 / (rate * rate) as f32);
        let mut float = FloatBody::new(Vec2::new(50.0, 48.0), Vec2::splat(16.0));
        let mut hero = Character::platformer(body(50, 48, 16, 16));
        for _ in 0..rate {
            assert_eq!(float.slide(&grid, fall).contacts, Contacts::BOTTOM);
            assert!(
                hero.step(&grid, &[], FixedVec::from_vec2(fall))
                    .is_grounded()
            );
        }
        assert_eq!(
            (float.position, hero.body.position),
            (Vec2::new(50.0, 48.0), px(50, 48))
        );
    }
}

#[test]
fn the_last_row_of_a_map_blocks() {
    in_every_way(&map(&["....", "....", "....", "####"]), |step| {
        assert_eq!(step(body(16, 0, 8, 8), px(0, 100)).position, px(16, 40));
    });
}

#[test]
fn an_idle_rider_stays_on_a_rising_platform() {
    let grid = map(&["."]);
    let mut lift = Platform::new(px(0, 200), px(48, 8));
    let mut hero = Character::platformer(body(10, 176, 12, 24));
    for step in 1..=50 {
        lift.move_to(px(0, 200 - 2 * step));
        assert_eq!(hero.step(&grid, &[lift], FixedVec::ZERO).platform, Some(0));
        assert_eq!(hero.body.position, px(10, 176 - 2 * step));
    }
}

#[test]
fn a_body_moves_away_from_a_corner_that_it_touches() {
    in_every_way(&map(&[".##", ".##", "..."]), |step| {
        let moved = step(body(0, 32, 16, 16), px(-2, -2));
        assert_eq!(
            (moved.position, moved.contacts),
            (px(-2, 30), Contacts::NONE)
        );
    });
}

#[test]
fn a_diagonal_ray_hits_the_corner_of_a_tile() {
    let grid = map(&[".....", ".....", "..#..", ".....", "....."]);
    for map in [&grid as &dyn TileSource, &Plain(&grid)] {
        let hit = map.cast_ray(Ray::between(px(8, 8), px(72, 72))).unwrap();
        assert_eq!(
            (hit.cell, hit.point, hit.fraction),
            (cell(2, 2), px(32, 32), 0.375)
        );
    }
}

#[test]
fn a_large_box_overlaps_a_tile_that_is_wholly_inside_it() {
    for tile_size in [TILE, tile(16, 8)] {
        let source = SolidFn::new(tile_size, |at| at == cell(4, 5));
        let grid = Grid::from_source(&source, CellRect::from_size(20, 20), Outside::Empty).unwrap();
        assert!(source.overlaps(body(3, 3, 128, 128)) && grid.overlaps(body(3, 3, 128, 128)));
    }
}

#[test]
fn a_point_just_left_of_the_origin_is_in_column_minus_one() {
    assert_eq!(
        TILE.cell_at(FixedVec::from_vec2(Vec2::new(-0.5, 3.0))),
        cell(-1, 0)
    );
}
