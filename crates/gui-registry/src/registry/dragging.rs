//! Takes a drag from its source to the screen under it.

use super::Registry;
use crate::{Drag, Response, Value};
use alloc::vec::Vec;
use kelapa_core::Navigation;

/// The drag that is going on.
#[derive(Debug)]
pub(super) struct Dragged {
    pub(super) source: usize,
    target: Option<usize>,
    payload: Value,
}

impl<C: 'static> Registry<C> {
    pub(super) fn start_drag(&mut self, source: usize, payload: Value, context: &mut C) {
        if let Some(earlier) = &self.dragged {
            self.apply_drag(earlier.source, Drag::Leave, context);
        }
        if self.slots[source].is_open() {
            self.dragged = Some(Dragged {
                source,
                target: None,
                payload,
            });
        }
    }

    /// Does what a screen asks, if that is the source.
    pub(super) fn apply_drag(&mut self, from: usize, drag: Drag, context: &mut C) {
        let Some(mut dragged) = self.dragged.take_if(|dragged| dragged.source == from) else {
            return;
        };
        let target = match drag {
            Drag::Over(_) => self
                .reachable()
                .into_iter()
                .find(|&index| self.tell(index, drag, &dragged, context)),
            Drag::Step(step) => self.step_drag(step, &dragged, context),
            Drag::Drop => return self.drop_drag(&dragged, context),
            Drag::Leave | Drag::Delivered => None,
        };
        if let Some(left) = dragged.target.filter(|&old| Some(old) != target) {
            self.tell(left, Drag::Leave, &dragged, context);
        }
        dragged.target = target;
        if matches!(drag, Drag::Over(_) | Drag::Step(_)) {
            self.dragged = Some(dragged);
        }
    }

    fn drop_drag(&mut self, dragged: &Dragged, context: &mut C) {
        let Some(target) = dragged.target else { return };
        if !self.reachable().contains(&target) {
            self.tell(target, Drag::Leave, dragged, context);
        } else if self.tell(target, Drag::Drop, dragged, context) {
            self.tell(dragged.source, Drag::Delivered, dragged, context);
        }
    }

    /// The screen that a step takes the drag to.
    fn step_drag(&mut self, step: Navigation, dragged: &Dragged, context: &mut C) -> Option<usize> {
        let current = dragged.target.unwrap_or(dragged.source);
        let mut screens = self.reachable();
        let place = screens.iter().position(|&index| index == current);
        screens.rotate_left(place.unwrap_or(0));
        let drag = Drag::Step(step);
        let taker = screens
            .into_iter()
            .find(|&index| self.tell(index, drag, dragged, context));
        if taker.is_none() && matches!(step, Navigation::Next | Navigation::Previous) {
            // No other screen has a place for it, so this one starts again from its other end.
            self.tell(current, Drag::Leave, dragged, context);
            self.tell(current, drag, dragged, context);
        }
        taker.or(dragged.target)
    }

    /// The open screens that are not covered, from the top down.
    fn reachable(&self) -> Vec<usize> {
        let is_reachable =
            |&index: &usize| self.slots[index].is_open() && !self.slots[index].is_covered;
        self.order
            .values()
            .rev()
            .copied()
            .filter(is_reachable)
            .collect()
    }

    /// Says whether the screen took it.
    fn tell(&mut self, index: usize, drag: Drag, dragged: &Dragged, context: &mut C) -> bool {
        let response = self.call(index, context, |screen, scope| {
            screen.drag(drag, &dragged.payload, scope)
        });
        response == Some(Response::Taken)
    }
}
