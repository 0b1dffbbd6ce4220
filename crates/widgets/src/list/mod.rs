//! Lists and grids that make only the rows in view.

mod shape;

use crate::{Host, TextBlock, Ui};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::Vec2;
use kelapa_layout::{Axis, Bookmark, EditError, Flow, FlowKind, NodeId, Scroll, TreeId};
use shape::{Lines, Shape};

/// So many lines on each side of the focus have rows, since keys can move it faster than the view
/// glides after it.
const FOCUS_REACH: usize = 8;

/// Shows any number of items in a scroll view, with copies of one row that are reused as they leave
/// the view.
///
/// A row stays with its item's key, so a press or the focus on it survives items being added,
/// removed or sorted. When another tree takes the place of the `Ui`'s, the list finds its template
/// there and fills its rows again.
///
/// ```
/// use kelapa_widgets::kelapa_core::Vec2;
/// use kelapa_widgets::kelapa_layout::{Node, Tree};
/// use kelapa_widgets::{Bare, List, Ui};
///
/// let mut view = Node::default();
/// view.layout.set_size(Vec2::new(100.0, 50.0));
/// let mut row = Node::default();
/// row.layout.set_size(Vec2::new(100.0, 10.0));
/// let mut ui = Ui::new(Tree::new(view, Vec2::new(100.0, 50.0)));
/// let template = ui.tree.add(ui.tree.root(), row)?;
///
/// let mut list = List::new(&mut ui, template)?;
/// let mut filled = Vec::new();
/// list.show(&mut ui, &mut Bare, 100_000, |item| item, |_, _, item| filled.push(item))?;
/// assert_eq!(filled, [0, 1, 2, 3, 4, 5, 6]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct List<K> {
    view: NodeId,
    template: NodeId,
    bookmark: Bookmark,
    followed: Followed,
    shape: Shape,
    rows: Vec<Row<K>>,
    spare: Vec<NodeId>,
    /// Items in view that have no row yet.
    waiting: Vec<(K, usize)>,
}

/// The tree that holds a list's rows. A clone does not know, since the rows may change before it is
/// put back.
#[derive(Debug)]
struct Followed(Option<TreeId>);

impl Clone for Followed {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Clone, Debug)]
struct Row<K> {
    node: NodeId,
    key: K,
    item: usize,
    is_filled: bool,
    is_in_view: bool,
}

impl<K: PartialEq> List<K> {
    /// Takes over the parent of `template`, which is hidden and copied for each row. The list keeps
    /// that parent's gap, padding and alignment. It runs across if the parent is a row, and
    /// otherwise down. In a grid it fills the columns, or with none given as many as fit.
    ///
    /// # Errors
    /// The template has been removed, or is the root.
    pub fn new<T: TextBlock>(ui: &mut Ui<T>, template: NodeId) -> Result<Self, EditError> {
        let view = ui.tree.parent(template).and_then(|view| ui.tree.node(view));
        let shape = Shape::of(view.ok_or(EditError::Stale)?.flow);
        Self::shaped(ui, template, shape)
    }

    fn shaped<T: TextBlock>(
        ui: &mut Ui<T>,
        template: NodeId,
        shape: Shape,
    ) -> Result<Self, EditError> {
        let view = ui.tree.parent(template).ok_or(EditError::Stale)?;
        let node = ui.tree.node_mut(view).ok_or(EditError::Stale)?;
        // The list places the rows itself.
        node.flow.kind = FlowKind::Free;
        node.scroll.get_or_insert(Scroll {
            axes: Axis::BOTH.map(|each| each == shape.axis),
            ..Scroll::default()
        });
        node.touchable = true;
        node.look.clip = true;
        let row = ui.tree.layout_mut(template).ok_or(EditError::Stale)?;
        row.visible = false;
        shape.align(row);
        Ok(Self {
            view,
            template,
            bookmark: ui.tree.bookmark(template).ok_or(EditError::Stale)?,
            followed: Followed(Some(ui.tree.id().clone())),
            shape,
            rows: Vec::new(),
            spare: Vec::new(),
            waiting: Vec::new(),
        })
    }

