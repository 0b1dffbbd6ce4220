//! Placing children by their own positions, against the parent or a sibling.

use super::{Pass, Room, rule::Rule};
use crate::NodeId;

/// The room before a child, as far as it is known without the parent's size.
pub(super) fn lead(rule: &Rule) -> f32 {
    if rule.of.is_some() {
        return 0.0;
    }
    match rule.at.fraction {
        // It is placed from the parent's start.
        0.0 => rule.at.units - rule.own * rule.size_in(0.0),
        // It is placed from the parent's end, so the room lies after it.
        1.0 => -rule.at.units - (1.0 - rule.own) * rule.size_in(0.0),
        _ => 0.0,
    }
}

impl<const IS_Y: bool> Pass<'_, IS_Y> {
    #[inline]
    pub(super) fn place_freely(&mut self, index: usize, room: Room) {
        self.place_against(index, room, None);
    }

    #[inline]
    fn place_against(&mut self, index: usize, room: Room, sibling: Option<Room>) {
        let rule = &self.cells[index].rule;
        let room = room.inset(rule.margin);
        let size = rule.size_in(room.length);
        let other = sibling.unwrap_or(room);
        let start = other.start + rule.at.of(other.length) - rule.own * size;
        self.put(index, start, size);
    }

    /// Places one child of a loose parent. A parent that has stopped being loose has placed all of
    /// its children.
    pub(super) fn place_alone(&mut self, index: usize) {
        if let Some(parent) = self.marks.parent(index)
            && self.cells[parent].is_loose
        {
            self.place_freely(index, self.room_in(parent));
        }
    }

    /// Places the children that `is_free` picks, and says whether any of them names a sibling.
    pub(super) fn place_free_children(
        &mut self,
        parent: usize,
        children: &[NodeId],
        room: Room,
        is_free: impl Fn(&Rule) -> bool,
    ) -> bool {
        let mut has_chains = false;
        for child in children.iter().map(|child| child.index()) {
            let cell = &mut self.cells[child];
            if is_free(&cell.rule) {
                cell.is_waiting = cell.rule.of.is_some();
                has_chains |= cell.is_waiting;
                if !cell.is_waiting {
                    self.place_freely(child, room);
                }
            }
        }
        if has_chains {
            for &child in children {
                self.place_chain(parent, child, room);
            }
        }
        has_chains
    }

    /// Follows the siblings that a child waits on, then places them from the far end back. Each is
    /// visited once.
    fn place_chain(&mut self, parent: usize, first: NodeId, room: Room) {
        let mut next = Some(first);
        while let Some(child) = next.filter(|child| self.cells[child.index()].is_waiting) {
            self.cells[child.index()].is_waiting = false;
            self.scratch.chain.push(child);
            let is_sibling = |id: &NodeId| {
                self.marks.is_live(*id) && self.marks.parent(id.index()) == Some(parent)
            };
            next = self.cells[child.index()].rule.of.filter(is_sibling);
        }
        // A chain that leads back into itself is a cycle, and its far end goes by the parent.
        let mut sibling = next.filter(|end| !self.scratch.chain.contains(end));
        while let Some(child) = self.scratch.chain.pop() {
            let cell = sibling.map(|sibling| &self.cells[sibling.index()]);
            let against = cell.map(|cell| Room {
                start: cell.start,
                length: cell.size,
            });
            self.place_against(child.index(), room, against);
            sibling = Some(child);
        }
    }
}
