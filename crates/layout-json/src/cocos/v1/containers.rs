//! The linear and relative containers of 1.x, as rows, columns and positions.

use crate::{
    builder::Builder,
    cocos::{self, fields::Fields},
};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::Insets;
use kelapa_layout::{Align, Axis, Flow, FlowKind, Length, NodeId, Position};
use kelapa_source::json::Value;

/// A child, and its `layoutParameter`.
type Child<'a> = (NodeId, Fields<'a>);

/// Places the children by the container's `layoutType`: absolute, vertical, horizontal or relative.
pub(super) fn arrange(
    builder: &mut Builder<'_>,
    parent: NodeId,
    layout_type: i32,
    children: &[Child<'_>],
) {
    match layout_type {
        1 => line_up(builder, parent, Axis::Y, children),
        2 => line_up(builder, parent, Axis::X, children),
        3 => relate(builder, children),
        _ => {}
    }
}

/// The types of `layoutParameter`.
const LINEAR: i32 = 1;
const RELATIVE: i32 = 2;

/// A parameter of the wrong type acts as one with no keys.
fn of_type(parameter: Fields<'_>, wanted: i32) -> Fields<'_> {
    if parameter.integer("type", 0) == wanted {
        parameter
    } else {
        Fields {
            value: &Value::Null,
            ..parameter
        }
    }
}

fn margins(parameter: Fields<'_>) -> Insets {
    let [left, top, right, bottom] = ["marginLeft", "marginTop", "marginRight", "marginDown"]
        .map(|key| parameter.number(key, 0.0));
    Insets {
        left,
        top,
        right,
        bottom,
    }
}

fn line_up(builder: &mut Builder<'_>, parent: NodeId, along: Axis, children: &[Child<'_>]) {
    let kind = if along == Axis::X {
        FlowKind::Row
    } else {
        FlowKind::Column
    };
    builder.node(parent).flow = Flow {
        by_z: true,
        keep_hidden: true,
        ..kind.into()
    };
    for &(child, parameter) in children {
        let parameter = of_type(parameter, LINEAR);
        let layout = &mut builder.node(child).layout;
        let Insets {
            left,
            top,
            right,
            bottom,
        } = margins(parameter);
        // Across the line, the first margin shifts the child whatever its gravity.
        (layout.x.margin, layout.y.margin) = match along {
            Axis::X => ([left, right], [top, 0.0 - top]),
            Axis::Y => ([left, 0.0 - left], [top, bottom]),
        };
        // The gravities are none, left, top, right, bottom, vertical centre and horizontal centre.
        match (along, parameter.up_to("gravity", 6, 0)) {
            (Axis::X, 4) => layout.y.align = Some(Align::End),
            (Axis::X, 5) => layout.y.align = Some(Align::Center),
            (Axis::Y, 3) => layout.x.align = Some(Align::End),
            (Axis::Y, 6) => layout.x.align = Some(Align::Center),
            _ => {}
        }
    }
}

/// How a box sits against another on one axis.
#[derive(Clone, Copy)]
enum Side {
    Before,
    Start,
    Center,
    End,
    After,
}

impl Side {
    /// The sides on x and y for an `align` number. From 10 up they are against a sibling.
    fn both(align: i32) -> [Self; 2] {
        let inside = |number: i32| [Self::Start, Self::Center, Self::End][number as usize % 3];
        match align {
            // In the parent, row by row from its top left.
            1..=9 => [inside(align - 1), inside((align - 1) / 3)],
            // Above, left of, right of and below the sibling, each in three alignments.
            10..=12 => [inside(align - 10), Self::Before],
            13..=15 => [Self::Before, inside(align - 13)],
            16..=18 => [Self::After, inside(align - 16)],
            19..=21 => [inside(align - 19), Self::After],
            _ => [Self::Start; 2],
        }
    }

    fn position(self, [before, after]: [f32; 2], of: Option<NodeId>) -> Position {
        let (fraction, units, own) = match self {
            Self::Before => (0.0, 0.0 - after, 1.0),
            Self::Start => (0.0, before, 0.0),
            Self::Center => (0.5, 0.0, 0.5),
            Self::End => (1.0, 0.0 - after, 1.0),
            Self::After => (1.0, before, 0.0),
        };
        Position {
            at: Length { fraction, units },
            own: Some(own),
            of,
        }
    }
}

fn relate(builder: &mut Builder<'_>, children: &[Child<'_>]) {
    let mut children: Vec<Child<'_>> = children
        .iter()
        .map(|&(id, parameter)| (id, of_type(parameter, RELATIVE)))
        .collect();
    children.sort_by_key(|(id, _)| builder.node(*id).layout.z);
    // It is filled from the back, so that the first child of a name wins.
    let by_name: BTreeMap<&str, usize> = children
        .iter()
        .enumerate()
        .rev()
        .map(|(index, (_, parameter))| (parameter.word("relativeName"), index))
        .collect();
    let needs_sibling = |parameter: Fields<'_>| (10..=21).contains(&parameter.integer("align", 0));
    let sibling_of = |&(_, parameter): &Child<'_>| {
        let name = parameter.word("relativeToName");
        if name.is_empty() || !needs_sibling(parameter) {
            return None;
        }
        by_name.get(name).copied()
    };
    let siblings: Vec<Option<usize>> = children.iter().map(sibling_of).collect();
    let is_placed = placeable(&siblings);

    for (index, &(id, parameter)) in children.iter().enumerate() {
        if !is_placed[index] {
            parameter.warn("widgets are placed relative to each other in a cycle, so they keep their saved positions");
            continue;
        }
        let sides = Side::both(parameter.up_to("align", 21, 0));
        let Insets {
            left,
            top,
            right,
            bottom,
        } = margins(parameter);
        let sibling = siblings[index].map(|sibling| children[sibling].0);
        for (axis, margins) in [(Axis::X, [left, right]), (Axis::Y, [top, bottom])] {
            let mut position = sides[axis as usize].position(margins, sibling);
            if sibling.is_none() && needs_sibling(parameter) {
                // With no sibling of that name, the engine leaves the anchor at its origin and adds
                // the margin.
                let corner = cocos::downwards(axis, Length::default());
                position = Position::at(Length {
                    units: position.at.units,
                    ..corner
                });
            }
            builder.node(id).layout[axis].position = position;
        }
    }
}

/// Which children can be placed: those that are not in a cycle of siblings, and do not wait on one.
fn placeable(siblings: &[Option<usize>]) -> Vec<bool> {
    let mut known = alloc::vec![None; siblings.len()];
    let mut chain = Vec::new();
    for first in 0..siblings.len() {
        // Each child on the chain counts as unplaceable until it is resolved, so a chain that meets
        // itself gets that verdict.
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| known[index].is_none()) {
            known[index] = Some(false);
            chain.push(index);
            next = siblings[index];
        }
        let verdict = next.map_or(Some(true), |end| known[end]);
        for index in chain.drain(..) {
            known[index] = verdict;
        }
    }
    known
        .into_iter()
        .map(|verdict| verdict == Some(true))
        .collect()
}
