//! The files of a game, as its readers see them.

use kelapa_source::{Diagnostic, Files};
use kelapa_text::BmFont;
use std::collections::BTreeSet;
use std::fmt;

/// Wraps any [`Files`]: text may be UTF-8, or UTF-16 with a byte order mark, and the paths asked for are noted.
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
    pub fn bmfont(&mut self, path: &str) -> Result<Option<BmFont>, Diagnostic> {
        let bytes = self.bytes(path)?;
        let from_text = || {
            // BMFont writes the font's name in the machine's own code page, and all that is read is ASCII.
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            BmFont::recognises(&text).then(|| BmFont::parse(path, &text))
        };
        BmFont::from_binary(path, &bytes)
            .or_else(from_text)
            .transpose()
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
        let bytes = self.bytes(path)?;
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let message = format_args!(
                "the file is not valid {} text; save it as UTF-8",
                encoding.name()
            );
            return Err(Diagnostic::new(path, message)
                .at_offset(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)));
        }
        Ok(text.into_owned())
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
