//! Where saves are kept.

use kelapa_source::{Diagnostic, Files, MemoryFiles, path};
use std::fmt::Debug;

/// Files that can also be written.
pub trait Storage: Files + Debug {
    /// Replaces a file.
    ///
    /// # Errors
    /// The file cannot be written.
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic>;

    /// Removes a file, if it is there. Only [`Saves::delete`](super::Saves::delete) needs this.
    ///
    /// # Errors
    /// The file cannot be removed.
    fn remove(&mut self, path: &str) -> Result<(), Diagnostic> {
        Err(Diagnostic::new(path, "this storage cannot remove files"))
    }

    /// The names of the files that lie directly in a folder, in any order. A folder that is not
    /// there has none. Only [`Saves::list`](super::Saves::list) needs this.
    ///
    /// # Errors
    /// The folder cannot be read.
    fn list(&mut self, folder: &str) -> Result<Vec<String>, Diagnostic> {
        Err(Diagnostic::new(folder, "this storage cannot list files"))
    }
}

impl Storage for MemoryFiles {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        self.insert(path, text.as_bytes().to_vec());
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<(), Diagnostic> {
        Self::remove(self, path);
        Ok(())
    }

    fn list(&mut self, folder: &str) -> Result<Vec<String>, Diagnostic> {
        let folder = path::fold(folder);
        let within = self
            .paths()
            .filter(|file| path::fold(path::folder(file)) == folder);
        Ok(within.map(|file| path::file_name(file).into()).collect())
    }
}
