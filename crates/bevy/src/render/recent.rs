//! A cache that forgets what a whole frame has not asked for.

use std::collections::HashMap;
use std::hash::Hash;
use std::mem;

#[derive(Debug)]
pub(super) struct Recent<K, V> {
    this_frame: HashMap<K, V>,
    last_frame: HashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self {
            this_frame: HashMap::new(),
            last_frame: HashMap::new(),
        }
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    pub(super) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let entry = self.this_frame.entry(key);
        entry.or_insert_with_key(|key| self.last_frame.remove(key).unwrap_or_else(make))
    }

    pub(super) fn end_frame(&mut self) {
        self.last_frame.clear();
        mem::swap(&mut self.last_frame, &mut self.this_frame);
    }
}
