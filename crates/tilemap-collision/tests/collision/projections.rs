//! y up, isometric, staggered and hexagonal maps.

use crate::drawn::*;
use crate::worlds::{Dice, config, dice};
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

#[test]
fn with_y_up_a_body_falls_towards_zero() {
    let grid = map(&["..", "..", "##"]);
    let up = YUp::new(TILE, 3);
    let moved = grid.slide(up.flip_body(body(4, 30, 8, 10)), up.flip_delta(px(1, -100)));
    assert_eq!(
        (up.flip_body(moved.body()).position, moved.contacts),
        (px(5, 16), Contacts::BOTTOM)
    );
    let hit = grid
        .cast_ray(up.flip_ray(Ray::new(px(20, 40), px(0, -50))))
        .unwrap();
    assert_eq!(
        (up.flip_point(hit.point), up.flip_cell(hit.cell)),
        (px(20, 16), cell(1, 0))
    );
    assert_eq!(
        (up.cell_at(px(20, 16)), up.corner(cell(1, 1))),
        (cell(1, 1), px(16, 16))
    );
}

#[test]
fn an_isometric_map_collides_in_grid_space() {
    let view = Isometric::new(64, 32, Vec2::new(100.0, 0.0)).unwrap();
    assert_eq!(
        view.to_screen(view.tile_size().center(cell(2, 0))),
        Vec2::new(164.0, 48.0)
    );
    assert_eq!(
        (
            view.cell_at(Vec2::new(164.0, 48.0)),
            view.cell_at(Vec2::new(70.0, 2.0))
        ),
        (cell(2, 0), cell(-1, 0))
    );
    // Straight down the screen, into a wall that runs down to the left.
    let wall = SolidFn::new(view.tile_size(), |cell: IVec2| cell.x == 2);
    let moved = wall.slide(
        Body::new(view.to_grid(Vec2::new(100.0, 0.0)), px(8, 8)),
        view.delta_to_grid(Vec2::Y * 100.0),
    );
    assert_eq!(view.to_screen(moved.position), Vec2::new(56.0, 78.0));
}

#[test]
fn staggered_cells_are_where_tiled_draws_them() {
    let center = |side, axis, index, cell| {
        Stagger::new(32, 24, side, axis, index)
            .unwrap()
            .center(cell)
    };
    assert_eq!(
        center(0, StaggerAxis::Y, StaggerIndex::Odd, cell(2, 1)),
        px(2 * 32 + 16 + 16, 12 + 12)
    );
    assert_eq!(
        center(8, StaggerAxis::Y, StaggerIndex::Even, cell(2, -1)),
        px(2 * 32 + 16, -16 + 12)
    );
    assert_eq!(
        center(16, StaggerAxis::X, StaggerIndex::Odd, cell(3, 1)),
        px(3 * 24 + 16, 24 + 12 + 12)
    );
}

/// Whether `offset` from a tile's middle is in its hexagon, grown by `slack`.
fn is_in_tile(offset: Vec2, size: Vec2, side: f32, axis: StaggerAxis, slack: f32) -> bool {
    let upright = |vector: Vec2| {
        if axis == StaggerAxis::Y {
            vector
        } else {
            Vec2::new(vector.y, vector.x)
        }
    };
    let Vec2 { x, y } = upright(offset.abs());
    let half = upright(size / 2.0);
    x <= half.x + slack && y <= half.y - (half.y - side / 2.0) * x / half.x + slack
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn points_and_rays_find_the_right_hexagon(seed in dice()) {
        let dice = &mut Dice(seed);
        let width = 2 * dice.roll(8, 30);
        let height = 2 * dice.roll(8, 30);
        let side = dice.pick(&[0, 6, 14, 16]);
        let axis = dice.pick(&[StaggerAxis::X, StaggerAxis::Y]);
        let index = dice.pick(&[StaggerIndex::Odd, StaggerIndex::Even]);
        let layout = Stagger::new(width as u32, height as u32, side as u32, axis, index).unwrap();
        let holds = |cell, point: FixedVec, slack| {
            is_in_tile((point - layout.center(cell)).to_vec2(), px(width, height).to_vec2(), side as f32, axis, slack)
        };
        let is_solid = |cell: IVec2| (cell.x * 7 + cell.y * 13 + cell.x * cell.y).rem_euclid(5) == 0;
        let map = StaggeredMap::new(layout, is_solid);
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| FixedVec::new(Fixed(dice.roll(-30_000, 30_000)), Fixed(dice.roll(-30_000, 30_000))));
            prop_assert!(holds(layout.cell_at(from), from, 0.001));
            prop_assert_eq!(map.contains(from), is_solid(layout.cell_at(from)));
            let hit = map.cast_ray(Ray::between(from, to));
            prop_assert_eq!(map.line_of_sight(Ray::between(from, to)), hit.is_none());
            prop_assert!(hit.is_none_or(|hit| is_solid(hit.cell) && holds(hit.cell, hit.point, 0.03)), "{hit:?}");
            let reached = hit.map_or(1.0, |hit| hit.fraction);
            for step in (0..100).map(|step| step as f32 / 100.0).filter(|&step| step < reached) {
                let point = FixedVec::from_vec2(from.to_vec2().lerp(to.to_vec2(), step));
                prop_assert!(!map.contains(point) || !holds(layout.cell_at(point), point, -0.03));
            }
        }
    }
}
