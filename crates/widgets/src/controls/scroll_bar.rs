//! A thumb that shows and moves the place in a view.

use super::unit;
use crate::{Canvas, Control, TextBlock, Traits, Widget};
use kelapa_core::{
    Button, InputEvent, Key, KeyState, Navigation, Phase, PointerEvent, Rect, Response, Vec2,
};
use kelapa_layout::{Content, NodeId};

/// The least length of the thumb, in its own widths.
const SHORTEST_THUMB: f32 = 2.5;
const GLIDE_SECONDS: f32 = 0.15;

#[derive(Default)]
pub(super) struct ScrollBar {
    view: Option<NodeId>,
    gauge: Gauge,
    /// While it is held: where the thumb was taken, and the view's offset before that.
    grip: (f32, Vec2),
}

/// The bar and its view, along the bar.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gauge {
    axis: usize,
    thumb_start: f32,
    thumb_length: f32,
    /// How far the thumb can move.
    travel: f32,
    /// How far the view can move.
    range: f32,
}

impl ScrollBar {
    fn read<T: TextBlock>(&mut self, control: &mut Control<'_, T>) {
        let Some(view) = self.view else { return };
        let tree = &control.ui.tree;
        let size = control.size();
        let axis = usize::from(size.y > size.x);
        let range = tree.scroll_range(view)[axis];
        let shown = tree.size(view)[axis];
        let fair_length = size[axis] * unit(shown / (shown + range));
        let thumb_length = fair_length
            .max(size[1 - axis] * SHORTEST_THUMB)
            .min(size[axis]);
        let travel = size[axis] - thumb_length;
        let thumb_start = travel * unit(tree.scroll_offset(view)[axis] / range);
        let gauge = Gauge {
            axis,
            thumb_start,
            thumb_length,
            travel,
            range,
        };
        if self.gauge != gauge {
            self.gauge = gauge;
            control.repaint();
        }
    }

    /// The offset that a pointer asks for.
    fn pointed(&mut self, phase: Phase, position: Vec2, offset: Vec2) -> Vec2 {
        let Gauge {
            axis,
            thumb_start,
            thumb_length,
            travel,
            range,
        } = self.gauge;
        if phase == Phase::Down {
            // A press beside the thumb takes it by its middle.
            let on_thumb = position[axis] - thumb_start;
            let is_on_thumb = (0.0..=thumb_length).contains(&on_thumb);
            self.grip = (
                if is_on_thumb {
                    on_thumb
                } else {
                    thumb_length / 2.0
                },
                offset,
            );
        }
        let (taken_at, offset_before) = self.grip;
        let mut wanted = offset_before;
        if phase != Phase::Cancel {
            wanted[axis] = range * unit((position[axis] - taken_at) / travel);
        }
        wanted
    }

    /// How far a key, a step or the wheel scrolls.
    fn distance(&self, event: InputEvent, line: f32, page: f32) -> Option<f32> {
        Some(match (event, event.navigation(), self.gauge.axis) {
            (InputEvent::Wheel { notches, .. }, ..) => notches.element_sum() * line,
            (_, Some(Navigation::Left), 0) | (_, Some(Navigation::Up), 1) => -line,
            (_, Some(Navigation::Right), 0) | (_, Some(Navigation::Down), 1) => line,
            (InputEvent::Key(key), ..) if key.state != KeyState::Up => match key.key {
                Key::PageUp => -page,
                Key::PageDown => page,
                Key::Home => -self.gauge.range,
                Key::End => self.gauge.range,
                _ => return None,
            },
            _ => return None,
        })
    }
}

impl<T: TextBlock> Widget<T> for ScrollBar {
    fn traits(&self) -> Traits {
        let follows = [0, 1].map(|axis| axis == self.gauge.axis);
        Traits {
            is_focusable: self.gauge.range > 0.0,
            follows,
            ..Traits::default()
        }
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let Some(Content::ScrollBar(bar)) = control.content() else {
            return;
        };
        let tree = &control.ui.tree;
        let siblings = tree
            .parent(control.id)
            .map_or(&[][..], |parent| tree.children(parent));
        let scrolls = |id: &NodeId| tree.node(*id).is_some_and(|node| node.scroll.is_some());
        self.view = match &bar.target {
            Some(name) => tree.find_near(control.id, name),
            None => siblings.iter().copied().find(scrolls),
        };
        self.read(control);
    }

    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let Gauge {
            axis,
            thumb_start,
            thumb_length,
            range,
            ..
        } = self.gauge;
        let mut thumb = Rect::from_size(canvas.size);
        thumb.min[axis] = thumb_start;
        thumb.max[axis] = thumb_start + thumb_length;
        if range > 0.0 {
            canvas.rounded(thumb, canvas.shade.radius, canvas.shade.accent);
        }
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let Some(view) = self.view else {
            return Response::Passed;
        };
        self.read(control);
        let heading = control.ui.scroll_heading(view);
        if let InputEvent::Pointer(PointerEvent {
            button: Button::Primary,
            phase,
            position,
            ..
        }) = event
        {
            let wanted = self.pointed(phase, position, control.ui.tree.scroll_offset(view));
            control.ui.scroll_to(view, wanted, 0.0);
            self.read(control);
            return Response::Taken;
        }
        let page = control.ui.tree.size(view)[self.gauge.axis];
        let Some(distance) = self.distance(event, control.ui.settings.wheel_step, page) else {
            return Response::Passed;
        };
        control.ui.scroll_to(
            view,
            heading + Vec2::AXES[self.gauge.axis] * distance,
            GLIDE_SECONDS,
        );
        // At the end of the view the focus moves on.
        if control.ui.scroll_heading(view) == heading {
            Response::Passed
        } else {
            Response::Taken
        }
    }

    fn update(&mut self, _: f32, control: &mut Control<'_, T>) {
        self.read(control);
    }
}
