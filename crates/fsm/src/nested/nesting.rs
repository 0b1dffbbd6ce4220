//! How states lie in each other.

/// The shape of a [`Chart`](super::Chart). [`states!`](crate::states) writes it; states that carry
/// data need it by hand.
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

    // The rest follows from `parent`. The macro replaces it with tables and written-out loops.

    /// At least the length of its path, which runs from the outermost state around it, at level 0,
    /// down to itself.
    #[doc(hidden)]
    #[inline]
    fn levels(self) -> usize {
        outwards(self).count()
    }

    /// The state at a level of its path.
    #[doc(hidden)]
    #[inline]
    fn at(self, level: usize) -> Option<Self> {
        let steps_out = self.levels().checked_sub(level + 1)?;
        outwards(self).nth(steps_out)
    }

    /// Asks each state of its path, with its level, from the inside out, until one answers.
    #[doc(hidden)]
    #[inline]
    fn ask_outwards<T>(self, mut ask: impl FnMut(usize, Self) -> Option<T>) -> Option<T> {
        (0..self.levels())
            .rev()
            .zip(outwards(self))
            .find_map(|(level, state)| ask(level, state))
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
pub(super) fn history<S: Nesting>(state: S) -> Option<History> {
    S::HISTORY
        .iter()
        .find(|(listed, _)| *listed == state)
        .map(|(_, history)| *history)
}
