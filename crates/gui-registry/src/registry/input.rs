//! Routes input from the top screen down.

use super::Registry;
use crate::{Diagnostic, Drag, Elsewhere, Response};
use alloc::vec::Vec;
use kelapa_core::{
    Button, InputEvent, KeyEvent, KeyState, Navigation, PadChange, PadEvent, Phase, PointerEvent,
    PointerId,
};

/// Who gets the rest of a press.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Screen(usize),
    Game,
    /// It was blocked or cancelled.
    Nobody,
}

impl Owner {
    fn screen(self) -> Option<usize> {
        if let Self::Screen(index) = self {
            Some(index)
        } else {
            None
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Pointers {
    /// Each press that is held, with its last event.
    presses: Vec<(PointerEvent, Owner)>,
    hovered: Option<usize>,
    /// The last event of the mouse, while that is in the window.
    mouse: Option<PointerEvent>,
    /// Whether screens have come or gone under the mouse.
    pub(super) is_hover_stale: bool,
}

impl<C: 'static> Registry<C> {
    /// Offers an event to the screens from the top down, as far as the first modal one. `Passed`
    /// means that it is the game's. A step back (Escape) that no screen takes closes the top of the
    /// back stack.
    ///
    /// The game always gets the end of a press that it got the start of, the release of every key
    /// and gamepad button, a stick's way back to its middle, a gamepad's plugging in and out, and
    /// `FocusLost`.
    ///
    /// A key that was down before a screen opened or was revealed does nothing in it. When a click
    /// closes a screen, the second half of a double click reaches nobody.
    ///
    /// # Errors
    /// A request that the event led to has failed.
    pub fn input(&mut self, event: InputEvent, context: &mut C) -> Result<Response, Diagnostic> {
        self.note_device(event);
        self.guard.follow_keys(event);
        let owner = match event {
            InputEvent::Pointer(pointer) => self.route_pointer(pointer, context),
            InputEvent::FocusLost => {
                for index in Vec::from_iter(self.order.values().copied()) {
                    self.take_input_from(index, context);
                }
                Owner::Game
            }
            _ if self.guard.is_owed_to_game(event) => {
                self.offer(event, context);
                Owner::Game
            }
            _ => self.offer_or_step_back(event, context),
        };
        if owner == Owner::Game {
            self.guard.note_passed(event);
        }
        self.guard.end_event();
        self.flush(context)?;
        Ok(match owner {
            Owner::Game => Response::Passed,
            Owner::Screen(_) | Owner::Nobody => Response::Taken,
        })
    }

    fn note_device(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pointer(pointer) => {
                if pointer.phase == Phase::Down {
                    self.requests.is_navigating = Some(false);
                }
                let is_mouse = pointer.id == PointerId::Mouse && pointer.phase != Phase::Cancel;
                self.pointers.mouse = is_mouse.then_some(pointer);
            }
            InputEvent::Navigate(_)
            | InputEvent::Key(KeyEvent {
                state: KeyState::Down,
                ..
            })
            | InputEvent::Pad(PadEvent {
                change: PadChange::Button(_, KeyState::Down),
                ..
            }) => {
                self.requests.is_navigating = Some(true);
            }
            InputEvent::FocusLost => self.pointers.mouse = None,
            _ => {}
        }
    }

    /// Finds what is under a mouse that has stayed still while the screens changed.
    pub(super) fn renew_hover(&mut self, context: &mut C) {
        if self.pointers.presses.is_empty()
            && core::mem::take(&mut self.pointers.is_hover_stale)
            && let Some(mouse) = self.pointers.mouse
        {
            let resting = PointerEvent {
                button: Button::Primary,
                phase: Phase::Move,
                ..mouse
            };
            self.hover(resting, context);
        }
    }

    /// Tells the open screens what the player has turned to. Those above `taker` have seen a hover
    /// for themselves.
    pub(super) fn tell_others(&mut self, taker: Option<usize>, what: Elsewhere, context: &mut C) {
        for &index in self.order.values() {
            let slot = &mut self.slots[index];
            if Some(index) == taker && what == Elsewhere::Hover {
                break;
            }
            if Some(index) != taker && slot.is_open() {
                slot.call(&mut self.requests, context, |screen, scope| {
                    screen.elsewhere(what, scope)
                });
            }
        }
    }

    fn offer_or_step_back(&mut self, event: InputEvent, context: &mut C) -> Owner {
        if let Some(dragged) = &self.dragged
            && event.navigation().is_some()
        {
            return self.send(Owner::Screen(dragged.source), event, context);
        }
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
                let owner = if self.is_stray_click(pointer) {
                    Owner::Nobody
                } else {
                    self.offer(event, context)
                };
                self.guard.note_click(pointer, owner.screen());
                self.pointers.presses.push((pointer, owner));
                self.tell_others(owner.screen(), Elsewhere::Attention, context);
                owner
            }
            (Phase::Move, Some(at)) => {
                self.pointers.presses[at].0.position = pointer.position;
                self.send(self.pointers.presses[at].1, event, context)
            }
            (_, Some(at)) => {
                let (_, owner) = self.pointers.presses.remove(at);
                if owner != Owner::Nobody {
                    self.guard.note_click(pointer, owner.screen());
                }
                // The other screens have not seen the mouse while it was held.
                self.pointers.is_hover_stale = true;
                self.send(owner, event, context)
            }
            (Phase::Move, None) if pointer.id == PointerId::Mouse => self.hover(pointer, context),
            (_, None) => Owner::Nobody,
        }
    }

    /// Whether a press is the second half of a double click on a screen that has closed.
    fn is_stray_click(&self, press: PointerEvent) -> bool {
        let clicked = self.guard.double_clicked(press);
        self.requests.is_guarded && clicked.is_some_and(|index| !self.slots[index].is_open())
    }

    fn hover(&mut self, pointer: PointerEvent, context: &mut C) -> Owner {
        let owner = self.offer(InputEvent::Pointer(pointer), context);
        let now = owner.screen();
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
        if now.is_some() && before != now {
            self.tell_others(now, Elsewhere::Hover, context);
        }
        owner
    }

    fn offer(&mut self, event: InputEvent, context: &mut C) -> Owner {
        for &index in self.order.values().rev() {
            let slot = &mut self.slots[index];
            if !slot.is_open() {
                continue;
            }
            let is_stale = self.requests.is_guarded && self.guard.began_by(slot.deaf_until);
            if !is_stale {
                let response = slot.call(&mut self.requests, context, |screen, scope| {
                    screen.input(event, scope)
                });
                if response == Some(Response::Taken) {
                    return Owner::Screen(index);
                }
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
        self.pointers.is_hover_stale = true;
        self.send(screen, InputEvent::FocusLost, context);
        self.apply_drag(index, Drag::Leave, context);
    }
}

fn cancelled(press: PointerEvent) -> InputEvent {
    InputEvent::Pointer(PointerEvent {
        phase: Phase::Cancel,
        ..press
    })
}
