//! The solver.
//!
//! Widths are solved before heights, so that text can wrap. On each axis, the nodes that have work
//! first get their rules, from the deepest up; then their children get places, from the root down.
//! Work spreads only where a result differs from the last one.
//!
//! What only some nodes need is `#[inline(never)]`, so that the loop over all of them keeps its
//! values in registers.

mod arrange;
mod free;
mod leaves;
mod measure;
mod rule;
mod tracks;

pub use measure::{Measure, Unmeasured};
pub(crate) use rule::Cell;

use crate::{
    Axis, Change, Node, NodeId, Screen,
    family::Family,
    marks::{Marks, Work},
};
use alloc::vec::Vec;
use kelapa_core::Insets;

/// Buffers that are kept so that solving does not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    tracks: Vec<tracks::Track>,
    chain: Vec<NodeId>,
}

/// A stretch of one axis.
#[derive(Clone, Copy, Debug)]
struct Room {
    start: f32,
    length: f32,
}

impl Room {
    #[inline]
    fn inset(self, [before, after]: [f32; 2]) -> Self {
        Self {
            start: self.start + before,
            length: (self.length - before - after).max(0.0),
        }
    }
}

/// The insets before and after, on one axis.
#[inline]
fn along(insets: Insets, axis: Axis) -> [f32; 2] {
    if axis == Axis::X {
        [insets.left, insets.right]
    } else {
        [insets.top, insets.bottom]
    }
}

/// The solver's view of one axis. It is compiled once for each.
struct Pass<'a, const IS_Y: bool> {
    screen: Screen,
    is_resized: bool,
    is_right_to_left: bool,
    nodes: &'a [Node],
    cells: &'a mut [Cell],
    /// The cells of x, while y is being solved.
    widths: &'a [Cell],
    marks: &'a mut Marks,
    scratch: &'a mut Scratch,
}

/// The parts of a tree that solving reads and writes.
pub(crate) struct Solver<'a> {
    pub(crate) screen: Screen,
    /// The game has set the screen, so the `resized` rules hold.
    pub(crate) is_resized: bool,
    pub(crate) is_right_to_left: bool,
    pub(crate) nodes: &'a [Node],
    pub(crate) families: &'a mut [Family],
    pub(crate) cells: &'a mut [Vec<Cell>; 2],
    pub(crate) marks: &'a mut Marks,
    pub(crate) scratch: &'a mut Scratch,
}

impl Solver<'_> {
    /// Does all the work that is marked, and gives the number of nodes that had some.
    pub(crate) fn run(self, measure: &mut dyn Measure) -> usize {
        let Self {
            screen,
            is_resized,
            is_right_to_left,
            nodes,
            families,
            cells: [widths, heights],
            marks,
            scratch,
        } = self;
        let settled = leaves::settle(nodes, widths, heights, marks);
        let mut across = Pass::<false> {
            screen,
            is_resized,
            is_right_to_left,
            nodes,
            cells: widths,
            widths: &[],
            marks,
            scratch,
        };
        across.run(families, measure);
        let mut down = Pass::<true> {
            screen,
            is_resized,
            is_right_to_left,
            nodes,
            cells: heights,
            widths,
            marks,
            scratch,
        };
        down.run(families, measure);
        settled + marks.finish_work()
    }
}

impl<const IS_Y: bool> Pass<'_, IS_Y> {
    const AXIS: Axis = if IS_Y { Axis::Y } else { Axis::X };

    fn run(&mut self, families: &mut [Family], measure: &mut dyn Measure) {
        self.update_rules(families, measure);
        let screen = Room {
            start: 0.0,
            length: self.screen.size[Self::AXIS as usize],
        };
        self.place_freely(0, screen);
        self.place_nodes(families);
    }

    /// Goes from the deepest nodes up, since a parent's size may come from its children.
    #[inline]
    fn update_rules(&mut self, families: &mut [Family], measure: &mut dyn Measure) {
        let axis = Self::AXIS;
        // Work only ever spreads to other levels, so a level's list can be out while it is gone
        // through.
        for depth in (0..self.marks.level_count()).rev() {
            let level = self.marks.swap_level(depth, Vec::new());
            for index in level.iter().map(|&index| index as usize) {
                let work = self.marks.work_at(index, depth);
                if axis == Axis::X && work.has(Work::SORT) {
                    self.sort(index, &mut families[index]);
                }
                if work.has(Work::measure(axis)) {
                    self.update_rule(index, &mut families[index], measure);
                }
            }
            self.marks.swap_level(depth, level);
        }
    }

    /// Goes from the root down, since a child is placed in the size of its parent.
    #[inline]
    fn place_nodes(&mut self, families: &[Family]) {
        let axis = Self::AXIS;
        for depth in 0..self.marks.level_count() {
            let level = self.marks.swap_level(depth, Vec::new());
            for index in level.iter().map(|&index| index as usize) {
                if self.marks.work_at(index, depth).has(Work::place(axis)) {
                    self.place_alone(index);
                }
                // Placing the node may just have given it more work.
                if self.cells[index].has_children
                    && self.marks.work_at(index, depth).has(Work::arrange(axis))
                {
                    self.arrange(index, &families[index]);
                }
            }
            self.marks.swap_level(depth, level);
        }
    }

    /// Puts a node's children in the order of z. Those of equal z stay in the order of the file.
    #[inline(never)]
    fn sort(&mut self, index: usize, family: &mut Family) {
        let z = |child: &NodeId| self.cells[child.index()].rule.z;
        family.by_z.clear();
        if family.children.iter().any(|child| z(child) != 0) {
            family.by_z.extend_from_slice(&family.children);
            family.by_z.sort_by_key(z);
        }
        family.behind = family.by_z.partition_point(|child| z(child) < 0);
        self.marks.note(index, Change::CHILDREN);
    }

    /// Stores a node's place, and passes on the work that a new size makes.
    #[inline(always)]
    fn put(&mut self, index: usize, start: f32, size: f32) {
        let cell = &mut self.cells[index];
        // Comparing the bits is quicker, and settles it for most nodes.
        if cell.start.to_bits() == start.to_bits() && cell.size.to_bits() == size.to_bits() {
            return;
        }
        let start = if start.is_finite() { start } else { 0.0 };
        if cell.start != start {
            cell.start = start;
            self.marks.note(index, Change::MOVED);
        }
        if cell.size != size {
            cell.size = size;
            self.marks.note(index, Change::RESIZED);
            if cell.has_children {
                self.marks.ask(index, Work::arrange(Self::AXIS));
            }
            if cell.wraps {
                self.marks.ask(index, Work::measure(Axis::Y));
            }
        }
    }
}
