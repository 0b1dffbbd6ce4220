//! What one screen does to another, and what a screen needs no code for.

use crate::rig::*;
use kelapa_core::*;
use kelapa_gui_registry::{Registry, Value};
use kelapa_screens::*;

/// Opens `menu` and `gallery`, each with these children.
fn two_screens(lower: &str, upper: &str) -> (Registry<World>, World) {
    let (mut screens, mut world) = start();
    for (name, children) in [("menu", lower), ("gallery", upper)] {
        world
            .stage
            .files
            .files
            .insert(&format!("{name}.json"), layout_of(children).into_bytes());
        screens.open(name, Value::new("Saved"), &mut world).unwrap();
    }
    (screens, world)
}

#[test]
fn a_modal_has_the_focus_only_for_a_player_with_keys() {
    for (event, has_focus) in [
        (InputEvent::key(Key::Enter, KeyState::Down), true),
        (InputEvent::Navigate(Navigation::Activate), true),
        (InputEvent::touch(0, Phase::Down, Vec2::ZERO), false),
    ] {
        let (mut screens, mut world) = start();
        screens
            .input(InputEvent::Navigate(Navigation::Down), &mut world)
            .unwrap();
        screens.input(event, &mut world).unwrap();
        assert!(!screens.is_blocking());
        screens.open("ask", Value::NONE, &mut world).unwrap();
        assert!(screens.is_blocking());
        let ask = ui(&mut screens, "ask").unwrap();
        assert_eq!(
            ask.focus(),
            ask.tree.find("close:yes").filter(|_| has_focus)
        );
    }
}

#[test]
fn one_field_at_most_is_edited() {
    let (mut screens, mut world) = two_screens(
        r#"{"name": "field", "type": "text_field", "size": 10}"#,
        r#"{"name": "field", "type": "text_field", "size": 10, "x": 20}, {"type": "button", "size": 10, "x": 40}"#,
    );
    let editing = |screens: &mut Registry<World>| {
        ["menu", "gallery"].map(|name| ui(screens, name).unwrap().is_editing())
    };
    for (x, expected) in [
        (5.0, [true, false]),
        (25.0, [false, true]),
        (5.0, [true, false]),
        (45.0, [false; 2]),
        (5.0, [true, false]),
    ] {
        for phase in [Phase::Down, Phase::Up] {
            screens
                .input(InputEvent::mouse(phase, Vec2::new(x, 5.0)), &mut world)
                .unwrap();
        }
        assert_eq!(editing(&mut screens), expected);
    }
    let upper = ui(&mut screens, "gallery").unwrap();
    upper.set_focus(upper.tree.find("field"));
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(editing(&mut screens), [false, true]);
}

#[test]
fn the_hover_follows_a_screen_that_opens_and_closes_under_a_still_mouse() {
    let (mut screens, mut world) = start();
    screens.open("menu", Value::NONE, &mut world).unwrap();
    screens
        .input(InputEvent::mouse(Phase::Move, Vec2::splat(5.0)), &mut world)
        .unwrap();
    screens.open("ask", Value::NONE, &mut world).unwrap();
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(
        ["menu", "ask"].map(|name| ui(&mut screens, name).unwrap().hovered().is_some()),
        [false, true]
    );
    screens.close("ask", &mut world).unwrap();
    screens.update(0.1, &mut world).unwrap();
    assert!(ui(&mut screens, "menu").unwrap().hovered().is_some());
}

#[test]
fn an_argument_goes_through_the_string_table() {
    let (mut screens, mut world) = two_screens(r#"{"name": "text", "text": ""}"#, "");
    for (texts, glyphs) in [
        (vec![], 5),
        (vec![("Saved".into(), "Gespeichert".into())], 11),
    ] {
        world.stage.strings = Strings::new(texts.into_iter().collect());
        world.stage.list.clear();
        screens.draw(&mut world);
        assert_eq!(world.stage.list.quads().len(), glyphs);
    }
}
