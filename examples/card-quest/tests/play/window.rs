//! The game in a real window, driven through the X server. The bot says where things are.

use crate::bot::{Bot, Device};
use kelapa::{UVec2, Vec2};
use kelapa_desktop::Desktop;
use std::path::Path;
use std::process::Command;

fn start(home: &Path, arguments: &[&str]) -> Desktop {
    let mut command = Command::new(env!("CARGO_BIN_EXE_card-quest"));
    let game = Desktop::start(
        command
            .args(arguments)
            .env("CARD_QUEST_TRACE", "1")
            .env("XDG_DATA_HOME", home),
    );
    game.wait_for("title/title");
    game
}

/// A control of a screen that is still sliding in is clicked again.
fn click_until(game: &Desktop, pixel: Vec2, wanted: &str) -> String {
    game.repeat_until(wanted, || game.click(pixel.into()))
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn keys_meet_a_wall_a_click_lands_after_a_resize_and_a_card_is_dragged() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = Bot::new(Device::Mouse);
    let game = start(home.path(), &[]);
    click_until(&game, bot.pixel("title", "play"), "story/dialogue");
    game.repeat_until("walk/none: island 504,408", || {
        _ = game.xdotool("key Return")
    });

    game.xdotool("keydown Up");
    assert!(
        game.wait_for("blocked")
            .starts_with("walk/none: island 504,323 blocked")
    );
    game.xdotool("keyup Up keydown Down");
    game.wait_for("story/dialogue");
    game.xdotool("keyup Down");

    bot.play_to_first_battle();
    let old_pause = bot.pixel("corner", "pause");
    bot.run.resize(UVec2::new(500, 760));
    bot.wait(0.5);
    assert!(bot.pixel("corner", "pause").distance(old_pause) > 100.0);
    game.xdotool("windowsize --sync WINDOW 500 760");
    game.click(bot.pixel("corner", "pause").into());
    game.wait_for("pause/pause");
    game.xdotool("key Escape");
    game.wait_for("story/dialogue");

    game.repeat_until("battle/battle", || _ = game.xdotool("key Return"));
    game.xdotool("sleep 1");
    game.point(bot.pixel("battle", "card0").into());
    game.xdotool("mousedown 1");
    game.point(bot.pixel("battle", "foe").into());
    game.xdotool("mouseup 1");
    game.wait_for("foe 37");

    // Keys are handled in order, so the save is written by the time of the pause.
    game.xdotool("key F5 Escape");
    game.wait_for("pause/pause");
    drop(game);
    let game = start(home.path(), &[]);
    game.xdotool("key F9");
    assert!(game.wait_for("battle/battle").ends_with("foe 37"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn a_map_that_is_saved_is_reloaded() {
    let home = tempfile::tempdir().unwrap();
    let assets = home.path().join("assets");
    assert!(
        Command::new("cp")
            .args(["-r", concat!(env!("CARGO_MANIFEST_DIR"), "/assets")])
            .arg(&assets)
            .status()
            .unwrap()
            .success()
    );
    let game = start(home.path(), &["--assets", assets.to_str().unwrap()]);
    let map = assets.join("maps/island.tmx");
    std::fs::write(
        &map,
        std::fs::read_to_string(&map)
            .unwrap()
            .replace(r#"type="arrival" x="496""#, r#"type="arrival" x="400""#),
    )
    .unwrap();
    game.wait_for("title/title: island 408,408");
}
