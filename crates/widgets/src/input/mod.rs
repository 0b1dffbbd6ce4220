//! Pointers, the wheel, keys and typing.

mod drag;
mod focus;
mod hover;
mod navigate;
mod overlay;
mod pick;
mod press;
mod scroll;
mod tooltip;
mod wheel;

use crate::{Host, TextBlock, Ui};
use alloc::vec::Vec;
use kelapa_core::{InputEvent, Navigation, Response, Vec2};
use kelapa_layout::NodeId;

/// What the player is doing.
#[derive(Default)]
pub(crate) struct Input {
    presses: Vec<press::Press>,
    pub(crate) drags: Vec<drag::Drag>,
    landing: Option<drag::Landing>,
    glides: Vec<scroll::Glide>,
    stroke: Option<wheel::Stroke>,
    /// Where the mouse is, while it is over this tree.
    mouse: Option<Vec2>,
    hovered: Option<NodeId>,
    /// Whether nodes have moved under the mouse.
    pub(crate) is_hover_stale: bool,
    focus: Option<NodeId>,
    popup: Option<overlay::Popup>,
    tooltip: Option<tooltip::Tooltip>,
}

impl<T: TextBlock> Ui<T> {
    /// Handles an event whose position is in the tree's design units.
    pub fn input(&mut self, event: InputEvent, host: &mut dyn Host<Text = T>) -> Response {
        self.solve(host);
        let is_taken = self.take(event, host);
        // The widgets answer at once, so that the game finds their answers among the events.
        self.deliver_events(host);
        if is_taken {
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
                    return self.popup().is_some();
                };
                if !self.offer(id, event, host) {
                    self.wheel(id, notches);
                }
                true
            }
            InputEvent::FocusLost => {
                self.cancel_presses(host, |_, _| true);
                self.cancel_drags(|_, _| true);
                self.close_popup();
                self.forget_mouse();
                false
            }
            // Nothing on a gamepad edits text, so only its steps can be a control's.
            InputEvent::Pad(_) => match event.navigation() {
                Some(step) => self.keys(InputEvent::Navigate(step), host),
                None => false,
            },
            InputEvent::Key(_)
            | InputEvent::Text(_)
            | InputEvent::Compose(_)
            | InputEvent::Navigate(_) => self.keys(event, host),
        }
    }

    fn keys(&mut self, event: InputEvent, host: &mut dyn Host<Text = T>) -> bool {
        let step = event.navigation();
        if let Some(step) = step
            && self.steer_drag(step)
        {
            return true;
        }
        let may_navigate = self.settings.keys_navigate
            || self.popup().is_some()
            || (self.settings.steps_navigate && matches!(event, InputEvent::Navigate(_)));
        let is_the_games = step.is_some() && !may_navigate && !self.is_editing();
        if let Some(id) = self.focus().filter(|_| !is_the_games)
            && self.offer(id, event, host)
        {
            return true;
        }
        match step {
            Some(Navigation::Back) => self.close_popup(),
            Some(step) if may_navigate => self.navigate(step, host),
            _ => self.settings.keys_navigate && self.page_keys(event),
        }
    }

    /// The player has turned to something outside this tree: editing ends, and a menu closes.
    pub fn blur(&mut self) {
        self.close_popup();
        if self.is_editing() {
            self.set_focus(None);
        }
    }

    /// Cancels the presses on a node and its descendants, and takes the hover and the focus from
    /// them.
    pub(crate) fn forget_input(&mut self, top: NodeId, host: &mut dyn Host<Text = T>) {
        self.drop_input(host, |ui, id| ui.is_within(id, top));
    }

    pub(crate) fn drop_unusable_input(&mut self, host: &mut dyn Host<Text = T>) {
        self.drop_input(host, |ui, id| !ui.is_usable(id));
    }

    fn drop_input(
        &mut self,
        host: &mut dyn Host<Text = T>,
        is_lost: impl Fn(&Self, NodeId) -> bool,
    ) {
        self.cancel_presses(host, &is_lost);
        self.cancel_drags(&is_lost);
        if self.drop_target().is_some_and(|id| is_lost(self, id)) {
            self.drag_leave();
        }
        if self
            .input
            .popup
            .is_some_and(|popup| is_lost(self, popup.owner) || self.tree.node(popup.node).is_none())
        {
            self.close_popup();
        }
        if self
            .input
            .tooltip
            .is_some_and(|tooltip| is_lost(self, tooltip.owner))
        {
            self.await_tooltip(None);
        }
        if self.hovered().is_some_and(|id| is_lost(self, id)) {
            self.set_hovered(None);
            self.input.is_hover_stale = true;
        }
        if self.focus().is_some_and(|id| is_lost(self, id)) {
            self.set_focus(None);
        }
    }

    /// Passes the input on to the nodes of a tree that has taken the place of the last.
    pub(crate) fn pass_input_on(&mut self, heir: impl Fn(NodeId) -> Option<NodeId>) {
        let is_lost = |id: NodeId| heir(id) != Some(id);
        // The parts that the popup and the tooltip were are not in the new tree.
        let focus = self
            .input
            .popup
            .take()
            .map_or(self.focus(), |popup| popup.focus_before);
        self.input.tooltip = None;
        self.input.glides.clear();
        self.abandon_presses(is_lost);
        self.cancel_drags(|_, id| is_lost(id));
        if self.drop_target().is_some_and(is_lost) {
            self.drag_leave();
        }
        if self.hovered().is_some_and(is_lost) {
            self.set_hovered(None);
        }
        match focus.and_then(&heir) {
            Some(heir) => self.input.focus = Some(heir),
            None => self.set_focus(None),
        }
    }

    /// A point in the node's own space. It is not finite if the node has been squashed flat.
    fn local(&self, id: NodeId, point: Vec2) -> Vec2 {
        self.state(id).world.inverse().transform_point2(point)
    }
}
