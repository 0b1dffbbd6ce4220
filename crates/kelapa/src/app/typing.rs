//! Tells the platform's input method where the player is typing.

use kelapa_core::Rect;
use kelapa_render_miniquad::miniquad::window;

/// What the platform has been told.
#[derive(Default)]
pub(super) struct Typing {
    /// At first there is no telling: on Windows, miniquad starts with the input method on.
    is_on: Option<bool>,
    /// In pixels.
    caret: Option<Rect>,
}

impl Typing {
    pub(super) fn follow(&mut self, caret: Option<Rect>) {
        #[cfg(target_arch = "wasm32")]
        super::browser::set_caret(caret);
        if cfg!(target_arch = "wasm32") {
            return;
        }
        if let Some(is_on) = self.switch(caret) {
            if cfg!(any(target_os = "android", target_os = "ios")) {
                window::show_keyboard(is_on);
            }
            window::set_ime_enabled(is_on);
        }
        if let Some(moved) = caret.filter(|_| caret != self.caret) {
            window::set_ime_position(moved.min.x as i32, moved.max.y as i32);
        }
        self.caret = caret;
    }

    /// What to switch the input method and a phone's keyboard to, if anything. They are on only
    /// while there is a caret, so that they do not take the game's keys.
    fn switch(&mut self, caret: Option<Rect>) -> Option<bool> {
        let before = self.is_on.replace(caret.is_some());
        self.is_on.filter(|_| self.is_on != before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_input_method_is_off_from_the_start_and_on_only_for_a_caret() {
        let caret = Some(Rect::new(1.0, 2.0, 1.0, 10.0));
        let mut typing = Typing::default();
        let switches = [None, None, caret, caret, None].map(|caret| typing.switch(caret));
        assert_eq!(switches, [Some(false), None, Some(true), None, Some(false)]);
    }
}
