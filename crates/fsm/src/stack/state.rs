//! What a state is.

/// One of a game's modes, working on a context `C`. Only [`run`](Self::run) is required.
pub trait State<C: ?Sized>: Sized {
    /// What a state that pops hands to the one beneath.
    type Outcome;

    /// Does one step while on top, and says what comes next.
    fn run(&mut self, context: &mut C) -> Next<Self, Self::Outcome>;

    /// It has joined the stack.
    fn enter(&mut self, _context: &mut C) {}

    /// It is leaving the stack.
    fn exit(&mut self, _context: &mut C) {}

    /// Another state is about to cover it.
    fn pause(&mut self, _context: &mut C) {}

    /// The state that covered it has popped.
    fn resume(&mut self, _outcome: Self::Outcome, _context: &mut C) {}

    /// It is on top, and this transition is about to be made.
    fn trace(&self, _next: &Next<Self, Self::Outcome>, _context: &mut C) {}
}

/// What a state asks for after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Next<S, Outcome = ()> {
    /// Run again on the next step.
    Stay,
    /// Be replaced by this state.
    Switch(S),
    /// Wait beneath this state.
    Push(S),
    /// Leave, with an outcome for the state beneath. If there is none, the stack ends.
    Pop(Outcome),
    /// End every state.
    Quit,
}
