//! An enemy that walks, jumps and drops after the hero.

use super::{cues::HIT, hero::Hero};
use kelapa::navigation::{Jumper, RouteFollower, Routes};
use kelapa::tilemap_collision::{Body, Character, Fixed, FixedVec, Grid, Runner, TileSource};
use kelapa::{Vec2, app::Error, app::STEP, cues::Cues};

/// In 256ths of a pixel a step: half the hero's speed, and about his jump.
pub(super) const LEGS: Jumper = Jumper {
    speed: Fixed(240),
    jump: Fixed(1150),
    gravity: Fixed(48),
    max_fall: Fixed(1280),
};

/// An enemy.
#[derive(Debug)]
pub struct Crab {
    /// Its body.
    pub character: Character,
    follower: RouteFollower,
    pub(super) last_feet: Vec2,
    pub(super) health: u32,
    /// Falls from 1 to 0 after a blow. Meanwhile it flashes or, with no health, dissolves.
    pub daze: f32,
}

impl Crab {
    pub(super) fn new(feet: Vec2) -> Self {
        Self {
            character: Character::platformer(Body::standing(feet, Vec2::new(14.0, 11.0))),
            follower: RouteFollower::new(),
            last_feet: feet,
            health: 2,
            daze: 0.0,
        }
    }

    pub(super) fn is_gone(&self) -> bool {
        self.health == 0 && self.daze <= 0.0
    }

    pub(super) fn chase(
        &mut self,
        hero: &Runner,
        routes: &mut Routes,
        grid: &Grid,
    ) -> Result<(), Error> {
        self.last_feet = self.character.body.feet();
        self.daze = (self.daze - 3.0 * STEP).max(0.0);
        // Routes end on the ground, so it keeps its goal while the hero is in the air.
        if hero.can_jump() && hero.feet().distance(self.last_feet) < 150.0 {
            let middle = FixedVec::from_vec2(hero.character.rect().center());
            self.follower.go_to(grid.tile_size().cell_at(middle));
        }
        if self.daze == 0.0 {
            self.follower.step(routes, grid, &mut self.character)?;
        }
        Ok(())
    }

    /// Takes a blow from a coconut or the hero's feet, or else gives the damage that it does.
    pub(super) fn fight(&mut self, hero: &mut Hero, cues: &mut Cues) -> i64 {
        let body = self.character.body;
        let touches_hero = body.overlaps(hero.runner.character.body);
        let coconut = hero.coconuts.iter().position(|nut| nut.body.overlaps(body));
        if self.daze > 0.0 || self.health == 0 {
            return 0;
        } else if touches_hero && hero.runner.velocity.y > 0.0 && hero.daze == 0.0 {
            hero.runner.jump();
            self.health = 0;
        } else if let Some(index) = coconut {
            hero.coconuts.remove(index);
            self.health -= 1;
        } else {
            return i64::from(touches_hero);
        }
        self.daze = 1.0;
        cues.play(HIT, body.rect().center());
        0
    }
}
