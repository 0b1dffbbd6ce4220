//! The game, played with no display.

use card_quest::{CardQuest, tour};
use kelapa::app::{Flow, Game, Headless};
use kelapa::{InputEvent, Key, KeyState, Phase, UVec2, Vec2};
use std::process::Command;

fn at_title() -> Headless<CardQuest> {
    let mut run = Headless::new(CardQuest::new().unwrap(), UVec2::new(480, 270));
    run.advance(0.5).unwrap();
    run
}

fn walking() -> Headless<CardQuest> {
    let mut run = at_title();
    tour::click(&mut run, "title", "play").unwrap();
    run
}

#[test]
fn the_scripted_run_reaches_the_ending_and_saves_each_screen() {
    let shots = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_card-quest"))
        .args(["--headless", "--shots"])
        .arg(shots.path())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && err.is_empty(), "{err}");
    assert!(out.starts_with("won") && out.ends_with("with 8 cards\n"), "{out}");
    assert_eq!(std::fs::read_dir(shots.path()).unwrap().count(), 7);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_names_headless() {
    let output = Command::new(env!("CARGO_BIN_EXE_card-quest")).env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && message.contains("no display") && message.contains("--headless"),
        "{message}"
    );
}

#[test]
fn a_wall_stops_the_hero_at_the_same_place_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let mut run = walking();
        run.input(InputEvent::key(Key::Up, KeyState::Down)).unwrap();
        (0..rate).for_each(|_| _ = run.advance(1.0 / rate as f32).unwrap());
        assert_eq!(run.game().status(), "walk at 504,323 blocked with 0 cards");
    }
}

#[test]
fn a_finger_leads_the_hero() {
    let mut run = walking();
    run.render().unwrap();
    run.input(InputEvent::touch(1, Phase::Down, Vec2::new(400.0, 135.0))).unwrap();
    run.advance(0.8).unwrap();
    assert!(run.game().status().ends_with("with 1 cards"));
}

#[test]
fn the_keyboard_alone_plays_pauses_leaves_and_quits() {
    let mut run = at_title();
    let mut press = |keys: &[Key]| {
        let flow = keys.iter().map(|key| run.hold(&[*key], 0.3).unwrap()).last();
        (run.game().status().split(' ').next().unwrap().to_owned(), flow.unwrap())
    };
    assert_eq!(press(&[Key::Tab, Key::Enter]).0, "walk");
    assert_eq!(press(&[Key::Escape]).0, "pause");
    assert_eq!(press(&[Key::Escape]).0, "walk");
    assert_eq!(press(&[Key::Escape, Key::Down, Key::Down, Key::Enter]).0, "title");
    assert_eq!(press(&[Key::Down, Key::Down, Key::Space]), ("ended".into(), Flow::Quit));
}

#[test]
fn a_minimised_window_comes_back_as_it_was() {
    let mut run = walking();
    let before = run.render().unwrap();
    run.resize(UVec2::ZERO);
    run.render().unwrap();
    run.resize(before.size());
    assert!(run.render().unwrap() == before);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut run = walking();
    let frame = |run: &mut Headless<CardQuest>| {
        run.advance(1.0 / 60.0).unwrap();
        let view = run.game().assets().view.unwrap();
        run.game().draw(&view, 0.5);
        run.game().assets().list.discard_commands();
    };
    (0..200).for_each(|_| frame(&mut run));
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| frame(&mut run))).count_total, 0);
}
