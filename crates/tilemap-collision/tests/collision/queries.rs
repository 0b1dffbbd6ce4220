//! What each query reports.

use crate::drawn::*;
use kelapa_tilemap_collision::*;

fn hits(map: &Grid, moved: Moved) -> Vec<(IVec2, Side)> {
    let mut hits = Vec::new();
    moved.for_each_hit(map, |hit| hits.push((hit.cell, hit.side)));
    hits
}

#[test]
fn a_point_on_a_border_belongs_to_the_cell_after_it() {
    let grid = map(&["..", ".#"]);
    assert!(grid.contains(px(16, 16), Filter::ALL));
    assert!(!grid.contains(px(32, 16), Filter::ALL) && !grid.contains(px(16, 32), Filter::ALL));
    let tile_size = tile(30, 20);
    for (point, expected) in [
        (px(30, 19), cell(1, 0)),
        (px(-30, -21), cell(-1, -2)),
        (px(999_990, -1), cell(33_333, -1)),
    ] {
        assert_eq!(tile_size.cell_at(point), expected);
    }
    assert_eq!(
        (tile_size.corner(cell(-1, 2)), tile_size.center(cell(-1, 2))),
        (px(-30, 40), px(-15, 50))
    );
}

#[test]
fn overlapped_lists_colliders_of_every_kind_but_not_what_is_only_touched() {
    let grid = map(&["#!^#", "/..."]);
    let cells = |body| {
        grid.overlapped(body)
            .map(|(cell, _)| cell)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        cells(body(0, 0, 48, 16)),
        [cell(0, 0), cell(1, 0), cell(2, 0)]
    );
    assert_eq!(cells(body(0, 16, 8, 8)), []);
    assert_eq!(cells(body(0, 16, 9, 8)), [cell(0, 1)]);
    assert!(!grid.overlaps(body(16, 0, 32, 16)));
}

#[test]
fn a_ray_reports_cell_point_normal_and_distance() {
    let grid = map(&["....#", "....#", "../.#"]);
    let hit = grid.cast_ray(Ray::new(px(24, 0), px(80, 60))).unwrap();
    let expected = RayHit {
        cell: cell(4, 1),
        point: px(64, 30),
        normal: Vec2::NEG_X,
        distance: 50.0,
        fraction: 0.5,
    };
    assert_eq!(hit, expected);

    let hit = grid.cast_ray(Ray::new(px(36, 0), px(0, 100))).unwrap();
    assert_eq!((hit.cell, hit.point), (cell(2, 2), px(36, 44)));
    assert!(hit.normal.abs_diff_eq(Vec2::NEG_ONE.normalize(), 1e-6));

    let inside = grid.cast_ray(Ray::new(px(70, 5), px(-50, 1))).unwrap();
    assert_eq!(
        (inside.point, inside.normal, inside.distance),
        (px(70, 5), Vec2::ZERO, 0.0)
    );
}

#[test]
fn a_ray_grazes_surfaces_but_does_not_slip_between_solids() {
    let grid = map(&["..#...", ".#...#", ".....#", "#####."]);
    let sees = |from, to| grid.line_of_sight(Ray::between(from, to));
    assert!(sees(px(0, 48), px(70, 48)), "along a floor");
    assert!(
        sees(px(8, 48), px(12, 20)) && sees(px(12, 20), px(8, 48)),
        "from and to a floor"
    );
    assert!(sees(px(40, 24), px(56, 8)), "past one corner");
    assert!(!sees(px(24, 8), px(40, 24)), "between two corners");
    assert!(!sees(px(32, 40), px(32, 80)), "along a seam");
    let normal = |from, to| grid.cast_ray(Ray::between(from, to)).unwrap().normal;
    assert_eq!(
        normal(px(72, 24), px(88, 40)),
        Vec2::NEG_X,
        "at the seam of a wall"
    );
    assert_eq!(
        normal(px(40, 40), px(56, 56)),
        Vec2::NEG_Y,
        "at the seam of a floor"
    );
}

