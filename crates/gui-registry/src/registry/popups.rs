//! Popups, which take turns on their layer.

use super::{Registry, Stage};
use crate::{Diagnostic, Handle, requests::Opening};
use alloc::collections::VecDeque;

#[derive(Debug, Default)]
pub(super) struct Popups {
    waiting: VecDeque<Opening>,
    /// The last to open. The others wait until it has gone.
    shown: Option<Handle>,
}

impl<C: 'static> Registry<C> {
    pub(super) fn enqueue_popup(&mut self, popup: Opening) {
        let layer = self.entry(popup.index).layer;
        let popups = self.popups.entry(layer).or_default();
        popups.waiting.push_back(popup);
    }

    /// The lowest layer whose first popup need wait no longer.
    pub(super) fn ready_popup_layer(&self) -> Option<i32> {
        let is_closed = |index: usize| matches!(self.slots[index].stage, Stage::Closed);
        let has_gone =
            |shown: Handle| is_closed(shown.index) || self.slots[shown.index].handle() != shown;
        let is_ready = |popups: &Popups| {
            let first = popups.waiting.front();
            first.is_some_and(|first| is_closed(first.index)) && popups.shown.is_none_or(has_gone)
        };
        self.popups
            .iter()
            .find(|(_, popups)| is_ready(popups))
            .map(|(layer, _)| *layer)
    }

    pub(super) fn open_next_popup(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        let Some(popups) = self
            .ready_popup_layer()
            .and_then(|layer| self.popups.get_mut(&layer))
        else {
            return Ok(());
        };
        let Some(popup) = popups.waiting.pop_front() else {
            return Ok(());
        };
        let serial = self.requests.next_serial();
        popups.shown = Some(Handle {
            index: popup.index,
            serial,
        });
        self.start_opening(popup, serial, context)
    }
}
