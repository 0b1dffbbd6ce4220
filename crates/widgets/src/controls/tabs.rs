//! Options as a strip of buttons.

use super::choice::option_node;
use crate::{Control, TextBlock};
use kelapa_core::Insets;
use kelapa_layout::{Button, NodeId, Overflow, Text, TextAlign};

const PADDING: Insets = Insets {
    left: 14.0,
    top: 4.0,
    right: 14.0,
    bottom: 4.0,
};

pub(super) fn add_tab<T: TextBlock>(
    place: usize,
    text: Text,
    control: &mut Control<'_, T>,
) -> Option<[NodeId; 2]> {
    let title = Text {
        align: [TextAlign::Center; 2],
        overflow: Overflow::Visible,
        ..text
    };
    let mut tab = option_node(
        place,
        Button {
            title,
            ..Button::default()
        },
    )
    .themed("tab");
    tab.flow.padding = PADDING;
    tab.layout.x.grow = 1.0;
    let tab = control.add_part(control.id, tab)?;
    Some([tab, tab])
}
