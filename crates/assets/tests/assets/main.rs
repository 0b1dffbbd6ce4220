//! Loading once, releasing, waiting and reloading.

mod loading;
mod rig;
mod sequences;
