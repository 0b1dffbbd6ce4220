//! The game's files, inside its program.

use kelapa::source::MemoryFiles;

pub(crate) fn files() -> MemoryFiles {
    let mut files = MemoryFiles::new();
    let embedded: &[(&str, &'static [u8])] = &include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    embedded
        .iter()
        .for_each(|(path, bytes)| files.insert(path, *bytes));
    files
}
