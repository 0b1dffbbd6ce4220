//! Round bodies and blasts.

use crate::drawn::*;
use crate::worlds::*;
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

fn circle(x: i32, y: i32, radius: i32) -> Circle {
    Circle::new(px(x, y), Fixed::from_pixels(radius))
}

#[test]
fn a_blast_reaches_the_cells_within_its_radius_and_not_those_that_it_touches() {
    let grid = map(&["###", "#.#", "###"]);
    let reached = |radius| circle(24, 24, radius).overlapped(&grid).count();
    assert_eq!([8, 9, 11, 12].map(reached), [0, 4, 4, 8]);
    assert!(
        !circle(0, 0, 5).overlaps_body(body(3, 4, 9, 9))
            && circle(0, 0, 5).overlaps_body(body(3, 3, 9, 9))
    );
}

#[test]
fn a_circle_runs_along_a_wall_of_tiles_at_full_speed() {
    let moved = circle(8, 11, 5).slide(&map(&["......", "######"]), px(70, 3));
    assert_eq!(
        moved,
        CircleMoved {
            center: px(78, 11),
            contacts: Contacts::BOTTOM
        }
    );
}

#[test]
fn a_circle_rolls_off_a_corner_into_a_gap_that_it_just_fits() {
    let grid = map(&["...", "#.#", "#.#", "..."]);
    let mut ball = circle(19, 8, 8);
    for _ in 0..60 {
        ball.center = ball.slide(&grid, px(0, 1)).center;
    }
    assert!(
        ball.center.x == Fixed::from_pixels(24) && ball.center.y > Fixed::from_pixels(32),
        "{ball:?}"
    );
}

#[test]
fn a_one_way_ledge_holds_a_circle_only_from_above() {
    let mut grid = map(&["..", "..", ".."]);
    for column in 0..2 {
        grid.set(
            cell(column, 1),
            &[Collider::one_way(Shape::FULL, Side::Top)],
        )
        .unwrap();
    }
    assert_eq!(circle(16, 4, 4).slide(&grid, px(0, 36)).center, px(16, 12));
    assert_eq!(circle(12, 40, 4).slide(&grid, px(8, -36)).center, px(20, 4));
}

#[test]
fn a_circle_that_starts_in_a_solid_is_freed_and_one_out_of_range_is_refused() {
    let grid = map(&["...", "###"]);
    assert_eq!(
        circle(8, 14, 4).slide(&grid, px(5, 0)),
        CircleMoved {
            center: px(13, 12),
            contacts: Contacts::STUCK
        }
    );
    for radius in [0, -1, i32::MAX, i32::MIN] {
        assert_eq!(
            Circle::new(px(8, 8), Fixed(radius))
                .slide(&grid, px(1, 1))
                .contacts,
            Contacts::REFUSED
        );
    }
}

/// How far a point is from the nearest solid, in units.
fn clearance(grid: &Grid, point: [f64; 2], reach: Body) -> f64 {
    let mut nearest = f64::INFINITY;
    for cell in grid.tile_size().cells_under(reach).cells() {
        for collider in grid
            .tile(cell)
            .iter()
            .filter(|it| it.kind == Kind::Solid && it.layers.intersects(reach.filter.mask))
        {
            let corners = collider
                .shape
                .corners(grid.tile_size())
                .map(|corner| grid.tile_size().corner(cell) + corner);
            let corners: Vec<_> = corners
                .map(|corner| corner.units().to_array().map(f64::from))
                .collect();
            let mut sides = Vec::new();
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let [x, y] = [point[0] - from[0], point[1] - from[1]];
                let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                nearest = nearest.min((x - along * dx).hypot(y - along * dy));
                sides.push(dx * y - dy * x);
            }
            if sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0) {
                return 0.0;
            }
        }
    }
    nearest
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_circle_overlaps_what_is_nearer_than_its_radius_and_passes_through_nothing(seed in dice()) {
        let mut dice = Dice(seed);
        let grid = dice.grid(30);
        for _ in 0..40 {
            let radius = Fixed((dice.size(&grid).x.0 / 3).max(1));
            let ball = Circle::new(dice.position(&grid), radius).with_filter(dice.filter());
            let delta = dice.delta(&grid, 4);
            let place = |time: f64| [0, 1].map(|axis| f64::from(ball.center.units()[axis]) + time * f64::from(delta.units()[axis]));
            let room = |time: f64| {
                let near = ball.at(FixedVec::from_units(place(time).map(|part| part as i32).into()));
                clearance(&grid, place(time), Circle { radius: radius + Fixed(2), ..near }.bounds()) - f64::from(radius.0)
            };
            prop_assert!(room(0.0).abs() < 1e-6 || ball.overlaps(&grid) == (room(0.0) < 0.0));
            if ball.overlaps(&grid) {
                continue;
            }
            let moved = ball.slide(&grid, delta);
            prop_assert!(!ball.at(moved.center).overlaps(&grid));
            prop_assert!((moved.center - ball.center).to_vec2().length() <= delta.to_vec2().length() * 1.0001 + 0.15);
            if moved.contacts.is_empty() {
                prop_assert_eq!(moved.center, ball.center + delta);
                prop_assert!((0..=50).all(|step| room(f64::from(step) / 50.0) > -1e-6));
            }
        }
    }

    #[test]
    fn no_step_takes_a_circle_out_of_a_closed_room(seed in dice()) {
        let mut dice = Dice(seed);
        let grid = map(&[".........", ".#######.", ".#.....#.", ".#.#...#.", ".#..../#.", ".#######.", "........."]);
        let mut ball = Circle::new(px(72, 40), Fixed(dice.pick(&[1, 100, 1500])));
        for _ in 0..50 {
            let reach = dice.pick(&[300, 9000, 1 << 26]);
            ball.center = ball.slide(&grid, FixedVec::new(Fixed(dice.roll(-reach, reach)), Fixed(dice.roll(-reach, reach)))).center;
            prop_assert!(Rect::new(32.0, 32.0, 80.0, 48.0).contains(ball.center.to_vec2()) && !ball.overlaps(&grid));
        }
    }
}
