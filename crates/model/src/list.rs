//! What happened to a list.

use alloc::vec::Vec;

/// Each search is linear, so this bounds the cost of one look at a small multiple of the list's
/// length.
const MOST_SEARCHES: usize = 256;

/// One edit. Its indexes count in the list as the edits before it left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListChange<'a, T> {
    /// This item now stands at this index, and those from there on follow it.
    Inserted(usize, &'a T),
    /// The item at this index is gone.
    Removed(usize),
    /// This item has taken the place of the one at this index.
    Replaced(usize, &'a T),
    /// An item was taken out and put in again.
    Moved {
        /// Where it was.
        from: usize,
        /// Where it is now.
        to: usize,
    },
}

/// One view's or listener's memory of a list, which is any field that is a slice. It holds a copy
/// of the items.
///
/// ```
/// use kelapa_model::{ListChange, ListWatch};
///
/// let mut watch = ListWatch::new();
/// watch.changes(&["sword", "key"], |_| {});
/// let mut changes = Vec::new();
/// watch.changes(&["key"], |change| changes.push(change));
/// assert_eq!(changes, [ListChange::Removed(0)]);
/// ```
#[derive(Clone, Debug)]
pub struct ListWatch<T> {
    seen: Vec<T>,
}

impl<T> Default for ListWatch<T> {
    fn default() -> Self {
        Self { seen: Vec::new() }
    }
}

impl<T: Clone + PartialEq> ListWatch<T> {
    /// A watch that has seen an empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reports edits that turn the list at the last call into this one. Items are told apart by
    /// `==`.
    ///
    /// After 256 edits in one look, the rest of the difference comes as removals and inserts.
    pub fn changes<'a>(&mut self, list: &'a [T], mut report: impl FnMut(ListChange<'a, T>)) {
        let seen = &mut self.seen;
        // The items that both lists end with are left alone.
        let from_the_end = seen.iter().rev().zip(list.iter().rev());
        let tail = from_the_end.take_while(|(old, new)| old == new).count();
        let new = &list[..list.len() - tail];

        // Each edit is made to `seen` too, so the two lists agree before `at`.
        let mut at = 0;
        let mut searches = 0;
        while at < new.len().min(seen.len() - tail) && searches < MOST_SEARCHES {
            if seen[at] == new[at] {
                at += 1;
                continue;
            }
            searches += 1;
            let change = first_edit(&seen[..seen.len() - tail], new, at);
            match change {
                ListChange::Inserted(_, item) => seen.insert(at, item.clone()),
                ListChange::Removed(_) => {
                    seen.remove(at);
                }
                ListChange::Replaced(_, item) => seen[at].clone_from(item),
                ListChange::Moved { from, to } if from < to => seen[from..=to].rotate_left(1),
                ListChange::Moved { from, to } => seen[to..=from].rotate_right(1),
            }
            // Step past a new item, since it may be unequal to itself, as NaN is.
            if matches!(change, ListChange::Inserted(..) | ListChange::Replaced(..)) {
                at += 1;
            }
            report(change);
        }

        let stale = at..seen.len() - tail;
        for index in stale.clone().rev() {
            report(ListChange::Removed(index));
        }
        for (index, item) in new.iter().enumerate().skip(at) {
            report(ListChange::Inserted(index, item));
        }
        seen.splice(stale, new[at..].iter().cloned());
    }
}

/// The edit for the first index at which two lists differ.
fn first_edit<'a, T: PartialEq>(old: &[T], new: &'a [T], at: usize) -> ListChange<'a, T> {
    let find = |list: &[T], item: &T| {
        let offset = list[at..].iter().position(|other| other == item)?;
        Some(at + offset)
    };
    match (find(new, &old[at]), find(old, &new[at])) {
        (None, None) => ListChange::Replaced(at, &new[at]),
        (None, Some(_)) => ListChange::Removed(at),
        (Some(_), None) => ListChange::Inserted(at, &new[at]),
        // Of the two items, the one that travels further is the one that was moved.
        (Some(to), Some(from)) if to.min(old.len() - 1) > from => ListChange::Moved {
            from: at,
            to: to.min(old.len() - 1),
        },
        (Some(_), Some(from)) => ListChange::Moved { from, to: at },
    }
}
