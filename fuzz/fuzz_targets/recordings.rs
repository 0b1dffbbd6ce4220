//! Any text as an input recording. If it is one, it is played into a game of screens.
#![no_main]

#[path = "interface/game.rs"]
#[allow(dead_code, reason = "a recording opens its screens by clicks")]
mod game;

use kelapa::app::Recording;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(recording) = Recording::parse("walk.json", text) {
        game::start().unwrap().replay(recording, 10).unwrap();
    }
});
