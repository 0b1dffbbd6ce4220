//! What nested states do.

use super::{Agenda, Nesting};

/// What the states of a [`Machine`](super::Machine) do. Only `handle` is required.
#[allow(unused_variables)]
pub trait Chart: Nesting {
    /// What the machine is told.
    type Event;
    /// What the hooks work on.
    type Context: ?Sized;

    /// How many events one event may cause.
    const EVENT_LIMIT: u32 = 10_000;

    /// Reacts to an event that no state inside it took.
    fn handle(
        self,
        event: &Self::Event,
        context: &mut Self::Context,
        agenda: &mut Agenda<'_, Self>,
    ) -> Reaction<Self>;

    /// It has become active.
    fn enter(self, context: &mut Self::Context, agenda: &mut Agenda<'_, Self>) {}

    /// It is no longer active.
    fn exit(self, context: &mut Self::Context, agenda: &mut Agenda<'_, Self>) {}

    /// A transition is about to be made.
    fn trace(transition: Transition<Self, &Self::Event>, context: &mut Self::Context) {}
}

/// What a state does about an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Reaction<S> {
    /// Leaves it to its parent.
    Bubble,
    /// Takes it, and stays.
    Handled,
    /// Takes it, and makes a transition.
    Go(S),
}

/// One arrow of the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<S, E> {
    /// The state that took the event.
    pub from: S,
    /// The event.
    pub event: E,
    /// The target that it named.
    pub to: S,
}
