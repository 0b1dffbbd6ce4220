//! The places that a search has yet to visit.

use crate::heap::bytes_of;
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;

/// A place, and what it cost to get there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) place: u32,
    pub(crate) cost: u32,
    /// The entry below it in its bucket.
    below: u32,
}

/// A queue of buckets, each a stack for a small range of priorities.
///
/// It is faster than a heap, because it does not sort within a bucket. A search makes up for that:
/// it visits a place again if it finds a cheaper way there, and empties the last bucket before it
/// answers. No priority may be pushed that belongs in a bucket already passed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    least_priority: u32,
    /// A bucket is two to this power wide.
    width_bits: u32,
    /// A bit for each bucket that holds anything.
    filled: Vec<u64>,
    /// The top entry of each filled bucket.
    tops: Vec<u32>,
    entries: Vec<Entry>,
    /// The top of the stack of entries that can be used again.
    spare: u32,
    current: usize,
}

impl Queue {
    pub(crate) fn restart(&mut self, least_priority: u32, width_bits: u32) {
        self.least_priority = least_priority;
        self.width_bits = width_bits;
        self.filled.clear();
        self.entries.clear();
        self.spare = NONE;
        self.current = 0;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: u32, place: u32, cost: u32) {
        let bucket = ((priority - self.least_priority) >> self.width_bits) as usize;
        if bucket / 64 >= self.filled.len() {
            self.make_room(bucket);
        }
        let word = &mut self.filled[bucket / 64];
        let bit = 1 << (bucket % 64);
        let top = &mut self.tops[bucket];
        let below = core::hint::select_unpredictable(*word & bit == 0, NONE, *top);
        *word |= bit;

        let entry = Entry { place, cost, below };
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            *top = self.spare;
            self.spare = spare.below;
            *spare = entry;
        } else {
            *top = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    /// The newest entry of the first bucket, unless all in that bucket have a priority of `limit`
    /// or more.
    #[inline(always)]
    pub(crate) fn pop_below(&mut self, limit: u32) -> Option<Entry> {
        let mut word = self.current / 64;
        while *self.filled.get(word)? == 0 {
            word += 1;
        }
        let bit = self.filled[word].trailing_zeros();
        self.current = word * 64 + bit as usize;
        let floor = self.least_priority + ((self.current as u32) << self.width_bits);
        if floor >= limit {
            return None;
        }

        let top = self.tops[self.current];
        let entry = self.entries[top as usize];
        self.tops[self.current] = entry.below;
        self.filled[word] ^= u64::from(entry.below == NONE) << bit;
        self.entries[top as usize].below = self.spare;
        self.spare = top;
        Some(entry)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        bytes_of(&self.filled) + bytes_of(&self.tops) + bytes_of(&self.entries)
    }

    #[cold]
    fn make_room(&mut self, bucket: usize) {
        let words = (bucket / 64 + 1).next_power_of_two().max(16);
        self.filled.resize(words, 0);
        if self.tops.len() < words * 64 {
            self.tops.resize(words * 64, NONE);
        }
    }
}
