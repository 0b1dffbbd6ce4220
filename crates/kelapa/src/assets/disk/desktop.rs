//! Files on the machine's own disk.

use super::Disk;
use kelapa_source::{Cause, Diagnostic, Files, path};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A game that is started from a menu or a file manager may have any working folder.
pub(super) fn find(folder: PathBuf) -> PathBuf {
    if Path::new(".").join(&folder).is_dir() {
        return folder;
    }
    let beside = beside_program(&folder);
    beside.filter(|beside| beside.is_dir()).unwrap_or(folder)
}

fn beside_program(folder: &Path) -> Option<PathBuf> {
    Some(env::current_exe().ok()?.parent()?.join(folder))
}

impl Disk {
    fn missing(&self, path: &str) -> Diagnostic {
        if let Some(found) = self.in_any_case(path) {
            return Diagnostic::in_another_case(path, &found);
        }
        // With no folder, the path itself says where the file was looked for.
        let Ok(folder) = std::path::absolute(&self.folder) else {
            return Diagnostic::not_found(path);
        };
        let beside = beside_program(&self.folder).filter(|beside| *beside != folder);
        let shown = folder.display();
        let message = match beside {
            _ if folder.is_dir() => format!("no such file in {shown}"),
            Some(beside) => format!(
                "no such file; there is no folder {shown}, and none beside the program at {}",
                beside.display()
            ),
            None => format!("no such file; there is no folder {shown}"),
        };
        Diagnostic::new(path, message).because(Cause::NotFound)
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
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => self.missing(path),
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
