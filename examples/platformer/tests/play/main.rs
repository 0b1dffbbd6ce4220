//! Plays the game through its input, as a player does.

mod bot;
mod menus;
mod moves;
mod tour;
mod window;
