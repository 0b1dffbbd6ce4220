//! The disk, read once however many files use the same one.

use kelapa::assets::Disk;
use kelapa::source::{Diagnostic, Files};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Past so many bytes the cache starts afresh.
const MOST_BYTES: usize = 256 << 20;

/// Clones share what has been read.
#[derive(Clone, Default)]
pub(super) struct Cache(Rc<RefCell<Kept>>);

#[derive(Default)]
struct Kept {
    files: HashMap<String, Vec<u8>>,
    bytes: usize,
}

impl Files for Cache {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let mut kept = self.0.borrow_mut();
        if let Some(bytes) = kept.files.get(path) {
            return Ok(bytes.clone());
        }
        let bytes = Disk::default().bytes(path)?;
        if kept.bytes + bytes.len() > MOST_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += bytes.len();
        kept.files.insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    fn exists(&mut self, path: &str) -> bool {
        Disk::default().exists(path)
    }
}
