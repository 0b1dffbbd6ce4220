//! A list of items on the overlay, as drop-downs and context menus show it.

use super::choice::option_node;
use crate::{Control, Event, EventKind, TextBlock, Ui, Widget};
use alloc::vec::Vec;
use kelapa_core::{Insets, Rect, Vec2};
use kelapa_layout::{
    Align, Button, FlowKind, Node, NodeId, Overflow, Panel, Scroll, Text, TextAlign,
};

const PADDING: Insets = Insets::all(4.0);
const ITEM_PADDING: Insets = Insets {
    left: 10.0,
    top: 5.0,
    right: 10.0,
    bottom: 5.0,
};
/// A menu that would be taller than this part of the screen scrolls. So it always fits above or
/// below a small control.
const MOST_OF_SCREEN: f32 = 0.45;

/// Items to choose from.
#[derive(Clone, Debug)]
pub struct Menu {
    /// What they say.
    pub items: Vec<Text>,
    /// The one that is shown as selected.
    pub checked: Option<usize>,
    /// Makes the event that the menu's owner emits, from the place of the chosen item.
    pub event: fn(usize) -> EventKind,
}

impl Menu {
    /// Opens it as a [popup](Ui::open_popup) beside a rectangle in the space of `owner`.
    pub fn open<T: TextBlock>(self, owner: NodeId, beside: Rect, ui: &mut Ui<T>) {
        if self.items.is_empty() {
            return;
        }
        let mut node = Node::new("menu", Panel::default()).themed("menu");
        node.flow.kind = FlowKind::Column;
        node.flow.direction = ui
            .tree
            .node(owner)
            .map(|owner| owner.flow.direction)
            .unwrap_or_default();
        node.flow.align[0] = Align::Stretch;
        node.flow.padding = PADDING;
        node.flow.gap = Vec2::ONE;
        node.scroll = Some(Scroll {
            axes: [false, true],
            ..Scroll::default()
        });
        node.look.clip = true;
        node.touchable = true;
        node.layout.x.min = beside.size().x;
        let screen = ui.tree.screen().size;
        if screen.y > 0.0 {
            node.layout.y.max = screen.y * MOST_OF_SCREEN;
        }
        if let Some(popup) = ui.open_popup(owner, node, beside) {
            ui.attach(
                popup,
                OpenMenu {
                    menu: self,
                    owner,
                    items: Vec::new(),
                    is_settled: false,
                },
            );
        }
    }
}

struct OpenMenu {
    menu: Menu,
    owner: NodeId,
    items: Vec<NodeId>,
    is_settled: bool,
}

impl<T: TextBlock> Widget<T> for OpenMenu {
    fn start(&mut self, control: &mut Control<'_, T>) {
        let direction = control
            .node()
            .map(|node| node.flow.direction)
            .unwrap_or_default();
        for (place, text) in self.menu.items.drain(..).enumerate() {
            let title = Text {
                align: [TextAlign::Start, TextAlign::Center],
                overflow: Overflow::Visible,
                ..text
            };
            let mut item = option_node(
                place,
                Button {
                    title,
                    ..Button::default()
                },
            )
            .themed("menu_item");
            item.flow.direction = direction;
            item.flow.padding = ITEM_PADDING;
            let Some(item) = control.add_part(control.id, item) else {
                break;
            };
            if let Some(options) = control.ui.options_mut(item) {
                options.checked = self.menu.checked == Some(place);
            }
            self.items.push(item);
        }
    }

    /// Once the items have their places, it shows the checked one. Keys start from there.
    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let first = self
            .items
            .get(self.menu.checked.unwrap_or(0))
            .or(self.items.first());
        let Some(&first) = first else { return };
        let size = control.ui.tree.size(first);
        if self.is_settled || size == Vec2::ZERO {
            return;
        }
        self.is_settled = true;
        let middle = control.ui.tree.origin(first) + size / 2.0;
        control
            .ui
            .scroll_to(control.id, middle - control.size() / 2.0, 0.0);
        if control.ui.focus() == Some(self.owner) {
            control.ui.set_focus(Some(first));
        }
    }

    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {
        if event.kind == EventKind::Clicked
            && let Some(place) = self.items.iter().position(|&item| item == event.node)
        {
            control.ui.close_popup();
            control.ui.emit(self.owner, (self.menu.event)(place));
        }
    }
}
