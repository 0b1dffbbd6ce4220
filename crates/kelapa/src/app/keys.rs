//! Which keys are held.

use kelapa_core::{InputEvent, Key, KeyEvent, KeyState, Vec2};

/// Follows the keyboard, for a game that asks about it on each update. Keys go by their place on a
/// US keyboard. For gamepads, touch and rebinding, use [`Controls`](kelapa_input::Controls).
///
/// ```
/// use kelapa::{InputEvent, Key, KeyState, Vec2, app::Keys};
///
/// let mut keys = Keys::default();
/// keys.input(InputEvent::key(Key::Left, KeyState::Down));
/// keys.end_step();
/// assert_eq!(keys.direction(), Vec2::NEG_X);
/// assert!(!keys.was_pressed(Key::Left));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Keys {
    held: Vec<Key>,
    pressed: Vec<Key>,
}

impl Keys {
    /// Takes note of an event.
    pub fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key(KeyEvent {
                place,
                state: KeyState::Up,
                ..
            }) => self.held.retain(|held| *held != place),
            InputEvent::Key(KeyEvent { place, state, .. }) if !self.held.contains(&place) => {
                self.held.push(place);
                if state == KeyState::Down && !self.pressed.contains(&place) {
                    self.pressed.push(place);
                }
            }
            InputEvent::FocusLost => self.held.clear(),
            _ => {}
        }
    }

    /// Call it at the end of each update.
    pub fn end_step(&mut self) {
        self.pressed.clear();
    }

    /// Whether a key is down. A tap between two updates counts for one.
    pub fn is_held(&self, key: Key) -> bool {
        has(&self.held, key) || self.was_pressed(key)
    }

    /// Whether a key has gone down since the last update.
    pub fn was_pressed(&self, key: Key) -> bool {
        has(&self.pressed, key)
    }

    /// Where the arrows or W, A, S and D point: -1, 0 or 1 on each axis.
    pub fn direction(&self) -> Vec2 {
        let push = |arrow: Key, letter: char| {
            f32::from(self.is_held(arrow) || self.is_held(Key::Char(letter)))
        };
        Vec2::new(
            push(Key::Right, 'd') - push(Key::Left, 'a'),
            push(Key::Down, 's') - push(Key::Up, 'w'),
        )
    }
}

/// `Shift` stands for both of its sides, and a digit or Enter also for its twin on the keypad.
fn has(places: &[Key], key: Key) -> bool {
    places
        .iter()
        .any(|&place| place == key || place.meaning() == key)
}
