//! The hero, as a body on a map.

use kelapa::app::STEP;
use kelapa::atlas::{Atlas, Clip, FrameId, UnknownName};
use kelapa::tilemap_collision::{Body, Contacts, Fixed, FixedVec, Grid, TileSource};
use kelapa::{Flip, Rect, Vec2};

/// Pixels a second.
pub(super) const SPEED: f32 = 84.0;
/// Only the feet collide, so that the head can pass in front of things.
const FEET: Vec2 = Vec2::new(10.0, 6.0);

#[derive(Debug)]
pub(crate) struct Walker {
    pub(super) body: Body,
    last_feet: Vec2,
    contacts: Contacts,
    facing: Vec2,
    seconds_walked: f64,
    down: Clip,
    up: Clip,
    side: Clip,
}

impl Walker {
    pub(super) fn new(atlas: &Atlas) -> Result<Self, UnknownName> {
        Ok(Self {
            body: Body::new(FixedVec::ZERO, FixedVec::from_vec2(FEET)),
            last_feet: Vec2::ZERO,
            contacts: Contacts::NONE,
            facing: Vec2::Y,
            seconds_walked: 0.0,
            down: atlas.clip("hero_down", 0.11)?,
            up: atlas.clip("hero_up", 0.11)?,
            side: atlas.clip("hero_side", 0.11)?,
        })
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.area().center()
    }

    pub(super) fn area(&self) -> Rect {
        self.body.rect()
    }

    pub(crate) fn is_blocked(&self) -> bool {
        self.contacts != Contacts::NONE
    }

    pub(super) fn put_at(&mut self, feet: Vec2) {
        self.body.position = FixedVec::from_vec2(feet - FEET / 2.0);
        self.last_feet = feet;
        self.facing = Vec2::Y;
    }

    /// A save may be older than the map, and a rock is larger than the feet, which is as far as a
    /// slide frees them.
    pub(super) fn step_out_of(&mut self, obstacles: &Grid) {
        if let Some(free) = obstacles
            .push_out(self.body, Fixed::LIMIT)
            .filter(|free| *free != self.body.position)
        {
            self.body.position = free;
            self.last_feet = self.feet();
        }
    }

    pub(super) fn step(&mut self, step: FixedVec, obstacles: &Grid) {
        self.last_feet = self.feet();
        let moved = obstacles.slide(self.body, step);
        self.body = moved.body();
        self.contacts = moved.contacts;
        if step == FixedVec::ZERO {
            self.seconds_walked = 0.0;
        } else {
            self.facing = step.to_vec2();
            self.seconds_walked += f64::from(STEP);
        }
    }

    /// The frame to draw, where its feet are, and how it is flipped.
    pub(super) fn pose(&self, blend: f32) -> (FrameId, Vec2, Flip) {
        let (clip, flip) = match self.facing {
            Vec2 { x, y } if x.abs() >= y.abs() => (
                &self.side,
                Flip {
                    x: x < 0.0,
                    ..Flip::NONE
                },
            ),
            Vec2 { y: ..0.0, .. } => (&self.up, Flip::NONE),
            _ => (&self.down, Flip::NONE),
        };
        (
            clip.frame_at(self.seconds_walked),
            self.last_feet.lerp(self.feet(), blend),
            flip,
        )
    }
}
