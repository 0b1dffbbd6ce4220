//! The life of a press: a click, a slide, a scroll or a drag.

use super::scroll::Swipe;
use crate::{EventKind, Host, TextBlock, Ui};
use kelapa_core::{Button, InputEvent, Phase, PointerEvent, PointerId, Vec2};
use kelapa_layout::{Content, NodeId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pointer: PointerId,
    node: NodeId,
    start: Vec2,
    position: Vec2,
    seconds: f32,
    mode: Mode,
}

#[derive(Clone, Copy, Debug)]
enum Mode {
    /// It may still be a click.
    Held {
        is_inside: bool,
        is_long: bool,
    },
    /// A slider, a text field or a game's widget follows it.
    Tracked,
    Dragging,
    /// The node's press has been cancelled, and a scroll view follows the pointer.
    Scrolling(Swipe),
}

impl Press {
    pub(crate) fn highlights(&self, id: NodeId) -> bool {
        self.node == id
            && matches!(
                self.mode,
                Mode::Held {
                    is_inside: true,
                    ..
                } | Mode::Tracked
            )
    }

    pub(crate) fn dragged(&self) -> Option<NodeId> {
        matches!(self.mode, Mode::Dragging).then_some(self.node)
    }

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
    pub(super) fn pointer(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        if pointer.button != Button::Primary {
            let Some(id) = self.pick(pointer.position, host) else {
                return false;
            };
            self.offer(id, InputEvent::Pointer(pointer));
            return true;
        }
        let Some(at) = self
            .presses
            .iter()
            .position(|press| press.pointer == pointer.id)
        else {
            return match pointer.phase {
                Phase::Down => self.begin(pointer, host),
                _ => self.hover(pointer, host),
            };
        };
        let mut press = self.presses.remove(at);
        let has_moved = pointer.position.is_finite() && pointer.position != press.position;
        if has_moved && matches!(pointer.phase, Phase::Move | Phase::Up) {
            self.follow(&mut press, pointer.position, host);
        }
        match pointer.phase {
            Phase::Move => self.presses.push(press),
            Phase::Up => self.release(press, host),
            Phase::Cancel => self.cancel(press),
            // The end of the last press was lost.
            Phase::Down => {
                self.cancel(press);
                return self.begin(pointer, host);
            }
        }
        true
    }

    /// Follows a pointer that is not pressed. Only the mouse hovers.
    fn hover(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        if pointer.id != PointerId::Mouse {
            return false;
        }
        let under = self
            .pick(pointer.position, host)
            .filter(|_| pointer.phase != Phase::Cancel);
        self.set_hovered(under);
        under.is_some()
    }

    fn begin(&mut self, pointer: PointerEvent, host: &mut dyn Host<Text = T>) -> bool {
        let picked = self.pick(pointer.position, host);
        let is_field = |id: &NodeId| {
            matches!(
                self.tree.node(*id).map(|node| &node.content),
                Some(Content::TextField(_))
            )
        };
        let field = picked.filter(is_field);
        self.set_focus(field);
        let Some(node) = picked else { return false };
        // A node answers to one pointer at a time.
        if self.presses.iter().any(|press| press.node == node) {
            return true;
        }
        self.stop_glides_above(node);
        self.emit(node, EventKind::Pressed);
        self.repaint(node);
        let position = pointer.position;
        let is_tracked = self.offer(node, InputEvent::Pointer(pointer))
            || self.slide_to(node, position)
            || field.is_some();
        if let Some(field) = field {
            self.point_caret(field, position, Phase::Down, host);
        }
        let mode = if is_tracked {
            Mode::Tracked
        } else {
            Mode::Held {
                is_inside: true,
                is_long: false,
            }
        };
        self.presses.push(Press {
            pointer: pointer.id,
            node,
            start: position,
            position,
            seconds: 0.0,
            mode,
        });
        true
    }

