//! The selected option, with all of them in a menu.

use super::choice::{choice_of, show_page};
use crate::{Canvas, Control, Event, EventKind, Menu, TextBlock, Traits, Widget};
use kelapa_core::{Rect, Vec2};
use kelapa_layout::{Label, Node, NodeId, Overflow, Text};

/// About its own middle.
const ARROW: [Vec2; 3] = [
    Vec2::new(-4.5, -2.0),
    Vec2::new(0.0, 2.5),
    Vec2::new(4.5, -2.0),
];
const ARROW_WIDTH: f32 = 1.8;

#[derive(Default)]
pub(super) struct DropDown {
    title: Option<NodeId>,
}

impl<T: TextBlock> Widget<T> for DropDown {
    fn traits(&self) -> Traits {
        Traits::FOCUSABLE
    }

    fn start(&mut self, control: &mut Control<'_, T>) {
        self.title = control.add_part(control.id, Node::new("", Label::default()).themed("label"));
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let Some(choice) = choice_of(control) else {
            return;
        };
        let selected = choice
            .options
            .get(choice.selected as usize)
            .cloned()
            .unwrap_or_default();
        let text = Text {
            overflow: Overflow::Visible,
            ..selected.set_like(&choice.text)
        };
        if let Some(title) = self.title.and_then(|title| control.ui.tree.node_mut(title)) {
            title.content = Label {
                text,
                ..Label::default()
            }
            .into();
        }
        show_page(control);
    }

    /// The arrow lies in the padding after the title.
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
        let from_end = canvas.node.flow.padding.right / 2.0;
        let x = if canvas.is_mirrored {
            from_end
        } else {
            canvas.size.x - from_end
        };
        let arrow = ARROW.map(|point| point + Vec2::new(x, canvas.size.y / 2.0));
        canvas.lines(&arrow, ARROW_WIDTH, canvas.shade.color);
    }

    fn click(&mut self, control: &mut Control<'_, T>) {
        let Some(choice) = choice_of(control) else {
            return;
        };
        let menu = Menu {
            items: choice
                .options
                .iter()
                .map(|option| option.set_like(&choice.text))
                .collect(),
            checked: Some(choice.selected as usize),
            event: EventKind::Selected,
        };
        menu.open(control.id, Rect::from_size(control.size()), control.ui);
    }

    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {
        if let EventKind::Selected(place) = event.kind
            && event.node == control.id
        {
            control.ui.set_selected(control.id, place);
        }
    }
}
