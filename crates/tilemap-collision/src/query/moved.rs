//! The result of moving one body.

use crate::query::exact::{Scene, Stride};
use crate::{Body, Contacts, FixedVec, Hit, TileSource};
use kelapa_core::IVec2;

/// Where a move ended, and what it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moved {
    /// The body's new top-left corner.
    pub position: FixedVec,
    /// The sides that were blocked.
    pub contacts: Contacts,
    start: Body,
    delta: FixedVec,
    stride: Stride,
}

impl Moved {
    #[inline(always)]
    pub(crate) fn new(
        start: Body,
        delta: FixedVec,
        stride: Stride,
        (end, contacts): (IVec2, Contacts),
    ) -> Self {
        Self {
            position: FixedVec::from_units(end),
            contacts,
            start,
            delta,
            stride,
        }
    }

    /// The body at its new position.
    #[inline]
    pub const fn body(&self) -> Body {
        self.start.at(self.position)
    }

    /// Calls `visit` for each cell that blocked the move, in the order they were met.
    ///
    /// The cells are found on demand, so that moves which nobody asks about stay cheap. Pass the
    /// map that the move was made on, before you edit it.
    pub fn for_each_hit(&self, map: &(impl TileSource + ?Sized), mut visit: impl FnMut(Hit)) {
        let any_side = Contacts::WALLS | Contacts::TOP_OR_BOTTOM;
        if !self.contacts.intersects(any_side) {
            return;
        }
        // Make the move again by the exact rules, and this time look at each stop.
        let scene = Scene::new(map, self.start);
        scene.travel(self.start, self.delta, self.stride, |stop| {
            scene.for_each_hit(stop, &mut visit)
        });
    }
}
