//! The game in a real window, driven through the X server.

use kelapa_desktop::Desktop;
use std::process::Command;

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn keys_start_a_game_run_over_the_hill_and_pause() {
    let home = tempfile::tempdir().unwrap();
    let errors = home.path().join("errors");
    let mut command = Command::new(env!("CARGO_BIN_EXE_platformer"));
    command
        .env("PLATFORMER_TRACE", "1")
        .env("XDG_DATA_HOME", home.path());
    let game = Desktop::start(command.stderr(std::fs::File::create(&errors).unwrap()));
    game.wait_for("title:");
    game.repeat_until("hud", || _ = game.xdotool("key Return"));
    game.xdotool("keydown Right");
    game.wait_for("3 gems");
    game.xdotool("keyup Right");
    game.repeat_until("pause:", || _ = game.xdotool("key Escape"));
    assert!(home.path().join("coconut-run/slot-1.a.save").exists());
    let errors = std::fs::read_to_string(errors).unwrap();
    assert!(!errors.contains("lantern.frag"), "{errors}");
}