#[test]
fn a_sweep_stops_at_the_first_contact() {
    let grid = map(&["....", "....", "####"]);
    let expected = SweepHit {
        cell: cell(1, 2),
        position: px(18, 24),
        normal: Vec2::NEG_Y,
        fraction: 0.25,
    };
    assert_eq!(grid.sweep(body(8, 4, 8, 8), px(40, 80)), Some(expected));
    assert_eq!(grid.sweep(body(8, 4, 8, 8), px(40, 20)), None);
    assert_eq!(
        grid.sweep(body(8, 30, 8, 8), px(0, -20))
            .map(|hit| hit.fraction),
        Some(0.0)
    );
}

#[test]
fn a_slide_hits_the_corner_that_a_move_by_axes_goes_round() {
    let grid = map(&["....", ".#..", "....", "...."]);
    let body = body(2, 0, 8, 8);
    let delta = px(40, 40);
    assert_eq!(grid.slide(body, delta).position, px(42, 8));
    assert_eq!(grid.move_axes(body, delta).position, px(42, 40));
}

#[test]
fn a_move_names_the_cells_that_it_hit_even_those_left_behind() {
    let grid = map(&["......#", "......#", ".##...."]);
    let moved = grid.slide(body(14, 10, 12, 12), px(100, 100));
    assert_eq!(
        (moved.position, moved.contacts),
        (px(84, 20), Contacts::BOTTOM | Contacts::RIGHT)
    );
    assert_eq!(
        hits(&grid, moved),
        [
            (cell(1, 2), Side::Bottom),
            (cell(2, 2), Side::Bottom),
            (cell(6, 1), Side::Right)
        ]
    );
    assert_eq!(
        hits(&grid, grid.move_axes(body(20, 0, 8, 8), px(14, 50))),
        [(cell(2, 2), Side::Bottom)]
    );
    assert_eq!(
        grid.touching(moved.body(), Side::Right).collect::<Vec<_>>(),
        [cell(6, 1)]
    );
    assert_eq!(grid.touching(moved.body(), Side::Bottom).count(), 0);
}

#[test]
fn a_body_that_starts_inside_is_freed_and_moves() {
    let grid = map(&["....", "...#", "####"]);
    let stuck = body(40, 26, 12, 12);
    for moved in [
        grid.slide(stuck, px(-5, 50)),
        grid.move_axes(stuck, px(-5, 50)),
    ] {
        assert_eq!(
            (moved.position, moved.contacts),
            (px(31, 20), Contacts::STUCK | Contacts::BOTTOM)
        );
    }
    let mut float = FloatBody::new(Vec2::new(40.0, 26.0), Vec2::splat(12.0));
    float.slide(&grid, Vec2::new(-0.5, 0.0));
    assert_eq!(float.position, Vec2::new(35.5, 20.0));
    let buried = grid.slide(body(22, 38, 4, 4), px(1, 1));
    assert_eq!(
        (buried.position, buried.contacts),
        (px(22, 38), Contacts::STUCK)
    );
    assert_eq!(
        grid.push_out(stuck, Fixed::from_pixels(16)),
        Some(px(36, 20))
    );
    assert_eq!(grid.push_out(stuck, Fixed::from_pixels(7)), None);
    assert_eq!(
        map(&["/"]).push_out(body(4, 4, 6, 10), Fixed::from_pixels(16)),
        Some(px(0, 0))
    );
}

#[test]
fn floats_round_away_from_contact_however_far_out() {
    for column in [3, 5_000, 30_000, -30_000] {
        let walls = SolidFn::new(tile(30, 20), move |cell: IVec2| cell.x != column);
        let left = f64::from(column * 30);
        let right = f64::from(column * 30 + 30);
        let mut body = FloatBody::new(Vec2::new(left as f32 + 5.0, 0.0), Vec2::new(12.301, 7.77));
        for dx in [100.0, 0.3, -100.0, -0.3, 100.0] {
            assert!(
                body.slide(&walls, Vec2::new(dx, 0.5))
                    .contacts
                    .intersects(Contacts::WALLS)
            );
            let start = f64::from(body.position.x);
            let end = f64::from(body.position.x) + f64::from(body.size.x);
            assert!(
                left <= start && end <= right && (start - left).min(right - end) < 0.07,
                "{body:?}"
            );
        }
        // Placed against the wall by the game's own arithmetic.
        body.position.x = right as f32 - body.size.x;
        assert_eq!(
            body.move_axes(&walls, Vec2::new(1.0, 1.0)).contacts,
            Contacts::RIGHT
        );
        assert!(!body.overlaps(&walls));
    }
}
