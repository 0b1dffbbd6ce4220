//! The life of a press: a click, a slide, a scroll or a drag.

use super::scroll::Swipe;
use crate::{EventKind, Host, TextBlock, Ui};
use kelapa_core::{Button, InputEvent, Phase, PointerEvent, PointerId, Vec2};
use kelapa_layout::NodeId;

/// A finger that has rested on a payload for so many seconds drags it, even along a scroll view.
const LIFT_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pointer: PointerId,
    node: NodeId,
    start: Vec2,
    position: Vec2,
    seconds: f32,
    /// Whether it gave the node the focus.
    has_focused: bool,
    mode: Mode,
}

#[derive(Clone, Copy, Debug)]
enum Mode {
    /// It may still be a click.
    Held {
        is_inside: bool,
        is_long: bool,
    },
    /// The node's widget follows it. Until it has gone some way, a scroll view may still take it.
    Tracked {
        is_decided: bool,
    },
    /// It has stopped a view that was gliding, and is nothing to the node under it.
    Halting,
    Dragging,
    /// The node's press has been cancelled, and a scroll view follows the pointer.
    Scrolling(Swipe),
}

impl Press {
    pub(super) fn scrolled(&self) -> Option<NodeId> {
        if let Mode::Scrolling(swipe) = self.mode {
            Some(swipe.view)
        } else {
            None
        }
    }

    fn event(&self, phase: Phase) -> InputEvent {
        InputEvent::Pointer(PointerEvent {
            id: self.pointer,
            button: Button::Primary,
            phase,
            position: self.position,
        })
    }
}

impl<T: TextBlock> Ui<T> {
    pub(crate) fn is_held(&self, id: NodeId) -> bool {
        let holds = |press: &Press| {
            matches!(
                press.mode,
                Mode::Held {
                    is_inside: true,
                    ..
                } | Mode::Tracked { .. }
            )
        };
        self.input
            .presses
            .iter()
            .any(|press| press.node == id && holds(press))
    }

    pub(super) fn pointer(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        self.follow_mouse(pointer, host);
        if pointer.phase == Phase::Down
            && self.dismiss(pointer.position, host)
            && pointer.button == Button::Primary
        {
            return true;
        }
        if pointer.button != Button::Primary {
            return self.other_button(pointer, host);
        }
        let Some(at) = self
            .input
            .presses
            .iter()
            .position(|press| press.pointer == pointer.id)
        else {
            return match pointer.phase {
                Phase::Down => self.begin(pointer, host),
                _ => pointer.id == PointerId::Mouse && self.hovered().is_some(),
            };
        };
        let mut press = self.input.presses.remove(at);
        let has_moved = pointer.position.is_finite() && pointer.position != press.position;
        if has_moved && matches!(pointer.phase, Phase::Move | Phase::Up) {
            self.follow(&mut press, pointer.position, host);
        }
        match pointer.phase {
            Phase::Move => self.input.presses.push(press),
            Phase::Up => self.release(press, host),
            Phase::Cancel => self.cancel(press, host),
            // The end of the last press was lost.
            Phase::Down => {
                self.cancel(press, host);
                return self.begin(pointer, host);
            }
        }
        true
    }

    /// A press ends what keys were carrying, and hides the tooltip. One outside the popup closes
    /// that, which this then says.
    fn dismiss(&mut self, point: Vec2, host: &mut dyn Host<Text = T>) -> bool {
        self.cancel_drags(|_, _| true);
        self.await_tooltip(None);
        let Some(popup) = self.popup() else {
            return false;
        };
        let is_inside = self
            .touched(point, host)
            .is_some_and(|id| self.is_within(id, popup));
        !is_inside && self.close_popup()
    }

    fn other_button(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        let Some(id) = self.pick(pointer.position, host) else {
            return false;
        };
        let asks_for_menu = pointer.button == Button::Secondary && pointer.phase == Phase::Down;
        if !self.offer(id, InputEvent::Pointer(pointer), host) && asks_for_menu {
            self.open_context_menu(id, Some(pointer.position));
        }
        true
    }

    fn begin(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        let Some(node) = self.pick(pointer.position, host) else {
            self.set_focus(None);
            return false;
        };
        // A node answers to one pointer at a time.
        if self.input.presses.iter().any(|press| press.node == node) {
            return true;
        }
        let mut press = Press {
            pointer: pointer.id,
            node,
            start: pointer.position,
            position: pointer.position,
            seconds: 0.0,
            has_focused: false,
            mode: Mode::Halting,
        };
        if !self.stop_glides_above(node) {
            let editor = self.traits(node).is_editor.then_some(node);
            press.has_focused = editor.is_some() && self.focus() != editor;
            self.set_focus(editor);
            self.emit(node, EventKind::Pressed);
            self.note_mood(node);
            press.mode = match self.offer(node, InputEvent::Pointer(pointer), host) {
                true => Mode::Tracked { is_decided: false },
                false => Mode::Held {
                    is_inside: true,
                    is_long: false,
                },
            };
        }
        self.input.presses.push(press);
        true
    }

    fn follow(&mut self, press: &mut Press, position: Vec2, host: &mut dyn Host<Text = T>) {
        let before = core::mem::replace(&mut press.position, position);
        self.decide(press, before, host);
        match &mut press.mode {
            Mode::Halting => {}
            Mode::Held { is_inside, .. } => {
                *is_inside = self.is_hit(press.node, position, host);
                self.note_mood(press.node);
            }
            Mode::Scrolling(swipe) => self.swipe(swipe, before, position),
            Mode::Dragging => self.drag_to(press.node, position - press.start, position, host),
            Mode::Tracked { .. } => _ = self.offer(press.node, press.event(Phase::Move), host),
        }
    }

