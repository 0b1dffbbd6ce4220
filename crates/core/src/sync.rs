//! The shared pointer that the Kelapa crates use.
//!
//! It is the standard library's `Arc` wherever that exists. A processor with no compare-and-swap,
//! such as a Cortex-M0, has none, and gets the one of `portable-atomic-util`.

#[cfg(target_has_atomic = "ptr")]
pub use alloc::sync::{Arc, Weak};
#[cfg(not(target_has_atomic = "ptr"))]
pub use portable_atomic_util::{Arc, Weak};
