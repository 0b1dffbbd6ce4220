//! Named actions.

use crate::inputs::{FRAME, scatter};
use crate::{Row, time};
use kelapa::input::{Bindings, Controls, Source};
use kelapa::{InputEvent, Key, KeyState};
use std::time::Duration;

fn key(action: usize) -> Key {
    Key::Function(action.try_into().unwrap())
}

/// Each action has a key of its own.
pub(crate) fn controls(actions: usize) -> Controls<usize> {
    let mut bindings = Bindings::new();
    (0..actions).for_each(|action| bindings.bind(action, Source::Key(key(action))));
    Controls::new(bindings)
}

/// On each step a key is tapped, and the game asks about ten actions.
fn play(actions: usize, steps: usize) -> Duration {
    let mut controls = controls(actions);
    time(|| {
        let mut presses = 0;
        for step in 0..steps {
            for state in [KeyState::Down, KeyState::Up] {
                controls.input(InputEvent::key(key(scatter(step, actions)), state));
            }
            let asked = (0..10).map(|at| at * actions / 10);
            presses += asked.filter(|&action| controls.was_pressed(action)).count();
            controls.end_step(FRAME);
        }
        presses
    })
}

pub(crate) const ROWS: &[Row] = &[
    ("20 actions, steps", 1000, |count| play(20, count)),
    ("1,000 steps, actions", 20, |count| play(count, 1000)),
];
