//! A camera's trembling.

use kelapa_core::Vec2;

/// How fast the view swings on each axis, in radians a second. The two have no common beat.
const SWINGS: Vec2 = Vec2::new(83.0, 107.0);

/// A shake that dies away. [`Camera::shake`](super::Camera::shake) starts one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shake {
    /// How far the view swings at the start, in map pixels.
    pub strength: f32,
    /// How long it lasts.
    pub seconds: f32,
    /// How long it has lasted.
    pub elapsed: f32,
}

impl Shake {
    /// How far the view swings now, in map pixels.
    pub fn reach(&self) -> f32 {
        let reach = self.strength * (1.0 - self.elapsed / self.seconds);
        let is_running = self.elapsed < self.seconds && reach.is_finite();
        if is_running { reach } else { 0.0 }
    }

    /// How far the view is moved now. It depends on the time alone, so replays agree.
    pub fn offset(&self) -> Vec2 {
        let reach = self.reach();
        if reach == 0.0 {
            return Vec2::ZERO;
        }
        let angles = SWINGS * self.elapsed;
        Vec2::new(libm::cosf(angles.x), libm::sinf(angles.y)) * reach
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.elapsed += dt.max(0.0);
        if self.reach() == 0.0 {
            *self = Self::default();
        }
    }
}
