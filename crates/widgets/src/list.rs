//! Lists that make only the rows in view.

use crate::{Host, TextBlock, Ui};
use alloc::vec::Vec;
use kelapa_core::Vec2;
use kelapa_layout::{
    Axis, Bookmark, EditError, FlowKind, Length, NodeId, Position, Scroll, TreeId,
};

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
    axis: Axis,
    gap: f32,
    padding: [f32; 2],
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
    /// Takes over the parent of `template`, which is hidden and copied for each row. The list runs
    /// across if that parent is a row and otherwise down, with its gap and padding.
    ///
    /// # Errors
    /// The template has been removed, or is the root.
    pub fn new<T: TextBlock>(ui: &mut Ui<T>, template: NodeId) -> Result<Self, EditError> {
        let view = ui
            .tree
            .parent(template)
            .and_then(|view| ui.tree.node(view))
            .ok_or(EditError::Stale)?;
        let axis = if view.flow.kind == FlowKind::Row {
            Axis::X
        } else {
            Axis::Y
        };
        Self::along(ui, template, axis)
    }

    fn along<T: TextBlock>(
        ui: &mut Ui<T>,
        template: NodeId,
        axis: Axis,
    ) -> Result<Self, EditError> {
        let view = ui.tree.parent(template).ok_or(EditError::Stale)?;
        let node = ui.tree.node_mut(view).ok_or(EditError::Stale)?;
        let flow = node.flow;
        let padding = flow.padding;
        let padding = match axis {
            Axis::X => [padding.left, padding.right],
            Axis::Y => [padding.top, padding.bottom],
        };
        let scroll = node.scroll.unwrap_or(Scroll {
            axes: Axis::BOTH.map(|each| each == axis),
            ..Scroll::default()
        });
        // The list places the rows itself.
        node.flow.kind = FlowKind::Free;
        node.scroll = Some(scroll);
        node.touchable = true;
        node.look.clip = true;
        ui.tree
            .layout_mut(template)
            .ok_or(EditError::Stale)?
            .visible = false;
        Ok(Self {
            view,
            template,
            bookmark: ui.tree.bookmark(template).ok_or(EditError::Stale)?,
            followed: Followed(Some(ui.tree.id().clone())),
            axis,
            gap: flow.gap[axis as usize],
            padding,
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
        mut key: impl FnMut(usize) -> K,
        mut fill: impl FnMut(&mut Ui<T>, NodeId, usize),
    ) -> Result<(), EditError> {
        ui.follow_tree();
        if self.followed.0.as_ref() != Some(ui.tree.id()) {
            self.take_over(ui)?;
        }
        ui.solve(host);
        let along = self.axis as usize;
        let pitch = (ui.tree.size(self.template)[along] + self.gap).max(1.0);
        self.set_length(
            ui,
            (pitch * count as f32 - self.gap).max(0.0) + self.padding[0] + self.padding[1],
        );
        ui.solve(host);

        // One more on each side lets the focus step to a row that is just out of view.
        let start = ui.tree.scroll_offset(self.view)[along] - self.padding[0];
        let end = (((start + ui.tree.size(self.view)[along]) / pitch) as usize)
            .saturating_add(2)
            .min(count);
        for row in &mut self.rows {
            row.is_in_view = false;
        }
        for item in ((start / pitch) as usize).saturating_sub(1)..end {
            let key = key(item);
            match self
                .rows
                .iter_mut()
                .find(|row| row.key == key && !row.is_in_view)
            {
                Some(row) => {
                    row.item = item;
                    row.is_in_view = true;
                }
                None => self.waiting.push((key, item)),
            }
        }
        for row in self.rows.extract_if(.., |row| !row.is_in_view) {
            ui.forget_input(row.node);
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
        for (place, row) in self.rows.iter_mut().enumerate() {
            let position = Position::from_start(Length::units(pitch * row.item as f32));
            if ui
                .tree
                .node(row.node)
                .is_some_and(|node| node.layout[self.axis].position != position)
            {
                ui.tree.layout_mut(row.node).ok_or(EditError::Stale)?[self.axis]
                    .set_position(position);
            }
            // The focus goes by file order.
            if ui.tree.children(self.view).get(place) != Some(&row.node) {
                ui.tree.move_to(row.node, self.view, place)?;
            }
            if !row.is_filled {
                row.is_filled = true;
                fill(ui, row.node, row.item);
            }
        }
        Ok(())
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
        ui.tree
            .ancestors(id)
            .find_map(|above| self.rows.iter().find(|row| row.node == above))
            .map(|row| &row.key)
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
        // A view that a list has taken over no longer says that it was a row.
        let runs_across = view.flow.kind == FlowKind::Row
            || (view.flow.kind == FlowKind::Free && self.axis == Axis::X);
        let mut list = Self::along(ui, template, if runs_across { Axis::X } else { Axis::Y })?;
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
        let content = Some(Vec2::AXES[self.axis as usize] * length);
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
