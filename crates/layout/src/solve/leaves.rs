//! Leaves whose size is given, which are most of the nodes in most trees.
//!
//! Such a leaf has nothing to measure and nothing to place. If its parent is going to place all of
//! its children anyway, the leaf's rules are its only work. They are made for both axes in one
//! visit, and the passes that follow do not come back to it.

use super::rule::{Cell, Rule, follows_screen};
use crate::marks::{Marks, Work};
use crate::{Node, Size};

/// Does all the work of such leaves, and gives their number.
#[inline(never)]
pub(super) fn settle(
    nodes: &[Node],
    widths: &mut [Cell],
    heights: &mut [Cell],
    marks: &mut Marks,
) -> usize {
    // With the same length, one check of an index holds for all three.
    let widths = &mut widths[..nodes.len()];
    let heights = &mut heights[..nodes.len()];
    marks.finish_early(Work::NODE, |index| {
        let layout = &nodes[index].layout;
        let x = &mut widths[index];
        let y = &mut heights[index];
        let (Size::Length(width), Size::Length(height)) = (layout.x.size, layout.y.size) else {
            return false;
        };
        let depends_on_screen =
            follows_screen(layout, &layout.x) || follows_screen(layout, &layout.y);
        // A new z makes more work for the parent.
        if x.has_children || depends_on_screen || x.rule.z != layout.z {
            return false;
        }
        x.rule = Rule::new(layout, &layout.x, width);
        y.rule = Rule::new(layout, &layout.y, height);
        x.wraps = false;
        x.follows_screen = false;
        y.follows_screen = false;
        true
    })
}
