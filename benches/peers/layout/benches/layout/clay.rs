//! One of our trees, declared to clay. It keeps no tree, so each solve begins by declaring it.

use clay_layout::layout::{LayoutDirection, Padding, Sizing};
use clay_layout::{Clay, ClayLayoutScope, Declaration, bindings, math::Dimensions};
use kelapa_core::Vec2;
use kelapa_layout_json::{FlowKind, NodeId, Tree};

pub struct Clayed {
    clay: Clay,
    /// The children of element `n` are the ten from `10 * n + 1` on.
    elements: Vec<Declaration<'static, (), ()>>,
}

impl Clayed {
    pub fn new(tree: &Tree, ids: &[NodeId]) -> Self {
        // SAFETY: this sets a number in the present context, or the default for the first.
        unsafe { bindings::Clay_SetMaxElementCount(16_384) };
        let element = |&id: &NodeId| {
            let flow = &tree.node(id).unwrap().flow;
            let size = tree.size(id);
            let mut element = Declaration::new();
            let mut layout = element.layout();
            layout.padding(Padding::all(flow.padding.left as u16));
            layout.child_gap(flow.gap.x as u16);
            match flow.kind {
                FlowKind::Row => layout.direction(LayoutDirection::LeftToRight),
                FlowKind::Column => layout.direction(LayoutDirection::TopToBottom),
                _ => layout
                    .width(Sizing::Fixed(size.x))
                    .height(Sizing::Fixed(size.y)),
            };
            *layout.end()
        };
        Self {
            clay: Clay::new(Dimensions::new(1e6, 1e6)),
            elements: ids.iter().map(element).collect(),
        }
    }

    /// Gives the size of the root.
    pub fn solve(&mut self) -> Vec2 {
        let mut scope = self.clay.begin::<(), ()>();
        let root = scope.id("root");
        self.elements[0].id(root);
        declare(&mut scope, &self.elements, 0);
        std::hint::black_box(scope.end().count());
        let solved = scope.bounding_box(root).unwrap();
        Vec2::new(solved.width, solved.height)
    }
}

fn declare<'a>(
    scope: &mut ClayLayoutScope<'a, 'a, (), ()>,
    elements: &[Declaration<'a, (), ()>],
    at: usize,
) {
    scope.with(&elements[at], |scope| {
        for child in 10 * at + 1..elements.len().min(10 * at + 11) {
            declare(scope, elements, child);
        }
    });
}
