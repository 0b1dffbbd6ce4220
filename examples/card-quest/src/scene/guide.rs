//! Walks the hero to where the player tapped, round whatever is in the way.

use kelapa::Vec2;
use kelapa::navigation::{Agent, Follower, NavigationError, Pathfinder};
use kelapa::tilemap_collision::{Body, Fixed, FixedVec, Grid, TileSource};

/// A press that lasts more steps than this is a hold, which steers the hero directly.
const TAP_STEPS: u32 = 15;

#[derive(Debug)]
pub(crate) struct Guide {
    finder: Pathfinder,
    follower: Follower,
    /// The point of the map that is pressed, and for how many steps it has been.
    press: Option<(Vec2, u32)>,
    /// The point that the hero is being walked to.
    pub(super) tap: Option<Vec2>,
}

impl Guide {
    pub(super) fn new(hero: Body) -> Self {
        Self {
            finder: Pathfinder::new(Agent::of(hero)),
            follower: Follower::new(),
            press: None,
            tap: None,
        }
    }

    pub(super) fn press(&mut self, point: Vec2) {
        self.press = Some((point, 0));
    }

    /// A press that ends soon enough is a tap.
    pub(crate) fn watch_pointer(&mut self, is_held: bool, obstacles: &Grid) {
        let Some((point, steps)) = self.press.take() else {
            return;
        };
        let goal = FixedVec::from_vec2(point);
        let is_on_map = obstacles
            .bounds()
            .contains(obstacles.tile_size().cell_at(goal));
        if is_held && steps < TAP_STEPS {
            self.press = Some((point, steps + 1));
        } else if !is_held && is_on_map {
            self.follower.go_to(goal);
            self.tap = Some(point);
        }
    }

    pub(crate) fn stop(&mut self) {
        self.follower.stop();
        self.press = None;
    }

    /// The hero's step: along `heading` if the player gives one, and otherwise towards the tap.
    pub(super) fn step(
        &mut self,
        hero: Body,
        heading: Vec2,
        distance: f32,
        obstacles: &Grid,
    ) -> Result<FixedVec, NavigationError> {
        if heading != Vec2::ZERO || !self.follower.is_on_its_way() {
            self.follower.stop();
            self.tap = None;
            return Ok(FixedVec::from_vec2(heading.normalize_or_zero() * distance));
        }
        let speed = Fixed::from_f32(distance);
        self.follower
            .step(&mut self.finder, obstacles, hero.position, speed)
    }
}
