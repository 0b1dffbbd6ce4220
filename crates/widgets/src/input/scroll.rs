//! Scroll, list and page views: swipes, and gliding afterwards. The numbers are
//! cocos2d-x's.

use crate::{EventKind, TextBlock, Ui};
use kelapa_action::{Curve, Easing};
use kelapa_core::{Rect, Vec2};
use kelapa_layout::{FlowKind, NodeId, Scroll};

/// A release's speed is taken over so many moves, if they were made within so many seconds.
const SPEED_MOVES: usize = 5;
const SPEED_SECONDS: f64 = 0.5;
/// Content glides as far as it would go in this many seconds at the speed of the release.
const GLIDE_REACH: f32 = 0.7;
const RETURN_SECONDS: f32 = 1.0;
const PAGE_SECONDS: f32 = 0.6;
const PAGE_TURN_SPEED: f32 = 500.0;
/// A tap on a view that glides faster than this only stops it.
const HALTING_SPEED: f32 = 100.0;
/// How far a glide may bounce past the end, as a part of the view.
const MOST_OVERSHOOT: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Swipe {
    pub(super) view: NodeId,
    pub(super) first_page: usize,
    /// The last changes of offset with the time that each began, the newest first.
    moves: [(Vec2, f64); SPEED_MOVES],
    last_time: f64,
}

