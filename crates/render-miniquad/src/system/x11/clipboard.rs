//! X11's clipboard, which is a talk between the program that copied and the one that pastes.

use super::connection::Connection;
use std::ffi::c_int;
use std::time::{Duration, Instant};
use x11_dl::xlib::{self, Atom, Window, XEvent, XSelectionEvent, XSelectionRequestEvent};

/// How long a paste waits in all for a program that is slow, or hangs.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Clipboard {
    /// Our side of the talk.
    window: Window,
    selection: Atom,
    text_kind: Atom,
    copied: String,
}

impl Clipboard {
    pub(super) fn new(connection: &Connection) -> Self {
        Self {
            window: connection.unseen_window(),
            selection: connection.atom(c"CLIPBOARD"),
            text_kind: connection.atom(c"UTF8_STRING"),
            copied: String::new(),
        }
    }

    pub(super) fn copy(&mut self, connection: &Connection, text: &str) {
        self.copied = text.into();
        connection.own_selection(self.selection, self.window);
    }

    /// Gives another program what was copied here, or the list of the kinds that it can have.
    pub(super) fn answer(&self, connection: &Connection, request: XSelectionRequestEvent) {
        let kinds = connection.atom(c"TARGETS");
        let mut property = request.property;
        if request.target == self.text_kind {
            let text = self.copied.as_bytes();
            connection.set_bytes(request.requestor, property, self.text_kind, text);
        } else if request.target == kinds {
            connection.set_atoms(request.requestor, property, &[kinds, self.text_kind]);
        } else {
            property = 0;
        }
        let answer = XSelectionEvent {
            type_: xlib::SelectionNotify,
            serial: 0,
            send_event: xlib::True,
            display: request.display,
            requestor: request.requestor,
            selection: request.selection,
            target: request.target,
            property,
            time: request.time,
        };
        connection.send(request.requestor, xlib::NoEventMask, answer.into());
    }

    pub(super) fn paste(&self, connection: &Connection) -> Option<String> {
        if connection.selection_owner(self.selection) == self.window {
            return Some(self.copied.clone());
        }
        let deadline = Instant::now() + PATIENCE;
        // The late answer to a paste that was given up is not the answer to this one.
        while connection.take_event(self.window, xlib::SelectionNotify).is_some() {}
        connection.ask_for_selection(self.selection, self.text_kind, self.window);
        let answer = self.wait(connection, xlib::SelectionNotify, deadline)?;
        if XSelectionEvent::from(answer).property == 0 {
            return None;
        }
        let (kind, mut bytes) = connection.take_bytes(self.window, self.selection);
        // A long text comes in pieces, each when the one before has been taken. The last is empty.
        let mut has_more = kind == connection.atom(c"INCR");
        while has_more {
            self.wait(connection, xlib::PropertyNotify, deadline)?;
            let (kind, piece) = connection.take_bytes(self.window, self.selection);
            let has_come = kind != 0;
            has_more = !has_come || !piece.is_empty();
            bytes.extend(piece);
        }
        String::from_utf8(bytes).ok()
    }

    fn wait(&self, connection: &Connection, kind: c_int, deadline: Instant) -> Option<XEvent> {
        while Instant::now() < deadline {
            if let Some(event) = connection.take_event(self.window, kind) {
                return Some(event);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        None
    }
}
