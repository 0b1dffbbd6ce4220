//! Writing files safely.

use kelapa_source::Diagnostic;
use std::io::Write;
use std::path::Path;
use std::{fs, process};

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
