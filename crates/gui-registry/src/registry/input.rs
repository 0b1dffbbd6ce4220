//! Routes input from the top screen down.

use super::Registry;
use crate::{Diagnostic, Response};
use alloc::vec::Vec;
use kelapa_core::{
    Button, InputEvent, KeyEvent, KeyState, Navigation, Phase, PointerEvent, PointerId,
};

/// Who gets the rest of a press.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Screen(usize),
    Game,
    /// It was blocked or cancelled.
    Nobody,
}

#[derive(Debug, Default)]
pub(super) struct Pointers {
    /// Each press that is held, with its last event.
    presses: Vec<(PointerEvent, Owner)>,
    hovered: Option<usize>,
}

impl<C: 'static> Registry<C> {
    /// Offers an event to the screens from the top down, as far as the first modal one. `Passed`
    /// means that it is the game's. A step back (Escape) that no screen takes closes the top of the
    /// back stack.
    ///
    /// The game always gets the end of a press that it got the start of, every key's release, and
    /// `FocusLost`.
    ///
    /// # Errors
    /// A request that the event led to has failed.
    pub fn input(&mut self, event: InputEvent, context: &mut C) -> Result<Response, Diagnostic> {
        let owner = match event {
            InputEvent::Pointer(pointer) => self.route_pointer(pointer, context),
            InputEvent::FocusLost => {
                for index in Vec::from_iter(self.order.values().copied()) {
                    self.take_input_from(index, context);
                }
                Owner::Game
            }
            InputEvent::Key(KeyEvent {
                state: KeyState::Up,
                ..
            }) => {
                self.offer(event, context);
                Owner::Game
            }
            _ => self.offer_or_step_back(event, context),
        };
        self.flush(context)?;
        Ok(match owner {
            Owner::Game => Response::Passed,
            Owner::Screen(_) | Owner::Nobody => Response::Taken,
        })
    }

    fn offer_or_step_back(&mut self, event: InputEvent, context: &mut C) -> Owner {
        let owner = self.offer(event, context);
        let is_unused = !matches!(owner, Owner::Screen(_));
        let is_back = event.navigation() == Some(Navigation::Back);
        if is_unused && is_back && self.top_of_back_stack().is_some() {
            self.requests.back();
            return Owner::Nobody;
        }
        owner
    }

    fn route_pointer(&mut self, pointer: PointerEvent, context: &mut C) -> Owner {
        let event = InputEvent::Pointer(pointer);
        let is_same = |held: &PointerEvent| {
            held.id == pointer.id && (pointer.phase == Phase::Move || held.button == pointer.button)
        };
        let held = self
            .pointers
            .presses
            .iter()
            .position(|(held, _)| is_same(held));
        match (pointer.phase, held) {
            (Phase::Down, _) => {
                // The platform lost the end of the last press.
                if let Some(at) = held {
                    let (lost, owner) = self.pointers.presses.remove(at);
                    self.send(owner, cancelled(lost), context);
                }
                let owner = self.offer(event, context);
                self.pointers.presses.push((pointer, owner));
                owner
            }
            (Phase::Move, Some(at)) => {
                self.pointers.presses[at].0.position = pointer.position;
                self.send(self.pointers.presses[at].1, event, context)
            }
            (_, Some(at)) => {
                let (_, owner) = self.pointers.presses.remove(at);
                self.send(owner, event, context)
            }
            (Phase::Move, None) if pointer.id == PointerId::Mouse => self.hover(pointer, context),
            (_, None) => Owner::Nobody,
        }
    }

    fn hover(&mut self, pointer: PointerEvent, context: &mut C) -> Owner {
        let owner = self.offer(InputEvent::Pointer(pointer), context);
        let now = if let Owner::Screen(index) = owner {
            Some(index)
        } else {
            None
        };
        // A screen beneath the taker has not seen the move, so it is told that the mouse has gone.
        let before = core::mem::replace(&mut self.pointers.hovered, now);
        if let Some(left) = before
            && before != now
        {
            let gone = PointerEvent {
                button: Button::Primary,
                ..pointer
            };
            self.send(Owner::Screen(left), cancelled(gone), context);
        }
        owner
    }

    fn offer(&mut self, event: InputEvent, context: &mut C) -> Owner {
        for &index in self.order.values().rev() {
            let slot = &mut self.slots[index];
            if !slot.is_open() {
                continue;
            }
            let response = slot.call(&mut self.requests, context, |screen, scope| {
                screen.input(event, scope)
            });
            if response == Some(Response::Taken) {
                return Owner::Screen(index);
            }
            if self.entry(index).modal {
                return Owner::Nobody;
            }
        }
        Owner::Game
    }

    fn send(&mut self, owner: Owner, event: InputEvent, context: &mut C) -> Owner {
        if let Owner::Screen(index) = owner {
            self.call(index, context, |screen, scope| screen.input(event, scope));
        }
        owner
    }

    /// Cancels a screen's presses, and has it forget its hover and focus.
    pub(super) fn take_input_from(&mut self, index: usize, context: &mut C) {
        let screen = Owner::Screen(index);
        while let Some((held, owner)) = self
            .pointers
            .presses
            .iter_mut()
            .find(|(_, owner)| *owner == screen)
        {
            *owner = Owner::Nobody;
            let cancel = cancelled(*held);
            self.send(screen, cancel, context);
        }
        self.pointers.hovered.take_if(|hovered| *hovered == index);
        self.send(screen, InputEvent::FocusLost, context);
    }
}

fn cancelled(press: PointerEvent) -> InputEvent {
    InputEvent::Pointer(PointerEvent {
        phase: Phase::Cancel,
        ..press
    })
}