    fn follow(&mut self, press: &mut Press, position: Vec2, host: &mut dyn Host<Text = T>) {
        let node = press.node;
        let before = press.position;
        press.position = position;
        if let Mode::Held { is_long, .. } = press.mode {
            if let Some(swipe) = self.start_swipe(node, press.start, before, position) {
                self.emit(node, EventKind::Cancelled);
                press.mode = Mode::Scrolling(swipe);
            } else if self.state(node).options.draggable
                && position.distance(press.start) > self.settings.drag_distance
            {
                self.emit(node, EventKind::DragStarted);
                press.mode = Mode::Dragging;
                self.is_order_stale = true;
            } else {
                press.mode = Mode::Held {
                    is_inside: self.is_hit(node, position, host),
                    is_long,
                };
            }
            self.repaint(node);
        }
        match &mut press.mode {
            Mode::Held { .. } => {}
            Mode::Scrolling(swipe) => self.swipe(swipe, before, position),
            Mode::Dragging => self.carry(node, position - press.start),
            Mode::Tracked => {
                if !self.offer(node, press.event(Phase::Move)) {
                    self.slide_to(node, position);
                }
                self.point_caret(node, position, Phase::Move, host);
            }
        }
    }

    fn release(&mut self, press: Press, host: &mut dyn Host<Text = T>) {
        match press.mode {
            Mode::Held {
                is_inside: true,
                is_long: false,
            } => self.click(press.node),
            Mode::Held { .. } => self.emit(press.node, EventKind::Cancelled),
            Mode::Tracked => {
                self.offer(press.node, press.event(Phase::Up));
                let is_inside = self.is_hit(press.node, press.position, host);
                let ending = if is_inside {
                    EventKind::Clicked
                } else {
                    EventKind::Cancelled
                };
                self.emit(press.node, ending);
            }
            Mode::Dragging => {
                let target = self.drop_target(press.node, press.position, host);
                self.emit(press.node, EventKind::Dropped { target });
            }
            Mode::Scrolling(swipe) => {
                self.fling(swipe.view, swipe.velocity(self.clock), swipe.first_page);
                return;
            }
        }
        self.let_go(press);
    }

    fn cancel(&mut self, press: Press) {
        if let Mode::Scrolling(swipe) = press.mode {
            self.fling(swipe.view, Vec2::ZERO, swipe.first_page);
            return;
        }
        if matches!(press.mode, Mode::Tracked) {
            self.offer(press.node, press.event(Phase::Cancel));
        }
        self.emit(press.node, EventKind::Cancelled);
        self.let_go(press);
    }

    fn let_go(&mut self, press: Press) {
        self.repaint(press.node);
        if let Some(node) = press.dragged() {
            self.carry(node, Vec2::ZERO);
            self.is_order_stale = true;
        }
    }

    fn carry(&mut self, id: NodeId, distance: Vec2) {
        if self.tree.look_mut(id).is_some() {
            self.state_mut(id).carried = distance;
        }
    }

    pub(crate) fn cancel_presses(&mut self, is_lost: impl Fn(&Self, NodeId) -> bool) {
        while let Some(at) = self
            .presses
            .iter()
            .position(|press| is_lost(self, press.scrolled().unwrap_or(press.node)))
        {
            let press = self.presses.remove(at);
            self.cancel(press);
        }
    }

    pub(crate) fn age_presses(&mut self, dt: f32) {
        for at in 0..self.presses.len() {
            self.presses[at].seconds += dt;
            let Press {
                node,
                seconds,
                mode,
                ..
            } = self.presses[at];
            let is_due = seconds >= self.settings.long_press && self.state(node).options.long_press;
            if is_due
                && matches!(
                    mode,
                    Mode::Held {
                        is_inside: true,
                        is_long: false
                    }
                )
            {
                self.presses[at].mode = Mode::Held {
                    is_inside: true,
                    is_long: true,
                };
                self.emit(node, EventKind::LongPressed);
            }
        }
    }

    pub(super) fn click(&mut self, id: NodeId) {
        if let Some(was_checked) = self.is_checked(id) {
            self.set_checked(id, !was_checked);
            self.emit(id, EventKind::Toggled(!was_checked));
        }
        self.emit(id, EventKind::Clicked);
    }

    fn slide_to(&mut self, id: NodeId, point: Vec2) -> bool {
        let value = self.local(id, point).x / self.tree.size(id).x;
        self.slide(id, |_| value)
    }

    /// Changes a slider's value, and says whether the node is a slider.
    pub(super) fn slide(&mut self, id: NodeId, change: impl FnOnce(f32) -> f32) -> bool {
        let Some(Content::Slider(slider)) = self.tree.node(id).map(|node| &node.content) else {
            return false;
        };
        let value = change(slider.value).clamp(0.0, 1.0);
        if value != slider.value && !value.is_nan() {
            self.set_value(id, value);
            self.emit(id, EventKind::Slid(value));
        }
        true
    }
}
