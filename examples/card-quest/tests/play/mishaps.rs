//! What players do that the tour does not.

use crate::bot::{Bot, Device};
use kelapa::app::Game;
use kelapa::{Button, InputEvent, Key, KeyState, Phase, PointerEvent, Rect, UVec2, Vec2};
use serde_json::{Value, json};

fn start(device: Device) -> Bot {
    let mut bot = Bot::new(device);
    bot.run.shots = std::env::var_os("CARD_QUEST_SHOTS").map(Into::into);
    bot
}

fn walking(device: Device) -> Bot {
    let mut bot = start(device);
    bot.press("title", "play");
    bot.read();
    bot
}

fn fighting(device: Device) -> Bot {
    let mut bot = walking(device);
    bot.walk_to("fisher");
    bot.read();
    bot.choose(0);
    bot
}

fn save_of(bot: &mut Bot) -> Value {
    serde_json::from_str(&bot.run.game().state()).unwrap()
}

fn progress(bot: &mut Bot) -> Value {
    save_of(bot)["progress"].take()
}

fn load(bot: &mut Bot, save: &Value) {
    bot.run.game().saves().save("game", save).unwrap();
    bot.key(Key::Function(9));
    bot.wait(0.4);
}

fn cheat(bot: &mut Bot, change: impl FnOnce(&mut Value)) {
    let mut save = save_of(bot);
    change(&mut save["progress"]);
    load(bot, &save);
}

fn pixels(bot: &mut Bot, screen: &str, name: &str) -> Rect {
    let node = bot.node(screen, name);
    bot.run.game().pixels_of_node(screen, node).unwrap()
}

fn is_shown(bot: &mut Bot, screen: &str, name: &str) -> bool {
    let node = bot.node(screen, name);
    bot.run.game().ui(screen).unwrap().tree.is_shown(node)
}

#[test]
fn gold_can_be_earned_again_and_again() {
    let mut bot = fighting(Device::Keyboard);
    bot.fight("first");
    bot.read();
    for gold in [70, 100] {
        bot.run.hold(&[Key::Up], 0.4).unwrap();
        bot.walk_to("fisher");
        bot.read();
        bot.choose(1);
        bot.fight("again");
        assert_eq!(progress(&mut bot)["hero"]["gold"], gold);
    }
}

#[test]
fn going_back_to_the_title_asks_first() {
    let mut bot = walking(Device::Mouse);
    for (answer, then) in [("stay", "walk/none"), ("leave", "title/title")] {
        bot.press("corner", "pause");
        bot.press("pause", "leave");
        bot.shot("leave");
        bot.press("leave", answer);
        assert!(bot.status().starts_with(then), "{}", bot.status());
    }
}

#[test]
fn a_double_click_on_done_stops_at_the_pause_menu() {
    let mut bot = walking(Device::Mouse);
    bot.press("corner", "pause");
    bot.press("pause", "settings");
    let done = bot.pixel("settings", "close");
    for _ in 0..2 {
        bot.run.click(done).unwrap();
        bot.wait(0.12);
    }
    bot.wait(0.5);
    assert!(bot.is_on("pause"), "{}", bot.status());
}

#[test]
fn only_the_first_finger_or_the_main_button_leads_the_hero() {
    let mut bot = walking(Device::Touch);
    let start = bot.run.game().feet();
    let left = Vec2::new(100.0, 270.0);
    let right = Vec2::new(860.0, 270.0);
    for phase in [Phase::Down, Phase::Up] {
        let InputEvent::Pointer(pointer) = InputEvent::mouse(phase, left) else {
            unreachable!();
        };
        let button = Button::Secondary;
        bot.run
            .input(InputEvent::Pointer(PointerEvent { button, ..pointer }))
            .unwrap();
        bot.wait(0.3);
    }
    assert_eq!(bot.run.game().feet(), start);

    bot.run
        .input(InputEvent::touch(1, Phase::Down, right))
        .unwrap();
    bot.wait(0.4);
    for phase in [Phase::Down, Phase::Up] {
        let before = bot.run.game().feet();
        bot.run.input(InputEvent::touch(2, phase, left)).unwrap();
        bot.wait(0.2);
        assert!(bot.run.game().feet().x > before.x + 5.0, "{phase:?}");
    }
}

#[test]
fn a_setting_is_kept_while_its_dialog_is_still_open() {
    let mut bot = Bot::new(Device::Mouse);
    bot.press("title", "settings");
    bot.press("settings", "language");
    let kept = bot.run.game().saves().load::<Value>("settings").unwrap();
    assert_eq!(kept.unwrap().data["language"], "chinese");
}

#[test]
fn a_tonic_at_full_health_is_refused_by_a_toast_that_hides_nothing() {
    let mut bot = fighting(Device::Touch);
    bot.run.resize(UVec2::new(390, 844));
    cheat(&mut bot, |progress| {
        progress["bag"]["tonic"] = json!(1);
        progress["battle"]["hand"][0] = json!("tonic");
    });
    bot.press("battle", "card0");
    bot.shot("refused");
    assert_eq!(progress(&mut bot)["bag"]["tonic"], 1);
    let text = bot.node("error", "text");
    assert_eq!(
        bot.run.game().ui("error").unwrap().text(text),
        Some("You are in full health.")
    );

    for size in [[390, 844], [960, 540]] {
        bot.run.resize(size.into());
        bot.frame();
        let toast = pixels(&mut bot, "error", "text");
        for vital in ["hero", "foe_health", "foe_timer", "energy", "card1"] {
            assert!(
                !toast.overlaps(pixels(&mut bot, "battle", vital)),
                "{vital} at {size:?}"
            );
        }
    }
}

