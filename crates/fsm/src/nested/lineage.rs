//! The states that a state lies in.

use super::Chart;

/// A state, and the three nearest that it lies in. Most events and transitions need no more.
#[derive(Clone, Copy)]
pub(super) struct Lineage<S> {
    pub(super) state: S,
    pub(super) outer: [Option<S>; 3],
}

impl<S: Chart> Lineage<S> {
    pub(super) fn of(state: S) -> Self {
        let mut outer = outwards(state).skip(1);
        Self { state, outer: [(); 3].map(|()| outer.next()) }
    }
}

/// Only the state is saved, so a chart may nest it elsewhere by the time that it is restored.
#[cfg(feature = "serde")]
impl<S: serde::Serialize> serde::Serialize for Lineage<S> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.state.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, S: Chart + serde::Deserialize<'de>> serde::Deserialize<'de> for Lineage<S> {
    fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        S::deserialize(deserializer).map(Self::of)
    }
}

/// Inlined, a chart's `match` becomes jumps that the CPU cannot predict; apart, it compiles to a table.
/// Whether there is a parent is still asked inline, so that a flat chart makes no call.
#[inline(always)]
pub(super) fn parent<S: Chart>(state: S) -> Option<S> {
    #[inline(never)]
    fn apart<S: Chart>(state: S) -> Option<S> {
        state.parent()
    }
    state.parent().and_then(|_| apart(state))
}

/// A state, and then those that it lies in.
#[inline]
pub(super) fn outwards<S: Chart>(state: S) -> impl Iterator<Item = S> {
    core::iter::successors(Some(state), |state| state.parent())
}

#[inline]
pub(super) fn is_inside<S: Chart>(inner: S, outer: S) -> bool {
    outwards(inner).skip(1).any(|state| state == outer)
}
