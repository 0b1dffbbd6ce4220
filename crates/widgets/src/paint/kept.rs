//! The vertices of one node, kept from frame to frame.
//!
//! Text is fitted to the pixels where it stands, which is slow to do again on every frame of a
//! slide, scroll or fade. So a node that keeps moving drifts: it is painted once in white, and
//! those shapes are shifted and tinted as they are replayed. When it stops it is painted exactly.

use super::Mood;
use core::mem;
use kelapa_core::{Affine2, Color, Shapes, Vec2};

/// What has to be done before a node is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    Nothing,
    Placing,
    Painting,
}

/// Where a node is in pixels, and its colour with all that it inherits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Placement {
    pub(super) transform: Affine2,
    pub(super) color: Color,
}

#[derive(Default)]
pub(crate) struct Kept {
    pub(super) shapes: Shapes,
    /// While it drifts, the place for which the shapes were painted.
    drift_start: Option<Vec2>,
    placement: Placement,
    /// The last frame on which it had moved.
    moved_on: Option<u64>,
    pub(super) need: Need,
    /// The mood that its style shows, or is fading to.
    pub(super) mood: Option<Mood>,
}

impl Kept {
    /// Readies it for another node, and keeps its room.
    pub(crate) fn forget(&mut self) {
        let mut shapes = mem::take(&mut self.shapes);
        shapes.clear();
        *self = Self {
            shapes,
            ..Self::default()
        };
    }

    pub(super) fn is_drifting(&self) -> bool {
        self.drift_start.is_some()
    }

    /// Takes the node's new placement. If the shapes will not do, it gives the one to paint them
    /// for.
    pub(super) fn follow(
        &mut self,
        placement: Placement,
        need: Need,
        may_drift: bool,
        frame: u64,
    ) -> Option<Placement> {
        let before = mem::replace(&mut self.placement, placement);
        let has_moved = before != placement;
        let moved_last_frame = self.moved_on.is_some_and(|moved_on| moved_on + 1 == frame);
        if has_moved && need == Need::Placing {
            self.moved_on = Some(frame);
        }
        let keeps_shape = before.transform.matrix2 == placement.transform.matrix2;
        let is_moving = self.moved_on == Some(frame);
        let can_drift = may_drift && keeps_shape && is_moving && placement.transform.is_finite();
        if can_drift && self.is_drifting() {
            return None;
        }
        if can_drift && moved_last_frame {
            self.drift_start = Some(placement.transform.translation);
            return Some(Placement {
                color: Color::WHITE,
                ..placement
            });
        }
        let was_drifting = self.drift_start.take().is_some();
        (was_drifting || has_moved || need == Need::Painting).then_some(placement)
    }

    #[inline]
    pub(super) fn replay(&self, list: &mut Shapes) {
        let Placement { transform, color } = self.placement;
        match self.drift_start {
            None => list.append(&self.shapes),
            Some(start) => list.append_moved(&self.shapes, transform.translation - start, color),
        }
    }
}
