//! The files of a game, as its readers see them.

use kelapa_source::{Diagnostic, Files};
use std::collections::BTreeSet;
use std::fmt;

/// Wraps any [`Files`]: text may be UTF-8, or UTF-16 with a byte order mark, and the paths asked
/// for are noted.
pub struct Library {
    files: Box<dyn Files>,
    asked: BTreeSet<String>,
}

impl Library {
    /// Reads from `files`.
    pub fn new(files: impl Files + 'static) -> Self {
        Self {
            files: Box::new(files),
            asked: BTreeSet::new(),
        }
    }

    /// Reads a BMFont in any of its forms, if the file is one.
    ///
    /// # Errors
    /// The file cannot be read, or is a damaged BMFont.
    #[cfg(feature = "bmfont")]
    pub fn bmfont(&mut self, path: &str) -> Result<Option<kelapa_text::BmFont>, Diagnostic> {
        kelapa_assets::read_bmfont(path, &self.bytes(path)?).transpose()
    }

    /// Every path that has been asked for, found or not. These are the files to watch for changes.
    pub fn asked(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().map(String::as_str)
    }
}

impl Files for Library {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.asked.insert(path.into());
        self.files.bytes(path)
    }

    fn text(&mut self, path: &str) -> Result<String, Diagnostic> {
        kelapa_assets::decode_text(path, &self.bytes(path)?)
    }

    fn exists(&mut self, path: &str) -> bool {
        self.files.exists(path)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library")
            .field("asked", &self.asked)
            .finish_non_exhaustive()
    }
}
