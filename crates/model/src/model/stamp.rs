//! How listeners know a model again.

#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
#[cfg(not(target_has_atomic = "ptr"))]
use portable_atomic_util::Arc;

/// Shared by an entry and the one model that its listeners last heard of, and compared by address.
///
/// Any other model has another stamp or none: a clone, a loaded one, one that was set aside and has
/// come back, or one that other listeners have tracked.
#[derive(Clone, Debug)]
pub(crate) struct Stamp(Arc<u64>);

impl Stamp {
    pub(crate) fn new(entry: u64) -> Self {
        Self(Arc::new(entry))
    }

    /// The id of the entry that gave it out.
    pub(crate) fn entry(&self) -> u64 {
        *self.0
    }

    #[inline]
    pub(crate) fn is(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| Arc::ptr_eq(&self.0, &other.0))
    }

    /// Gives it out to a model. Any that has it already no longer matches.
    pub(crate) fn hand_over(&mut self) -> Self {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::new(self.entry());
        }
        self.clone()
    }
}
