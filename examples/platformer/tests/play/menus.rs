//! Slots, settings and rebinding.

use crate::bot::Bot;
use kelapa::app::{Flow, Game};
use kelapa::input::Device;
use kelapa::saves::Saves;
use kelapa::sound::Bus;
use kelapa::source::MemoryFiles;
use kelapa::{Key, PadButton, assets::Disk};
use std::path::Path;

/// A game that has just been started with its saves in this folder.
fn started_in(folder: &Path, device: Device) -> Bot {
    let mut bot = Bot::new(device);
    let (profile, assets) = kelapa::menus::Context::profile(&mut bot.game().world);
    profile.open(Saves::new(Disk::new(folder)), assets).unwrap();
    bot
}

#[test]
fn a_slot_is_listed_continued_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = started_in(home.path(), Device::Keyboard);
    bot.press("play");
    assert!(bot.run.locate("slot-3/delete").is_err());
    bot.press("slot-3/start");
    let world = &mut bot.game().world;
    world.progress.set_has_key(true);
    world.progress.set_gems(7);
    world
        .level
        .hero
        .runner
        .character
        .set_position([76.0 * 16.0, 11.0 * 16.0].into());
    bot.wait(2.0);

    let mut bot = started_in(home.path(), Device::Touch);
    bot.press("play");
    assert_eq!(bot.text_key("slot-1/summary"), "New game");
    assert_eq!(bot.text_key("slot-3/summary"), "Ember Cave");
    assert_eq!(bot.text_key("slot-3/age"), "{count} min ago");
    bot.press("slot-3/start");
    assert!(bot.game().status().ends_with("level 1 at [3, 11], 7 gems"));

    let mut bot = started_in(home.path(), Device::Pad);
    bot.press("play");
    for (answer, summary) in [("no", "Ember Cave"), ("yes", "New game")] {
        bot.press("slot-3/delete");
        bot.press(answer);
        assert_eq!(bot.text_key("slot-3/summary"), summary);
    }
    assert_eq!(std::fs::read_dir(&home).unwrap().count(), 0);
    bot.press("slot-3/start");
    assert!(bot.game().status().ends_with("0 gems"));
}

#[test]
fn a_damaged_slot_is_reported_and_left_as_it_is() {
    let mut bot = Bot::new(Device::Keyboard);
    bot.game().world.profile.saves = Saves::new(MemoryFiles::from([("slot-1.a.save", "?")]));
    bot.press("play");
    bot.press("slot-1/start");
    assert!(bot.game().status().starts_with("title/slots/error:"));
    let slots = bot.game().world.profile.saves.list("slot-").unwrap();
    assert!(slots[0].error.is_some());
}

#[test]
fn a_new_key_jumps_and_is_kept_until_a_reset() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = started_in(home.path(), Device::Keyboard);
    bot.press("settings");
    bot.press("keys");
    bot.press("Jump");
    assert_eq!(bot.text_key("Jump"), "Press a key");
    bot.run.hold(&[Key::Char('j')], 0.1).unwrap();
    // The button that pauses cannot be taken.
    for button in [PadButton::North, PadButton::Start] {
        bot.press("Jump");
        bot.run.hold_pad(&[button], 0.1).unwrap();
    }

    let mut bot = started_in(home.path(), Device::Keyboard);
    bot.press("play");
    bot.press("slot-1/start");
    let jumps_by = |bot: &mut Bot, keys: &[Key], buttons: &[PadButton]| {
        bot.wait(1.0);
        bot.run.hold(keys, 0.1).unwrap();
        bot.run.hold_pad(buttons, 0.1).unwrap();
        !bot.stands()
    };
    assert!(!jumps_by(&mut bot, &[Key::Space], &[PadButton::South]));
    assert!(jumps_by(&mut bot, &[Key::Char('j')], &[]));
    assert!(jumps_by(&mut bot, &[], &[PadButton::North]));
    bot.pause();
    for name in ["settings", "keys", "reset", "close", "close", "resume"] {
        bot.press(name);
    }
    assert!(jumps_by(&mut bot, &[Key::Space], &[]));
}

#[test]
fn the_language_volumes_and_fullscreen_apply_and_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = started_in(home.path(), Device::Keyboard);
    assert_eq!(bot.game().assets().strings()["Play"], "Play");
    for name in ["settings", "language", "language/1", "fullscreen"] {
        bot.press(name);
    }
    for (slider, key) in [("music", Key::Left), ("effects", Key::Right)] {
        bot.focus(slider);
        bot.tap(key, PadButton::South);
    }
    for mut bot in [bot, started_in(home.path(), Device::Keyboard)] {
        let assets = bot.game().assets();
        assert_eq!(assets.strings()["Play"], "Jugar");
        assert!(assets.window.is_fullscreen);
        assert!(assets.sound.bus_volume(Bus::Music) < 0.6);
        assert!(assets.sound.bus_volume(Bus::Effects) > 0.8);
    }
}

#[test]
fn keys_are_named_in_the_players_language_and_the_hint_follows() {
    let filling = |bot: &mut Bot, name: &str, placeholder: &str| {
        let top = bot.top_screen();
        let tree = &kelapa::screens::ui(&mut bot.game().screens, &top)
            .unwrap()
            .tree;
        let node = tree.node(tree.require(name).unwrap()).unwrap();
        node.content.text().unwrap().values[placeholder].clone()
    };
    let mut bot = Bot::new(Device::Keyboard);
    bot.press("play");
    bot.press("slot-1/start");
    bot.wait(3.0);
    assert_eq!(filling(&mut bot, "hint", "jump"), "Space");
    bot.pause();
    for name in ["settings", "language", "language/1", "keys"] {
        bot.press(name);
    }
    assert_eq!(filling(&mut bot, "Jump", "keys"), "Espacio");
    assert_eq!(filling(&mut bot, "Jump", "pad"), "Botón A");
    for name in ["close", "close", "resume"] {
        bot.press(name);
    }
    assert_eq!(filling(&mut bot, "hint", "jump"), "Espacio");
}

#[test]
fn quit_ends_the_game() {
    let mut bot = Bot::new(Device::Keyboard);
    bot.wait(0.1);
    bot.run.click_on("quit").unwrap();
    assert_eq!(bot.run.advance(1.0).unwrap(), Flow::Quit);
}

#[test]
fn the_first_press_of_enter_plays() {
    let mut bot = Bot::new(Device::Keyboard);
    bot.wait(0.1);
    bot.tap(Key::Enter, PadButton::South);
    assert_eq!(bot.top_screen(), "slots");
}
