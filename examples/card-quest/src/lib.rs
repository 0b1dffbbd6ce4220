//! Card Quest: walk an island, and find its cards.

mod embedded;
mod game;
mod hud;
mod island;
mod mode;
pub mod tour;

pub use game::CardQuest;
