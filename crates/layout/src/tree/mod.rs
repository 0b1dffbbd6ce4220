//! The tree of nodes, and what has been solved of it.

mod edit;
mod geometry;
mod identity;
mod marks;
mod names;
mod query;
mod revision;

pub use edit::EditError;
pub use identity::{Bookmark, TreeId};
pub use marks::Change;
pub(crate) use marks::{Marks, Work};
pub use names::Names;
pub use query::MissingNode;

use crate::{
    Node,
    solve::{Cell, Scratch},
};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::num::NonZeroU32;
use identity::OwnId;
use kelapa_core::{Insets, Vec2};
use revision::Revision;

/// A node of a [`Tree`]. Once the node is removed, its id finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    index: u32,
    generation: NonZeroU32,
}

impl NodeId {
    /// A number below [`Tree::index_end`] that no other live node has, for side tables. A later node may reuse it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// The paths of the sprite sheets in which frames that name no sheet are looked for, in order.
///
/// A list is replaced and never changed, so a host can keep an index of it and know it again by its address.
pub type Sheets = Arc<[String]>;

/// How large a tree may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeLimits {
    /// The levels of nodes, the root's included: 60.
    pub depth: u16,
    /// The number of nodes: 1,000,000.
    pub nodes: u32,
}

impl Default for TreeLimits {
    fn default() -> Self {
        Self {
            depth: 60,
            nodes: 1_000_000,
        }
    }
}

/// What a tree is shown on, in design units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// The box that the root is placed in.
    pub size: Vec2,
    /// How far notches and round corners reach into it.
    pub safe_area: Insets,
}

impl From<Vec2> for Screen {
    fn from(size: Vec2) -> Self {
        Self {
            size,
            safe_area: Insets::ZERO,
        }
    }
}

/// Nodes, and their solved boxes.
///
/// Edits only take note. Boxes and draw order are those of the last [`solve`](Tree::solve); a node's
/// [`Look`](crate::Look) and scroll offset count at once. A stale id gives `None`, nothing, or zero.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) families: Vec<Family>,
    /// The solver's state on x and on y.
    pub(crate) cells: [Vec<Cell>; 2],
    pub(crate) marks: Marks,
    pub(crate) scratch: Scratch,
    pub(crate) screen: Option<Screen>,
    pub(crate) design_size: Vec2,
    sheets: Sheets,
    vacant: Vec<u32>,
    limits: TreeLimits,
    id: OwnId,
    /// It means something only beside the id.
    revision: Revision,
}

/// A node's children, and the rest of its state that is not in the [`Node`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub(crate) children: Vec<NodeId>,
    /// The children in the order of z, or empty while all of them are at 0.
    pub(crate) by_z: Vec<NodeId>,
    /// How many of them are below 0.
    pub(crate) behind: usize,
    scroll_offset: Vec2,
    original: Option<NodeId>,
    /// The content's size with no limit on its width.
    pub(crate) unwrapped: Option<Vec2>,
}

impl Family {
    #[inline]
    pub(crate) fn drawn(&self) -> &[NodeId] {
        if self.by_z.is_empty() {
            &self.children
        } else {
            &self.by_z
        }
    }
}

impl Tree {
    /// A tree of one node, made for a screen of `design_size`.
    pub fn new(root: Node, design_size: Vec2) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            families: Vec::new(),
            cells: Default::default(),
            marks: Marks::default(),
            scratch: Scratch::default(),
            screen: None,
            design_size,
            sheets: Sheets::default(),
            vacant: Vec::new(),
            limits: TreeLimits::default(),
            id: OwnId::default(),
            revision: Revision::default(),
        };
        tree.plant(None, root);
        tree
    }

    /// The size of the screen that the layout was made for. A Cocos Studio `Node` file has 0 x 0.
    pub fn design_size(&self) -> Vec2 {
        self.design_size
    }

    /// Replaces [`Tree::design_size`].
    pub fn set_design_size(&mut self, size: Vec2) {
        self.design_size = size;
        self.follow_screen();
    }

    /// The screen that it is solved for: the design size, until another is set.
    pub fn screen(&self) -> Screen {
        self.screen.unwrap_or(self.design_size.into())
    }

    /// Adapts the layout to a screen. Until the first call it is as it was saved; from then on its
    /// [`resized_position`](crate::Span::resized_position) and `resized_size` rules hold.
    pub fn set_screen(&mut self, screen: impl Into<Screen>) {
        let Screen { size, safe_area } = screen.into();
        let finite = |length: f32| {
            if length.is_finite() {
                length.max(0.0)
            } else {
                0.0
            }
        };
        let Insets {
            left,
            top,
            right,
            bottom,
        } = safe_area;
        let [left, top, right, bottom] = [left, top, right, bottom].map(finite);
        let screen = Screen {
            size: size.map(finite),
            safe_area: Insets {
                left,
                top,
                right,
                bottom,
            },
        };
        if self.screen.replace(screen) != Some(screen) {
            self.follow_screen();
        }
    }

    /// Has the nodes that depend on the screen solved again.
    fn follow_screen(&mut self) {
        self.marks.ask(0, Work::OWN);
        for (index, (x, y)) in self.cells[0].iter().zip(&self.cells[1]).enumerate() {
            if x.follows_screen || y.follows_screen {
                self.marks.ask(index, Work::OWN);
            }
        }
    }

    /// Where frames that name no sheet are looked for.
    pub fn sheets(&self) -> &Sheets {
        &self.sheets
    }

    /// Replaces [`Tree::sheets`]. Every node will be measured and painted again.
    pub fn set_sheets(&mut self, sheets: impl IntoIterator<Item = String>) {
        self.sheets = sheets.into_iter().collect();
        self.invalidate();
        self.note_all(Change::CONTENT);
    }

    /// Sets the limits that later edits must keep to.
    pub fn set_limits(&mut self, limits: TreeLimits) {
        self.limits = limits;
    }

    /// Takes the nodes that have changed since the last call, each once, in no set order. Call it after solving.
    ///
    /// A new node has every change. A removed one is not listed: its parent's children have changed. What a change
    /// means for descendants (a move, a tint that cascades, hiding) is not listed for each of them.
    pub fn take_changes(&mut self) -> impl Iterator<Item = (NodeId, Change)> + use<'_> {
        core::iter::from_fn(|| self.marks.next_change())
    }

    /// Whether [`Tree::take_changes`] may have something.
    pub fn has_changes(&self) -> bool {
        self.marks.has_changes()
    }

    fn note_all(&mut self, change: Change) {
        (0..self.nodes.len()).for_each(|index| self.marks.note(index, change));
    }

    #[inline]
    pub(crate) fn live(&self, id: NodeId) -> Option<usize> {
        self.marks.is_live(id).then_some(id.index())
    }
}
