//! Which keys are held.

use kelapa_core::{InputEvent, Key, KeyEvent, KeyState, Vec2};

/// Follows the keyboard, for a game that asks about it on each update.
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
                key,
                state: KeyState::Up,
                ..
            }) => self.held.retain(|held| *held != key),
            InputEvent::Key(KeyEvent { key, state, .. }) if !self.held.contains(&key) => {
                self.held.push(key);
                if state == KeyState::Down && !self.pressed.contains(&key) {
                    self.pressed.push(key);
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
        self.held.contains(&key) || self.was_pressed(key)
    }

    /// Whether a key has gone down since the last update.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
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
