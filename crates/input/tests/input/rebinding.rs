use crate::rig::*;

#[test]
fn only_a_deliberate_press_is_heard() {
    for (event, name) in [
        (
            InputEvent::key(Key::RightControl, Down),
            Some("Right Control"),
        ),
        (InputEvent::key(Key::Keypad('7'), Down), Some("Keypad 7")),
        (InputEvent::key(Key::Function(3), Down), Some("F3")),
        (foreign('q', 'a'), Some("A")),
        (foreign('-', 'ß'), Some("ß")),
        (
            InputEvent::mouse(Phase::Down, Vec2::ZERO),
            Some("Left Click"),
        ),
        (wheel(1.0), Some("Wheel Down")),
        (
            button(1, PadButton::LeftBumper, Down),
            Some("Pad Left Bumper"),
        ),
        (axis(PadAxis::RightY, -0.9), Some("Right Stick Up")),
        (axis(PadAxis::LeftTrigger, 1.0), Some("Left Trigger")),
        (axis(PadAxis::LeftX, 0.4), None),
        (button(0, PadButton::TiltUp, Down), None),
        (InputEvent::key(Key::Enter, Repeat), None),
        (InputEvent::key(Key::Enter, Up), None),
        (InputEvent::touch(0, Phase::Down, Vec2::ZERO), None),
    ] {
        let mut bindings = bindings();
        let heard = bindings.listen(event);
        assert_eq!(heard.map(|source| bindings.name(source)).as_deref(), name);
    }
}

#[test]
fn a_new_source_replaces_the_first_of_its_device() {
    let mut bindings = bindings();
    bindings.rebind("left", letter('j')).unwrap();
    assert_eq!(bindings.names("left", Device::Keyboard), "J, Left");
    bindings.rebind("left", Source::Key(Key::Left)).unwrap();
    assert_eq!(bindings.names("left", Device::Keyboard), "Left, J");
    assert_eq!(bindings.names("left", Device::Pad), "Left Stick Left");
    bindings
        .rebind("zoom", Source::Pad(PadButton::North))
        .unwrap();
    assert_eq!(bindings.sources("zoom").len(), 2);
}

#[test]
fn a_conflict_names_the_action_and_changes_nothing() {
    let mut bindings = bindings();
    let french_m = bindings.listen(foreign(';', 'm')).unwrap();
    let before = bindings.clone();
    for (source, rival) in [
        (letter('d'), "right"),
        (Source::Key(Key::RightShift), "dash"),
        (french_m, "map"),
    ] {
        assert_eq!(bindings.rebind("jump", source).unwrap_err().action, rival);
    }
    assert_eq!(bindings, before);
    let conflict = bindings.rebind("jump", letter('d')).unwrap_err();
    assert_eq!(conflict.to_string(), "D is already bound to \"right\"");

    bindings.swap("jump", letter('a'));
    assert_eq!(bindings.names("jump", Device::Keyboard), "A");
    assert_eq!(bindings.names("left", Device::Keyboard), "Space, Left");
}

#[test]
fn saved_bindings_come_back_beside_the_actions_that_are_new() {
    let saved = r#"{"kelapa_bindings":1,"actions":[["jump",[{"Key":{"Char":"q"}},{"Stick":["Right","Up"]}]],["map",[]]],"legends":[["q","a"]]}"#;
    let read: Bindings<&str> = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_string(&read).unwrap(), saved);
    let mut bindings = bindings();
    bindings.restore(read);
    assert_eq!(
        ["jump", "map", "dash"].map(|action| bindings.names(action, Device::Keyboard)),
        ["A", "", "Shift"]
    );

    let later = saved.replace(":1,", ":2,");
    let error = serde_json::from_str::<Bindings<&str>>(&later).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("version 2; this release reads version 1")
    );
}

#[test]
fn steering_is_bound_to_the_usual_keys_and_the_pad() {
    let bindings = Bindings::new().with_steering(Axis::new(0, 1), Axis::new(2, 3));
    for (action, (letter, way)) in [("A", "Left"), ("D", "Right"), ("W", "Up"), ("S", "Down")]
        .into_iter()
        .enumerate()
    {
        assert_eq!(
            bindings.names(action, Device::Keyboard),
            format!("{letter}, {way}")
        );
        assert_eq!(
            bindings.names(action, Device::Pad),
            format!("Pad {way}, Left Stick {way}")
        );
    }
}

#[test]
fn a_held_action_stays_held_when_the_bindings_come_in_another_order() {
    let mut controls = after(&[InputEvent::key(Key::Space, Down)]);
    controls.bindings = Bindings::new()
        .with("new", [letter('n')])
        .with("jump", [Source::Key(Key::Space)])
        .with("left", [letter('a')]);
    controls.end_step(STEP);
    controls.input(InputEvent::key(Key::Char('a'), Down));
    let actions = ["new", "jump", "left", "right"];
    assert_eq!(
        actions.map(|action| controls.is_held(action)),
        [false, true, true, false]
    );
    assert!(!controls.was_pressed("jump") && controls.was_pressed("left"));
}
