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

thread_local! {
    /// The folder of `--assets`. A game makes its `Assets` itself, so there is no other way to it.
    static CHOSEN: std::cell::RefCell<Option<super::Disk>> = const { std::cell::RefCell::new(None) };
}

/// Has the `Assets` that `start` makes read from `folder`, whatever files they are given.
#[cfg(feature = "window")]
pub(crate) fn with_folder<T>(folder: Option<&std::path::Path>, start: impl FnOnce() -> T) -> T {
    CHOSEN.set(folder.map(super::Disk::new));
    let started = start();
    CHOSEN.set(None);
    started
}

impl Library {
    /// Reads from `files`.
    pub fn new(files: impl Files + 'static) -> Self {
        Self {
            files: Box::new(files),
            asked: BTreeSet::new(),
        }
    }

    /// Itself, unless the command line has chosen another folder.
    pub(super) fn or_chosen(self) -> Self {
        if cfg!(target_arch = "wasm32") {
            return self;
        }
        CHOSEN.with_borrow(|chosen| chosen.clone().map_or(self, Self::new))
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
