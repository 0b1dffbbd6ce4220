//! How a reader reaches other files.

use crate::{Cause, Diagnostic, path, without_bom};
use alloc::{borrow::Cow, collections::BTreeMap, string::String, vec::Vec};

/// Files by path. Readers ask with paths from [`path::fold`].
///
/// A file is ready (`Ok`), on its way ([`Diagnostic::pending`]) or failed (any other error, such as
/// [`Diagnostic::not_found`]). A reader that meets a pending file gives that error back, and is run
/// again later.
///
/// ```
/// use kelapa_source::{Diagnostic, Files};
///
/// struct OneFile;
///
/// impl Files for OneFile {
///     fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
///         match path {
///             "hello.txt" => Ok(b"hello".to_vec()),
///             _ => Err(Diagnostic::not_found(path)),
///         }
///     }
/// }
///
/// assert_eq!(OneFile.text("hello.txt")?, "hello");
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait Files {
    /// The content of a file.
    ///
    /// # Errors
    /// The file is on its way, does not exist or cannot be read.
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic>;

    /// The content as text. By default it must be UTF-8, and a byte order mark is dropped.
    ///
    /// # Errors
    /// Those of [`bytes`](Self::bytes), or the content is not text.
    fn text(&mut self, path: &str) -> Result<String, Diagnostic> {
        let bytes = self.bytes(path)?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            Diagnostic::new(path, format_args!("the file is not UTF-8 text: {error}"))
        })?;
        Ok(without_bom(text).into())
    }

    /// Whether there is such a file. By default this reads it.
    fn exists(&mut self, path: &str) -> bool {
        !self
            .bytes(path)
            .is_err_and(|error| error.cause() == Cause::NotFound)
    }
}

impl<F: Files + ?Sized> Files for &mut F {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        (**self).bytes(path)
    }

    fn text(&mut self, path: &str) -> Result<String, Diagnostic> {
        (**self).text(path)
    }

    fn exists(&mut self, path: &str) -> bool {
        (**self).exists(path)
    }
}

/// Files held in memory, such as those from `include_bytes!`.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Cow<'static, [u8]>>,
    /// The latest spelling of each path, by its lower case. The file may have been removed since.
    spellings: BTreeMap<String, String>,
}

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file. Static bytes are not copied.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) {
        let path = path::fold(path);
        self.spellings.insert(lower_case(&path), path.clone());
        self.files.insert(path, bytes.into());
    }

    /// Removes a file, if it is there.
    pub fn remove(&mut self, path: &str) {
        self.files.remove(&path::fold(path));
    }

    /// The paths of all the files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(entries: I) -> Self {
        let mut files = Self::new();
        for (path, bytes) in entries {
            files.insert(path.as_ref(), bytes.as_ref().to_vec());
        }
        files
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>, const N: usize> From<[(P, B); N]> for MemoryFiles {
    fn from(entries: [(P, B); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl Files for MemoryFiles {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let folded = path::fold(path);
        if let Some(bytes) = self.files.get(&folded) {
            return Ok(bytes.to_vec());
        }
        let spelling = self.spellings.get(&lower_case(&folded));
        match spelling.filter(|known| self.files.contains_key(*known)) {
            Some(found) => Err(Diagnostic::in_another_case(path, found)),
            None => Err(Diagnostic::not_found(path)),
        }
    }

    fn exists(&mut self, path: &str) -> bool {
        self.files.contains_key(&path::fold(path))
    }
}

/// Letter by letter, as [`path::is_same_in_any_case`] compares.
fn lower_case(path: &str) -> String {
    path.chars().flat_map(char::to_lowercase).collect()
}
