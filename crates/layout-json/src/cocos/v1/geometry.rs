//! The sizes and positions of 1.x.

use super::content::Class;
use crate::cocos::{self, downwards, fields::Fields};
use kelapa_core::Vec2;
use kelapa_layout::{Axis, Length, Node, Size};

/// Where the positions of a node's children count from, y up: the bottom left of a container, but
/// the anchor of any other widget.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    for_units: [Length; 2],
    for_percent: Vec2,
}

impl Origin {
    /// The place that is so many units right of it and above it.
    pub(super) fn point(self, point: Vec2) -> [Length; 2] {
        Axis::BOTH.map(|axis| {
            let mut length = self.for_units[axis as usize];
            length.units += point[axis as usize];
            downwards(axis, length)
        })
    }

    /// The place that is so much of the parent's size right of it and above it.
    fn percent(self, fraction: Vec2) -> [Length; 2] {
        let fraction = self.for_percent + fraction;
        Axis::BOTH.map(|axis| downwards(axis, Length::fraction(fraction[axis as usize])))
    }
}

/// Sets the size, anchor and position, and gives the origin for the node's children.
pub(super) fn set_geometry(
    node: &mut Node,
    options: Fields<'_>,
    class: Class,
    origin: Origin,
) -> Origin {
    let is_sliced = options.flag("scale9Enable", false) && class.can_slice();
    let saved = saved_size(options, class, is_sliced);
    // Slicing turns `ignoreSize` off.
    let ignores_size = !is_sliced && options.flag("ignoreSize", !class.is_container());
    let is_percent = !ignores_size && options.up_to("sizeType", 1, 0) == 1;
    let percent = options.pair(["sizePercentX", "sizePercentY"], 0.0);
    let area = options.pair(["areaWidth", "areaHeight"], 0.0);
    for axis in Axis::BOTH {
        let index = axis as usize;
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

    let default_anchor = if class.is_container() || class == Class::Node {
        0.0
    } else {
        0.5
    };
    let anchor = options.pair(["anchorPointX", "anchorPointY"], default_anchor);
    let at = match options.up_to("positionType", 1, 0) {
        1 => origin.percent(options.pair(["positionPercentX", "positionPercentY"], 0.0)),
        _ => origin.point(options.pair(["x", "y"], 0.0)),
    };
    // The saved size stands in for a picture that is missing, but not for one that was never
    // chosen.
    let fallback = if is_blank(node, class) {
        Vec2::ZERO
    } else {
        saved
    };
    cocos::set_place(node, at, anchor, fallback);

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

/// The size that the editor stored. A sliced widget has it under keys of its own.
fn saved_size(options: Fields<'_>, class: Class, is_sliced: bool) -> Vec2 {
    const SLICED: [&str; 2] = ["scale9Width", "scale9Height"];
    let plain = options.pair(["width", "height"], 0.0);
    match class {
        Class::Button if is_sliced => options.pair_or(SLICED, plain),
        Class::ImageView if is_sliced => {
            let sliced = options.pair(SLICED, 80.0);
            if sliced.min_element() > 0.0 {
                sliced
            } else {
                plain
            }
        }
        Class::Slider if is_sliced => plain.with_x(options.number("length", 290.0)),
        _ => plain,
    }
}

/// Whether the node has no picture and no text that could give it a size.
fn is_blank(node: &Node, class: Class) -> bool {
    let has_text = match node.content.text() {
        Some(title) if class == Class::Button => !title.string.is_empty(),
        text => text.is_some(),
    };
    node.content.picture().is_none() && !has_text
}
