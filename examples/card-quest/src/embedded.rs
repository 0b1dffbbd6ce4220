//! The game's files, inside its program.

use kelapa::source::MemoryFiles;

pub(crate) fn files() -> MemoryFiles {
    let mut files = MemoryFiles::new();
    let embedded: &[(&str, &'static [u8])] = &include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    for (path, bytes) in embedded.iter() {
        files.insert(path, *bytes);
    }
    files
}
