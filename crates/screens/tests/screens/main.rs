//! Screens with no facade: their hooks, their errors, and what they keep loaded.

mod callbacks;
mod hd;
mod hooks;
mod keys;
mod loading;
mod media;
mod rig;
mod together;
mod words;
