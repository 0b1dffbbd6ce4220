//! The tree of nodes, and what has been solved of it.

mod copy;
mod edit;
mod geometry;
mod identity;

mod names;
mod query;
mod revision;

pub use edit::EditError;
pub use identity::{Bookmark, TreeId};

pub use names::Names;
pub use query::MissingNode;

use crate::{
    Change, Measure, Node, NodeId, Screen,
    family::Family,
    marks::{Marks, Work},
    solve::{Cell, Scratch, Solver},
};
use alloc::{string::String, vec::Vec};
use kelapa_core::sync::Arc;

use identity::OwnId;
use kelapa_core::Vec2;
use revision::Revision;

/// The paths of the sprite sheets in which frames that name no sheet are looked for, in order.
///
/// A list is replaced and never changed, so a host can keep an index of it and know it again by its
/// address.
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

/// Nodes, and their solved boxes.
///
/// Edits only take note. Boxes and draw order are those of the last [`solve`](Tree::solve); a
/// node's [`Look`](crate::Look) and scroll offset count at once. A stale id gives `None`, nothing,
/// or zero.
///
/// ```
/// use kelapa_layout::{Content, Node, Size, Tree, Unmeasured, kelapa_core::Vec2};
///
/// let mut root = Node::new("root", Content::Group);
/// root.layout.x.set_size(Size::FULL);
/// let mut tree = Tree::new(root, Vec2::new(480.0, 320.0));
/// tree.solve(&mut Unmeasured);
/// assert_eq!(tree.size(tree.root()).x, 480.0);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    // The lists run side by side, and a `NodeId` is an index into each.
    pub(crate) nodes: Vec<Node>,
    families: Vec<Family>,
    /// The solver's state on x and on y.
    cells: [Vec<Cell>; 2],
    marks: Marks,
    scratch: Scratch,
    /// `None` until the game sets one.
    screen: Option<Screen>,
    design_size: Vec2,
    is_right_to_left: bool,
    sheets: Sheets,
    /// The indexes of removed nodes, for new ones to take.
    vacant: Vec<u32>,
    limits: TreeLimits,
    id: OwnId,
    /// It means something only beside the id.
    revision: Revision,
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
            is_right_to_left: false,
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
        let screen = screen.into().sanitised();
        if self.screen.replace(screen) != Some(screen) {
            self.follow_screen();
        }
    }

    /// Whether it is laid out for a language that is written from the right.
    pub fn is_right_to_left(&self) -> bool {
        self.is_right_to_left
    }

    /// Mirrors the rows, columns, grids and texts whose [`Direction`](crate::Direction) is
    /// automatic, or stops doing so.
    pub fn set_right_to_left(&mut self, is_right_to_left: bool) {
        if self.is_right_to_left != is_right_to_left {
            self.is_right_to_left = is_right_to_left;
            self.invalidate();
            self.note_all(Change::CONTENT);
        }
    }

    /// Whether a node runs from the right.
    pub fn is_mirrored(&self, id: NodeId) -> bool {
        self.node(id)
            .is_some_and(|node| node.flow.direction.is_mirrored(self.is_right_to_left))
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

    /// Brings boxes and draw order up to date, and gives the number of nodes that it had to look at
    /// again.
    ///
    /// With nothing changed it does nothing, and gives 0.
    pub fn solve(&mut self, measure: &mut (impl Measure + ?Sized)) -> usize {
        if !self.marks.has_work() {
            return 0;
        }
        let solver = Solver {
            screen: self.screen(),
            is_resized: self.screen.is_some(),
            is_right_to_left: self.is_right_to_left,
            nodes: &self.nodes,
            families: &mut self.families,
            cells: &mut self.cells,
            marks: &mut self.marks,
            scratch: &mut self.scratch,
        };
        // The second reference makes any `Measure`, even an unsized one, into a trait object.
        solver.run(&mut &mut *measure)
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

    /// Takes the nodes that have changed since the last call, each once, in no set order. Call it
    /// after solving.
    ///
    /// A new node has every change. A removed one is not listed: its parent's children have
    /// changed. What a change means for descendants (a move, a tint that cascades, hiding) is not
    /// listed for each of them.
    pub fn take_changes(&mut self) -> impl Iterator<Item = (NodeId, Change)> + use<'_> {
        core::iter::from_fn(|| self.marks.next_change())
    }

    /// Whether [`Tree::take_changes`] may have something.
    pub fn has_changes(&self) -> bool {
        self.marks.has_changes()
    }

    fn note_all(&mut self, change: Change) {
        for index in 0..self.nodes.len() {
            self.marks.note(index, change);
        }
    }

    /// The index of a node, unless it has been removed.
    #[inline]
    pub(crate) fn live(&self, id: NodeId) -> Option<usize> {
        self.marks.is_live(id).then_some(id.index())
    }
}