    /// Turns a press that has gone far enough into a scroll or a drag.
    fn decide(&mut self, press: &mut Press, before: Vec2, host: &mut dyn Host<Text = T>) {
        let node = press.node;
        if press.position.distance(press.start) <= self.settings.drag_distance {
            return;
        }
        let may_scroll = match press.mode {
            Mode::Halting => true,
            Mode::Held { .. } => {
                let is_lifted = press.pointer == PointerId::Mouse || press.seconds >= LIFT_SECONDS;
                !(is_lifted && self.payload(node).is_some())
            }
            Mode::Tracked { is_decided: false } => {
                let moved =
                    (self.local(node, press.position) - self.local(node, press.start)).abs();
                let is_followed = self.traits(node).follows[usize::from(moved.y > moved.x)];
                press.mode = Mode::Tracked {
                    is_decided: is_followed,
                };
                !is_followed
            }
            Mode::Tracked { .. } | Mode::Dragging | Mode::Scrolling(_) => false,
        };
        if may_scroll
            && let Some(swipe) = self.start_swipe(node, press.start, before, press.position)
        {
            self.cancel(*press, host);
            press.mode = Mode::Scrolling(swipe);
        } else if matches!(press.mode, Mode::Held { .. })
            && self.is_draggable(node)
            && self.popup().is_none()
        {
            press.mode = Mode::Dragging;
            self.note_mood(node);
            self.start_drag(node, false);
        }
    }

    fn release(&mut self, press: Press, host: &mut dyn Host<Text = T>) {
        self.note_mood(press.node);
        match press.mode {
            Mode::Halting => {}
            Mode::Held {
                is_inside: true,
                is_long: false,
            } => self.click(press.node, host),
            Mode::Held { .. } => self.end_unclicked(press),
            Mode::Tracked { .. } => {
                self.offer(press.node, press.event(Phase::Up), host);
                if self.is_hit(press.node, press.position, host) {
                    self.click(press.node, host);
                } else {
                    self.emit(press.node, EventKind::Cancelled);
                }
            }
            Mode::Dragging => self.drop_dragged(press.node),
            Mode::Scrolling(swipe) => {
                self.fling(swipe.view, swipe.velocity(self.clock), swipe.first_page)
            }
        }
    }

    fn cancel(&mut self, press: Press, host: &mut dyn Host<Text = T>) {
        if matches!(press.mode, Mode::Tracked { .. }) {
            self.offer(press.node, press.event(Phase::Cancel), host);
        }
        self.end_unclicked(press);
    }

    fn end_unclicked(&mut self, press: Press) {
        match press.mode {
            Mode::Halting => {}
            Mode::Scrolling(swipe) => self.fling(swipe.view, Vec2::ZERO, swipe.first_page),
            Mode::Dragging => self.cancel_drag(press.node),
            Mode::Held { .. } | Mode::Tracked { .. } => {
                self.emit(press.node, EventKind::Cancelled);
                self.note_mood(press.node);
                self.await_tooltip(None);
                if press.has_focused && self.focus() == Some(press.node) {
                    self.set_focus(None);
                }
            }
        }
    }

    pub(super) fn cancel_presses(
        &mut self,
        host: &mut dyn Host<Text = T>,
        is_lost: impl Fn(&Self, NodeId) -> bool,
    ) {
        while let Some(press) = self.take_press(&is_lost) {
            self.cancel(press, host);
        }
    }

    /// Ends presses with no word to their widgets, whose nodes are in a tree that has gone.
    pub(super) fn abandon_presses(&mut self, is_lost: impl Fn(NodeId) -> bool) {
        while let Some(press) = self.take_press(|_, id| is_lost(id)) {
            self.end_unclicked(press);
        }
    }

    fn take_press(&mut self, is_lost: impl Fn(&Self, NodeId) -> bool) -> Option<Press> {
        let is_lost = |press: &Press| is_lost(self, press.scrolled().unwrap_or(press.node));
        let at = self.input.presses.iter().position(is_lost)?;
        Some(self.input.presses.remove(at))
    }

    pub(crate) fn age_presses(&mut self, dt: f32) {
        for at in 0..self.input.presses.len() {
            self.input.presses[at].seconds += dt;
            let press = self.input.presses[at];
            let is_resting = matches!(
                press.mode,
                Mode::Held {
                    is_inside: true,
                    is_long: false
                }
            );
            if is_resting && press.seconds >= self.settings.long_press && self.long_press(press) {
                self.input.presses[at].mode = Mode::Held {
                    is_inside: true,
                    is_long: true,
                };
            }
        }
    }

    /// Says whether the node has a use for it. A finger has no other way to a menu or a tooltip.
    fn long_press(&mut self, press: Press) -> bool {
        if self.state(press.node).options.long_press {
            self.emit(press.node, EventKind::LongPressed);
            return true;
        }
        if press.pointer == PointerId::Mouse {
            return false;
        }
        if self.open_context_menu(press.node, Some(press.position)) {
            return true;
        }
        self.await_tooltip(Some(press.node));
        self.show_tooltip()
    }

    pub(super) fn click(&mut self, id: NodeId, host: &mut dyn Host<Text = T>) {
        self.call_each(id, host, |widget, control| widget.click(control));
        self.emit(id, EventKind::Clicked);
    }
}
