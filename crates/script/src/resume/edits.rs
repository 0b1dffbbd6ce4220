//! Which line of an edited section each old line has become.

use crate::program::Mark;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The most pairs of lines that are weighed against each other at once.
const LARGEST_TABLE: usize = 1 << 20;

/// A line's index in its section, and its mark.
type Line = (usize, Mark);

pub(super) struct Edits {
    /// For each old line, where it is now.
    pub(super) places: Vec<Option<usize>>,
    /// The lines that are unchanged and in their old order, by their old and new index.
    anchors: Vec<(usize, usize)>,
    is_taken: Vec<bool>,
}

impl Edits {
    /// The surest matches are made first, and each later round has only the lines that are left.
    pub(super) fn between(old: &[Mark], new: &[Mark]) -> Self {
        let mut edits = Self {
            places: vec![None; old.len()],
            anchors: Vec::new(),
            is_taken: vec![false; new.len()],
        };
        let whole = [0..old.len(), 0..new.len()];

        edits.anchors = edits.pair(old, new, whole.clone(), |one, other| {
            u32::from(one == other)
        });
        edits.pair_moved(old, new);

        // Between two anchors, any two lines of a kind may be one line reworded.
        let mut start = (0, 0);
        let mut ends = edits.anchors.clone();
        ends.push((old.len(), new.len()));
        for end in ends {
            edits.pair(old, new, [start.0..end.0, start.1..end.1], reworded_weight);
            start = end;
        }

        edits.pair(old, new, whole, moved_and_reworded_weight);
        edits
    }

    /// The old lines and the new ones between the two anchors round an old line.
    pub(super) fn gap_round(&self, line: usize) -> [Range<usize>; 2] {
        let next = self.anchors.partition_point(|&(old, _)| old < line);
        let (old_start, new_start) = match self.anchors[..next].last() {
            Some(&(old, new)) => (old + 1, new + 1),
            None => (0, 0),
        };
        let (old_end, new_end) = match self.anchors.get(next) {
            Some(&anchor) => anchor,
            None => (self.places.len(), self.is_taken.len()),
        };
        [old_start..old_end, new_start..new_end]
    }

    fn join(&mut self, old: usize, new: usize) {
        self.places[old] = Some(new);
        self.is_taken[new] = true;
    }

    /// Pairs the lines in two ranges that have no partner yet, keeping their order.
    fn pair(
        &mut self,
        old: &[Mark],
        new: &[Mark],
        [old_range, new_range]: [Range<usize>; 2],
        weight: fn(Mark, Mark) -> u32,
    ) -> Vec<(usize, usize)> {
        let old: Vec<Line> = old_range
            .filter(|&at| self.places[at].is_none())
            .map(|at| (at, old[at]))
            .collect();
        let new: Vec<Line> = new_range
            .filter(|&at| !self.is_taken[at])
            .map(|at| (at, new[at]))
            .collect();
        let mut pairs = Vec::new();
        align(&old, &new, weight, &mut pairs);
        for &(old, new) in &pairs {
            self.join(old, new);
        }
        pairs
    }

    /// Pairs the lines that are unchanged but out of their old order.
    fn pair_moved(&mut self, old: &[Mark], new: &[Mark]) {
        let mut free = BTreeMap::<u32, VecDeque<usize>>::new();
        for (at, mark) in new.iter().enumerate().filter(|&(at, _)| !self.is_taken[at]) {
            free.entry(mark.hash).or_default().push_back(at);
        }
        for (at, mark) in old.iter().enumerate() {
            if self.places[at].is_none()
                && let Some(place) = free.get_mut(&mark.hash).and_then(VecDeque::pop_front)
            {
                self.join(at, place);
            }
        }
    }
}

/// Any two lines of a kind count. The square makes one close pair worth more than two loose ones.
fn reworded_weight(one: Mark, other: Mark) -> u32 {
    match one.likeness(other) {
        Some(likeness) => 1 + likeness * likeness,
        None => 0,
    }
}

/// A line that was both moved and reworded has to keep half of its text.
fn moved_and_reworded_weight(one: Mark, other: Mark) -> u32 {
    match one.likeness(other) {
        Some(likeness) if likeness >= Mark::SAMPLES / 2 => likeness,
        _ => 0,
    }
}
/// Adds the pairs, in order on both sides, that weigh the most in all. A weight of 0 is no pair.
fn align(
    old: &[Line],
    new: &[Line],
    weight: fn(Mark, Mark) -> u32,
    pairs: &mut Vec<(usize, usize)>,
) {
    if old.is_empty() || new.is_empty() {
        return;
    }
    if old.len() > 1 && old.len().saturating_mul(new.len()) > LARGEST_TABLE {
        // Halve the job at the old middle line: at the nearest copy of it, or else at the same
        // share of the new lines.
        let middle = old.len() / 2;
        let copies = (0..new.len()).filter(|&at| new[at].1 == old[middle].1);
        let split = copies
            .min_by_key(|at| at.abs_diff(new.len() / 2))
            .unwrap_or(new.len() / 2);
        align(&old[..middle], &new[..split], weight, pairs);
        align(&old[middle..], &new[split..], weight, pairs);
        return;
    }

    // `best[row][column]` is the most that `old[row..]` and `new[column..]` can weigh.
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for row in (0..old.len()).rev() {
        for column in (0..new.len()).rev() {
            let paired = weight(old[row].1, new[column].1) + best[row + 1][column + 1];
            best[row][column] = paired.max(best[row + 1][column]).max(best[row][column + 1]);
        }
    }
    // Walk the table from its corner, and take each pair that the best total needs.
    let mut row = 0;
    let mut column = 0;
    while row < old.len() && column < new.len() {
        let own = weight(old[row].1, new[column].1);
        if own > 0 && best[row][column] == own + best[row + 1][column + 1] {
            pairs.push((old[row].0, new[column].0));
            row += 1;
            column += 1;
        } else if best[row][column] == best[row + 1][column] {
            row += 1;
        } else {
            column += 1;
        }
    }
}
