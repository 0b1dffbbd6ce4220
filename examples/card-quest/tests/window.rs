//! The game in a real window, driven through the X server.
#![cfg(target_os = "linux")]

use card_quest::{CardQuest, tour};
use kelapa::app::Headless;
use kelapa::{UVec2, Vec2};
use kelapa_desktop::Desktop;
use std::process::Command;

/// Where the buttons are in a window of this size, as the game works it out with no display.
fn buttons(size: UVec2) -> [Vec2; 2] {
    let mut run = Headless::new(CardQuest::new().unwrap(), size);
    run.advance(0.5).unwrap();
    let play = tour::control(&mut run, "title", "play").unwrap();
    tour::click(&mut run, "title", "play").unwrap();
    [play, tour::control(&mut run, "hud", "pause").unwrap()]
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn keys_walk_into_a_wall_and_a_click_lands_after_a_resize() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_card-quest"));
    let game = Desktop::start(command.env("CARD_QUEST_TRACE", "1"));
    game.wait_for("title");

    let [play, old_pause] = buttons(UVec2::new(960, 540));
    game.click(play.into());
    game.wait_for("walk at 504,376 with 0 cards");

    game.xdotool("keydown Up");
    assert_eq!(game.wait_for("blocked"), "walk at 504,323 blocked with 0 cards");
    game.xdotool("keyup Up");

    let [_, pause] = buttons(UVec2::new(500, 760));
    assert!(pause.distance(old_pause) > 100.0);
    game.xdotool("windowsize --sync WINDOW 500 760");
    game.click(pause.into());
    game.wait_for("pause");
}
