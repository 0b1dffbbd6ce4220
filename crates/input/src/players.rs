//! Several players at one machine.

use crate::{Controls, Pads};
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use kelapa_core::{InputEvent, KeyState, PadChange, PadEvent};

/// The controls of several players, as a slice. Each has keys of their own. A gamepad goes to the
/// first player who has none when one of its buttons is pressed, and is theirs until it is
/// unplugged.
///
/// ```
/// use kelapa_input::kelapa_core::{InputEvent, KeyState, PadButton, PadChange, PadId};
/// use kelapa_input::{Bindings, Controls, Players, Source};
///
/// let controls = Controls::new(Bindings::new().with("jump", [Source::Pad(PadButton::South)]));
/// let mut players = Players::new([controls.clone(), controls]);
/// players.input(InputEvent::pad(PadId(3), PadChange::Button(PadButton::South, KeyState::Down)));
/// assert!(players[0].is_held("jump") && !players[1].is_held("jump"));
/// ```
#[derive(Clone, Debug)]
pub struct Players<A>(Vec<Controls<A>>);

impl<A: Copy + PartialEq> Players<A> {
    /// These players. One who follows all pads now waits for one of their own.
    pub fn new(players: impl IntoIterator<Item = Controls<A>>) -> Self {
        let mut players = Vec::from_iter(players);
        for player in &mut players {
            if player.pads == Pads::All {
                player.pads = Pads::None;
            }
        }
        Self(players)
    }

    /// Gives an event to every player.
    pub fn input(&mut self, event: InputEvent) {
        if let InputEvent::Pad(event) = event {
            self.deal(event);
        }
        for player in &mut self.0 {
            player.input(event);
        }
    }

    /// Ends the update for every player.
    pub fn end_step(&mut self, dt: f32) {
        for player in &mut self.0 {
            player.end_step(dt);
        }
    }

    fn deal(&mut self, event: PadEvent) {
        let own = Pads::Only(event.pad);
        let is_dealt = self.iter().any(|player| player.pads == own);
        let (from, to) = match event.change {
            PadChange::Disconnected => (own, Pads::None),
            PadChange::Button(_, KeyState::Down) if !is_dealt => (Pads::None, own),
            _ => return,
        };
        if let Some(player) = self.iter_mut().find(|player| player.pads == from) {
            player.pads = to;
        }
    }
}

impl<A> Deref for Players<A> {
    type Target = [Controls<A>];

    fn deref(&self) -> &[Controls<A>] {
        &self.0
    }
}

impl<A> DerefMut for Players<A> {
    fn deref_mut(&mut self) -> &mut [Controls<A>] {
        &mut self.0
    }
}