    /// Call it on each frame, between the `Ui`'s update and its draw. `key` is asked about the
    /// items in view, and `fill` gets the row and index of each that is new there.
    ///
    /// # Errors
    /// The template has been removed, or more rows would pass the tree's limits.
    pub fn show<T: TextBlock>(
        &mut self,
        ui: &mut Ui<T>,
        host: &mut dyn Host<Text = T>,
        count: usize,
        key: impl FnMut(usize) -> K,
        mut fill: impl FnMut(&mut Ui<T>, NodeId, usize),
    ) -> Result<(), EditError> {
        ui.follow_tree();
        if self.followed.0.as_ref() != Some(ui.tree.id()) {
            self.take_over(ui)?;
        }
        ui.solve(host);
        let lines = self.shape.measure(&ui.tree, self.view, self.template);
        self.set_length(ui, lines.length(count));
        ui.solve(host);
        self.match_rows(self.wanted_items(ui, &lines, count), key);
        self.swap_rows(ui, host)?;
        for (place, row) in self.rows.iter_mut().enumerate() {
            let layout = ui.tree.node(row.node).ok_or(EditError::Stale)?.layout;
            let placed = lines.place(row.item, layout);
            if placed != layout {
                *ui.tree.layout_mut(row.node).ok_or(EditError::Stale)? = placed;
            }
            // The focus goes by file order.
            if ui.tree.children(self.view).get(place) != Some(&row.node) {
                ui.tree.move_to(row.node, self.view, place)?;
            }
            ui.state_mut(row.node).item = Some(row.item);
            if !row.is_filled {
                row.is_filled = true;
                fill(ui, row.node, row.item);
            }
        }
        Ok(())
    }

    /// The items that need a row, as ranges that may overlap. While keys are in use, those round
    /// the focus and at both ends are among them, so that each step finds its row.
    fn wanted_items<T: TextBlock>(
        &self,
        ui: &Ui<T>,
        lines: &Lines,
        count: usize,
    ) -> [Range<usize>; 4] {
        let mut wanted = [lines.in_view(&ui.tree, self.view), 0..0, 0..0, 0..0];
        if let Some(focus) = ui.focus() {
            let last = count.saturating_sub(1) / lines.columns;
            wanted[1] = 0..1;
            wanted[2] = last..last + 1;
            if let Some(row) = self.row_of(ui, focus) {
                let line = row.item / lines.columns;
                wanted[3] = line.saturating_sub(FOCUS_REACH)..line.saturating_add(FOCUS_REACH + 1);
            }
        }
        let first_item = |line: usize| line.saturating_mul(lines.columns).min(count);
        wanted.map(|range| first_item(range.start)..first_item(range.end))
    }

    /// Finds the rows that the wanted items have, and notes the items that have none.
    fn match_rows(&mut self, mut wanted: [Range<usize>; 4], mut key: impl FnMut(usize) -> K) {
        for row in &mut self.rows {
            row.is_in_view = false;
        }
        wanted.sort_unstable_by_key(|range| range.start);
        let mut done = 0;
        // The rows are in order, so the search for each starts after the last that was found.
        let mut next_row = 0;
        for range in wanted {
            for item in range.start.max(done)..range.end {
                let key = key(item);
                let mut places = (next_row..self.rows.len()).chain(0..next_row);
                let Some(place) =
                    places.find(|&at| self.rows[at].key == key && !self.rows[at].is_in_view)
                else {
                    self.waiting.push((key, item));
                    continue;
                };
                self.rows[place].item = item;
                self.rows[place].is_in_view = true;
                next_row = place + 1;
            }
            done = done.max(range.end);
        }
    }

