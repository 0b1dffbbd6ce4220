//! Applies requests, and runs the hooks that follow from them.

use super::{Registry, Stage};
use crate::requests::{Opening, Request};
use crate::{Actions, Diagnostic, Elsewhere, Handle, Loaded, Pose, Screen, Value};
use core::mem;

impl<C: 'static> Registry<C> {
    /// Applies the requests in order, and opens the popups whose turn comes, until nothing is left
    /// to do.
    pub(super) fn flush(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        for applied in 0..=self.request_limit {
            while let Some(index) = self.gone.pop_front() {
                if self.slots[index].has_left() {
                    self.finish_leaving(index, context);
                }
            }
            match self.requests.queue.pop_front() {
                None if self.ready_popup_layer().is_none() => return Ok(()),
                _ if applied == self.request_limit => {}
                Some(request) => self.apply(request, context)?,
                None => self.open_next_popup(context)?,
            }
        }
        self.requests.queue.clear();
        let message = format_args!(
            "the screens passed the limit of {} requests caused by one event",
            self.request_limit
        );
        Err(Diagnostic::limit(self.table().file(), message))
    }

    fn apply(&mut self, request: Request, context: &mut C) -> Result<(), Diagnostic> {
        match request {
            Request::Open { opening, serial } => self.start_opening(opening, serial, context)?,
            Request::Enqueue(opening) => self.enqueue_popup(opening, context)?,
            Request::Close { handle, result } if self.is_open(handle) => {
                self.shut(handle.index, result, context)
            }
            Request::Close { .. } => {}
            Request::CloseNamed(index) => self.shut(index, Value::NONE, context),
            Request::Delete(index) => self.remove(index, context),
            Request::Back => {
                if let Some(index) = self.top_of_back_stack() {
                    self.shut(index, Value::NONE, context);
                }
            }
            Request::ClaimKeyboard(index) => {
                self.tell_others(Some(index), Elsewhere::Attention, context)
            }
            Request::StartDrag(source, payload) => self.start_drag(source, payload, context),
            Request::Drag(source, drag) => self.apply_drag(source, drag, context),
            Request::Fail(error) => return Err(error),
        }
        Ok(())
    }

    pub(super) fn top_of_back_stack(&self) -> Option<usize> {
        let mut reachable = self
            .order
            .values()
            .rev()
            .filter(|index| self.slots[**index].is_open() && !self.slots[**index].is_covered);
        reachable
            .find(|index| self.entry(**index).closes_on_back())
            .copied()
    }

    pub(super) fn load(
        &mut self,
        index: usize,
        context: &mut C,
    ) -> Result<&mut dyn Screen<C>, Diagnostic> {
        let screen = match self.slots[index].screen.take() {
            Some(screen) => screen,
            None => self.make_and_bind(index, context)?,
        };
        Ok(&mut **self.slots[index].screen.insert(screen))
    }

    fn make_and_bind(&mut self, index: usize, context: &mut C) -> Loaded<C> {
        let slot = &mut self.slots[index];
        let mut screen = match slot.unbound.take() {
            Some(screen) => screen,
            None => {
                let loader = slot.loader.as_mut().unwrap_or(&mut self.loader);
                loader(&self.requests.table.entries()[index], context)?
            }
        };
        let Err(error) = screen.bind(context) else {
            return Ok(screen);
        };
        if error.is_pending() {
            slot.unbound = Some(screen);
        } else {
            screen.unload(context);
        }
        Err(error)
    }

    /// Asks again for the files that were pending.
    pub(super) fn resume_loads(&mut self, context: &mut C) {
        for index in 0..self.slots.len() {
            let outcome = match mem::take(&mut self.slots[index].stage) {
                Stage::Loading(opening) => self.try_to_enter(opening, context),
                stage => {
                    self.slots[index].stage = stage;
                    if !self.slots[index].is_preloading {
                        continue;
                    }
                    self.load(index, context).map(drop)
                }
            };
            self.slots[index].is_preloading = outcome.as_ref().is_err_and(Diagnostic::is_pending);
            if let Some(error) = outcome.err().filter(|error| !error.is_pending()) {
                self.requests.fail(error);
            }
        }
    }

    pub(super) fn start_opening(
        &mut self,
        opening: Opening,
        serial: u64,
        context: &mut C,
    ) -> Result<(), Diagnostic> {
        let index = opening.index;
        let slot = &mut self.slots[index];
        let first = if slot.is_open_or_loading() {
            *slot.serials.start()
        } else {
            serial
        };
        slot.serials = first..=serial;
        match slot.stage {
            Stage::Open => {
                let top_modal = self.put_on_top(index);
                self.review_cover(index, context);
                self.review_covers(top_modal, context);
                self.call(index, context, |screen, scope| {
                    screen.raise(opening.arguments, scope)
                });
                return Ok(());
            }
            Stage::Leaving => self.finish_leaving(index, context),
            Stage::Closed | Stage::Loading(_) => slot.stage = Stage::Closed,
        }
        self.try_to_enter(opening, context)
    }

    fn try_to_enter(&mut self, opening: Opening, context: &mut C) -> Result<(), Diagnostic> {
        let index = opening.index;
        match self.load(index, context).map(drop) {
            Err(error) if error.is_pending() => {
                self.slots[index].stage = Stage::Loading(opening);
                return Ok(());
            }
            loaded => loaded?,
        }
        let transition = self.entry(index).transition;
        let slot = &mut self.slots[index];
        slot.stage = Stage::Open;
        slot.opener = opening.opener;
        slot.is_covered = false;
        slot.deaf_until = self.guard.presses();
        slot.pose = transition.away();
        if let Some(action) = transition.towards(Pose::default()) {
            slot.actions.run((), action);
        }
        let top_modal = self.put_on_top(index);
        self.review_covers(top_modal, context);
        self.call(index, context, |screen, scope| {
            screen.enter(opening.arguments, scope)
        });
        self.review_cover(index, context);
        Ok(())
    }

    fn shut(&mut self, index: usize, result: Value, context: &mut C) {
        let opener = match mem::take(&mut self.slots[index].stage) {
            Stage::Loading(opening) => {
                // One that is kept or preloaded goes on loading, for the next time that it opens.
                let entry = self.entry(index);
                if entry.keep || entry.preload {
                    self.slots[index].is_preloading = true;
                } else {
                    self.unload(index, context);
                }
                opening.opener
            }
            Stage::Open => {
                self.take_input_from(index, context);
                let transition = self.entry(index).transition;
                let slot = &mut self.slots[index];
                slot.stage = Stage::Leaving;
                slot.actions = Actions::new();
                if let Some(action) = transition.towards(transition.away()) {
                    slot.actions.run((), action);
                }
                self.call(index, context, |screen, scope| screen.exit(scope));
                let top_modal = self.top_modal();
                self.modals.remove(&self.slots[index].place);
                self.review_covers(top_modal, context);
                self.gone.push_back(index);
                self.slots[index].opener
            }
            stage => {
                self.slots[index].stage = stage;
                return;
            }
        };
        self.deliver(index, opener, result, context);
    }

    /// A result goes to the screen that asked for it, or else waits for the game.
    fn deliver(&mut self, index: usize, opener: Option<Handle>, result: Value, context: &mut C) {
        match opener.filter(|opener| self.is_open(*opener) && self.slots[opener.index].is_open()) {
            Some(opener) => {
                let from = self.entry(index).clone();
                self.call(opener.index, context, |screen, scope| {
                    screen.result(&from, result, scope)
                });
            }
            None => self.slots[index].result = Some((self.slots[index].serials.clone(), result)),
        }
    }

    fn finish_leaving(&mut self, index: usize, context: &mut C) {
        let slot = &mut self.slots[index];
        self.order.remove(&slot.place);
        slot.stage = Stage::Closed;
        slot.actions = Actions::new();
        if !self.entry(index).keep {
            self.unload(index, context);
        }
    }

    pub(super) fn remove(&mut self, index: usize, context: &mut C) {
        self.shut(index, Value::NONE, context);
        self.finish_leaving(index, context);
        self.unload(index, context);
    }

    fn unload(&mut self, index: usize, context: &mut C) {
        self.slots[index].is_preloading = false;
        if let Some(mut screen) = self.slots[index].unbound.take() {
            screen.unload(context);
        }
        if let Some(mut screen) = self.slots[index].screen.take() {
            screen.unbind(context);
            screen.unload(context);
        }
    }
}
