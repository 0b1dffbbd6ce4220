//! The whole game, from the title to the ending.

use crate::bot::{Bot, Input};
use kelapa::UVec2;
use kelapa::app::{Game, Headless, Recording};
use kelapa::input::Device;
use platformer::Platformer;

const TOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tour.json");

#[track_caller]
fn enter_door(bot: &mut Bot, picture: &str) {
    assert!(
        bot.game().world.progress.has_key(),
        "{}",
        bot.game().status()
    );
    let level = bot.game().world.progress.level();
    bot.play(|bot| (bot.game().world.progress.level() == level).then(|| vec![Input::Right]));
    bot.wait(0.4);
    bot.shot(picture);
    bot.wait(0.9);
}

fn beach(bot: &mut Bot) {
    bot.walk(12);
    bot.shot("06-beach");
    bot.walk(23);
    bot.leap_for(27, Some("07-gap"));
    bot.walk(32);
    bot.wait(0.12);
    bot.shot("08-hurt");
    bot.walk(34);
    bot.fight(1, Some("09-crab"));
    bot.leap(36);
    bot.walk(38);
    bot.leap(41);
    bot.walk(44);
    bot.await_lift([45.0, 14.0]);
    bot.walk(46);
    bot.wait(1.8);
    bot.shot("10-lift");
    bot.await_lift([52.0, 14.0]);
    bot.walk(65);
    bot.leap(68);
    bot.fight(0, None);
    enter_door(bot, "11-door");
}

fn cave(bot: &mut Bot) {
    bot.walk(10);
    bot.shot("12-cave");
    bot.walk(14);
    bot.fight(2, None);
    bot.walk(21);
    bot.leap(25);
    bot.walk(30);
    bot.leap_for(34, Some("13-lava"));
    bot.walk(36);
    bot.leap(40);
    bot.pause();
    bot.shot("14-pause");
    bot.press("resume");
    bot.walk(46);
    bot.await_lift([47.0, 16.0]);
    bot.leap(48);
    bot.wait(1.6);
    bot.shot("15-lift");
    bot.await_lift([47.0, 9.0]);
    bot.walk(52);
    bot.fight(1, None);
    bot.walk(54);
    bot.leap(56);
    bot.walk(58);
    bot.fight(0, None);
    bot.leap(64);
    enter_door(bot, "16-door");
}

fn temple(bot: &mut Bot) {
    bot.walk(16);
    bot.shot("17-temple");
    bot.await_lift([17.0, 16.0]);
    bot.walk(18);
    bot.await_lift([24.0, 13.0]);
    bot.walk(30);
    bot.fight(2, Some("18-crabs"));
    bot.leap(34);
    bot.leap(36);
    bot.hold(&[Input::Down]);
    bot.walk(40);
    bot.leap(44);
    bot.walk(46);
    bot.leap_for(50, Some("19-pillars"));
    bot.walk(52);
    bot.leap(56);
    bot.walk(63);
    bot.fight(1, None);
    bot.leap(65);
    bot.walk(67);
    bot.leap(69);
    bot.fight(0, None);
    enter_door(bot, "20-door");
}

fn finish(device: Device) -> Bot {
    let mut bot = Bot::new(device);
    bot.wait(1.5);
    bot.shot("01-title");
    bot.press("settings");
    bot.press("language");
    bot.shot("02-languages");
    bot.press("language/1");
    bot.shot("02-spanish");
    bot.press("language");
    bot.press("language/2");
    bot.press("keys");
    bot.press("Jump");
    bot.shot("03-keys");
    bot.tap(kelapa::Key::Escape, kelapa::PadButton::Start);
    bot.press("close");
    bot.press("language");
    bot.press("language/0");
    bot.press("close");
    bot.press("play");
    bot.shot("04-slots");
    bot.press("slot-2/start");
    bot.wait(0.6);
    bot.shot("05-start");
    beach(&mut bot);
    cave(&mut bot);
    temple(&mut bot);
    assert_eq!(bot.top_screen(), "ending");
    assert_eq!(bot.game().world.progress.falls(), 0);
    bot.shot("21-ending");
    bot.press("leave");
    bot.wait(0.4);
    bot.press("play");
    bot.shot("22-slots");
    assert_eq!(bot.text_key("slot-2/summary"), "Finished");
    bot.press("slot-2/start");
    assert_eq!(bot.top_screen(), "ending");
    assert_eq!(bot.game().assets().warnings.kept(), []);
    bot
}

#[test]
fn a_bot_finishes_by_keyboard() {
    let bot = finish(Device::Keyboard);
    if std::env::var_os("UPDATE_TOUR").is_some() {
        std::fs::write(TOUR, bot.run.recording().unwrap().to_json()).unwrap();
    }
}

#[test]
fn a_bot_finishes_by_gamepad() {
    finish(Device::Pad);
}

#[test]
fn a_bot_finishes_by_touch() {
    let mut bot = finish(Device::Touch);
    assert!(bot.game().world.profile.controls.touch.is_shown);
}

#[test]
fn the_recorded_tour_reaches_the_end() {
    let tour = Recording::parse(TOUR, &std::fs::read_to_string(TOUR).unwrap()).unwrap();
    let mut run = Headless::new(Platformer::new().unwrap(), UVec2::new(1152, 648));
    run.replay(tour, 2).unwrap();
    let status = run.game().status();
    assert!(
        status.starts_with("ending:"),
        "record it again, as the README says: {status}"
    );
}
