//! The readers of Cocos Studio's files. They turn its y-up geometry into y-down.

mod fields;
mod timeline;
mod unshown;
#[cfg(feature = "cocos-json")]
pub(crate) mod v1;
pub(crate) mod v2;

use kelapa_core::Vec2;
use kelapa_layout::{Align, Axis, Flow, FlowKind, Length, Node, Position, Scroll, Size, Slice};

/// A length from the parent's left or bottom, as one from its left or top.
fn downwards(axis: Axis, length: Length) -> Length {
    if axis == Axis::Y {
        length.mirrored()
    } else {
        length
    }
}

/// A point from the parent's bottom left.
fn point(point: Vec2) -> [Length; 2] {
    Axis::BOTH.map(|axis| downwards(axis, Length::units(point[axis as usize])))
}

/// A direction that counts upwards, as one that counts downwards.
fn vector(upwards: Vec2) -> Vec2 {
    Vec2::new(upwards.x, 0.0 - upwards.y)
}

/// An anchor from the node's bottom left, as one from its top left.
fn anchor(upwards: Vec2) -> Vec2 {
    Vec2::new(upwards.x, 1.0 - upwards.y)
}

/// Sets the position and the anchor. An automatic size keeps the saved one as its fallback.
fn set_place(node: &mut Node, at: [Length; 2], anchor_up: Vec2, saved_size: Vec2) {
    for axis in Axis::BOTH {
        let span = &mut node.layout[axis];
        span.position = Position::at(at[axis as usize]);
        span.anchor = anchor(anchor_up)[axis as usize];
        if span.size == Size::Auto {
            span.fallback = saved_size[axis as usize];
        }
    }
}

/// The slicing for a centre rectangle. The engine takes an empty one to mean the middle third.
fn slice(origin: Vec2, size: Vec2) -> Slice {
    if origin == Vec2::ZERO && size == Vec2::ZERO {
        Slice::Thirds
    } else {
        Slice::Center { origin, size }
    }
}

/// Makes a node a list view.
fn set_list(node: &mut Node, is_vertical: bool, align: Align, gap: f32, bounce: bool) {
    let kind = if is_vertical {
        FlowKind::Column
    } else {
        FlowKind::Row
    };
    node.flow = Flow {
        kind,
        align: [align; 2],
        gap: Vec2::splat(gap),
        keep_hidden: true,
        ..Flow::default()
    };
    node.scroll = Some(Scroll {
        axes: [!is_vertical, is_vertical],
        bounce,
        content: None,
    });
}

/// Makes a node a page view.
fn set_pages(node: &mut Node) {
    node.flow = Flow {
        keep_hidden: true,
        ..FlowKind::Pages.into()
    };
    node.scroll = Some(Scroll {
        axes: [true, false],
        bounce: true,
        content: None,
    });
}

/// Whether a node is a list or page view, which ignores the z of its children.
fn holds_items(node: &Node) -> bool {
    node.scroll.is_some_and(|scroll| scroll.content.is_none())
}
