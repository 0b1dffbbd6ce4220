use crate::bot::{Bot, Device};
use card_quest::CardQuest;
use kelapa::app::{Game, Headless, Recording};
use kelapa::{Key, UVec2, Vec2};
use std::process::Command;

const TOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tour.json");

fn finished(device: Device) -> Bot {
    let mut bot = Bot::new(device);
    bot.play_to_the_ending();
    assert_eq!(bot.run.game().assets().warnings.kept(), []);
    bot
}

#[test]
fn the_mouse_alone_finishes_it() {
    finished(Device::Mouse);
}

#[test]
fn touch_alone_finishes_it() {
    finished(Device::Touch);
}

/// With `UPDATE_TOUR` set, it first writes the recording that `--headless` plays.
#[test]
fn the_keyboard_alone_finishes_it_and_the_recording_ends_the_same_at_any_frame_rate() {
    let mut bot = finished(Device::Keyboard);
    if std::env::var_os("UPDATE_TOUR").is_some() {
        std::fs::write(TOUR, bot.run.recording().unwrap().to_json()).unwrap();
    }
    let tour = Recording::parse(TOUR, &std::fs::read_to_string(TOUR).unwrap()).unwrap();
    for rate in [30, 60, 144] {
        let mut run = Headless::new(CardQuest::new().unwrap(), UVec2::ONE);
        run.replay(tour.clone(), rate).unwrap();
        assert_eq!(
            run.game().state(),
            bot.run.game().state(),
            "at {rate} frames a second"
        );
    }
}

#[test]
fn the_headless_run_reaches_the_ending_and_saves_each_screen() {
    let shots = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_card-quest"))
        .args(["--headless", "--shots"])
        .arg(shots.path())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.success() && err.is_empty() && out.starts_with("story/ending"),
        "{out}{err}"
    );
    assert_eq!(std::fs::read_dir(shots.path()).unwrap().count(), 36);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_names_headless() {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_card-quest"))
        .env_remove("DISPLAY")
        .env("XDG_DATA_HOME", home.path())
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1)
            && message.contains("no display")
            && message.contains("--headless"),
        "{message}"
    );
}

/// Saves, lets `play` go on, and loads.
fn comes_back(bot: &mut Bot, play: impl FnOnce(&mut Bot)) {
    let state = bot.run.game().state();
    let screen = bot.run.game().top_screen().map(String::from);
    bot.key(Key::Function(5));
    play(bot);
    assert_ne!(bot.run.game().state(), state);
    bot.key(Key::Function(9));
    assert_eq!(bot.run.game().state(), state);
    bot.wait(0.4);
    assert_eq!(bot.run.game().top_screen(), screen.as_deref());
}

#[test]
fn a_save_holds_a_dialogue_a_walk_and_a_battle_half_way() {
    let mut bot = Bot::new(Device::Keyboard);
    bot.press("title", "play");
    comes_back(&mut bot, Bot::read);
    bot.read();
    comes_back(&mut bot, |bot| bot.walk_to("elder"));
    bot.walk_to("fisher");
    bot.read();
    bot.choose(0);
    (0..3).for_each(|turn| bot.play_card(turn));
    comes_back(&mut bot, |bot| bot.wait(60.0));
    assert_eq!(bot.run.game().assets().warnings.kept(), []);
}

#[test]
fn a_lost_battle_steers_the_script_home() {
    let mut bot = Bot::new(Device::Touch);
    bot.play_to_first_battle();
    bot.wait(30.0);
    assert_eq!(
        bot.status(),
        "story/dialogue: island 504,408, health 30, gold 20"
    );
}

#[test]
fn continuing_with_no_save_is_a_toast() {
    let mut bot = Bot::new(Device::Mouse);
    bot.press("title", "load");
    let text = bot.node("error", "text");
    assert_eq!(
        bot.run.game().ui("error").unwrap().text(text),
        Some("There is no save yet.")
    );
    assert!(bot.is_on("title"));
}

#[test]
fn settings_change_the_policy_at_once() {
    let mut bot = Bot::new(Device::Keyboard);
    bot.run.resize(UVec2::new(1200, 540));
    bot.press("title", "settings");
    let width = |bot: &mut Bot| bot.run.game().assets().view.unwrap().game_size.x;
    assert_eq!(width(&mut bot), 600.0);
    bot.press("settings", "policy");
    assert_eq!(width(&mut bot), 480.0);
}

#[test]
fn a_dialogue_turns_chinese_half_way() {
    let mut bot = Bot::new(Device::Mouse);
    bot.run.shots = std::env::var_os("CARD_QUEST_SHOTS").map(Into::into);
    for (screen, name) in [
        ("title", "play"),
        ("corner", "pause"),
        ("pause", "settings"),
        ("settings", "language"),
    ] {
        bot.press(screen, name);
    }
    bot.shot("chinese-settings");
    [("settings", "close"), ("pause", "resume")]
        .into_iter()
        .for_each(|(screen, name)| bot.press(screen, name));
    bot.shot("chinese-dialogue");
    let line = bot.node("dialogue", "line");
    assert!(
        bot.run
            .game()
            .ui("dialogue")
            .unwrap()
            .text(line)
            .unwrap()
            .starts_with("昨夜")
    );
}

#[test]
fn a_minimised_window_comes_back_as_it_was() {
    let mut run = Bot::new(Device::Mouse).run;
    let before = run.render().unwrap();
    run.resize(UVec2::ZERO);
    run.render().unwrap();
    run.resize(before.size());
    assert!(run.render().unwrap() == before);
}

#[test]
fn a_steady_frame_allocates_nothing_on_the_map_or_in_a_battle() {
    let allocations = |bot: &mut Bot| {
        (0..130).for_each(|_| bot.frame());
        allocation_counter::measure(|| (0..15).for_each(|_| bot.frame())).count_total
    };
    let mut bot = Bot::new(Device::Keyboard);
    bot.press("title", "play");
    assert_eq!(allocations(&mut bot), 0, "in a dialogue");
    bot.read();
    assert_eq!(allocations(&mut bot), 0, "on the map");
    bot.walk_to("fisher");
    bot.read();
    bot.choose(0);
    assert_eq!(allocations(&mut bot), 0, "in a battle");
}

#[test]
fn a_tap_walks_the_hero_round_what_is_in_the_way() {
    let mut bot = Bot::new(Device::Mouse);
    bot.press("title", "play");
    bot.read();
    let game = bot.run.game();
    let start = game.feet();
    let is_free = |point: Vec2| {
        let corners = [
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, 1.0),
        ];
        corners
            .iter()
            .all(|corner| !game.is_solid(point + *corner * 7.0))
    };
    let is_hidden =
        |point: Vec2| (0..40).any(|part| game.is_solid(start.lerp(point, part as f32 / 40.0)));
    let around =
        (0..200).map(|turn| start + Vec2::from_angle(turn as f32) * (40.0 + turn as f32 / 3.0));
    let goal = around
        .map(Vec2::round)
        .find(|point| is_free(*point) && is_hidden(*point))
        .unwrap();

    let pixel = game.pixel_of(goal).unwrap();
    bot.run.click(pixel).unwrap();
    bot.wait(5.0);
    assert!(
        bot.run.game().feet().distance(goal) < 1.0,
        "{goal}: {}",
        bot.status()
    );
}
