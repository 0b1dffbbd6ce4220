//! Card Quest: a small action card game, made of the Kelapa crates.
//!
//! `modes` is the loop's state stack, `scene` the map, `screens` the code behind the layouts, and
//! `progress` all that a save holds. The story is `assets/scripts/story.script`.

mod battle;
mod game;
mod items;
mod modes;
mod progress;
mod scene;
mod screens;
mod settings;
mod sight;
mod world;

pub use game::CardQuest;
