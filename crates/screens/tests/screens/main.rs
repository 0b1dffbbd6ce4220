//! Screens with no facade: their hooks, their errors, and what they keep loaded.

mod hooks;
mod keys;
mod loading;
mod rig;
mod together;
mod words;
