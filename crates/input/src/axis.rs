//! Two actions that pull opposite ways.

use kelapa_core::Vec2;

/// Two actions that pull opposite ways. Each half has its own bindings, so a player can change one
/// alone.
///
/// ```
/// const RUN: kelapa_input::Axis<&str> = kelapa_input::Axis::new("left", "right");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis<A> {
    /// Towards -1: left, or up.
    pub negative: A,
    /// Towards 1: right, or down.
    pub positive: A,
}

impl<A> Axis<A> {
    /// An axis of these halves.
    pub const fn new(negative: A, positive: A) -> Self {
        Self { negative, positive }
    }
}

/// A stick's tilt with a round dead zone taken out. What lies beyond that is stretched, so that the
/// result starts from 0 at the zone's edge and still reaches 1.
pub(crate) fn past_dead_zone(tilt: Vec2, dead_zone: f32) -> Vec2 {
    let dead_zone = dead_zone.max(0.0);
    let length = tilt.length();
    let beyond = length.min(1.0) - dead_zone;
    if !length.is_finite() || beyond <= 0.0 {
        return Vec2::ZERO;
    }
    tilt / length * (beyond / (1.0 - dead_zone))
}
