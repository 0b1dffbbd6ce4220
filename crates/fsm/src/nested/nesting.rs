//! How states lie in each other.

use core::ops::ControlFlow;

/// The shape of a [`Chart`](super::Chart). [`states!`](crate::states) writes it; states that carry data need it by hand.
pub trait Nesting: Copy + PartialEq + 'static {
    /// The states that, when they are a transition's target, go back to where they were left.
    const HISTORY: &'static [(Self, History)] = &[];

    /// The state that it lies in. No state may lie in itself.
    fn parent(self) -> Option<Self> {
        None
    }

    /// The child that is entered when it is the target.
    fn initial(self) -> Option<Self> {
        None
    }

    /// Asks it, and then the states that it lies in, until one answers.
    #[doc(hidden)]
    #[inline(always)]
    fn ask_outwards<T>(self, ask: impl FnMut(Self) -> ControlFlow<T>) -> ControlFlow<T> {
        outwards(self).try_for_each(ask)
    }
}

/// How much a state remembers of where it was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// Its child, which is then entered as any target is.
    Shallow,
    /// The innermost state.
    Deep,
}

/// A state, and then those that it lies in.
#[inline]
pub(super) fn outwards<S: Nesting>(state: S) -> impl Iterator<Item = S> {
    core::iter::successors(Some(state), |state| state.parent())
}

#[inline]
pub(super) fn is_inside<S: Nesting>(inner: S, outer: S) -> bool {
    outwards(inner).skip(1).any(|state| state == outer)
}

#[inline]
pub(super) fn history<S: Nesting>(state: S) -> Option<History> {
    S::HISTORY.iter().find(|(listed, _)| *listed == state).map(|(_, history)| *history)
}
