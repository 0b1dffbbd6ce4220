//! Lists that make only the rows in view.

use crate::{Host, Ui};
use alloc::vec::Vec;
use kelapa_core::Vec2;
use kelapa_layout_json::{Axis, EditError, FlowKind, Length, NodeId, Position, Scroll};

/// Shows any number of items in a scroll view, with copies of one row that are reused as they leave the view.
///
/// A row stays with its item's key, so a press or the focus on it survives items being added, removed or sorted.
#[derive(Clone, Debug)]
pub struct List<K> {
    view: NodeId,
    template: NodeId,
    axis: Axis,
    gap: f32,
    padding: [f32; 2],
    rows: Vec<Row<K>>,
    spare: Vec<NodeId>,
    /// Items in view that have no row yet.
    waiting: Vec<(K, usize)>,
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
    /// Takes over the parent of `template`, which is hidden and copied for each row. The list runs across if that
    /// parent is a row and otherwise down, with its gap and padding.
    pub fn new<H: Host>(ui: &mut Ui<H>, template: NodeId) -> Result<Self, EditError> {
        let view = ui.tree.parent(template).ok_or(EditError::Stale)?;
        let node = ui.tree.node_mut(view).ok_or(EditError::Stale)?;
        let (flow, padding) = (node.flow, node.flow.padding);
        let (axis, padding) = match flow.kind {
            FlowKind::Row => (Axis::X, [padding.left, padding.right]),
            _ => (Axis::Y, [padding.top, padding.bottom]),
        };
        let scroll = node.scroll.unwrap_or(Scroll { axes: Axis::BOTH.map(|each| each == axis), ..Scroll::default() });
        (node.flow.kind, node.scroll, node.touchable, node.look.clip) = (FlowKind::Free, Some(scroll), true, true);
        ui.tree.layout_mut(template).ok_or(EditError::Stale)?.visible = false;
        Ok(Self {
            view,
            template,
            axis,
            gap: flow.gap[axis as usize],
            padding,
            rows: Vec::new(),
            spare: Vec::new(),
            waiting: Vec::new(),
        })
    }

    /// Call it on each frame, between the `Ui`'s update and its draw. `key` is asked about the items in view, and
    /// `fill` gets the row and index of each that is new there.
    pub fn show<H: Host>(
        &mut self,
        ui: &mut Ui<H>,
        host: &mut H,
        count: usize,
        mut key: impl FnMut(usize) -> K,
        mut fill: impl FnMut(&mut Ui<H>, NodeId, usize),
    ) -> Result<(), EditError> {
        ui.solve(host);
        let along = self.axis as usize;
        let pitch = (ui.tree.size(self.template)[along] + self.gap).max(1.0);
        self.set_length(ui, (pitch * count as f32 - self.gap).max(0.0) + self.padding[0] + self.padding[1]);
        ui.solve(host);

        // One more on each side lets the focus step to a row that is just out of view.
        let start = ui.tree.scroll_offset(self.view)[along] - self.padding[0];
        let end = (((start + ui.tree.size(self.view)[along]) / pitch) as usize).saturating_add(2).min(count);
        self.rows.iter_mut().for_each(|row| row.is_in_view = false);
        for item in ((start / pitch) as usize).saturating_sub(1)..end {
            let key = key(item);
            match self.rows.iter_mut().find(|row| row.key == key && !row.is_in_view) {
                Some(row) => (row.item, row.is_in_view) = (item, true),
                None => self.waiting.push((key, item)),
            }
        }
        for row in self.rows.extract_if(.., |row| !row.is_in_view) {
            ui.forget_input(row.node);
            ui.tree.layout_mut(row.node).ok_or(EditError::Stale)?.visible = false;
            self.spare.push(row.node);
        }
        for (key, item) in self.waiting.drain(..) {
            let node = self.spare.pop().map_or_else(|| ui.tree.duplicate(self.template, self.view), Ok)?;
            ui.tree.layout_mut(node).ok_or(EditError::Stale)?.visible = true;
            self.rows.push(Row { node, key, item, is_filled: false, is_in_view: true });
        }
        self.rows.sort_unstable_by_key(|row| row.item);
        for (place, row) in self.rows.iter_mut().enumerate() {
            let position = Position::from_start(Length::units(pitch * row.item as f32));
            if ui.tree.node(row.node).is_some_and(|node| node.layout[self.axis].position != position) {
                ui.tree.layout_mut(row.node).ok_or(EditError::Stale)?[self.axis].set_position(position);
            }
            // The focus goes by file order.
            if ui.tree.children(self.view).get(place) != Some(&row.node) {
                ui.tree.move_to(row.node, self.view, place)?;
            }
            if !core::mem::replace(&mut row.is_filled, true) {
                fill(ui, row.node, row.item);
            }
        }
        Ok(())
    }

    /// Has the rows in view filled again by the next [`show`](Self::show), as when their items have changed.
    pub fn refill(&mut self) {
        self.rows.iter_mut().for_each(|row| row.is_filled = false);
    }

    /// The key of the row that holds a node, such as a button that was clicked.
    pub fn key_of<H: Host>(&self, ui: &Ui<H>, id: NodeId) -> Option<&K> {
        ui.tree.ancestors(id).find_map(|above| self.rows.iter().find(|row| row.node == above)).map(|row| &row.key)
    }

    fn set_length<H: Host>(&self, ui: &mut Ui<H>, length: f32) {
        let content = Some(Vec2::AXES[self.axis as usize] * length);
        let differs =
            ui.tree.node(self.view).and_then(|node| node.scroll).is_some_and(|scroll| scroll.content != content);
        if let Some(scroll) = differs.then(|| ui.tree.node_mut(self.view)?.scroll.as_mut()).flatten() {
            scroll.content = content;
            ui.keep_scroll_in_range(self.view);
        }
    }
}
