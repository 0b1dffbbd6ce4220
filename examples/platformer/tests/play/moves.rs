//! How the hero and the crabs move, and what hurts.

use crate::bot::{Bot, Input};
use kelapa::{InputEvent, Key, KeyState, PadButton, Presence, Vec2, app::Game};

/// Whether the hero jumps if the button is pressed so many steps after he runs off the first cliff.
fn jumps_after_the_edge(steps: u32) -> bool {
    let mut bot = Bot::playing();
    bot.walk(22);
    bot.play(|bot| bot.stands().then(|| vec![Input::Right]));
    for _ in 0..steps {
        bot.hold(&[Input::Right]);
    }
    bot.hold(&[Input::Right, Input::Jump]);
    bot.hero().velocity.y < 0.0
}

#[test]
fn a_jump_just_after_the_edge_counts() {
    assert!(jumps_after_the_edge(4));
    assert!(!jumps_after_the_edge(7));
}

#[test]
fn a_jump_just_before_the_landing_counts() {
    let mut bot = Bot::playing();
    let ground = bot.hero().feet().y;
    for (height, jumps_again) in [(15.0, true), (48.0, false)] {
        bot.wait(1.0);
        bot.play(|bot| {
            let hero = bot.hero();
            let is_due = hero.velocity.y > 0.0 && ground - hero.feet().y < height;
            (!is_due).then(|| vec![Input::Jump])
        });
        bot.hold(&[]);
        bot.hold(&[Input::Jump]);
        assert!(!bot.stands());
        bot.play(|bot| (!bot.stands()).then(Vec::new));
        bot.hold(&[]);
        assert_eq!(!bot.stands(), jumps_again, "pressed {height} pixels up");
    }
}

#[test]
fn spikes_cost_a_heart_and_water_leads_back_to_the_flag() {
    let mut bot = Bot::playing();
    bot.walk(23);
    bot.leap(27);
    bot.walk(32);
    assert_eq!(bot.game().world.progress.hearts(), 2);
    bot.play(|bot| (bot.game().world.progress.falls() == 0).then(|| vec![Input::Left]));
    bot.wait(1.5);
    assert_eq!(bot.hero().feet().x, 28.5 * 16.0);
    let progress = &bot.game().world.progress;
    assert_eq!((progress.hearts(), progress.falls()), (3, 1));
}

#[test]
fn a_crab_jumps_onto_the_ledge_after_the_hero() {
    let mut bot = Bot::playing();
    bot.walk(23);
    bot.leap(27);
    bot.walk(30);
    bot.leap(34);
    bot.leap(36);
    assert_eq!(bot.hero().feet().y, 11.0 * 16.0);
    bot.play(|bot| (bot.game().world.progress.hearts() == 3).then(Vec::new));
    let crabs = &bot.game().world.level.crabs;
    assert!(
        crabs
            .iter()
            .any(|crab| crab.character.rect().min.y < 11.0 * 16.0)
    );
}

#[test]
fn a_jump_onto_a_crab_defeats_it_and_bounces() {
    let mut bot = Bot::playing();
    let level = &mut bot.game().world.level;
    let above = level.crabs[0].character.position() - Vec2::Y * 22.0;
    level.hero.runner.character.set_position(above);
    bot.play(|bot| (bot.hero().velocity.y >= 0.0).then(Vec::new));
    bot.wait(0.5);
    assert_eq!(bot.game().world.level.crabs.len(), 1);
    assert_eq!(bot.game().world.progress.hearts(), 3);
}

#[test]
fn the_door_stays_shut_without_the_key() {
    let mut bot = Bot::playing();
    let door = Vec2::new(76.0 * 16.0, 11.0 * 16.0);
    bot.game()
        .world
        .level
        .hero
        .runner
        .character
        .set_position(door);
    bot.wait(0.2);
    assert_eq!(bot.game().world.progress.level(), 0);
    bot.game().world.progress.set_has_key(true);
    bot.wait(0.2);
    assert_eq!(bot.game().world.progress.level(), 1);
}

#[test]
fn a_pause_stops_the_hero_and_leaves_no_key_stuck() {
    let mut bot = Bot::playing();
    bot.hold(&[Input::Right]);
    bot.run.hold(&[Key::Escape], 0.1).unwrap();
    let feet = bot.hero().feet();
    bot.wait(0.5);
    assert_eq!(bot.hero().feet(), feet);
    bot.tap(Key::Escape, PadButton::East);
    bot.wait(1.0);
    assert!(bot.hero().feet().distance(feet) < 2.0);
    bot.run.set_presence(Presence::Hidden).unwrap();
    assert_eq!(bot.top_screen(), "pause");
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut bot = Bot::playing();
    // The weather fills its list, and the banner and the hint go.
    bot.wait(20.0);
    let lap = |bot: &mut Bot| {
        for key in [Key::Right, Key::Space, Key::Char('x'), Key::Left] {
            let press = |state| InputEvent::key(key, state);
            bot.game().input(press(KeyState::Down)).unwrap();
            (0..30).for_each(|_| bot.frame());
            bot.game().input(press(KeyState::Up)).unwrap();
        }
    };
    (0..3).for_each(|_| lap(&mut bot));
    assert_eq!(allocation_counter::measure(|| lap(&mut bot)).count_total, 0);
}