impl Swipe {
    pub(super) fn velocity(&self, now: f64) -> Vec2 {
        let seconds = now - self.moves[SPEED_MOVES - 1].1;
        // Moves that arrive within one frame all have its time.
        let distance: Vec2 = self.moves.iter().map(|(step, _)| step).sum();
        if seconds < SPEED_SECONDS {
            distance / (seconds as f32).max(1.0 / 60.0)
        } else {
            Vec2::ZERO
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    view: NodeId,
    from: Vec2,
    to: Vec2,
    elapsed: f32,
    seconds: f32,
    /// Whether a swipe set it going.
    is_flung: bool,
}

impl Glide {
    /// The slope of its easing, a quintic, at this moment.
    fn speed(&self) -> f32 {
        let left = 1.0 - self.elapsed / self.seconds;
        5.0 * libm::powf(left, 4.0) * self.from.distance(self.to) / self.seconds
    }
}

impl<T: TextBlock> Ui<T> {
    /// Glides a scroll view to an offset, which is kept within its range.
    pub fn scroll_to(&mut self, view: NodeId, offset: Vec2, seconds: f32) {
        self.start_glide(view, self.in_range(view, offset), seconds);
    }

    /// The page that a page view shows, or is gliding to.
    pub fn page(&self, view: NodeId) -> usize {
        (self.scroll_heading(view).x / self.page_step(view) + 0.5) as usize
    }

    /// Glides a page view to a page, or to its last.
    pub fn turn_to_page(&mut self, view: NodeId, page: usize) {
        self.turn_page(view, page, self.page(view));
    }

    /// Scrolls the views above a node until it can be seen.
    pub fn scroll_into_view(&mut self, id: NodeId) {
        let mut area = Rect::from_size(self.tree.size(id));
        let mut child = id;
        while let Some(view) = self
            .tree
            .parent(child)
            .filter(|_| !self.state(child).role.is_overlay)
        {
            area = area.bounds(self.tree.local_transform(child));
            child = view;
            let size = self.tree.size(view);
            let offset = self.tree.scroll_offset(view);
            // The least move that shows the area. If it is too large, its start wins.
            let mut target = offset + (area.max - size).max(Vec2::ZERO).min(area.min);
            if self.is_paged(view) {
                target.x = libm::floorf((offset + area.center()).x / self.page_step(view))
                    * self.page_step(view);
            }
            if self.scroller(view).is_some() && target != offset {
                self.scroll_to(view, target, 0.3);
                area = area.translated(offset - self.scroll_heading(view));
            }
        }
    }

    pub(super) fn scroller(&self, id: NodeId) -> Option<Scroll> {
        self.tree.node(id)?.scroll
    }

    pub(super) fn is_paged(&self, view: NodeId) -> bool {
        self.tree
            .node(view)
            .is_some_and(|node| node.flow.kind == FlowKind::Pages)
    }

    /// From one page to the next.
    fn page_step(&self, view: NodeId) -> f32 {
        let flow = self
            .tree
            .node(view)
            .map(|node| node.flow)
            .unwrap_or_default();
        Rect::from_size(self.tree.size(view))
            .inset(flow.padding)
            .size()
            .x
            + flow.gap.x
    }

    /// 1 on each axis that the player can move the view along, and 0 on the others.
    pub(super) fn free_axes(&self, view: NodeId) -> Vec2 {
        let Some(scroll) = self
            .scroller(view)
            .filter(|_| self.tree.node(view).is_some_and(|node| node.touchable))
        else {
            return Vec2::ZERO;
        };
        let range = self.tree.scroll_range(view);
        Vec2::from(
            [0, 1].map(|axis| f32::from(scroll.axes[axis] && (scroll.bounce || range[axis] > 0.0))),
        )
    }

    fn in_range(&self, view: NodeId, offset: Vec2) -> Vec2 {
        offset.min(self.tree.scroll_range(view)).max(Vec2::ZERO)
    }

    /// Whether a view can go on from an offset in a direction.
    pub(super) fn has_room(&self, view: NodeId, offset: Vec2, direction: Vec2) -> bool {
        let range = self.tree.scroll_range(view);
        (0..2).any(|axis| {
            (direction[axis] > 0.0 && offset[axis] < range[axis])
                || (direction[axis] < 0.0 && offset[axis] > 0.0)
        })
    }

    /// The offset at which a scroll view will come to rest.
    pub fn scroll_heading(&self, view: NodeId) -> Vec2 {
        self.input
            .glides
            .iter()
            .find(|glide| glide.view == view)
            .map_or(self.tree.scroll_offset(view), |glide| glide.to)
    }

    /// The nearest view, from the node up, along which the pointer has gone far enough.
    pub(super) fn start_swipe(
        &mut self,
        id: NodeId,
        start: Vec2,
        before: Vec2,
        position: Vec2,
    ) -> Option<Swipe> {
        let is_free = |view: NodeId| {
            !self
                .input
                .presses
                .iter()
                .any(|press| press.scrolled() == Some(view))
        };
        let pull = |view: NodeId| {
            (self.local(view, start) - self.local(view, position)) * self.free_axes(view)
        };
        let is_pulled = |&view: &NodeId| {
            let distance = self
                .state(view)
                .world
                .transform_vector2(pull(view))
                .length();
            distance > self.settings.drag_distance && is_free(view)
        };
        let can_move =
            |&view: &NodeId| self.has_room(view, self.tree.scroll_offset(view), pull(view));
        let pulled = || self.layer_ancestors(id).filter(is_pulled);
        // A view at its end leaves the swipe to one round it. If none can move, it bounces itself.
        let view = pulled().find(can_move).or_else(|| pulled().next())?;
        let first_page = self.page(view);
        self.input.glides.retain(|glide| glide.view != view);
        let mut swipe = Swipe {
            view,
            first_page,
            moves: [(Vec2::ZERO, self.clock); SPEED_MOVES],
            last_time: self.clock,
        };
        // The content catches up with the pointer, but that jump is no part of its speed.
        self.swipe(&mut swipe, start, before);
        swipe.moves[0].0 = Vec2::ZERO;
        Some(swipe)
    }

    pub(super) fn swipe(&mut self, swipe: &mut Swipe, from: Vec2, to: Vec2) {
        let view = swipe.view;
        let step = (self.local(view, from) - self.local(view, to)) * self.free_axes(view);
        swipe.moves.rotate_right(1);
        swipe.moves[0] = (step, swipe.last_time);
        swipe.last_time = self.clock;

        // Past the ends the content follows at half the pointer's pace, or not at all.
        let give = if self.scroller(view).is_some_and(|scroll| scroll.bounce) {
            0.5
        } else {
            0.0
        };
        let offset = self.tree.scroll_offset(view);
        let pulled = offset + (offset - self.in_range(view, offset)) + step;
        self.tree
            .set_scroll_offset(view, self.in_range(view, pulled).lerp(pulled, give));
    }

    pub(super) fn fling(&mut self, view: NodeId, velocity: Vec2, first_page: usize) {
        let offset = self.tree.scroll_offset(view);
        if self.is_paged(view) {
            let page = match velocity.x {
                PAGE_TURN_SPEED.. => first_page + 1,
                speed if speed <= -PAGE_TURN_SPEED => first_page.saturating_sub(1),
                _ => self.page(view),
            };
            self.turn_page(view, page, first_page);
            return;
        }
        if offset != self.in_range(view, offset) || velocity == Vec2::ZERO {
            self.scroll_to(view, offset, RETURN_SECONDS);
            return;
        }
        let wanted = offset + velocity * GLIDE_REACH;
        let allowed = self.in_range(view, wanted);
        let bounces = self.scroller(view).is_some_and(|scroll| scroll.bounce);
        let slack = self.tree.size(view) * MOST_OVERSHOOT * f32::from(bounces);
        let overshoot = ((wanted - allowed) / 4.0).min(slack).max(-slack);
        let end = allowed + overshoot;
        // A glide that is cut short is quicker too, so that it leaves the finger at the same speed.
        let seconds = libm::powf(velocity.length() / 5.0, 0.25) * offset.distance(end)
            / offset.distance(wanted);
        self.start_glide(view, end, seconds);
        if let Some(glide) = self
            .input
            .glides
            .iter_mut()
            .find(|glide| glide.view == view)
        {
            glide.is_flung = true;
        }
    }

    fn turn_page(&mut self, view: NodeId, page: usize, before: usize) {
        self.scroll_to(
            view,
            Vec2::X * self.page_step(view) * page as f32,
            PAGE_SECONDS,
        );
        if self.page(view) != before {
            self.emit(view, EventKind::PageTurned(self.page(view)));
        }
    }

    /// A touch stops what is gliding under it, unless that has yet to find its place. This says
    /// whether that was going too fast for the player to aim at anything in it.
    pub(super) fn stop_glides_above(&mut self, id: NodeId) -> bool {
        let mut was_fast = false;
        while let Some(at) = self.input.glides.iter().position(|glide| {
            let offset = self.tree.scroll_offset(glide.view);
            let is_at_ease =
                !self.is_paged(glide.view) && offset == self.in_range(glide.view, offset);
            is_at_ease && self.layer_ancestors(id).any(|above| above == glide.view)
        }) {
            let glide = self.input.glides.remove(at);
            was_fast |= glide.is_flung && glide.speed() > HALTING_SPEED;
        }
        was_fast
    }

    pub(crate) fn keep_scroll_in_range(&mut self, view: NodeId) {
        let offset = self.tree.scroll_offset(view);
        let is_moving = || {
            self.input.glides.iter().any(|glide| glide.view == view)
                || self
                    .input
                    .presses
                    .iter()
                    .any(|press| press.scrolled() == Some(view))
        };
        if offset != Vec2::ZERO && self.scroller(view).is_some() && !is_moving() {
            let snapped = if self.is_paged(view) {
                Vec2::X * self.page_step(view) * self.page(view) as f32
            } else {
                offset
            };
            self.tree
                .set_scroll_offset(view, self.in_range(view, snapped));
        }
    }

    fn start_glide(&mut self, view: NodeId, to: Vec2, seconds: f32) {
        self.follow_tree();
        self.input.glides.retain(|glide| glide.view != view);
        let from = self.tree.scroll_offset(view);
        if seconds > 0.0 && from != to && to.is_finite() {
            self.input.glides.push(Glide {
                view,
                from,
                to,
                elapsed: 0.0,
                seconds,
                is_flung: false,
            });
        } else {
            self.tree.set_scroll_offset(view, to);
        }
    }

    pub(crate) fn glide(&mut self, dt: f32) {
        let mut glides = core::mem::take(&mut self.input.glides);
        glides.retain_mut(|glide| {
            glide.elapsed += dt;
            let rest = self.in_range(glide.view, glide.to);
            // A glide that ends past the edge turns into one that comes back.
            if glide.elapsed >= glide.seconds && rest != glide.to {
                *glide = Glide {
                    from: glide.to,
                    to: rest,
                    elapsed: glide.elapsed - glide.seconds,
                    seconds: RETURN_SECONDS,
                    ..*glide
                };
            }
            let goes_on = glide.elapsed < glide.seconds;
            let progress = Easing::Out(Curve::Quint).apply(glide.elapsed / glide.seconds);
            let offset = if goes_on {
                glide.from.lerp(glide.to, progress)
            } else {
                glide.to
            };
            self.tree.set_scroll_offset(glide.view, offset);
            goes_on
        });
        let has_glided = !glides.is_empty();
        self.input.glides = glides;
        if has_glided {
            self.carry_steered();
        }
    }
}
