//! Any edits of a tree, with any numbers. Solving only what they reach gives the same boxes as
//! solving everything.
#![no_main]

use arbitrary::Arbitrary;
use kelapa::layout::{
    Align, Axis, FlowKind, Justify, Length, Node, NodeId, Position, Scroll, Size, Span, Tree,
    Unmeasured,
};
use kelapa_core::Vec2;

#[derive(Arbitrary, Debug)]
enum Edit {
    Insert(u8),
    Remove,
    RemoveChildren,
    MoveTo {
        parent: u8,
        place: u8,
    },
    Duplicate {
        parent: u8,
    },
    Span {
        is_y: bool,
        change: SpanChange,
    },
    Flow {
        kind: u8,
        columns: u8,
        align: u8,
    },
    Justify(u8),
    Gap([Number; 2]),
    Scroll([bool; 2]),
    Layout {
        z: i8,
        visible: bool,
        floating: bool,
    },
    Screen([Number; 2]),
    Mirror(bool),
    Solve,
}

#[derive(Arbitrary, Debug)]
enum SpanChange {
    Units(Number),
    Fraction(Number),
    Auto,
    Position { at: Number, beside: Option<u8> },
    Limits(Number, Number),
    Margin([Number; 2]),
    Grow(Number),
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Number {
    Plain(u8),
    Any(f32),
}

impl Number {
    fn get(self) -> f32 {
        match self {
            Self::Plain(number) => number.into(),
            Self::Any(number) => number,
        }
    }
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn change_span(span: &mut Span, change: SpanChange, known: &[NodeId]) {
    match change {
        SpanChange::Units(units) => span.size = Size::units(units.get()),
        SpanChange::Fraction(percent) => {
            span.size = Size::Length(Length::fraction(percent.get() / 100.0));
        }
        SpanChange::Auto => span.size = Size::Auto,
        SpanChange::Position { at, beside } => {
            span.position = Position::units(at.get());
            span.position.of = beside.map(|other| pick(known, other));
        }
        SpanChange::Limits(min, max) => (span.min, span.max) = (min.get(), max.get()),
        SpanChange::Margin(margin) => span.margin = margin.map(Number::get),
        SpanChange::Grow(share) => span.grow = share.get(),
    }
}

/// Gives `None` if the node has been removed, or the tree refuses.
fn apply(tree: &mut Tree, id: NodeId, edit: Edit, known: &mut Vec<NodeId>) -> Option<()> {
    match edit {
        Edit::Insert(place) => known.push(tree.insert(id, place.into(), Node::default()).ok()?),
        Edit::Remove => tree.remove(id).ok()?,
        Edit::RemoveChildren => tree.remove_children(id).ok()?,
        Edit::MoveTo { parent, place } => {
            tree.move_to(id, pick(known, parent), place.into()).ok()?;
        }
        Edit::Duplicate { .. } if tree.node_count() > 200 => {}
        Edit::Duplicate { parent } => known.push(tree.duplicate(id, pick(known, parent)).ok()?),
        Edit::Span { is_y, change } => {
            let axis = if is_y { Axis::Y } else { Axis::X };
            change_span(&mut tree.layout_mut(id)?[axis], change, known);
        }
        Edit::Flow {
            kind,
            columns,
            align,
        } => {
            use FlowKind::{Column, Free, Grid, Pages, Row};
            let flow = &mut tree.node_mut(id)?.flow;
            flow.kind = pick(&[Free, Row, Column, Grid, Pages], kind);
            flow.columns = columns;
            flow.align = [pick(&[Align::Start, Align::Center, Align::Stretch], align); 2];
        }
        Edit::Justify(justify) => {
            let choices = [Justify::End, Justify::Between, Justify::Evenly];
            tree.node_mut(id)?.flow.justify = pick(&choices, justify);
        }
        Edit::Gap(gap) => tree.node_mut(id)?.flow.gap = gap.map(Number::get).into(),
        Edit::Scroll(axes) => {
            tree.node_mut(id)?.scroll = Some(Scroll {
                axes,
                ..Scroll::default()
            });
        }
        Edit::Layout {
            z,
            visible,
            floating,
        } => {
            let layout = tree.layout_mut(id)?;
            layout.z = z.into();
            layout.visible = visible;
            layout.floating = floating;
        }
        Edit::Screen(size) => tree.set_screen(Vec2::from(size.map(Number::get))),
        Edit::Mirror(is_mirrored) => tree.set_right_to_left(is_mirrored),
        Edit::Solve => _ = tree.solve(&mut Unmeasured),
    }
    Some(())
}

fn solved_boxes(tree: &mut Tree) -> Vec<[Vec2; 2]> {
    tree.solve(&mut Unmeasured);
    let nodes = tree.descendants(tree.root());
    nodes.map(|id| [tree.origin(id), tree.size(id)]).collect()
}

libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, Edit)>| {
    let mut tree = Tree::new(Node::default(), Vec2::splat(200.0));
    let mut known = vec![tree.root()];
    for (node, edit) in edits.into_iter().take(200) {
        apply(&mut tree, pick(&known, node), edit, &mut known);
    }
    let boxes = solved_boxes(&mut tree);
    assert_eq!(boxes.len(), tree.node_count());
    assert!(boxes.iter().flatten().all(|vector| vector.is_finite()));
    tree.invalidate();
    assert_eq!(boxes, solved_boxes(&mut tree));
});
