//! Writing files safely.

use kelapa_source::Diagnostic;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file under a temporary name and then renames it, so that a crash leaves the old one
/// whole.
///
/// Threads and processes that write one file take turns. What a killed one leaves is used up by the
/// next write.
///
/// # Errors
/// The file cannot be written. It is then as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes).map_err(|error| {
        Diagnostic::new(
            &path.to_string_lossy(),
            format_args!("cannot write the file: {error}"),
        )
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device takes the bytes as they come, and renaming would put a plain file in its
    // place.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let real = behind_links(path)?;
    if let Some(folder) = real.parent() {
        fs::create_dir_all(folder)?;
    }
    let temporary = real.with_added_extension("kelapa.tmp");
    let mut file = claim(&temporary)?;
    let write = || {
        file.set_len(0)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        if let Some(old) = old {
            // Some file systems have no permissions to keep.
            _ = file.set_permissions(old.permissions());
        }
        fs::rename(&temporary, &real)
    };
    let outcome = write();
    if outcome.is_err() {
        // The first error is the cause.
        _ = fs::remove_file(&temporary);
    }
    outcome
}

/// Where a path leads, even if no file is there yet. Writing there leaves symbolic links as they
/// are.
///
/// # Errors
/// The links go round in a circle, or the working folder is gone.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Opens the temporary file, and keeps other writers out of it until it is closed.
fn claim(temporary: &Path) -> io::Result<File> {
    loop {
        if temporary.is_symlink() {
            return Err(io::Error::other(format!(
                "{} is a symbolic link",
                temporary.display()
            )));
        }
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(temporary)?;
        if file.lock().is_err() {
            // The file system has no locks, which is no reason to lose the data.
            return Ok(file);
        }
        // The writer that held the lock may have renamed this file since it was opened.
        let held = identity(&file.metadata()?);
        if fs::symlink_metadata(temporary).is_ok_and(|named| identity(&named) == held) {
            return Ok(file);
        }
    }
}

fn identity(file: &Metadata) -> impl PartialEq + use<> {
    cfg_select! {
        unix => { std::os::unix::fs::MetadataExt::ino(file) }
        _ => { (file.created().ok(), file.modified().ok(), file.len()) }
    }
}
