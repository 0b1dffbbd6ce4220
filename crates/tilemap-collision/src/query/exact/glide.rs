//! The two commonest moves, settled by one look at the cells: through the open, and along a flat
//! surface.

use super::{Scene, Stride};
use crate::{Body, Contacts, FixedVec, Side, TileSource};
use kelapa_core::IVec2;

impl<S: TileSource + ?Sized> Scene<'_, S> {
    /// The result of [`travel`](Self::travel), for a caller that needs no stops.
    #[inline(always)]
    pub(crate) fn arrival(&self, body: Body, delta: FixedVec, stride: Stride) -> (IVec2, Contacts) {
        let is_short = body.is_valid()
            && delta.is_in_range()
            && delta.units().abs().cmple(self.tile_size.units()).all();
        let glided = if is_short {
            self.glide(body.position.units(), delta.units(), stride)
        } else {
            None
        };
        glided.unwrap_or_else(|| self.travel(body, delta, stride, |_| ()))
    }

    /// Settles a move if nothing is in the box that it spans, or only a flat surface that the body
    /// is already against.
    #[inline(always)]
    fn glide(&self, from: IVec2, delta: IVec2, stride: Stride) -> Option<(IVec2, Contacts)> {
        let min = from.min(from + delta);
        let max = from.max(from + delta);
        // A move by axes meets its floor after it has gone along x.
        let meets_at = if stride == Stride::Axes {
            from + delta.with_y(0)
        } else {
            from
        };
        // For each axis: whether all that is in the way is flush with the body, and whether any of
        // it is beside it.
        let mut is_open = true;
        let mut is_flush = [true; 2];
        let mut is_beside = [false; 2];
        self.visit_between(min, max, |obstacle| {
            if obstacle.reaches(min, max) {
                is_open = false;
                for (axis, other) in [(0, 1), (1, 0)] {
                    let face = if delta[axis] > 0 {
                        obstacle.min[axis]
                    } else {
                        obstacle.max[axis]
                    };
                    is_flush[axis] &= face == from[axis]
                        && obstacle.slopes().next().is_none()
                        && obstacle.blocks_by(IVec2::AXES[axis] * -delta[axis].signum());
                    is_beside[axis] |= obstacle.min[other] < meets_at[other]
                        && meets_at[other] < obstacle.max[other];
                }
            }
        });
        if is_open {
            return Some((from + delta, Contacts::NONE));
        }
        let stopped_axis = (0..2).find(|&axis| is_flush[axis] && is_beside[axis])?;
        let stopped = delta * IVec2::AXES[stopped_axis];
        Some((from + delta - stopped, Side::towards(stopped).into()))
    }
}
