//! Tells the platform's input method where the player is typing.

use kelapa_core::Rect;
use kelapa_render_miniquad::miniquad::window;

/// The caret that the platform knows of, in pixels.
pub(super) struct Typing(Option<Rect>);

impl Typing {
    /// On Windows, miniquad starts with the input method on.
    pub(super) fn new() -> Self {
        window::set_ime_enabled(false);
        Self(None)
    }

    /// The input method and a phone's keyboard are on only while there is a caret, so that they do
    /// not take the game's keys.
    pub(super) fn follow(&mut self, caret: Option<Rect>) {
        let before = std::mem::replace(&mut self.0, caret);
        if before == caret {
            return;
        }
        #[cfg(target_arch = "wasm32")]
        super::browser::set_caret(caret);
        if cfg!(target_arch = "wasm32") {
            return;
        }
        if before.is_some() != caret.is_some() {
            if cfg!(any(target_os = "android", target_os = "ios")) {
                window::show_keyboard(caret.is_some());
            }
            window::set_ime_enabled(caret.is_some());
        }
        if let Some(caret) = caret {
            window::set_ime_position(caret.min.x as i32, caret.max.y as i32);
        }
    }
}
