#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
// The readers share helpers, and only all of them together use every one.
#![cfg_attr(
    not(all(
        feature = "kelapa-json",
        feature = "cocos-json",
        feature = "csb",
        feature = "csd",
        feature = "timelines"
    )),
    allow(dead_code, unused_imports, unused_variables)
)]

extern crate alloc;

#[cfg(feature = "read")]
mod builder;
#[cfg(any(feature = "cocos-json", feature = "csb", feature = "csd"))]
mod cocos;
#[cfg(feature = "read")]
mod file;
#[cfg(feature = "kelapa-json")]
mod format;

#[cfg(feature = "read")]
mod nodes;
#[cfg(feature = "read")]
mod options;
#[cfg(feature = "read")]
mod read;

#[cfg(feature = "kelapa-json")]
pub use format::{schema, write};
pub use kelapa_layout::{self, *};
#[cfg(feature = "read")]
pub use {
    file::{Dialect, is_csb, is_layout},
    options::ReadOptions,
    read::{Loaded, load, read},
};
