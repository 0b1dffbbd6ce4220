//! Which nodes are live, which wait for the solver, and which the painter has yet to hear of.

use crate::{Axis, NodeId};
use alloc::vec::Vec;
use core::{num::NonZeroU32, ops::BitOr};

/// What has happened to a node. Several can be joined with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Change(u8);

impl Change {
    /// The solver moved it within its parent.
    pub const MOVED: Self = Self(1);
    /// The solver changed its size, or the size of its scrolled content.
    pub const RESIZED: Self = Self(2);
    /// Its [`Look`](crate::Look) may have changed.
    pub const LOOK: Self = Self(4);
    /// Its [`Layout`](crate::Layout) may have changed, which holds its anchor and whether it is
    /// visible.
    pub const LAYOUT: Self = Self(8);
    /// Its content, or any other part of the [`Node`](crate::Node), may have changed.
    pub const CONTENT: Self = Self(16);
    /// Its children were added to, removed or put in another order.
    pub const CHILDREN: Self = Self(32);
    /// Its scroll offset changed.
    pub const SCROLLED: Self = Self(64);
    /// Everything.
    pub const ALL: Self = Self(127);

    /// Whether the two have a change in common.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Change {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the solver has to do for a node.
///
/// ```text
/// bit    7       6     5    4    3    2    1    0
///        queued  sort  place     arrange   measure
///                      y    x    y    x    y    x
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Work(u8);

impl Work {
    /// Put its children in the order of z.
    pub(crate) const SORT: Self = Self(64);
    /// For a change to its own layout.
    pub(crate) const OWN: Self = Self(0b11);
    /// For a change to anything in the node.
    pub(crate) const NODE: Self = Self(0b1111);
    /// For a change to its list of children.
    pub(crate) const CHILDREN: Self = Self(Self::NODE.0 | Self::SORT.0);
    /// The slot is in a list of `Marks::levels`. This outlasts its node, so that the next is not
    /// listed twice.
    const QUEUED: u8 = 128;

    /// Work out its rule again.
    #[inline]
    pub(crate) const fn measure(axis: Axis) -> Self {
        Self(1 << axis as u8)
    }

    /// Place all of its children.
    #[inline]
    pub(crate) const fn arrange(axis: Axis) -> Self {
        Self(4 << axis as u8)
    }

    /// Place it, and none of its siblings.
    #[inline]
    pub(crate) const fn place(axis: Axis) -> Self {
        Self(16 << axis as u8)
    }

    #[inline]
    pub(crate) const fn has(self, work: Self) -> bool {
        self.0 & work.0 != 0
    }

    #[inline]
    pub(crate) const fn has_all(self, work: Self) -> bool {
        self.0 & work.0 == work.0
    }
}

/// The parent of the root, and of a vacant slot.
const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Odd while the node lives.
    generation: NonZeroU32,
    parent: u32,
    depth: u16,
    work: u8,
    change: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    slots: Vec<Slot>,
    /// The nodes with work, by depth. A node that has moved to another depth may be listed at its
    /// old one too.
    levels: Vec<Vec<u32>>,
    has_work: bool,
    changed: Vec<u32>,
}

impl Marks {
    #[inline]
    pub(crate) fn is_live(&self, id: NodeId) -> bool {
        self.slots
            .get(id.index())
            .is_some_and(|slot| slot.generation == id.generation)
    }

    #[inline]
    pub(crate) fn id(&self, index: usize) -> NodeId {
        NodeId {
            index: index as u32,
            generation: self.slots[index].generation,
        }
    }

    #[inline]
    pub(crate) fn parent(&self, index: usize) -> Option<usize> {
        match self.slots[index].parent {
            NOBODY => None,
            parent => Some(parent as usize),
        }
    }

    pub(crate) fn depth(&self, index: usize) -> usize {
        self.slots[index].depth.into()
    }

    /// Brings a new or vacant slot to life.
    pub(crate) fn occupy(&mut self, index: usize, parent: Option<usize>) -> NodeId {
        match self.slots.get_mut(index) {
            Some(slot) => slot.generation = next(slot.generation),
            None => self.slots.push(Slot {
                generation: NonZeroU32::MIN,
                parent: NOBODY,
                depth: 0,
                work: 0,
                change: 0,
            }),
        }
        self.set_parent(index, parent);
        self.ask(index, Work::NODE);
        self.note(index, Change::ALL);
        self.id(index)
    }

