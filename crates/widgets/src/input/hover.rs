//! The node under the mouse.

use crate::{EventKind, Host, TextBlock, Ui};
use core::mem;
use kelapa_core::{Phase, PointerEvent, PointerId};
use kelapa_layout::NodeId;

impl<T: TextBlock> Ui<T> {
    /// The node under the mouse. It follows nodes that move while the mouse does not.
    pub fn hovered(&self) -> Option<NodeId> {
        self.input.hovered
    }

    /// The mouse has left, or something lies between it and this tree.
    pub fn forget_mouse(&mut self) {
        self.input.mouse = None;
        self.set_hovered(None);
    }

    /// Only the mouse hovers, and only once it has moved.
    pub(super) fn follow_mouse(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) {
        let is_mouse = pointer.id == PointerId::Mouse;
        if !is_mouse || pointer.phase == Phase::Cancel {
            self.forget_mouse();
        } else if pointer.phase == Phase::Move || self.input.mouse.is_some() {
            self.input.mouse = Some(pointer.position);
            self.input.is_hover_stale = true;
            self.renew_hover(host);
        }
    }

    pub(crate) fn renew_hover(&mut self, host: &mut dyn Host<Text = T>) {
        if mem::take(&mut self.input.is_hover_stale)
            && let Some(mouse) = self.input.mouse
        {
            let under = self.touched(mouse, host);
            self.set_hovered(under);
        }
    }

    pub(super) fn set_hovered(&mut self, id: Option<NodeId>) {
        let before = mem::replace(&mut self.input.hovered, id);
        if before == id {
            return;
        }
        for (id, is_hovered) in [(before, false), (id, true)] {
            if let Some(id) = id {
                self.note_mood(id);
                self.emit(id, EventKind::Hovered(is_hovered));
            }
        }
        self.await_tooltip(id);
    }
}
