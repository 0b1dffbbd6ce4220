//! The monkey, and the coconuts that he throws.

use super::cues::{HURT, JUMP, LAND, THROW};
use crate::controls::{Act, RUN};
use kelapa::tilemap_collision::{Ball, Body, Grid, Lifts, Runner};
use kelapa::{Vec2, app::STEP, cues::Cues, input::Controls};

pub(super) const COCONUT_SECONDS: f32 = 1.4;

/// The player's figure.
#[derive(Debug)]
pub struct Hero {
    /// His body and speed.
    pub runner: Runner,
    pub(super) coconuts: Vec<Ball>,
    /// Falls from 1 to 0 after a blow. Meanwhile he blinks, and cannot be hurt again.
    pub(super) daze: f32,
    /// Above 0 he is drawn flat, and below it tall.
    pub(super) squash: f32,
}

impl Hero {
    pub(super) fn new(feet: Vec2) -> Self {
        Self {
            runner: Runner::new(Body::standing(feet, Vec2::new(10.0, 16.0))),
            coconuts: Vec::new(),
            daze: 0.0,
            squash: 0.0,
        }
    }

    /// Turns a vector that points to the right the way that he faces.
    pub(super) fn ahead(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(if self.runner.faces_left { -x } else { x }, y)
    }

    pub(super) fn run(
        &mut self,
        controls: &mut Controls<Act>,
        grid: &Grid,
        lifts: &Lifts,
        cues: &mut Cues,
    ) {
        let runner = &mut self.runner;
        // `can_jump` has the coyote time, and `take_press` the jump buffer.
        if runner.can_jump() && controls.take_press(Act::Jump) {
            runner.jump();
            self.squash = -0.3;
            cues.play(JUMP, runner.feet() - Vec2::Y);
        } else if controls.value(Act::Down) > 0.8 {
            runner.character.drop_through();
        }
        let fall = runner.velocity.y;
        let holds_jump = controls.is_held(Act::Jump);
        runner.step(
            grid,
            lifts.platforms(),
            controls.axis(RUN),
            holds_jump,
            STEP,
        );
        if runner.can_jump() && fall > 150.0 {
            self.squash = fall / 1000.0;
            cues.play(LAND, runner.feet() - Vec2::Y);
        }
        self.squash *= 0.85;
        self.daze = (self.daze - 0.8 * STEP).max(0.0);
    }

    pub(super) fn throw(&mut self, controls: &mut Controls<Act>, grid: &Grid, cues: &mut Cues) {
        if self.coconuts.len() < 3 && controls.take_press(Act::Throw) {
            let hand = self.runner.feet() - Vec2::Y * 7.0;
            let lob = self.ahead(120.0, -330.0);
            let velocity = self.ahead(210.0, -90.0).lerp(lob, controls.value(Act::Up));
            let body = Body::standing(hand, Vec2::splat(6.0));
            self.coconuts.push(Ball::new(body, velocity));
            cues.play(THROW, hand);
        }
        for coconut in &mut self.coconuts {
            if !coconut.step(grid, STEP).is_empty() {
                cues.play(LAND, coconut.body.rect().center());
            }
        }
        self.coconuts.retain(|nut| nut.age < COCONUT_SECONDS);
    }

    pub(super) fn hurt(&mut self, cues: &mut Cues) {
        self.daze = 1.0;
        self.runner.jump();
        cues.play(HURT, self.runner.character.rect().center());
    }
}
