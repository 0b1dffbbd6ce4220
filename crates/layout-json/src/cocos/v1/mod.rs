//! Cocos Studio 1.x: the UI JSON in its old and current forms, and `nodeTree`.

mod actions;
mod containers;
mod content;
mod geometry;

use super::{fields::Fields, timeline};
use crate::{
    builder::Builder,
    file::{Dialect, Source},
};
use alloc::{collections::BTreeMap, vec::Vec};
use content::Class;
use geometry::{Origin, set_geometry};
use kelapa_core::{Color, Vec2};
use kelapa_layout::{Axis, Content, Look, Node, NodeId, Size};
use kelapa_source::Diagnostic;

/// The first node with each action tag, and where its position counts from.
type Tags = BTreeMap<i32, (NodeId, Origin)>;

pub(crate) fn fill(
    builder: &mut Builder<'_>,
    source: &Source<'_>,
    root: NodeId,
) -> Result<Vec2, Diagnostic> {
    let top = Fields {
        source,
        value: &source.top,
    };
    let is_node_tree = source.dialect == Dialect::CocosNodeTree;
    let widget = top.object(if is_node_tree {
        "nodeTree"
    } else {
        "widgetTree"
    });
    let sheets = top
        .list("textures")
        .filter_map(|sheet| sheet.value.as_str());
    builder.add_sheets(source, sheets);
    let mut tags = Tags::new();
    fill_node(builder, widget, root, Origin::default(), &mut tags)?;

    let mut timelines = Vec::new();
    for action in top.object("animation").list("actionlist") {
        timelines.push(actions::timeline(action, &tags, &builder.tree));
    }
    let target_of = |tag| tags.get(&tag).map(|&(id, _)| id);
    if let Some(timeline) = timeline::of_node_tree(top.object("action"), target_of) {
        timelines.push(timeline);
    }

    let design_size = top.pair(["designWidth", "designHeight"], 0.0);
    let node = builder.node(root);
    node.timelines = timelines;
    let has_no_size = [node.layout.x.size, node.layout.y.size] == [Size::units(0.0); 2];
    if has_no_size {
        node.layout.set_size(design_size);
    }
    for axis in Axis::BOTH {
        node.layout[axis].resized_size = Some(Size::FULL);
    }
    Ok(design_size)
}

fn fill_node(
    builder: &mut Builder<'_>,
    widget: Fields<'_>,
    id: NodeId,
    origin: Origin,
    tags: &mut Tags,
) -> Result<(), Diagnostic> {
    let options = widget.object("options");
    let names_class = if widget.has("classname") {
        widget
    } else {
        options
    };
    let class_name = names_class.word("classname");
    let class = Class::named(class_name);
    // The engine shifts only widgets to their parent's anchor.
    let origin = if class.is_widget() {
        origin
    } else {
        Origin::default()
    };
    let mut node = content::node(builder, options, class, class_name);
    let inner_origin = set_geometry(&mut node, options, class, origin);
    set_common(&mut node, options, class);
    super::unshown::report_v1(options);
    let holds_items = super::holds_items(&node);
    *builder.node(id) = node;
    let tag_key = options.spelling(["actionTag", "actiontag"]);
    tags.entry(options.integer(tag_key, 0))
        .or_insert((id, origin));

    let mut children = Vec::new();
    for child_widget in widget.list("children") {
        let child = builder.add(widget.source, child_widget.value, id)?;
        fill_node(builder, child_widget, child, inner_origin, tags)?;
        let parameter = child_widget.object("options").object("layoutParameter");
        children.push((child, parameter));
        if holds_items {
            builder.node(child).layout.z = 0;
        }
    }
    if class.is_container() && !holds_items {
        containers::arrange(builder, id, options.up_to("layoutType", 3, 0), &children);
    }
    Ok(())
}

fn set_common(node: &mut Node, options: Fields<'_>, class: Class) {
    node.name = options.text("name", "default");
    node.tag = options.integer("tag", 0);
    node.data = options.user_data("customProperty");
    node.touchable = options.flag("touchAble", false);
    node.layout.z = options.integer("ZOrder", 0);
    node.layout.visible = options.flag("visible", true);
    // `nodeTree` may give each axis an angle of its own.
    let both = options.number("rotation", 0.0);
    let each = options.pair(["rotationSkewX", "rotationSkewY"], 0.0);
    let degrees = each.map(|own| if own == 0.0 { both } else { own });
    let [rotation, skew] = timeline::rotation_and_skew(degrees);
    node.look = Look {
        scale: options.pair(["scaleX", "scaleY"], 1.0),
        rotation,
        skew,
        tint: options.rgb(["colorR", "colorG", "colorB"], Color::WHITE),
        opacity: options.opacity("opacity"),
        cascade: !class.is_widget(),
        ..node.look
    };
    // A sprite flips its picture alone, and a widget flips with its children.
    let flip = ["flipX", "flipY"].map(|key| options.flag(key, false));
    match &mut node.content {
        Content::Image(sprite) if class == Class::Sprite => sprite.flip = flip,
        _ => node.look.mirror = flip,
    }
}
