//! Cocos Studio 1.x: the UI JSON in its old and current forms, and `nodeTree`.

mod actions;
mod containers;
mod content;

use super::{downwards, fields::Fields, timeline};
use crate::{
    Axis, Length, Look, Node, NodeId, Size,
    read::{Builder, Dialect, Source},
};
use alloc::{collections::BTreeMap, vec::Vec};
use content::Class;
use kelapa_core::{Color, Vec2};
use kelapa_source::Diagnostic;

/// Where the positions of a node's children count from, y up: the bottom left of a container, but the anchor of any
/// other widget.
#[derive(Clone, Copy, Default)]
struct Origin {
    for_units: [Length; 2],
    for_percent: Vec2,
}

impl Origin {
    fn point(self, point: Vec2) -> [Length; 2] {
        Axis::BOTH.map(|axis| {
            let origin = self.for_units[axis as usize];
            downwards(
                axis,
                Length {
                    units: origin.units + point[axis as usize],
                    ..origin
                },
            )
        })
    }

    fn percent(self, fraction: Vec2) -> [Length; 2] {
        Axis::BOTH.map(|axis| {
            downwards(
                axis,
                Length::fraction((self.for_percent + fraction)[axis as usize]),
            )
        })
    }
}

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
    let (widget, mut tags) = (
        top.object(if is_node_tree {
            "nodeTree"
        } else {
            "widgetTree"
        }),
        Tags::new(),
    );
    builder.add_sheets(
        source,
        top.list("textures")
            .filter_map(|sheet| sheet.value.as_str()),
    );
    fill_node(builder, widget, root, Origin::default(), &mut tags)?;

    let actions = top.object("animation").list("actionlist");
    let actions: Vec<_> = actions
        .map(|action| actions::timeline(action, &tags, &builder.tree))
        .collect();

    let (design_size, node) = (
        top.pair(["designWidth", "designHeight"], 0.0),
        builder.node(root),
    );
    if [node.layout.x.size, node.layout.y.size] == [Size::units(0.0); 2] {
        node.layout.set_size(design_size);
    }
    Axis::BOTH
        .into_iter()
        .for_each(|axis| node.layout[axis].resized_size = Some(Size::FULL));
    node.timelines.extend(actions);
    node.timelines
        .extend(timeline::of_node_tree(top.object("action"), |tag| {
            tags.get(&tag).map(|(id, _)| *id)
        }));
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
    let class_name = if widget.has("classname") {
        widget
    } else {
        options
    }
    .word("classname");
    let class = Class::named(class_name);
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
    let tag_key = if options.has("actionTag") {
        "actionTag"
    } else {
        "actiontag"
    };
    tags.entry(options.integer(tag_key, 0))
        .or_insert((id, origin));

    let mut children = Vec::new();
    for child_widget in widget.list("children") {
        let child = builder.add(widget.source, child_widget.value, id)?;
        fill_node(builder, child_widget, child, inner_origin, tags)?;
        children.push((
            child,
            child_widget.object("options").object("layoutParameter"),
        ));
        if holds_items {
            builder.node(child).layout.z = 0;
        }
    }
    if class.is_container() && !holds_items {
        containers::arrange(builder, id, options.up_to("layoutType", 3, 0), &children);
    }
    Ok(())
}

/// Sets the size, anchor and position, and gives the origin for the node's children.
fn set_geometry(node: &mut Node, options: Fields<'_>, class: Class, origin: Origin) -> Origin {
    let mut saved = options.pair(["width", "height"], 0.0);
    let is_sliced = options.flag("scale9Enable", false) && class.can_slice();
    if is_sliced {
        let sliced = |default: Vec2| {
            Vec2::new(
                options.number("scale9Width", default.x),
                options.number("scale9Height", default.y),
            )
        };
        saved = match class {
            Class::Button => sliced(saved),
            Class::ImageView => Some(sliced(Vec2::splat(80.0)))
                .filter(|size| size.min_element() > 0.0)
                .unwrap_or(saved),
            Class::Slider => saved.with_x(options.number("length", 290.0)),
            _ => saved,
        };
    }
    let ignores_size = !is_sliced && options.flag("ignoreSize", !class.is_container());
    let is_percent = !ignores_size && options.up_to("sizeType", 1, 0) == 1;
    let (percent, area) = (
        options.pair(["sizePercentX", "sizePercentY"], 0.0),
        options.pair(["areaWidth", "areaHeight"], 0.0),
    );
    for (axis, index) in Axis::BOTH.into_iter().zip(0..) {
        node.layout[axis].size = match class {
            _ if is_percent => Size::Length(Length::fraction(percent[index])),
            Class::Label | Class::TextField if ignores_size && area[index] > 0.0 => {
                Size::units(area[index])
            }
            _ if ignores_size && class.has_natural_size() => Size::Auto,
            _ if options.flag("adaptScreen", false) => Size::Screen,
            // The engine gives a sliced bar the height of its picture.
            Class::Slider if axis == Axis::Y && saved.y == 0.0 => Size::Auto,
            _ => Size::units(saved[index]),
        };
    }
    let anchor = options.pair(
        ["anchorPointX", "anchorPointY"],
        if class.is_container() || class == Class::Node {
            0.0
        } else {
            0.5
        },
    );
    let at = match options.up_to("positionType", 1, 0) {
        1 => origin.percent(options.pair(["positionPercentX", "positionPercentY"], 0.0)),
        _ => origin.point(options.pair(["x", "y"], 0.0)),
    };
    // The saved size stands in for a picture that is missing, but not for one that was never chosen.
    let is_blank = node.content.picture().is_none()
        && node
            .content
            .text()
            .is_none_or(|title| class == Class::Button && title.string.is_empty());
    super::set_place(node, at, anchor, if is_blank { Vec2::ZERO } else { saved });
    if class.is_container() || !class.is_widget() {
        return Origin::default();
    }
    // The engine shifts children while loading, before a size in percent has taken effect.
    let for_units = if is_percent {
        (anchor * saved).to_array().map(Length::units)
    } else {
        anchor.to_array().map(Length::fraction)
    };
    Origin {
        for_units,
        for_percent: anchor,
    }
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
    let [rotation, skew] =
        timeline::rotation_and_skew(each.map(|own| if own == 0.0 { both } else { own }));
    node.look = Look {
        scale: options.pair(["scaleX", "scaleY"], 1.0),
        rotation,
        skew,
        tint: options.rgb(["colorR", "colorG", "colorB"], Color::WHITE),
        opacity: options.opacity("opacity"),
        cascade: !class.is_widget(),
        ..node.look
    };
    let flip = ["flipX", "flipY"].map(|key| options.flag(key, false));
    match &mut node.content {
        crate::Content::Image(sprite) if class == Class::Sprite => sprite.flip = flip,
        _ => node.look.mirror = flip,
    }
}
