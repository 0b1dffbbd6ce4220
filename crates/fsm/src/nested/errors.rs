//! The machine's limits.

use core::fmt;

/// There was no room for one more, and nothing changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Full<T> {
    /// What did not fit.
    pub refused: T,
    /// How many fit.
    pub room: usize,
}

impl<T> fmt::Debug for Full<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Full")
            .field("room", &self.room)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Display for Full<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "there is room for only {}; raise the `ROOM` parameter",
            self.room
        )
    }
}

impl<T> core::error::Error for Full<T> {}

/// Events went on causing events. Those still queued were dropped, and the machine is between two
/// transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runaway {
    /// The chart's `EVENT_LIMIT`.
    pub limit: u32,
}

impl fmt::Display for Runaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "one event caused more than the limit of {} others",
            self.limit
        )
    }
}

impl core::error::Error for Runaway {}
