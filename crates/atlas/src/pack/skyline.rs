//! One attempt at a page of a given width: fill the lowest gap of the skyline, again and again.
//!
//! A gap takes a rectangle of exactly its width if there is one; or else one that comes level with
//! its taller neighbour; or else the most urgent one that fits.

use alloc::vec::Vec;
use core::{cmp::Reverse, hint::select_unpredictable};
use kelapa_core::{UVec2, glam::Vec2Swizzles};

/// A rank that no rectangle has.
const NONE: u32 = u32::MAX;

/// So many rectangles of the right height are looked at, to find one that is still free.
const LEVEL_TRIES: usize = 12;

/// What makes a rectangle urgent. No one order is best for every set.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Tallest,
    Largest,
    Longest,
    Widest,
}

/// A rectangle, as it would lie.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    index: u32,
    size: UVec2,
    is_turned: bool,
    /// Which of the different widths it has.
    class: u32,
    /// The rank of the next candidate that is as wide.
    next: u32,
}

/// A rectangle that has been placed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) index: usize,
    pub(super) position: UVec2,
    pub(super) is_turned: bool,
}

/// Rectangles in order of urgency, sorted once for any number of attempts.
pub(super) struct Queue {
    count: usize,
    candidates: Vec<Candidate>,
    /// The different widths, ascending.
    widths: Vec<u32>,
    /// A binary tree whose leaves hold the best rank of each width, and whose other nodes hold the
    /// best below them.
    ranks: Vec<u32>,
    /// Each candidate's height, width and rank, packed into one number and sorted.
    by_height: Vec<u64>,
}

impl Queue {
    pub(super) fn new(
        sizes: impl ExactSizeIterator<Item = UVec2>,
        order: Order,
        may_turn: bool,
    ) -> Self {
        let count = sizes.len();
        let mut candidates = Vec::with_capacity(count << u32::from(may_turn));
        for (index, size) in (0..).zip(sizes) {
            let upright = Candidate {
                index,
                size,
                is_turned: false,
                class: 0,
                next: NONE,
            };
            candidates.push(upright);
            if may_turn && size.x != size.y {
                candidates.push(Candidate {
                    size: size.yx(),
                    is_turned: true,
                    ..upright
                });
            }
        }
        candidates.sort_by_key(|&Candidate { size, .. }| {
            let (first, second) = match order {
                Order::Tallest => (size.y, size.x),
                Order::Largest => (size.x.saturating_mul(size.y), size.y),
                Order::Longest => (size.max_element(), size.min_element()),
                Order::Widest => (size.x, size.y),
            };
            Reverse(u64::from(first) << 32 | u64::from(second))
        });

        let mut widths: Vec<u32> = candidates
            .iter()
            .map(|candidate| candidate.size.x)
            .collect();
        widths.sort_unstable();
        widths.dedup();
        // Each leaf starts a list of the candidates of its width, linked by `next`. Node n has
        // children 2n and 2n + 1.
        let leaves = (widths.len() + 1).next_power_of_two();
        let mut ranks = alloc::vec![NONE; 2 * leaves];
        for (rank, candidate) in candidates.iter_mut().enumerate().rev() {
            let class = widths.partition_point(|&width| width < candidate.size.x);
            candidate.class = class as u32;
            candidate.next = core::mem::replace(&mut ranks[leaves + class], rank as u32);
        }
        for node in (1..leaves).rev() {
            ranks[node] = ranks[2 * node].min(ranks[2 * node + 1]);
        }
        let keys = (0..)
            .zip(&candidates)
            .map(|(rank, candidate)| Self::height_key(candidate.size) << 32 | rank);
        let mut by_height: Vec<u64> = keys.collect();
        by_height.sort_unstable();
        Self {
            count,
            candidates,
            widths,
            ranks,
            by_height,
        }
    }

    /// No side, with its padding, passes 16 bits.
    fn height_key(size: UVec2) -> u64 {
        u64::from(size.y) << 16 | u64::from(size.x)
    }

    /// The candidates that are exactly as tall as `gap` and no wider, widest first.
    fn level_with(&self, gap: UVec2) -> impl Iterator<Item = &Candidate> {
        let end = self
            .by_height
            .partition_point(|&key| key >> 32 <= Self::height_key(gap));
        let level = self.by_height[..end]
            .iter()
            .rev()
            .take_while(move |&&key| key >> 48 == u64::from(gap.y));
        level.map(|&key| &self.candidates[key as u32 as usize])
    }
}

/// A level stretch of the skyline.
#[derive(Clone, Copy, Debug)]
struct Roof {
    left: u32,
    height: u32,
}

/// The memory that attempts share.
#[derive(Default)]
pub(super) struct Skyline {
    /// From left to right, between two endless walls.
    roofs: Vec<Roof>,
    ranks: Vec<u32>,
    is_placed: Vec<bool>,
    pub(super) placed: Vec<Placed>,
}

