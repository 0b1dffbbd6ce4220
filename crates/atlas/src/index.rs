//! Frames by name.

use crate::{FrameId, names};
use alloc::{string::String, vec::Vec};
use core::{hash::BuildHasher, iter, ops::Range};
use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

/// The part of a name that it is looked up by.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Whole,
    /// Without its extension.
    Stem,
    /// Without its extension and its number.
    Series,
}

/// Names in one text, and small tables of their numbers, so that a large index stays in the
/// processor's cache.
///
/// Each table gives the latest name with a key, and each name links to the one before it with the
/// same key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    text: String,
    names: Vec<Name>,
    /// For each kind of key, the latest name that has each key.
    latest: [HashTable<u32>; 3],
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Debug)]
struct Name {
    frame: FrameId,
    start: usize,
    /// For each kind of key, its length, and the name before this one that has it.
    lengths: [u32; 3],
    earlier: [u32; 3],
}

/// The number that no name has.
const NONE: u32 = u32::MAX;

impl Name {
    fn key(&self, kind: usize) -> Range<usize> {
        self.start..self.start + self.lengths[kind] as usize
    }
}

impl Index {
    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    /// Adds a name. Those before it whose frames are not `is_live` are passed over from now on.
    pub(crate) fn insert(&mut self, name: &str, frame: FrameId, is_live: impl Fn(FrameId) -> bool) {
        let Self {
            text,
            names,
            latest,
            hasher,
        } = self;
        let number = names.len() as u32;
        let stem = names::stem(name);
        let mut earlier = [NONE; 3];
        let keys = [name, stem, names::series(stem)];
        for (kind, key) in keys.into_iter().enumerate() {
            let key_of = |number: &u32| &text[names[*number as usize].key(kind)];
            let has_key = |known: &u32| key_of(known) == key;
            let rehash = |known: &u32| hasher.hash_one(key_of(known));
            match latest[kind].entry(hasher.hash_one(key), has_key, rehash) {
                Entry::Vacant(vacant) => {
                    vacant.insert(number);
                }
                Entry::Occupied(mut before) => {
                    earlier[kind] = core::mem::replace(before.get_mut(), number);
                }
            }
            // Linking past removed frames keeps the chain short when one sheet is loaded over and
            // over.
            while let Some(before) = names.get(earlier[kind] as usize)
                && !is_live(before.frame)
            {
                earlier[kind] = before.earlier[kind];
            }
        }
        names.push(Name {
            frame,
            start: text.len(),
            lengths: keys.map(|key| key.len() as u32),
            earlier,
        });
        text.push_str(name);
    }

    /// The names that have this key, with their frames, the latest first.
    pub(crate) fn find(
        &self,
        kind: Key,
        key: &str,
    ) -> impl Iterator<Item = (&str, FrameId)> + use<'_> {
        let kind = kind as usize;
        let name = |number: u32| self.names.get(number as usize);
        let has_key = |number: &u32| {
            self.text.as_bytes()[self.names[*number as usize].key(kind)] == *key.as_bytes()
        };
        let latest = self.latest[kind]
            .find(self.hasher.hash_one(key), has_key)
            .and_then(|&number| name(number));
        iter::successors(latest, move |later| name(later.earlier[kind]))
            .map(|name| self.entry(name))
    }

    /// Every name, with its frame.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, FrameId)> {
        self.names.iter().map(|name| self.entry(name))
    }

    fn entry(&self, name: &Name) -> (&str, FrameId) {
        (&self.text[name.key(Key::Whole as usize)], name.frame)
    }
}