#[test]
fn saving_again_and_again_is_one_toast() {
    let mut bot = walking(Device::Keyboard);
    bot.wait(2.0);
    for _ in 0..5 {
        bot.key(Key::Function(5));
        bot.wait(1.0);
    }
    let is_toast_open = |bot: &mut Bot| bot.run.game().open_screens().any(|name| name == "notice");
    assert!(is_toast_open(&mut bot));
    bot.wait(0.8);
    assert!(!is_toast_open(&mut bot));
}

#[test]
fn every_control_is_in_view_under_every_policy() {
    let mut shop = walking(Device::Keyboard);
    shop.walk_to("trader");
    shop.read();
    let in_battle = &[
        "foe_name",
        "foe_health",
        "foe",
        "hero",
        "energy",
        "card0/name",
        "card3/name",
    ][..];
    let scenes = [
        (save_of(&mut shop), "shop", &["gold", "close"][..]),
        (
            save_of(&mut fighting(Device::Keyboard)),
            "battle",
            in_battle,
        ),
    ];
    for policy in 0..7 {
        let mut bot = start(Device::Mouse);
        bot.press("title", "settings");
        for _ in 0..policy {
            bot.press("settings", "policy");
        }
        for (save, screen, names) in &scenes {
            load(&mut bot, save);
            for size in [UVec2::new(1280, 360), UVec2::new(390, 844)] {
                bot.run.resize(size);
                bot.frame();
                bot.shot(&format!("{screen}-{policy}-{}", size.x));
                for name in *names {
                    let Rect { min, max } = pixels(&mut bot, screen, name);
                    let is_in_view = min.min_element() >= 0.0 && max.cmple(size.as_vec2()).all();
                    assert!(
                        is_in_view,
                        "{name} at {size}, policy {policy}: {min} to {max}"
                    );
                }
            }
        }
    }
}

#[test]
fn keys_scroll_a_full_bag() {
    let mut bot = walking(Device::Keyboard);
    cheat(&mut bot, |progress| {
        for item in ["harpoon", "lantern", "golden_coconut"] {
            progress["bag"][item] = json!(1);
        }
    });
    bot.press("hud", "bag");
    assert!(is_shown(&mut bot, "bag", "bar"));
    let list = bot.node("bag", "wares");
    for _ in 0..3 {
        bot.key(Key::Down);
        bot.wait(0.3);
    }
    bot.shot("full-bag");
    assert!(bot.run.game().ui("bag").unwrap().scroll_heading(list).y >= 29.0);
}

#[test]
fn a_battle_waits_while_the_window_has_no_focus() {
    let mut bot = fighting(Device::Mouse);
    bot.run.input(InputEvent::FocusLost).unwrap();
    bot.wait(30.0);
    assert!(bot.status().starts_with("pause/pause") && bot.status().contains("health 30"));
}

#[test]
fn a_held_or_tapped_enter_buys_nothing() {
    let mut bot = walking(Device::Keyboard);
    cheat(&mut bot, |progress| progress["hero"]["gold"] = json!(99));
    bot.walk_to("trader");
    bot.wait(2.0);
    bot.run
        .input(InputEvent::key(Key::Enter, KeyState::Down))
        .unwrap();
    for _ in 0..60 {
        bot.wait(0.04);
        bot.run
            .input(InputEvent::key(Key::Enter, KeyState::Repeat))
            .unwrap();
    }
    assert!(
        bot.is_on("shop") && bot.status().contains("gold 99"),
        "{}",
        bot.status()
    );
    bot.run
        .input(InputEvent::key(Key::Enter, KeyState::Up))
        .unwrap();
    bot.key(Key::Enter);
    bot.wait(0.4);
    assert!(bot.status().contains("gold 99"), "{}", bot.status());
}

#[test]
fn a_hint_shows_until_the_hero_has_talked() {
    let mut bot = walking(Device::Keyboard);
    assert!(is_shown(&mut bot, "hud", "hint"));
    bot.shot("hint");
    bot.walk_to("elder");
    bot.read();
    assert!(!is_shown(&mut bot, "hud", "hint"));
}

#[test]
fn the_font_has_every_character_of_both_languages() {
    let mut bot = Bot::new(Device::Mouse);
    let assets = bot.run.game().assets();
    let texts = [include_str!("../../assets/strings/zh.json"), "×"].concat();
    let mut layout = Default::default();
    assets.layout_text(
        &texts,
        &kelapa::text::Format::new(assets.default_font, 12.0),
        &mut layout,
    );
    assert!(layout.missing().is_empty(), "{:?}", layout.missing());
}

#[test]
fn a_flick_within_one_frame_plays_the_card() {
    let mut bot = fighting(Device::Mouse);
    let card = bot.pixel("battle", "card0");
    let foe = bot.pixel("battle", "foe");
    for (phase, pixel) in [(Phase::Down, card), (Phase::Move, foe), (Phase::Up, foe)] {
        bot.run.input(InputEvent::mouse(phase, pixel)).unwrap();
    }
    bot.wait(0.1);
    assert!(bot.status().ends_with("foe 37"), "{}", bot.status());
}
