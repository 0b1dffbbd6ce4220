//! A sort for code that seldom runs.
//!
//! The standard sorts are compiled again for each type and closure, at several kilobytes each, and
//! a game's download has dozens. This one sorts indexes, so all its callers share one copy.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// A stable sort. It allocates, unless the items are in order already.
///
/// ```
/// let mut names = ["crab", "bat", "cod"];
/// kelapa_core::sort_by(&mut names, |one, other| one.len().cmp(&other.len()));
/// assert_eq!(names, ["bat", "cod", "crab"]);
/// ```
pub fn sort_by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &mut |one, other| {
        compare(&items[one], &items[other])
    });
    // The moves form cycles. The first item of each is passed along it, until it is at its place.
    for first in 0..sources.len() {
        let mut place = first;
        loop {
            let source = core::mem::replace(&mut sources[place], place);
            if source == first {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// For each place, the item that belongs there. It is empty if none has to move.
fn order(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    sources
}
