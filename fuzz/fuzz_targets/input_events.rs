//! Any events, settings and rebindings: values stay in their range, a rebinding leaves no conflict,
//! and nothing stays held once the focus is lost.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::{
    Affine2, DrawList, InputEvent, Key, KeyEvent, KeyState, Modifiers, PadAxis, PadButton,
    PadChange, PadId, Phase, Rect, Vec2,
};
use kelapa_input::{
    Axis, Bindings, Controls, Direction, PadSteps, Players, Side, Source, TouchControl,
};

const ACTIONS: u8 = 5;
const X: Axis<u8> = Axis::new(0, 1);
const Y: Axis<u8> = Axis::new(2, 3);

#[derive(Arbitrary, Debug)]
enum Call {
    Key {
        place: u8,
        meaning: u8,
        state: u8,
    },
    Pointer {
        finger: Option<u8>,
        phase: u8,
        position: [f32; 2],
    },
    Wheel([f32; 2]),
    Plug {
        pad: u8,
        is_in: bool,
    },
    Button {
        pad: u8,
        button: u8,
        state: u8,
    },
    Axis {
        pad: u8,
        axis: u8,
        value: f32,
    },
    Push(u8, f32),
    Settings {
        dead_zone: f32,
        press_point: f32,
        buffer: f32,
    },
    AddTouch {
        offset: [f32; 2],
        radius: f32,
        is_stick: bool,
    },
    RemoveTouch,
    /// The next press goes to this action.
    Rebind(u8),
    Step(f32),
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn event_of(call: &Call) -> Option<InputEvent> {
    let key = |byte| {
        pick(
            &[
                Key::Char('a'),
                Key::Char('q'),
                Key::Shift,
                Key::LeftShift,
                Key::RightShift,
            ],
            byte,
        )
    };
    let state_of = |byte| pick(&[KeyState::Down, KeyState::Repeat, KeyState::Up], byte);
    let on_pad = |pad: u8, change| InputEvent::pad(PadId(pad % 3), change);
    Some(match *call {
        Call::Key {
            place,
            meaning,
            state,
        } => InputEvent::Key(KeyEvent {
            key: key(meaning),
            place: key(place),
            state: state_of(state),
            modifiers: Modifiers::NONE,
        }),
        Call::Pointer {
            finger,
            phase,
            position,
        } => {
            let phase = pick(&[Phase::Down, Phase::Move, Phase::Up, Phase::Cancel], phase);
            match finger {
                Some(finger) => InputEvent::touch((finger % 3).into(), phase, position.into()),
                None => InputEvent::mouse(phase, position.into()),
            }
        }
        Call::Wheel(notches) => InputEvent::Wheel {
            position: Vec2::ZERO,
            notches: notches.into(),
        },
        Call::Plug { pad, is_in: true } => on_pad(pad, PadChange::Connected),
        Call::Plug { pad, is_in: false } => on_pad(pad, PadChange::Disconnected),
        Call::Button { pad, button, state } => {
            let button = pick(
                &[PadButton::South, PadButton::Up, PadButton::TiltUp],
                button,
            );
            on_pad(pad, PadChange::Button(button, state_of(state)))
        }
        Call::Axis { pad, axis, value } => {
            let axis = pick(
                &[PadAxis::LeftX, PadAxis::LeftY, PadAxis::LeftTrigger],
                axis,
            );
            on_pad(pad, PadChange::Axis(axis, value))
        }
        _ => return None,
    })
}

fn two_players() -> Players<u8> {
    let bindings = Bindings::new()
        .with(
            0,
            [
                Source::Key(Key::Char('a')),
                Source::Stick(Side::Left, Direction::Left),
            ],
        )
        .with(
            1,
            [
                Source::Letter('q'),
                Source::Stick(Side::Left, Direction::Right),
            ],
        )
        .with(2, [Source::Key(Key::Shift), Source::Wheel(Direction::Up)])
        .with(
            3,
            [Source::Trigger(Side::Left), Source::Pad(PadButton::South)],
        );
    let mut controls = Controls::new(bindings);
    controls.touch.area = Rect::new(0.0, 0.0, 100.0, 100.0);
    Players::new([controls.clone(), controls])
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let mut players = two_players();
    let mut steps = PadSteps::default();
    let mut rebinding = None;
    for call in &calls {
        let first = &mut players[0];
        match *call {
            Call::Push(action, amount) => first.push(action % ACTIONS, amount),
            Call::Settings {
                dead_zone,
                press_point,
                buffer,
            } => {
                first.dead_zone = dead_zone;
                first.press_point = press_point;
                first.buffer = buffer;
            }
            Call::AddTouch {
                offset,
                radius,
                is_stick: true,
            } => first
                .touch
                .add(TouchControl::stick(X, Y, offset.into(), radius)),
            Call::AddTouch { offset, radius, .. } => {
                first
                    .touch
                    .add(TouchControl::button(4, offset.into(), radius))
            }
            Call::RemoveTouch => _ = first.touch.controls.pop(),
            Call::Rebind(action) => rebinding = Some(action % ACTIONS),
            Call::Step(dt) => {
                steps.update(dt);
                players.end_step(dt);
            }
            _ => {}
        }
        if let Some(event) = event_of(call) {
            let bindings = &mut players[0].bindings;
            if let Some(source) = bindings.listen(event)
                && let Some(action) = rebinding.take()
            {
                bindings.swap(action, source);
                assert!(bindings.sources(action).contains(&source));
                assert_eq!(bindings.conflicts(action, source).next(), None);
            }
            steps.input(event);
            players.input(event);
        }
        while let Some(event) = steps.next_event() {
            players.input(event);
        }
        for player in players.iter() {
            assert!((0..ACTIONS).all(|action| (0.0..1.001).contains(&player.value(action))));
            assert!(player.vector(X, Y).length() < 1.001);
        }
    }
    players[0]
        .touch
        .draw(&mut DrawList::new(), Affine2::IDENTITY);
    players.input(InputEvent::FocusLost);
    players.end_step(0.0);
    for player in players.iter_mut() {
        assert!((0..ACTIONS).all(|action| !player.is_held(action) && !player.take_press(action)));
    }
});
