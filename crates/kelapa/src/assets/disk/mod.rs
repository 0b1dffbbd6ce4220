//! Files in a folder.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;

use kelapa_source::FileLimits;
use std::path::PathBuf;

/// Reads files from a folder. Paths may climb out of it, as those of maps and layouts do.
///
/// In a browser it reads the files that `kelapa web` has put on the site.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    /// What relative paths count from. Empty is the working folder.
    pub folder: PathBuf,
    /// A file larger than this is refused before it is read.
    pub limits: FileLimits,
}

impl Disk {
    /// Reads from this folder. If the working folder has none of that name and the program's own
    /// folder has, it is that one.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        #[cfg(not(target_arch = "wasm32"))]
        let folder = desktop::find(folder);
        Self {
            folder,
            limits: FileLimits::default(),
        }
    }
}
