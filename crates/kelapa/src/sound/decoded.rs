//! Short sounds are decoded only once.

use std::sync::{Arc, Weak};

/// What a speaker has decoded, kept for as long as the game holds the file that it came from.
#[derive(Debug)]
pub(crate) struct Decoded<T>(Vec<(Weak<[u8]>, T)>);

impl<T> Decoded<T> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn get_or_decode<E>(
        &mut self,
        file: &Arc<[u8]>,
        decode: impl FnOnce() -> Result<T, E>,
    ) -> Result<&T, E> {
        let file = Arc::downgrade(file);
        let known = self.0.iter().position(|(other, _)| other.ptr_eq(&file));
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push((file, decode()?));
        }
        Ok(&self.0[index].1)
    }

    pub(crate) fn forget_released(&mut self) {
        self.0.retain(|(file, _)| file.strong_count() > 0);
    }
}
