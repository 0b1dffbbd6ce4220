//! What each `type` starts as.

use super::geometry::bouncing;
use kelapa_layout::{
    Button, CheckBox, Content, Custom, Flow, FlowKind, Image, Label, Look, Node, Panel, Progress,
    Scroll, Slider, TextField,
};

pub(super) type Preset = fn() -> Node;

pub(super) const PRESETS: [(&str, Preset); 16] = [
    ("group", Node::default),
    ("panel", || container(FlowKind::Free, None)),
    ("row", || container(FlowKind::Row, None)),
    ("column", || container(FlowKind::Column, None)),
    ("grid", || container(FlowKind::Grid, None)),
    ("scroll", || {
        container(FlowKind::Free, Some(bouncing([false, true])))
    }),
    ("list", || {
        container(FlowKind::Column, Some(bouncing([false, true])))
    }),
    ("pages", || {
        container(FlowKind::Pages, Some(bouncing([true, false])))
    }),
    ("image", || Node::new("", Image::default())),
    ("label", || Node::new("", Label::default())),
    ("progress", || Node::new("", Progress::default())),
    ("button", || control(Button::default())),
    ("check_box", || control(CheckBox::default())),
    ("slider", || control(Slider::default())),
    ("text_field", || control(TextField::default())),
    ("custom", || Node::new("", Custom::default())),
];

fn container(kind: FlowKind, scroll: Option<Scroll>) -> Node {
    let look = Look {
        clip: scroll.is_some(),
        ..Look::default()
    };
    Node {
        flow: Flow::from(kind),
        scroll,
        look,
        touchable: scroll.is_some(),
        ..Node::new("", Panel::default())
    }
}

fn control(content: impl Into<Content>) -> Node {
    Node {
        touchable: true,
        ..Node::new("", content)
    }
}

/// The type that is nearest to a node.
pub(super) fn type_of(node: &Node) -> &'static str {
    match (&node.content, node.flow.kind, node.scroll.is_some()) {
        (Content::Panel(_), FlowKind::Pages, true) => "pages",
        (Content::Panel(_), FlowKind::Row | FlowKind::Column, true) => "list",
        (Content::Panel(_), _, true) => "scroll",
        (Content::Panel(_), FlowKind::Row, _) => "row",
        (Content::Panel(_), FlowKind::Column, _) => "column",
        (Content::Panel(_), FlowKind::Grid, _) => "grid",
        (content, ..) => content.kind(),
    }
}

pub(super) fn preset(name: &str) -> Node {
    PRESETS
        .iter()
        .find(|(known, _)| *known == name)
        .map_or_else(Node::default, |(_, preset)| preset())
}