    pub(crate) fn vacate(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        slot.generation = next(slot.generation);
        slot.parent = NOBODY;
        slot.work &= Work::QUEUED;
    }

    pub(crate) fn set_parent(&mut self, index: usize, parent: Option<usize>) {
        let depth = parent.map_or(0, |parent| self.slots[parent].depth + 1);
        if self.levels.len() <= depth.into() {
            self.levels.resize(usize::from(depth) + 1, Vec::new());
        }
        let slot = &mut self.slots[index];
        slot.parent = parent.map_or(NOBODY, |parent| parent as u32);
        let has_new_depth = slot.depth != depth;
        slot.depth = depth;
        // Work that is waiting follows the node to its new level.
        if has_new_depth && slot.work != 0 {
            self.levels[usize::from(depth)].push(index as u32);
        }
    }

    /// Gives the solver work.
    #[inline]
    pub(crate) fn ask(&mut self, index: usize, work: Work) {
        let slot = &mut self.slots[index];
        if slot.work == 0 {
            self.levels[usize::from(slot.depth)].push(index as u32);
            self.has_work = true;
        }
        slot.work |= work.0 | Work::QUEUED;
    }

    pub(crate) fn has_work(&self) -> bool {
        self.has_work
    }

    pub(crate) fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Puts another list in the place of a level, and gives the one that was there.
    pub(crate) fn swap_level(&mut self, depth: usize, level: Vec<u32>) -> Vec<u32> {
        core::mem::replace(&mut self.levels[depth], level)
    }

    /// The work of a node that is listed at this depth.
    #[inline]
    pub(crate) fn work_at(&self, index: usize, depth: usize) -> Work {
        let slot = self.slots[index];
        if usize::from(slot.depth) == depth {
            Work(slot.work)
        } else {
            Work(0)
        }
    }

    #[inline]
    pub(crate) fn work(&self, index: usize) -> Work {
        Work(self.slots[index].work)
    }

    /// Offers each node that has work to `finish`, if its parent has all of `parents_work`. It
    /// forgets the work of those that `finish` says are done, and gives their number.
    #[inline(always)]
    pub(crate) fn finish_early(
        &mut self,
        parents_work: Work,
        mut finish: impl FnMut(usize) -> bool,
    ) -> usize {
        let slots = self.slots.as_mut_slice();
        let mut count = 0;
        for level in &mut self.levels {
            let listed = level.as_mut_slice();
            let mut kept = 0;
            for at in 0..listed.len() {
                let index = listed[at] as usize;
                let parent = slots.get(slots[index].parent as usize);
                let is_offered =
                    parent.is_some_and(|parent| Work(parent.work).has_all(parents_work));
                if is_offered && finish(index) {
                    slots[index].work = 0;
                } else {
                    listed[kept] = index as u32;
                    kept += 1;
                }
            }
            count += level.len() - kept;
            level.truncate(kept);
        }
        count
    }

    /// Forgets all work, and says how many nodes had some.
    pub(crate) fn finish_work(&mut self) -> usize {
        let count = self.levels.iter().map(Vec::len).sum();
        for level in &mut self.levels {
            for index in level.drain(..) {
                self.slots[index as usize].work = 0;
            }
        }
        self.has_work = false;
        count
    }

    /// Gives the painter news.
    #[inline]
    pub(crate) fn note(&mut self, index: usize, change: Change) {
        let slot = &mut self.slots[index];
        if slot.change == 0 {
            self.changed.push(index as u32);
        }
        slot.change |= change.0;
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub(crate) fn next_change(&mut self) -> Option<(NodeId, Change)> {
        loop {
            let index = self.changed.pop()? as usize;
            let change = Change(core::mem::take(&mut self.slots[index].change));
            let is_live = self.slots[index].generation.get() % 2 == 1;
            if is_live {
                return Some((self.id(index), change));
            }
        }
    }
}

/// The last generation is odd, so the count starts again at an even one.
fn next(generation: NonZeroU32) -> NonZeroU32 {
    const FIRST_VACANT: NonZeroU32 = NonZeroU32::new(2).unwrap();
    generation.checked_add(1).unwrap_or(FIRST_VACANT)
}
