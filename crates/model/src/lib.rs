#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod controller;

#[cfg(feature = "alloc")]
mod list;
#[cfg(feature = "alloc")]
mod listeners;
mod model;

mod watch;

#[cfg(feature = "alloc")]
pub use controller::{Controller, Plan, Setup, Updater};

#[cfg(feature = "alloc")]
pub use list::{ListChange, ListWatch};
#[cfg(feature = "alloc")]
pub use listeners::{Listeners, Requests, Runaway, Subscription, Tracked};
pub use model::{Computed, Data, Field, Fields, Model, QueueFull};
pub use watch::{FieldWatch, Watch};

/// What the code that [`model!`] writes calls.
#[doc(hidden)]
pub mod __private {
    pub use crate::model::{News, Outbox};
    pub use crate::watch::{catch_up, same};
    pub use kelapa_model_derive::declare;
    #[cfg(feature = "serde")]
    pub use serde;
}
