//! Scrolling by the wheel, a trackpad and the page keys.

use crate::{TextBlock, Ui};
use kelapa_core::{InputEvent, Key, KeyState, Vec2};
use kelapa_layout::NodeId;

const GLIDE_SECONDS: f32 = 0.25;
/// A trackpad's stroke has ended once it has sent nothing for so many seconds.
const STROKE_PAUSE: f64 = 0.2;
/// The notches after which a stroke turns its page.
const STROKE_LENGTH: f32 = 0.25;

/// The many small wheel events of one movement on a trackpad, over a page view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    view: NodeId,
    notches: f32,
    last_time: f64,
}

impl<T: TextBlock> Ui<T> {
    /// Scrolls the nearest view, from the node up, that can still go that way.
    pub(super) fn wheel(&mut self, id: NodeId, notches: Vec2) {
        if !notches.is_finite() {
            return;
        }
        // A plain wheel also serves a view that only goes sideways, unless it is in an upright one.
        let has_upright_view = self
            .layer_ancestors(id)
            .any(|view| self.free_axes(view).y * self.tree.scroll_range(view).y > 0.0);
        let along = |view: NodeId| match self.free_axes(view) {
            Vec2::X if !has_upright_view => Vec2::X * notches.element_sum(),
            axes => notches * axes,
        };
        let can_move = |&view: &NodeId| self.has_room(view, self.scroll_heading(view), along(view));
        let Some(view) = self.layer_ancestors(id).find(can_move) else {
            return;
        };
        let notches = along(view);
        if self.is_paged(view) {
            let pages = self.pages_of_stroke(view, notches.x);
            self.turn_to_page(view, self.page(view).saturating_add_signed(pages));
        } else {
            self.scroll_to(
                view,
                self.scroll_heading(view) + notches * self.settings.wheel_step,
                GLIDE_SECONDS,
            );
        }
    }

    /// A wheel turns a page for each notch, and a trackpad one for each stroke, however brisk.
    fn pages_of_stroke(&mut self, view: NodeId, notches: f32) -> isize {
        let goes_on = |stroke: &Stroke| {
            stroke.view == view
                && self.clock - stroke.last_time < STROKE_PAUSE
                && stroke.notches * notches > 0.0
        };
        let stroke = self.input.stroke.filter(goes_on);
        if stroke.is_none() && notches.abs() == 1.0 {
            return notches as isize;
        }
        let before = stroke.map_or(0.0, |stroke| stroke.notches);
        let after = before + notches;
        self.input.stroke = Some(Stroke {
            view,
            notches: after,
            last_time: self.clock,
        });
        let has_just_passed = before.abs() < STROKE_LENGTH && after.abs() >= STROKE_LENGTH;
        if has_just_passed {
            notches.signum() as isize
        } else {
            0
        }
    }

    /// Page Up and Page Down scroll by a whole view.
    pub(super) fn page_keys(&mut self, event: InputEvent) -> bool {
        let direction = match event {
            InputEvent::Key(key) if key.state == KeyState::Up => return false,
            InputEvent::Key(key) if key.key == Key::PageUp => Vec2::NEG_Y,
            InputEvent::Key(key) if key.key == Key::PageDown => Vec2::Y,
            _ => return false,
        };
        self.scroll_by_keys(direction)
    }

    /// Scrolls the view round the focus, or else the first that can, by a part of its size.
    pub(super) fn scroll_by_keys(&mut self, direction: Vec2) -> bool {
        let can_move = |&view: &NodeId| {
            self.is_usable(view)
                && self.has_room(
                    view,
                    self.scroll_heading(view),
                    direction * self.free_axes(view),
                )
        };
        let round_focus = self
            .focus()
            .and_then(|id| self.layer_ancestors(id).find(can_move));
        let Some(view) =
            round_focus.or_else(|| self.tree.descendants(self.tree.root()).find(can_move))
        else {
            return false;
        };
        self.scroll_to(
            view,
            self.scroll_heading(view) + direction * self.tree.size(view),
            GLIDE_SECONDS,
        );
        true
    }
}
