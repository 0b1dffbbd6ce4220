//! Options that each have a dot.

use super::choice::option_node;
use crate::{Canvas, Control, TextBlock, Widget};
use kelapa_core::{Insets, Rect, Vec2};
use kelapa_layout::{Align, Content, FlowKind, Label, Node, NodeId, Text};

/// The circle's size and its distance from the text, as parts of the font's size.
const CIRCLE: f32 = 1.15;
const GAP: f32 = 0.5;
/// How far the dot is inside the circle, as a part of that.
const DOT_INSET: f32 = 0.3;

pub(super) fn add_option<T: TextBlock>(
    place: usize,
    text: Text,
    control: &mut Control<'_, T>,
) -> Option<[NodeId; 2]> {
    let mut row = option_node(place, Content::Group);
    row.flow.kind = FlowKind::Row;
    row.flow.direction = control.node()?.flow.direction;
    row.flow.align[1] = Align::Center;
    row.flow.gap.x = text.size * GAP;
    let row = control.add_part(control.id, row)?;

    let mut circle = Node::default().themed("radio");
    circle.layout.set_size(Vec2::splat(text.size * CIRCLE));
    let circle = control.add_part(row, circle)?;
    control.ui.attach(circle, Dot);

    let label = Label {
        text,
        ..Label::default()
    };
    control.add_part(row, Node::new("", label).themed("label"))?;
    Some([row, circle])
}

struct Dot;

impl<T: TextBlock> Widget<T> for Dot {
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        if canvas.mood.is_checked {
            let dot = Rect::from_size(canvas.size).inset(Insets::all(canvas.size.x * DOT_INSET));
            canvas.rounded(dot, canvas.shade.radius, canvas.shade.color);
        }
    }
}
