//! Files in a folder.

use kelapa_source::{Diagnostic, FileLimits, Files};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

/// Reads files from a folder. Paths may climb out of it, as those of maps and layouts do.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    /// What relative paths count from. Empty is the working directory.
    pub folder: PathBuf,
    /// A file larger than this is refused before it is read.
    pub limits: FileLimits,
}

impl Disk {
    /// Reads from this folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), limits: FileLimits::default() }
    }
}

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Diagnostic::not_found(path),
            _ => Diagnostic::new(path, error),
        };
        let place = self.folder.join(path);
        let metadata = fs::metadata(&place).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Diagnostic::new(path, "expected a file, found a folder or a device"));
        }
        self.limits.check_size(path, metadata.len().try_into().unwrap_or(usize::MAX))?;
        fs::read(place).map_err(failed)
    }

    fn exists(&mut self, path: &str) -> bool {
        self.folder.join(path).is_file()
    }
}

/// Writes a file under a temporary name and then renames it, so that a crash leaves the old one whole.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    // A link stays, and what it leads to is replaced.
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let temporary = real.with_added_extension(format!("{}.tmp", process::id()));
    let write = || {
        // A pipe or a device takes the bytes as they come, and renaming would put a plain file in its place.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = fs::File::create(&temporary)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&temporary, &real)
    };
    write().map_err(|error| {
        _ = fs::remove_file(&temporary);
        Diagnostic::new(&path.to_string_lossy(), format_args!("cannot write the file: {error}"))
    })
}
