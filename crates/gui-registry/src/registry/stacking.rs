//! Which screen lies above which, and which are covered.

use super::{Place, Registry};

impl<C: 'static> Registry<C> {
    /// Puts an open screen on top of its layer, and gives the place that the top modal screen had
    /// before.
    pub(super) fn put_on_top(&mut self, index: usize) -> Place {
        let top_modal = self.top_modal();
        self.pointers.is_hover_stale = true;
        let serial = self.requests.next_serial();
        let entry = &self.requests.table.entries()[index];
        let slot = &mut self.slots[index];
        let old = slot.place;
        slot.place = Place {
            layer: entry.layer,
            serial,
        };
        slot.seconds_left = entry.seconds.unwrap_or(f32::INFINITY);
        self.order.remove(&old);
        self.order.insert(slot.place, index);
        if entry.modal {
            self.modals.remove(&old);
            self.modals.insert(slot.place);
        }
        top_modal
    }

    pub(super) fn top_modal(&self) -> Place {
        self.modals.last().copied().unwrap_or(Place::BOTTOM)
    }

    /// Covers or reveals, from the top down, the screens between where the top modal screen was and
    /// where it is.
    pub(super) fn review_covers(&mut self, before: Place, context: &mut C) {
        let mut between = before.min(self.top_modal())..before.max(self.top_modal());
        while let Some((&place, &index)) = self.order.range(between.clone()).next_back() {
            self.review_cover(index, context);
            between.end = place;
        }
    }

    pub(super) fn review_cover(&mut self, index: usize, context: &mut C) {
        let is_covered = self.slots[index].place < self.top_modal();
        let slot = &mut self.slots[index];
        if !slot.is_open() || slot.is_covered == is_covered {
            return;
        }
        slot.is_covered = is_covered;
        if is_covered {
            self.take_input_from(index, context);
            self.call(index, context, |screen, scope| screen.cover(scope));
        } else {
            slot.deaf_until = self.guard.presses();
            self.call(index, context, |screen, scope| screen.reveal(scope));
        }
    }
}
