//! Popups, which take turns on their layer.

use super::{Registry, Stage};
use crate::{Diagnostic, Handle, requests::Opening};
use alloc::{collections::VecDeque, string::String};

#[derive(Debug, Default)]
pub(super) struct Popups {
    waiting: VecDeque<Opening>,
    /// The last to open. The others wait until it has gone.
    shown: Option<Handle>,
    /// Its argument, if that was a text.
    shown_text: Option<String>,
}

impl<C: 'static> Registry<C> {
    pub(super) fn enqueue_popup(
        &mut self,
        popup: Opening,
        context: &mut C,
    ) -> Result<(), Diagnostic> {
        let entry = self.entry(popup.index);
        let layer = entry.layer;
        let is_toast = entry.seconds.is_some();
        let is_open = self.slots[popup.index].is_open();
        let popups = self.popups.entry(layer).or_default();

        // A toast that says the same again would only keep the next one waiting.
        if is_toast && let Some(text) = popup.arguments.get::<String>() {
            let is_shown = is_open && popups.shown.is_some_and(|shown| shown.index == popup.index);
            let is_same =
                |other: &Opening| other.index == popup.index && other.arguments.get() == Some(text);
            match popups.waiting.back() {
                Some(last) if is_same(last) => return Ok(()),
                None if is_shown && popups.shown_text.as_ref() == Some(text) => {
                    return self.show_popup(layer, popup, context);
                }
                _ => {}
            }
        }
        popups.waiting.push_back(popup);
        Ok(())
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
        let Some(layer) = self.ready_popup_layer() else {
            return Ok(());
        };
        match self.popups.entry(layer).or_default().waiting.pop_front() {
            Some(popup) => self.show_popup(layer, popup, context),
            None => Ok(()),
        }
    }

    fn show_popup(
        &mut self,
        layer: i32,
        popup: Opening,
        context: &mut C,
    ) -> Result<(), Diagnostic> {
        let serial = self.requests.next_serial();
        let popups = self.popups.entry(layer).or_default();
        popups.shown = Some(Handle {
            index: popup.index,
            serial,
        });
        popups.shown_text = popup.arguments.get().cloned();
        self.start_opening(popup, serial, context)
    }
}