impl Skyline {
    /// Packs a page of `size`, and gives the size that was used.
    ///
    /// With `most_waste`, it gives up once more area than that is lost or a rectangle does not fit.
    /// Without, it places what it can.
    pub(super) fn pack(
        &mut self,
        queue: &Queue,
        size: UVec2,
        most_waste: Option<u64>,
    ) -> Option<UVec2> {
        self.roofs.clear();
        self.roofs.extend(
            [(0, NONE), (0, 0), (size.x, NONE)].map(|(left, height)| Roof { left, height }),
        );
        self.ranks.clone_from(&queue.ranks);
        self.is_placed.clear();
        self.is_placed.resize(queue.count, false);
        self.placed.clear();

        let mut used = UVec2::ZERO;
        let mut waste = 0;
        while self.placed.len() < queue.count {
            let at = self.lowest();
            let [before, gap, after] = [self.roofs[at - 1], self.roofs[at], self.roofs[at + 1]];
            let width = after.left - gap.left;
            let depth = before.height.max(after.height) - gap.height;
            let Some(candidate) = self.choose(queue, UVec2::new(width, depth)) else {
                // Nothing fits, so the gap is given up as far as its lower neighbour.
                let height = before.height.min(after.height);
                if height == NONE {
                    break;
                }
                waste += u64::from(width) * u64::from(height - gap.height);
                if most_waste.is_some_and(|most| waste > most) {
                    return None;
                }
                self.raise(at, height);
                continue;
            };
            // The lowest gap only rises, so what is too tall now always will be.
            let top = gap.height + candidate.size.y;
            let cannot_turn = queue.candidates.len() == queue.count;
            if top > size.y && most_waste.is_some() && cannot_turn {
                return None;
            }
            if top > size.y {
                continue;
            }
            self.is_placed[candidate.index as usize] = true;
            // Against the taller neighbour, which keeps the skyline smooth.
            let spare = width - candidate.size.x;
            let on_right = spare > 0 && after.height > before.height;
            let position = UVec2::new(gap.left + if on_right { spare } else { 0 }, gap.height);
            if spare > 0 {
                let left = if on_right {
                    position.x
                } else {
                    gap.left + candidate.size.x
                };
                self.roofs.insert(at + 1, Roof { left, ..gap });
            }
            self.raise(at + usize::from(on_right), top);
            used = used.max(position + candidate.size);
            self.placed.push(Placed {
                index: candidate.index as usize,
                position,
                is_turned: candidate.is_turned,
            });
        }
        let is_done = most_waste.is_none() || self.placed.len() == queue.count;
        is_done.then_some(used)
    }

    fn lowest(&self) -> usize {
        // With the height above the index in one number, a plain minimum finds both, with no
        // branch.
        let keys = (0u64..)
            .zip(&self.roofs)
            .map(|(at, roof)| u64::from(roof.height) << 32 | at);
        keys.min().unwrap_or(1) as u32 as usize
    }

    /// Sets a roof's height, and joins it to neighbours that are level with it.
    fn raise(&mut self, at: usize, height: u32) {
        self.roofs[at].height = height;
        if self.roofs[at + 1].height == height {
            self.roofs.remove(at + 1);
        }
        if self.roofs[at - 1].height == height {
            self.roofs.remove(at);
        }
    }

    /// Chooses a free rectangle for a gap whose taller neighbour is `gap.y` higher.
    fn choose(&mut self, queue: &Queue, gap: UVec2) -> Option<Candidate> {
        let fitting = queue.widths.partition_point(|&known| known <= gap.x);
        let widest = fitting.checked_sub(1)?;
        let level = self.free_and_level(queue, gap);
        let level_fills_gap = level.is_some_and(|level| level.size.x == gap.x);
        if !level_fills_gap && queue.widths[widest] == gap.x {
            let leaf = self.ranks.len() / 2 + widest;
            if let Some(exact) = self.take_free(queue, |ranks| ranks[leaf]) {
                return Some(exact);
            }
        }
        if let Some(&level) = level {
            return Some(level);
        }
        self.take_free(queue, |ranks| best_rank_before(ranks, fitting))
    }

    /// A free rectangle that fits the gap and comes level with its taller neighbour.
    fn free_and_level<'q>(&self, queue: &'q Queue, gap: UVec2) -> Option<&'q Candidate> {
        let is_beside_wall = gap.y >= NONE / 2;
        if is_beside_wall {
            return None;
        }
        let mut tries = queue.level_with(gap).take(LEVEL_TRIES);
        tries.find(|level| !self.is_placed[level.index as usize])
    }

    /// Takes the candidates that `best` finds out of the tree, until one has not been placed
    /// already.
    fn take_free(&mut self, queue: &Queue, best: impl Fn(&[u32]) -> u32) -> Option<Candidate> {
        loop {
            let candidate = *queue.candidates.get(best(&self.ranks) as usize)?;
            // The next of its width takes its leaf, and the nodes above are brought up to date.
            let mut node = self.ranks.len() / 2 + candidate.class as usize;
            let mut rank = candidate.next;
            while node > 1 {
                self.ranks[node] = rank;
                rank = rank.min(self.ranks[node ^ 1]);
                node /= 2;
            }
            if !self.is_placed[candidate.index as usize] {
                return Some(candidate);
            }
        }
    }
}

/// The best rank in the leaves before `leaf`. They all lie under the left siblings on its way up
/// the tree.
#[inline]
fn best_rank_before(ranks: &[u32], leaf: usize) -> u32 {
    let mut node = ranks.len() / 2 + leaf;
    let mut rank = NONE;
    while node > 1 {
        let is_right_child = node & 1 == 1;
        rank = rank.min(select_unpredictable(is_right_child, ranks[node ^ 1], NONE));
        node /= 2;
    }
    rank
}
