//! How nested states are declared.

use super::Agenda;

/// The states of a [`Machine`](super::Machine): how they nest, and what they do. Only `handle` is required.
#[allow(unused_variables)]
pub trait Chart: Copy + PartialEq + 'static {
    /// What the machine is told.
    type Event;
    /// What the hooks work on.
    type Context: ?Sized;

    /// The states that, when they are a transition's target, go back to where they were left.
    const HISTORY: &'static [(Self, History)] = &[];
    /// How many events one event may cause.
    const EVENT_LIMIT: u32 = 10_000;

    /// The state that it lies in. No state may lie in itself.
    fn parent(self) -> Option<Self> {
        None
    }

    /// The child that is entered when it is the target.
    fn initial(self) -> Option<Self> {
        None
    }

    /// Reacts to an event that no state inside it took.
    fn handle(self, event: &Self::Event, context: &mut Self::Context, agenda: &mut Agenda<'_, Self>) -> Reaction<Self>;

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

/// How much a state remembers of where it was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// Its child, which is then entered as any target is.
    Shallow,
    /// The innermost state.
    Deep,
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
