//! Cocos Studio 2.x and 3.x: exported JSON and `.csd`, which hold the same tree.

mod content;
mod pinning;

pub(super) use content::{blend, color, picture};

use super::{fields::Fields, timeline};
use crate::{
    Animator, Axis, Callback, Content, Look, Node, NodeId, Size, Tree, Trigger,
    read::{Builder, Source, project_content},
};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use kelapa_core::Vec2;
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
    let (fields, mut tags) = (project.object("ObjectData"), BTreeMap::new());
    fill_node(builder, fields, root, &mut tags)?;
    for axis in Axis::BOTH {
        let span = &mut builder.node(root).layout[axis];
        (span.resized_position, span.resized_size) = (None, Some(Size::FULL));
    }
    let timeline = timeline::of_project(project, &tags, &mut builder.tree);
    builder.node(root).timelines.extend(timeline);
    Ok(fields.object("Size").pair(XY, 0.0))
}

/// `tags` gathers the nodes of this file by action tag. Of two with one tag the later wins, as in the engine.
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
    let (mut size, sources) = (Vec2::ZERO, builder.sources);
    if let Some(file) = fields
        .source
        .included_by(fields.value)
        .map(|written| fields.source.path(written))
    {
        match sources.get(file.as_str()) {
            Some(nested) => size = builder.fill(nested, id)?,
            None => fields.warn(format_args!(
                "the nested project {file} is missing, so its node is empty"
            )),
        }
    }
    let mut node = core::mem::take(builder.node(id));
    node.layout = crate::Layout::default();
    node.layout.set_size(if fields.has("Size") {
        fields.object("Size").pair(XY, 0.0)
    } else {
        size
    });
    if let Some(speed) = fields.maybe_number("InnerActionSpeed") {
        let in_frames = node
            .timelines
            .iter_mut()
            .filter_map(|timeline| timeline.frame_rate.as_mut());
        in_frames.for_each(|rate| *rate = timeline::frame_rate(speed));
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
        .map(|id| (id, crate::nodes::node(tree, id).layout))
        .collect();
    animator.update(tree, 0.0, |_| {});
    for ((id, layout), axis) in before
        .iter()
        .flat_map(|node| Axis::BOTH.map(|axis| (node, axis)))
    {
        let span = &mut crate::nodes::node_mut(tree, *id).layout[axis];
        (span.resized_position, span.resized_size) =
            (layout[axis].resized_position, layout[axis].resized_size);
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

    let at = super::point(fields.object("Position").pair(XY, 0.0));
    super::set_place(
        node,
        at,
        fields.object("AnchorPoint").pair(SCALE_XY, 0.0),
        fields.object("Size").pair(XY, 0.0),
    );
    Axis::BOTH
        .into_iter()
        .for_each(|axis| pinning::pin(&mut node.layout[axis], fields, axis));
    node.layout.z = fields.integer("ZOrder", 0);
    node.layout.visible = fields.flag("VisibleForFrame", true);

    let [rotation, skew] =
        timeline::rotation_and_skew(fields.pair(["RotationSkewX", "RotationSkewY"], 0.0));
    let (scale, opacity) = (
        fields.object("Scale").pair(SCALE_XY, 1.0),
        fields.opacity("Alpha"),
    );
    node.look = Look {
        scale,
        rotation,
        skew,
        opacity,
        cascade: true,
        ..node.look
    };
    let flip = ["FlipX", "FlipY"].map(|key| fields.flag(key, false));
    match &mut node.content {
        Content::Image(sprite) if class == "Sprite" => sprite.flip = flip,
        _ => node.look.mirror = flip,
    }
    let tint = color(fields, "CColor").with_alpha(255);
    match node.content.text_mut() {
        Some(text) if class == "Text" => text.color = tint,
        _ => node.look.tint = tint,
    }
}
