//! Pointers, the wheel, keys and typing.

mod edit;
mod focus;
mod pick;
mod press;
mod scroll;

pub(crate) use edit::{Editor, shown_byte, shown_text};
pub(crate) use press::Press;
pub(crate) use scroll::Glide;

use crate::{EventKind, Host, TextBlock, Ui};
use kelapa_core::{InputEvent, Response, Vec2};
use kelapa_layout::NodeId;

impl<T: TextBlock> Ui<T> {
    /// Handles an event whose position is in the tree's design units.
    pub fn input(&mut self, event: InputEvent, host: &mut dyn Host<Text = T>) -> Response {
        self.solve(host);
        if self.take(event, host) {
            Response::Taken
        } else {
            Response::Passed
        }
    }

    fn take(&mut self, event: InputEvent, host: &mut dyn Host<Text = T>) -> bool {
        match event {
            InputEvent::Pointer(pointer) => self.pointer(pointer, host),
            InputEvent::Wheel { position, notches } => {
                let Some(id) = self.pick(position, host) else {
                    return false;
                };
                if !self.offer(id, event) {
                    self.wheel(id, notches);
                }
                true
            }
            InputEvent::FocusLost => {
                self.cancel_presses(|_, _| true);
                self.set_hovered(None);
                false
            }
            InputEvent::Key(_) | InputEvent::Text(_) | InputEvent::Navigate(_) => {
                if let Some(id) = self.focus
                    && (self.offer(id, event) || self.edit(id, event, host))
                {
                    return true;
                }
                let may_navigate =
                    self.settings.keys_navigate || matches!(event, InputEvent::Navigate(_));
                match event.navigation() {
                    Some(step) if may_navigate => self.navigate(step),
                    _ => false,
                }
            }
        }
    }

    /// The node under the mouse.
    pub fn hovered(&self) -> Option<NodeId> {
        self.hovered
    }

    /// Cancels the presses on a node and its descendants, and takes the hover and the focus from
    /// them.
    pub(crate) fn forget_input(&mut self, top: NodeId) {
        self.drop_input(|ui, id| ui.tree.ancestors(id).any(|ancestor| ancestor == top));
    }

    pub(crate) fn drop_unusable_input(&mut self) {
        self.drop_input(|ui, id| !ui.is_usable(id));
    }

    fn drop_input(&mut self, is_lost: impl Fn(&Self, NodeId) -> bool) {
        self.cancel_presses(&is_lost);
        if self.hovered.is_some_and(|id| is_lost(self, id)) {
            self.set_hovered(None);
        }
        if self.focus.is_some_and(|id| is_lost(self, id)) {
            self.set_focus(None);
        }
    }

    pub(crate) fn set_hovered(&mut self, id: Option<NodeId>) {
        let before = core::mem::replace(&mut self.hovered, id);
        if before != id {
            if let Some(id) = before {
                self.emit(id, EventKind::Hovered(false));
            }
            if let Some(id) = id {
                self.emit(id, EventKind::Hovered(true));
            }
        }
    }

    /// Gives an event to the node's own widget, and says whether that used it.
    fn offer(&mut self, id: NodeId, event: InputEvent) -> bool {
        let event = event.transformed(self.state(id).world.inverse());
        let Some(widget) = self.widgets.get_mut(&id) else {
            return false;
        };
        let is_used = widget.input(event, self.tree.size(id)) == Response::Taken;
        if is_used {
            self.repaint(id);
        }
        is_used
    }

    /// A point in the node's own space. It is not finite if the node has been squashed flat.
    fn local(&self, id: NodeId, point: Vec2) -> Vec2 {
        self.state(id).world.inverse().transform_point2(point)
    }
}
