pub(crate) use KeyState::{Down, Repeat, Up};
pub(crate) use kelapa_input::kelapa_core::*;
pub(crate) use kelapa_input::*;

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Controls<u8>, Players<u8>, PadSteps)>();
};

pub(crate) const STEP: f32 = 1.0 / 60.0;
pub(crate) const RUN: Axis<&str> = Axis::new("left", "right");
pub(crate) const CLIMB: Axis<&str> = Axis::new("up", "down");

pub(crate) fn letter(place: char) -> Source {
    Source::Key(Key::Char(place))
}

pub(crate) fn bindings() -> Bindings<&'static str> {
    let stick = |direction| Source::Stick(Side::Left, direction);
    Bindings::new()
        .with(
            "left",
            [letter('a'), Source::Key(Key::Left), stick(Direction::Left)],
        )
        .with("right", [letter('d'), stick(Direction::Right)])
        .with("up", [letter('w'), stick(Direction::Up)])
        .with("down", [letter('s'), stick(Direction::Down)])
        .with(
            "jump",
            [Source::Key(Key::Space), Source::Pad(PadButton::South)],
        )
        .with(
            "dash",
            [Source::Key(Key::Shift), Source::Trigger(Side::Right)],
        )
        .with("map", [Source::Letter('m'), Source::Mouse(Button::Back)])
        .with("zoom", [Source::Wheel(Direction::Up)])
}

/// Controls that have had these events.
pub(crate) fn after(events: &[InputEvent]) -> Controls<&'static str> {
    let mut controls = Controls::new(bindings());
    events.iter().for_each(|&event| controls.input(event));
    controls
}

/// A press of a key that has another sign on it than on a US keyboard.
pub(crate) fn foreign(place: char, legend: char) -> InputEvent {
    InputEvent::Key(KeyEvent {
        key: Key::Char(legend),
        place: Key::Char(place),
        state: Down,
        modifiers: Modifiers::NONE,
    })
}

pub(crate) fn axis(axis: PadAxis, value: f32) -> InputEvent {
    InputEvent::pad(PadId(0), PadChange::Axis(axis, value))
}

pub(crate) fn button(pad: u8, button: PadButton, state: KeyState) -> InputEvent {
    InputEvent::pad(PadId(pad), PadChange::Button(button, state))
}

pub(crate) fn wheel(y: f32) -> InputEvent {
    InputEvent::Wheel {
        position: Vec2::ZERO,
        notches: Vec2::Y * y,
    }
}
