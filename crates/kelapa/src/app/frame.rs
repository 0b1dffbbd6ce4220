//! Keeps the real window as the game wants it.

use super::{Cursor, WindowState};
use kelapa_render_miniquad::miniquad::{CursorIcon, window};
use kelapa_render_miniquad::system;

/// The window, as it last was.
pub(super) struct Frame {
    first_title: String,
    pub(super) shown: WindowState,
}

impl Frame {
    pub(super) fn new(first_title: String) -> Self {
        // miniquad gives a page no title.
        system::set_title(&first_title);
        Self {
            first_title,
            shown: WindowState::default(),
        }
    }

    pub(super) fn follow(&mut self, wanted: &WindowState) {
        if wanted.title != self.shown.title {
            let has_own = !wanted.title.is_empty();
            system::set_title(if has_own {
                &wanted.title
            } else {
                &self.first_title
            });
            self.shown.title.clone_from(&wanted.title);
        }
        if wanted.is_fullscreen != self.shown.is_fullscreen {
            system::set_fullscreen(wanted.is_fullscreen);
            self.shown.is_fullscreen = wanted.is_fullscreen;
        }
        if wanted.cursor != self.shown.cursor {
            // Windows counts these calls, so each must be a change.
            let is_shown = wanted.cursor != Cursor::Hidden;
            if is_shown != (self.shown.cursor != Cursor::Hidden) {
                window::show_mouse(is_shown);
            }
            window::set_mouse_cursor(icon_of(wanted.cursor));
            self.shown.cursor = wanted.cursor;
        }
    }
}

fn icon_of(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Arrow | Cursor::Hidden => CursorIcon::Default,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::ResizeX => CursorIcon::EWResize,
        Cursor::ResizeY => CursorIcon::NSResize,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::Forbidden => CursorIcon::NotAllowed,
    }
}
