//! Cocos Studio 2.x and 3.x: exported JSON, `.csd` and `.csb`, which hold the same tree.

mod content;
mod pinning;

pub(super) use content::{blend, color, picture};

use super::{fields::Fields, timeline};
use crate::{
    builder::Builder,
    file::{Source, project_content},
    nodes,
};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use kelapa_core::Vec2;
use kelapa_layout::{
    Animator, Axis, Callback, Content, Layout, Look, Node, NodeId, Size, Tree, Trigger,
};
use kelapa_source::Diagnostic;

const XY: [&str; 2] = ["X", "Y"];
const SCALE_XY: [&str; 2] = ["ScaleX", "ScaleY"];

pub(crate) fn fill(
    builder: &mut Builder<'_>,
    source: &Source<'_>,
    root: NodeId,
) -> Result<Vec2, Diagnostic> {
    let project = Fields {
        source,
        value: project_content(&source.top),
    };
    let fields = project.object("ObjectData");
    let mut tags = BTreeMap::new();
    fill_node(builder, fields, root, &mut tags)?;
    // On another screen, the root fills it.
    for axis in Axis::BOTH {
        let span = &mut builder.node(root).layout[axis];
        span.resized_position = None;
        span.resized_size = Some(Size::FULL);
    }
    if let Some(timeline) = timeline::of_project(project, &tags, &mut builder.tree) {
        builder.node(root).timelines.push(timeline);
    }
    Ok(fields.object("Size").pair(XY, 0.0))
}

/// `tags` gathers the nodes of this file by action tag. Of two with one tag the later wins, as in
/// the engine.
fn fill_node(
    builder: &mut Builder<'_>,
    fields: Fields<'_>,
    id: NodeId,
    tags: &mut BTreeMap<i32, NodeId>,
) -> Result<(), Diagnostic> {
    let class = fields.word("ctype");
    let class = class.strip_suffix("ObjectData").unwrap_or(class);
    let mut node = if class == "ProjectNode" {
        nested_root(builder, fields, id)?
    } else {
        content::node(fields, class)
    };
    set_common(&mut node, fields, class);
    super::unshown::report_v2(fields, class);
    let holds_items = super::holds_items(&node);
    *builder.node(id) = node;
    tags.insert(fields.integer("ActionTag", 0), id);
    if class == "ProjectNode" {
        show_first_frame(&mut builder.tree, id);
    }
    for child_fields in fields.list("Children") {
        let child = builder.add(fields.source, child_fields.value, id)?;
        fill_node(builder, child_fields, child, tags)?;
        if holds_items {
            builder.node(child).layout.z = 0;
        }
    }
    Ok(())
}

/// Reads the project that a node names into its place, and takes out the root.
fn nested_root(
    builder: &mut Builder<'_>,
    fields: Fields<'_>,
    id: NodeId,
) -> Result<Node, Diagnostic> {
    let mut size = Vec2::ZERO;
    if let Some(written) = fields.source.included_by(fields.value) {
        let file = fields.source.path(written);
        match builder.included(&file) {
            Ok(nested) => size = builder.fill(nested, id)?,
            Err(error) => fields.warn(format_args!(
                "the nested project {file} is missing, so its node is empty: {}",
                error.message()
            )),
        }
    }
    if fields.has("Size") {
        size = fields.object("Size").pair(XY, 0.0);
    }
    let mut node = core::mem::take(builder.node(id));
    node.layout = Layout::default();
    node.layout.set_size(size);
    if let Some(speed) = fields.maybe_number("InnerActionSpeed") {
        for nested in &mut node.timelines {
            if let Some(rate) = &mut nested.frame_rate {
                *rate = timeline::frame_rate(speed);
            }
        }
    }
    Ok(node)
}

/// The engine leaves a nested timeline paused at its first frame, and pins its nodes all the same.
fn show_first_frame(tree: &mut Tree, owner: NodeId) {
    let mut animator = Animator::new();
    if animator.play(tree, owner, "").is_err() {
        return;
    }
    let before: Vec<_> = tree
        .descendants(owner)
        .map(|id| (id, nodes::node(tree, id).layout))
        .collect();
    animator.update(tree, 0.0, |_| {});
    // A position or size key has replaced the pinning, which is put back.
    for (id, pinned) in before {
        let layout = &mut nodes::node_mut(tree, id).layout;
        for axis in Axis::BOTH {
            layout[axis].resized_position = pinned[axis].resized_position;
            layout[axis].resized_size = pinned[axis].resized_size;
        }
    }
}

fn set_common(node: &mut Node, fields: Fields<'_>, class: &str) {
    node.name = fields.text("Name", "");
    node.tag = fields.integer("Tag", 0);
    node.data = fields.user_data("UserData");
    if fields.has("CustomClassName") {
        node.class = fields.text("CustomClassName", "");
    }
    node.touchable = fields.flag("TouchEnable", node.touchable);
    node.disabled = !fields.flag("DisplayState", true);
    let on = match fields.word("CallBackType") {
        "Touch" => Trigger::Touch,
        "Event" => Trigger::Event,
        _ => Trigger::Click,
    };
    let name = fields.text("CallBackName", "");
    node.callback = (!name.is_empty()).then(|| Box::new(Callback { name, on }));

    set_layout(node, fields);
    set_look(node, fields, class);
}

fn set_layout(node: &mut Node, fields: Fields<'_>) {
    let at = super::point(fields.object("Position").pair(XY, 0.0));
    let anchor = fields.object("AnchorPoint").pair(SCALE_XY, 0.0);
    let saved_size = fields.object("Size").pair(XY, 0.0);
    super::set_place(node, at, anchor, saved_size);
    for axis in Axis::BOTH {
        pinning::pin(&mut node.layout[axis], fields, axis);
    }
    node.layout.z = fields.integer("ZOrder", 0);
    node.layout.visible = fields.flag("VisibleForFrame", true);
}

fn set_look(node: &mut Node, fields: Fields<'_>, class: &str) {
    let [rotation, skew] =
        timeline::rotation_and_skew(fields.pair(["RotationSkewX", "RotationSkewY"], 0.0));
    node.look = Look {
        scale: fields.object("Scale").pair(SCALE_XY, 1.0),
        rotation,
        skew,
        opacity: fields.opacity("Alpha"),
        cascade: true,
        ..node.look
    };
    // A sprite flips its picture alone, and a widget flips with its children.
    let flip = ["FlipX", "FlipY"].map(|key| fields.flag(key, false));
    match &mut node.content {
        Content::Image(sprite) if class == "Sprite" => sprite.flip = flip,
        _ => node.look.mirror = flip,
    }
    // The colour of a `Text` is that of its glyphs, and leaves its outline and shadow alone.
    let tint = color(fields, "CColor").with_alpha(255);
    match node.content.text_mut() {
        Some(text) if class == "Text" => text.color = tint,
        _ => node.look.tint = tint,
    }
}
