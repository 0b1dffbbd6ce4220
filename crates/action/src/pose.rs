//! What actions change.

use crate::bits::Floats;
use core::hash::{Hash, Hasher};

/// The state of a target that actions can change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// x and y.
    pub position: [f32; 2],
    /// Along x and y.
    pub scale: [f32; 2],
    /// In radians.
    pub rotation: f32,
    /// From 0 to 1. An easing that overshoots can leave that range, so clamp it to draw.
    pub opacity: f32,
    /// Red, green and blue, in the same range as the opacity.
    pub tint: [f32; 3],
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            position: [0.0; 2],
            scale: [1.0; 2],
            rotation: 0.0,
            opacity: 1.0,
            tint: [1.0; 3],
        }
    }
}

impl Hash for Pose {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.bits().hash(hasher);
        self.scale.bits().hash(hasher);
        self.rotation.bits().hash(hasher);
        self.opacity.bits().hash(hasher);
        self.tint.bits().hash(hasher);
    }
}

/// The things that actions animate, by key.
pub trait Targets<K> {
    /// The target's pose. `None` means that it is gone, which cancels its actions.
    fn pose(&self, target: &K) -> Option<Pose>;

    /// Stores a pose that has changed.
    fn set_pose(&mut self, target: &K, pose: Pose);
}

/// A single target.
impl Targets<()> for Pose {
    fn pose(&self, (): &()) -> Option<Pose> {
        Some(*self)
    }

    fn set_pose(&mut self, (): &(), pose: Pose) {
        *self = pose;
    }
}

/// Targets by index.
impl Targets<usize> for [Pose] {
    #[inline]
    fn pose(&self, target: &usize) -> Option<Pose> {
        self.get(*target).copied()
    }

    #[inline]
    fn set_pose(&mut self, target: &usize, pose: Pose) {
        if let Some(stored) = self.get_mut(*target) {
            *stored = pose;
        }
    }
}
