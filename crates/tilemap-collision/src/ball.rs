//! A body that flies and bounces.

use crate::{Body, Bounce, Contacts, FixedVec, TileSource, Vec2};

/// A [`Bounce`] with a velocity and gravity, in pixels and seconds.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let map = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y >= 0);
/// let body = Body::standing(Vec2::new(0.0, -1.0), Vec2::splat(4.0));
/// let mut ball = Ball::new(body, Vec2::new(60.0, 108.0));
/// assert!(!ball.step(&map, 1.0 / 60.0).is_empty());
/// assert_eq!(ball.velocity.round(), Vec2::new(60.0, -96.0));
/// assert_eq!(ball.blended_feet(0.0), body.feet());
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ball {
    /// Where it is.
    pub body: Body,
    /// In pixels a second.
    pub velocity: Vec2,
    /// What a second adds to its falling speed: 720.
    pub gravity: f32,
    /// How it comes off a surface. At first it keeps 0.8 of its speed.
    pub bounce: Bounce,
    /// The seconds that it has flown.
    pub age: f32,
    /// How far it came in the last step.
    stride: Vec2,
}

impl Ball {
    /// One that has just been thrown.
    pub const fn new(body: Body, velocity: Vec2) -> Self {
        Self {
            body,
            velocity,
            gravity: 720.0,
            bounce: Bounce::new(0.8),
            age: 0.0,
            stride: Vec2::ZERO,
        }
    }

    /// Moves it for `seconds`, and gives the sides on which it bounced.
    pub fn step(&mut self, map: &(impl TileSource + ?Sized), seconds: f32) -> Contacts {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return Contacts::NONE;
        }
        self.age += seconds;
        self.velocity.y += self.gravity * seconds;
        let step = FixedVec::from_vec2(self.velocity * seconds);
        let bounced = self.bounce.step(map, self.body, step);
        self.stride = bounced.position.to_vec2() - self.body.position.to_vec2();
        self.body.position = bounced.position;
        // In free flight, the velocity is spared the rounding of a step.
        if bounced.velocity != step {
            self.velocity = bounced.velocity.to_vec2() / seconds;
        }
        bounced.contacts
    }

    /// The middle of its bottom edge, `blend` of the way, from 0 to 1, through its last step.
    pub fn blended_feet(&self, blend: f32) -> Vec2 {
        self.body.feet() + self.stride * (blend - 1.0)
    }
}
