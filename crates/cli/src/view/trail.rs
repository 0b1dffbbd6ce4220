//! The path from the body to the pointer.

use kelapa::navigation::{Agent, Follower, Pathfinder};
use kelapa::tilemap_collision::{Body, CellRect, Fixed, FixedVec, SparseGrid, TileSource};
use kelapa::{Affine2, Color, DrawList, Rect, Vec2};

/// A map may be endless, so a path keeps within this many cells of where the search was set up.
const REACH: i32 = 256;
const COLOR: Color = Color::rgb(255, 220, 60);

#[derive(Default)]
pub(super) struct Trail {
    /// With the cells that the body may be in before it is set up again.
    finder: Option<(Pathfinder, CellRect)>,
    follower: Follower,
}

impl Trail {
    /// `goal` and `edges`, the box round the map, are in the space of the obstacles.
    pub(super) fn aim(&mut self, grid: &SparseGrid, edges: Rect, body: Body, goal: Vec2) {
        let cell_at = |point| grid.tile_size().cell_at(FixedVec::from_vec2(point));
        let cell = cell_at(body.rect().center());
        let near = |reach: i32| CellRect {
            min: cell - reach,
            max: cell + reach,
        };
        self.finder.take_if(|(_, home)| !home.contains(cell));
        let (finder, _) = self.finder.get_or_insert_with(|| {
            let map = CellRect {
                min: cell_at(edges.min),
                max: cell_at(edges.max - 0.5) + 1,
            };
            let agent = Agent::of(body).within(map.intersection(near(REACH)));
            (Pathfinder::new(agent), near(REACH / 2))
        });
        self.follower.stop();
        self.follower.go_to(FixedVec::from_vec2(goal));
        // A body or a pointer that is off the map has no path to show.
        _ = self.follower.step(finder, grid, body.position, Fixed::ZERO);
    }

    pub(super) fn draw(&self, body: Body, transform: Affine2, list: &mut DrawList) {
        let on_screen = |position| transform.transform_point2(body.at(position).rect().center());
        let mut from = on_screen(body.position);
        for &turn in self.follower.legs() {
            let to = on_screen(turn);
            let along = Affine2::from_angle_translation((to - from).to_angle(), from);
            list.add_rect(Rect::new(0.0, -1.5, from.distance(to), 3.0), along, COLOR);
            from = to;
        }
    }
}
