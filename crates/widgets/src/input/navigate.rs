//! Steps from one control to another.

use crate::{EventKind, Host, TextBlock, Ui};
use alloc::vec::Vec;
use kelapa_core::{Navigation, Rect, Vec2};
use kelapa_layout::NodeId;

/// The part of a view that an arrow scrolls it by, where it has no control to step to.
const SCROLL_STEP: f32 = 0.25;

impl<T: TextBlock> Ui<T> {
    pub(super) fn navigate(&mut self, step: Navigation, host: &mut dyn Host<Text = T>) -> bool {
        match (step, self.focus()) {
            (Navigation::Activate, Some(id)) => {
                self.await_tooltip(None);
                self.emit(id, EventKind::Pressed);
                if self.payload(id).is_some() {
                    self.lift(id);
                } else {
                    self.click(id, host);
                }
                true
            }
            (Navigation::Menu, Some(id)) => self.open_context_menu(id, None),
            (Navigation::Menu | Navigation::Back, _) => false,
            (_, from) => {
                let controls: Vec<NodeId> = self.controls().collect();
                let wraps = matches!(step, Navigation::Next | Navigation::Previous);
                let from_other_end = || self.step_among(&controls, None, step).filter(|_| wraps);
                if let Some(id) = self
                    .step_among(&controls, from, step)
                    .or_else(from_other_end)
                {
                    self.set_focus(Some(id));
                    self.scroll_into_view(id);
                    self.await_tooltip(Some(id));
                } else if self.scroll_past_controls(step) {
                    return true;
                }
                self.focus().is_some()
            }
        }
    }

    /// Rows that hold no control would otherwise be out of a gamepad's reach.
    fn scroll_past_controls(&mut self, step: Navigation) -> bool {
        match step {
            Navigation::Up => self.scroll_by_keys(Vec2::NEG_Y * SCROLL_STEP),
            Navigation::Down => self.scroll_by_keys(Vec2::Y * SCROLL_STEP),
            _ => false,
        }
    }

    /// Where a step leads among nodes that are in file order. From nowhere it leads to an end.
    pub(super) fn step_among(
        &self,
        nodes: &[NodeId],
        from: Option<NodeId>,
        step: Navigation,
    ) -> Option<NodeId> {
        let direction = match step {
            Navigation::Left => Some(Vec2::NEG_X),
            Navigation::Right => Some(Vec2::X),
            Navigation::Up => Some(Vec2::NEG_Y),
            Navigation::Down => Some(Vec2::Y),
            _ => None,
        };
        if let Some((from, direction)) = from.zip(direction) {
            return self.nearest_towards(nodes, from, direction);
        }
        let place = nodes.iter().position(|&id| Some(id) == from);
        let next = match (step, place) {
            (Navigation::Previous, _) => place.unwrap_or(nodes.len()).checked_sub(1)?,
            (_, Some(place)) => place + 1,
            (_, None) => 0,
        };
        nodes.get(next).copied()
    }

    /// Looks in the scroll views round `from` first, from the innermost out. So a list is walked to
    /// its end before what lies over its hidden rows.
    fn nearest_towards(&self, nodes: &[NodeId], from: NodeId, direction: Vec2) -> Option<NodeId> {
        let views = self
            .layer_ancestors(from)
            .skip(1)
            .filter(|&above| self.scroller(above).is_some());
        let mut start = self.area(from);
        let mut searched = from;
        for scope in views.chain([self.tree.root()]) {
            let is_new = |&id: &NodeId| {
                let is_searched = if searched == from {
                    id == from
                } else {
                    self.is_within(id, searched)
                };
                !is_searched && self.is_within(id, scope)
            };
            let inside = || nodes.iter().copied().filter(is_new);
            // From outside, a view is entered at a row that can be seen. If it shows none, it has
            // to lie ahead itself, since its hidden rows may lie anywhere.
            let in_sight = inside().filter(|&id| self.hiding_view(id, scope).is_none());
            let is_view_ahead = |&id: &NodeId| {
                self.nearest(self.hiding_view(id, scope).into_iter(), start, direction)
                    .is_some()
            };
            let hidden = || self.nearest(inside().filter(is_view_ahead), start, direction);
            if let Some(found) = self.nearest(in_sight, start, direction).or_else(hidden) {
                return Some(found);
            }
            searched = scope;
            // The view may still be gliding to the focus, so the step leaves from its edge.
            let view = self.area(scope);
            start = start.translated(
                (view.max - start.max)
                    .min(Vec2::ZERO)
                    .max(view.min - start.min),
            );
        }
        None
    }

    /// The outermost scroll view between the node and `scope` in which the node does not show.
    fn hiding_view(&self, id: NodeId, scope: NodeId) -> Option<NodeId> {
        let between = self
            .layer_ancestors(id)
            .take_while(|&above| above != scope)
            .skip(1);
        let hides = |&view: &NodeId| {
            self.scroller(view).is_some() && !self.area(view).overlaps(self.area(id))
        };
        between.filter(hides).last()
    }

    fn nearest(
        &self,
        nodes: impl Iterator<Item = NodeId>,
        start: Rect,
        direction: Vec2,
    ) -> Option<NodeId> {
        let along = direction.abs();
        let across = direction.perp().abs();
        // A node that is beside the start, and only a little further on, is not ahead of it.
        let is_ahead = |id: &NodeId| {
            let other = self.area(*id);
            let advance = (other.center() - start.center()).dot(direction);
            let half_lengths = [start, other].map(|area| area.size().dot(along) / 2.0);
            let is_in_line = other.intersection(start).is_some();
            let least = if is_in_line {
                half_lengths[0].min(half_lengths[1])
            } else {
                half_lengths[0].max(half_lengths[1])
            };
            advance > 0.5 && advance >= least
        };
        // What lies straight ahead wins over what is nearer but off to one side.
        let cost = |id: &NodeId| {
            let other = self.area(*id);
            let gap = (other.min - start.max)
                .max(start.min - other.max)
                .max(Vec2::ZERO);
            let apart = (other.center() - start.center()).abs();
            gap.dot(along) + 4.0 * gap.dot(across) + 0.1 * apart.element_sum()
        };
        nodes
            .filter(is_ahead)
            .min_by(|one, other| cost(one).total_cmp(&cost(other)))
    }
}
