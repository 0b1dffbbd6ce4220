//! Cells to pixels and back.

use crate::support::config;
use kelapa_core::{IVec2, Rect, UVec2, Vec2};
use kelapa_tiled::{Area, Axis, Grid, Orientation, Stagger};
use proptest::prelude::*;

pub(crate) fn grid() -> impl Strategy<Value = Grid> {
    (
        0..5usize,
        any::<[bool; 2]>(),
        (4..40u32, 4..40u32),
        0..4u32,
        (-1..2i32, -1..2i32),
        (1..9u32, 1..9u32),
    )
        .prop_map(|(kind, [across, even], cell_size, quarters, skew, size)| {
            let (cell_size, axis) = (
                UVec2::from(cell_size),
                if across { Axis::X } else { Axis::Y },
            );
            let stagger = Stagger { axis, even };
            let orientations = [
                Orientation::Orthogonal,
                Orientation::Isometric,
                Orientation::Staggered(stagger),
                Orientation::Hexagonal {
                    stagger,
                    side: cell_size.min_element() * quarters / 4,
                },
                Orientation::Oblique {
                    skew: (IVec2::from(skew) * (cell_size / 2).as_ivec2()).as_vec2(),
                },
            ];
            Grid {
                orientation: orientations[kind],
                size: size.into(),
                cell_size,
            }
        })
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn cell_to_world_to_cell_is_the_identity(grid in grid(), cell in (-5000..5000, -5000..5000)) {
        prop_assert_eq!(grid.cell_at(grid.cell_center(cell.into())), IVec2::from(cell));
    }

    #[test]
    fn a_point_lies_within_the_outline_of_its_cell(grid in grid(), point in (-300.0..300f32, -300.0..300f32)) {
        let point = Vec2::from(point);
        let outline = grid.cell_outline(grid.cell_at(point));
        for (from, to) in outline.into_iter().zip(outline.into_iter().cycle().skip(1)) {
            prop_assert!((to - from).perp_dot(point - from) > -0.01, "{outline:?}");
        }
    }

    #[test]
    fn bounds_are_the_box_round_every_cell(grid in grid(), min in (-3..3, -3..3)) {
        let area = Area::at(min.into(), grid.size);
        prop_assert_eq!(grid.bounds(area), Rect::around(area.cells().flat_map(|cell| grid.cell_outline(cell))));
    }
}

#[test]
fn a_border_belongs_to_the_cell_after_it() {
    for side in 1..200 {
        let grid = Grid {
            orientation: Orientation::Orthogonal,
            size: UVec2::ONE,
            cell_size: UVec2::splat(side),
        };
        assert!(
            (-99..99)
                .map(IVec2::splat)
                .all(|cell| grid.cell_at(grid.cell_box(cell).min) == cell),
            "{side}"
        );
        assert_eq!(grid.cell_at(Vec2::new(-0.5, 0.5)), IVec2::new(-1, 0));
    }
}

#[test]
fn an_oblique_tile_stands_on_the_sheared_corner_of_its_cell() {
    let orientation = Orientation::Oblique {
        skew: Vec2::new(16.0, 8.0),
    };
    let grid = Grid {
        orientation,
        size: UVec2::splat(4),
        cell_size: UVec2::splat(32),
    };
    assert_eq!(
        grid.cell_box(IVec2::new(1, 2)),
        Rect::new(32.0 + 3.0 * 16.0, 64.0 + 8.0, 32.0, 32.0)
    );
    assert_eq!(
        grid.bounds(Area::at(IVec2::ZERO, grid.size)),
        Rect::new(0.0, 0.0, 192.0, 160.0)
    );
}
