//! Files in a folder.

use kelapa_source::{Diagnostic, FileLimits, Files, path};
use std::path::{Path, PathBuf};
use std::{fs, io};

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
        Self {
            folder: folder.into(),
            limits: FileLimits::default(),
        }
    }

    /// The file that a path would lead to on Windows or macOS, where its author may have worked.
    fn in_any_case(&self, path: &str) -> Option<String> {
        let mut found = PathBuf::new();
        for part in Path::new(path) {
            let folder = Path::new(".").join(&self.folder).join(&found);
            if folder.join(part).exists() {
                found.push(part);
                continue;
            }
            let wanted = part.to_str()?;
            let names = fs::read_dir(folder)
                .ok()?
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
            found.push(
                names
                    .filter(|name| path::is_same_in_any_case(name, wanted))
                    .min()?,
            );
        }
        Some(found.to_string_lossy().into_owned())
    }
}

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                match self.in_any_case(path) {
                    Some(found) => Diagnostic::in_another_case(path, &found),
                    None => Diagnostic::not_found(path),
                }
            }
            _ => Diagnostic::new(path, error),
        };
        let place = self.folder.join(path);
        let metadata = fs::metadata(&place).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Diagnostic::new(
                path,
                "expected a file, found a folder or a device",
            ));
        }
        self.limits
            .check_size(path, metadata.len().try_into().unwrap_or(usize::MAX))?;
        fs::read(place).map_err(failed)
    }

    fn exists(&mut self, path: &str) -> bool {
        self.folder.join(path).is_file()
    }
}
