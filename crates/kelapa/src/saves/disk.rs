//! Saves in a folder.

use super::Storage;
use crate::assets::{Disk, write_file};
use kelapa_source::Diagnostic;
use std::path::Path;
use std::{fs, io};

impl Storage for Disk {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        let path = self.folder.join(path);
        write_file(&path, text.as_bytes())?;
        remove_leftovers(&path);
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<(), Diagnostic> {
        match fs::remove_file(self.folder.join(path)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Diagnostic::new(
                path,
                format_args!("cannot remove the file: {error}"),
            )),
            _ => Ok(()),
        }
    }

    fn list(&mut self, folder: &str) -> Result<Vec<String>, Diagnostic> {
        let place = Path::new(".").join(&self.folder).join(folder);
        let failed = |error: io::Error| {
            let message = format_args!("cannot list the folder: {error}");
            Diagnostic::new(&place.to_string_lossy(), message)
        };
        let entries = match fs::read_dir(&place) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed)?,
        };
        let mut names = Vec::new();
        for entry in entries {
            let entry = entry.map_err(failed)?;
            // A name that is not Unicode is none that a game has saved under.
            if entry.path().is_file()
                && let Ok(name) = entry.file_name().into_string()
            {
                names.push(name);
            }
        }
        Ok(names)
    }
}

/// Release 1 left a file `SLOT.PROCESS.tmp` each time that it was killed in a save.
fn remove_leftovers(slot: &Path) {
    let folder = Path::new(".").join(slot.parent().unwrap_or(slot));
    let Ok(entries) = folder.read_dir() else {
        return;
    };
    for path in entries.flatten().map(|entry| entry.path()) {
        let stem = Path::new(path.file_stem().unwrap_or_default());
        let process = stem.extension().and_then(|number| number.to_str());
        let has_process = process.is_some_and(|number| number.parse::<u32>().is_ok());
        let is_temporary = path.extension().is_some_and(|extension| extension == "tmp");
        if is_temporary && has_process && stem.file_stem() == slot.file_name() {
            // The save itself has been written, so this is no reason to fail.
            _ = fs::remove_file(&path);
        }
    }
}