    /// Gives the rows that are no longer wanted, or new ones, to the items that wait.
    fn swap_rows<T: TextBlock>(
        &mut self,
        ui: &mut Ui<T>,
        host: &mut dyn Host<Text = T>,
    ) -> Result<(), EditError> {
        for row in self.rows.extract_if(.., |row| !row.is_in_view) {
            ui.forget_input(row.node, host);
            ui.tree
                .layout_mut(row.node)
                .ok_or(EditError::Stale)?
                .visible = false;
            self.spare.push(row.node);
        }
        for (key, item) in self.waiting.drain(..) {
            let node = self
                .spare
                .pop()
                .map_or_else(|| ui.tree.duplicate(self.template, self.view), Ok)?;
            ui.tree.layout_mut(node).ok_or(EditError::Stale)?.visible = true;
            self.rows.push(Row {
                node,
                key,
                item,
                is_filled: false,
                is_in_view: true,
            });
        }
        self.rows.sort_unstable_by_key(|row| row.item);
        Ok(())
    }

    /// The node and the item of each row that is in use, in order.
    pub fn rows(&self) -> impl Iterator<Item = (NodeId, usize)> {
        self.rows.iter().map(|row| (row.node, row.item))
    }

    /// Has the rows in view filled again by the next [`show`](Self::show), as when their items have
    /// changed.
    pub fn refill(&mut self) {
        for row in &mut self.rows {
            row.is_filled = false;
        }
    }

    /// The key of the row that holds a node, such as a button that was clicked.
    pub fn key_of<T: TextBlock>(&self, ui: &Ui<T>, id: NodeId) -> Option<&K> {
        self.row_of(ui, id).map(|row| &row.key)
    }

    fn row_of<T: TextBlock>(&self, ui: &Ui<T>, id: NodeId) -> Option<&Row<K>> {
        ui.tree
            .ancestors(id)
            .find_map(|above| self.rows.iter().find(|row| row.node == above))
    }

    /// Starts again in a tree that may hold no rows yet, or those of any earlier frame.
    #[cold]
    fn take_over<T: TextBlock>(&mut self, ui: &mut Ui<T>) -> Result<(), EditError> {
        let template = self.bookmark.find(&ui.tree).ok_or(EditError::Stale)?;
        let view = ui
            .tree
            .parent(template)
            .and_then(|view| ui.tree.node(view))
            .ok_or(EditError::Stale)?;
        // A view that a list has taken over no longer says what it was.
        let kind = if view.flow.kind == FlowKind::Free {
            self.shape.flow.kind
        } else {
            view.flow.kind
        };
        let shape = Shape::of(Flow { kind, ..view.flow });
        let mut list = Self::shaped(ui, template, shape)?;
        let copies = ui
            .tree
            .children(list.view)
            .iter()
            .filter(|&&child| ui.tree.original(child) == Some(template));
        list.spare = copies.copied().collect();
        // A row that is still there keeps its key, and so its press or focus.
        for row in self.rows.drain(..) {
            if let Some(at) = list.spare.iter().position(|&node| node == row.node) {
                ui.set_visible(list.spare.swap_remove(at), true);
                list.rows.push(Row {
                    is_filled: false,
                    ..row
                });
            }
        }
        for &node in &list.spare {
            ui.set_visible(node, false);
        }
        *self = list;
        Ok(())
    }

    fn set_length<T: TextBlock>(&self, ui: &mut Ui<T>, length: f32) {
        let content = Some(Vec2::AXES[self.shape.axis as usize] * length);
        let scroll = ui.tree.node(self.view).and_then(|node| node.scroll);
        // Borrowing the node to change it would have it solved again on every frame.
        if scroll.is_none_or(|scroll| scroll.content == content) {
            return;
        }
        if let Some(scroll) = ui
            .tree
            .node_mut(self.view)
            .and_then(|node| node.scroll.as_mut())
        {
            scroll.content = content;
        }
        ui.keep_scroll_in_range(self.view);
    }
}
