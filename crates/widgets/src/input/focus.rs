//! The control that keys and a gamepad act on.

use crate::{EventKind, TextBlock, Ui};
use kelapa_core::{Navigation, Rect, Vec2};
use kelapa_layout::{Content, NodeId};

const SLIDER_STEP: f32 = 0.05;

impl<T: TextBlock> Ui<T> {
    /// The node that has the focus.
    pub fn focus(&self) -> Option<NodeId> {
        self.focus
    }

    /// Moves the focus, or takes it away. A node that is hidden or disabled loses it again.
    pub fn set_focus(&mut self, id: Option<NodeId>) {
        self.follow_tree();
        let id = id.filter(|id| self.tree.node(*id).is_some());
        let before = core::mem::replace(&mut self.focus, id);
        if before == id {
            return;
        }
        self.editor.start(self.clock);
        for (id, is_focused) in [(before, false), (id, true)] {
            if let Some(id) = id {
                // Borrowing its look has the node painted again.
                self.tree.look_mut(id);
                self.emit(id, EventKind::Focused(is_focused));
            }
        }
    }

    pub(super) fn navigate(&mut self, step: Navigation) -> bool {
        let direction = match (step, self.focus) {
            (Navigation::Back, _) => return false,
            (Navigation::Activate, Some(id)) => {
                self.emit(id, EventKind::Pressed);
                self.click(id);
                return true;
            }
            (Navigation::Left, Some(id)) if self.slide(id, |value| value - SLIDER_STEP) => {
                return true;
            }
            (Navigation::Right, Some(id)) if self.slide(id, |value| value + SLIDER_STEP) => {
                return true;
            }
            (Navigation::Next | Navigation::Previous, _) | (_, None) => None,
            (Navigation::Left, _) => Some(Vec2::NEG_X),
            (Navigation::Right, _) => Some(Vec2::X),
            (Navigation::Up, _) => Some(Vec2::NEG_Y),
            (Navigation::Down, _) => Some(Vec2::Y),
        };
        let next = match direction.zip(self.focus) {
            Some((direction, from)) => self.nearest_towards(from, direction),
            None if step == Navigation::Previous => self.previous_control(),
            None => self.next_control(),
        };
        if let Some(id) = next {
            self.set_focus(next);
            self.scroll_into_view(id);
        }
        self.focus.is_some()
    }

    /// After the last comes the first.
    fn next_control(&self) -> Option<NodeId> {
        let mut from_focus = self.controls().skip_while(|id| Some(*id) != self.focus);
        from_focus.nth(1).or_else(|| self.controls().next())
    }

    /// Before the first comes the last.
    fn previous_control(&self) -> Option<NodeId> {
        let before_focus = self.controls().take_while(|id| Some(*id) != self.focus);
        before_focus.last().or_else(|| self.controls().last())
    }

    /// What can have the focus, in file order.
    fn controls(&self) -> impl Iterator<Item = NodeId> {
        self.tree.descendants(self.tree.root()).filter(|&id| {
            let is_control = self.tree.node(id).is_some_and(|node| {
                node.touchable
                    && matches!(
                        node.content,
                        Content::Button(_)
                            | Content::CheckBox(_)
                            | Content::Slider(_)
                            | Content::TextField(_)
                    )
            });
            self.is_usable(id) && (is_control || self.state(id).options.focusable)
        })
    }

    fn nearest_towards(&self, from: NodeId, direction: Vec2) -> Option<NodeId> {
        let area = |id: NodeId| Rect::from_size(self.tree.size(id)).bounds(self.state(id).world);
        let start = area(from);
        // What lies straight ahead wins over what is nearer but off to one side.
        let cost = |id: &NodeId| {
            let other = area(*id);
            let across = direction.perp().abs();
            let gap = (other.min - start.max)
                .max(start.min - other.max)
                .max(Vec2::ZERO);
            let apart = (other.center() - start.center()).abs();
            apart.dot(direction.abs()) + 4.0 * gap.dot(across) + 0.1 * apart.dot(across)
        };
        let is_ahead = |id: &NodeId| (area(*id).center() - start.center()).dot(direction) > 0.5;
        self.controls()
            .filter(is_ahead)
            .min_by(|one, other| cost(one).total_cmp(&cost(other)))
    }
}
