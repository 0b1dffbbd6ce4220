//! What each `type` starts as.

use super::{Version, geometry::bouncing};
use kelapa_core::{Insets, Vec2};
use kelapa_layout::{
    Align, Button, CheckBox, Choice, ChoiceKind, Content, Custom, Flow, FlowKind, Image, Label,
    Look, Node, Panel, Progress, Scroll, ScrollBar, Slider, Stepper, TextField,
};

pub(super) type Preset = fn() -> Node;

pub(super) const PRESETS: [(&str, Preset); 25] = [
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
    ("text_area", text_area),
    ("drop_down", || choice(ChoiceKind::DropDown)),
    ("tabs", || choice(ChoiceKind::Tabs)),
    ("radio_group", || choice(ChoiceKind::RadioGroup)),
    ("stepper", stepper),
    ("scroll_bar", scroll_bar),
    ("particles", || {
        Node::new("", Custom::new(Custom::PARTICLES))
    }),
    ("map", || Node::new("", Custom::new(Custom::MAP))),
    ("sound", sound),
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

/// Between the edges of a themed control and its text.
const TEXT_PADDING: Insets = Insets {
    left: 12.0,
    top: 7.0,
    right: 12.0,
    bottom: 7.0,
};
/// Between the edges of a themed control and the buttons in it.
const RIM: Insets = Insets::all(3.0);

fn text_area() -> Node {
    let field = TextField {
        multiline: true,
        ..TextField::default()
    };
    let mut node = dressed(control(field));
    node.layout.set_size(Vec2::new(240.0, 96.0));
    node
}

fn choice(kind: ChoiceKind) -> Node {
    let mut node = control(Choice {
        kind,
        ..Choice::default()
    });
    match kind {
        ChoiceKind::DropDown => {
            node.flow.kind = FlowKind::Row;
            node.flow.align[1] = Align::Center;
            node.flow.padding = Insets {
                right: 32.0,
                ..TEXT_PADDING
            };
            node.layout.x.min = 120.0;
        }
        ChoiceKind::Tabs => {
            node.flow.kind = FlowKind::Row;
            node.flow.align[1] = Align::Stretch;
            node.flow.padding = RIM;
            node.flow.gap = Vec2::splat(2.0);
        }
        ChoiceKind::RadioGroup => {
            node.flow.kind = FlowKind::Column;
            node.flow.gap = Vec2::new(16.0, 6.0);
        }
    }
    dressed(node)
}

fn stepper() -> Node {
    let mut node = control(Stepper::default());
    node.flow.kind = FlowKind::Row;
    node.flow.align[1] = Align::Center;
    node.flow.padding = RIM;
    dressed(node)
}

fn sound() -> Node {
    let sound = Custom {
        autoplay: true,
        ..Custom::new(Custom::SOUND)
    };
    Node::new("", sound)
}

fn scroll_bar() -> Node {
    dressed(control(ScrollBar::default()))
}

/// Gives a control, label or plain panel the theme's style of its type, and the size that it needs
/// with no pictures.
fn dressed(mut node: Node) -> Node {
    let mut size = Vec2::ZERO;
    match node.content {
        Content::Button(_) => {
            node.flow.padding = Insets {
                left: 16.0,
                right: 16.0,
                ..TEXT_PADDING
            }
        }
        Content::TextField(_) => node.flow.padding = TEXT_PADDING,
        Content::CheckBox(_) => size = Vec2::splat(22.0),
        Content::Slider(_) => size = Vec2::new(160.0, 22.0),
        Content::Progress(_) => size = Vec2::new(160.0, 10.0),
        Content::ScrollBar(_) => size = Vec2::splat(10.0),
        Content::Label(_) | Content::Choice(_) | Content::Stepper(_) => {}
        Content::Panel(_) if type_of(&node) == "panel" => {}
        Content::Panel(_) | Content::Group | Content::Image(_) | Content::Custom(_) => return node,
    }
    node.layout.x.fallback = size.x;
    node.layout.y.fallback = size.y;
    let style = node.content.kind();
    node.themed(style)
}

/// What a node starts as in a version of the format.
pub(super) fn in_version(node: Node, version: Version) -> Node {
    let is_dressed = node.extras().is_styled();
    if version == Version::Themed && !is_dressed {
        dressed(node)
    } else {
        node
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
        (Content::TextField(field), ..) if field.multiline => "text_area",
        (Content::Custom(custom), ..) => match &*custom.kind {
            Custom::PARTICLES => "particles",
            Custom::MAP => "map",
            Custom::SOUND => "sound",
            _ => "custom",
        },
        (content, ..) => content.kind(),
    }
}

pub(super) fn preset(name: &str) -> Node {
    PRESETS
        .iter()
        .find(|(known, _)| *known == name)
        .map_or_else(Node::default, |(_, preset)| preset())
}
