//! Errors and warnings that say where and why.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::{self, Display};

/// The kind of trouble, for callers that act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The content is wrong, or the file cannot be read.
    Invalid,
    /// The file does not exist.
    NotFound,
    /// The file has been asked for but has not arrived. Try the whole load again later.
    Pending,
    /// The input is past a limit, which the message names.
    Limit,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The file as a whole.
    File,
    /// A place in its text.
    Line {
        /// From 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
    },
    /// A path of names through the file's tree, such as `shop/list/buy`.
    Node(String),
}

/// An error or a warning about a file. It prints as `file:line:column: message`.
///
/// ```
/// use kelapa_source::Diagnostic;
///
/// let text = "width = 3\nheight = tall";
/// let fault = Diagnostic::new("room.txt", "expected a number").at_part(text, &text[19..]);
/// assert_eq!(fault.to_string(), "room.txt:2:10: expected a number");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

// Boxed, so that a reader's `Result`s stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: String,
    place: Place,
    cause: Cause,
    message: String,
}

impl Diagnostic {
    /// Something is wrong with `file`. The message says what was found and what was expected.
    #[cold]
    pub fn new(file: &str, message: impl Display) -> Self {
        let message = alloc::format!("{message}");
        Self(Box::new(Details {
            file: file.into(),
            place: Place::File,
            cause: Cause::Invalid,
            message,
        }))
    }

    /// `file` does not exist.
    pub fn not_found(file: &str) -> Self {
        Self::new(file, "no such file").because(Cause::NotFound)
    }

    /// `file` does not exist, but `found` does, whose name differs only in letter case.
    pub fn in_another_case(file: &str, found: &str) -> Self {
        let message =
            format_args!("no such file; there is `{found}`, and letter case has to match");
        Self::new(file, message).because(Cause::NotFound)
    }

    /// `file` is on its way.
    pub fn pending(file: &str) -> Self {
        Self::new(file, "the file is still loading").because(Cause::Pending)
    }

    /// `file` is past a limit, which the message names.
    pub fn limit(file: &str, message: impl Display) -> Self {
        Self::new(file, message).because(Cause::Limit)
    }

    /// Sets the kind of trouble.
    pub fn because(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    /// Points at a line and column, both from 1.
    pub fn at_line(mut self, line: usize, column: usize) -> Self {
        self.0.place = Place::Line { line, column };
        self
    }

    /// Points at a byte of the file's text. Finding the line takes time in proportion to `offset`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_feeds = count_line_feeds(before);
        let last_line = crate::without_bom(before.rsplit('\n').next().unwrap_or(before));
        self.at_line(line_feeds + 1, last_line.chars().count() + 1)
    }

    /// Points at `part`, if that is a slice of the file's text. A string that has been unescaped is
    /// not.
    pub fn at_part(self, text: &str, part: &str) -> Self {
        let offset = part.as_ptr().addr().checked_sub(text.as_ptr().addr());
        match offset {
            Some(offset) if offset <= text.len() => self.at_offset(text, offset),
            _ => self,
        }
    }

    /// Points at a node of the file's tree.
    pub fn at_node(mut self, path: impl Into<String>) -> Self {
        self.0.place = Place::Node(path.into());
        self
    }

    /// The file that it is about.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Where in the file.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The kind of trouble.
    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// What is wrong, without the file and place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether the load should simply be tried again later.
    pub fn is_pending(&self) -> bool {
        self.cause() == Cause::Pending
    }
}

/// The count of a short block fits a byte, which lets the compiler add many bytes at a time.
fn count_line_feeds(text: &str) -> usize {
    let mut count = 0;
    for block in text.as_bytes().chunks(128) {
        let in_block: u8 = block.iter().map(|&byte| u8::from(byte == b'\n')).sum();
        count += usize::from(in_block);
    }
    count
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details {
            file,
            place,
            message,
            ..
        } = &*self.0;
        match place {
            Place::File => write!(f, "{file}: {message}"),
            Place::Line { line, column } => write!(f, "{file}:{line}:{column}: {message}"),
            Place::Node(path) => write!(f, "{file}: at `{path}`: {message}"),
        }
    }
}

impl core::error::Error for Diagnostic {}

/// What a reader skipped or repaired. The first [`Warnings::KEPT`] are kept, and the rest are
/// counted.
///
/// ```
/// use kelapa_source::{Diagnostic, Warnings};
///
/// let mut warnings = Warnings::default();
/// warnings.add(|| Diagnostic::not_found("hero.png"));
/// assert_eq!(warnings.kept()[0].to_string(), "hero.png: no such file");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings {
    kept: Vec<Diagnostic>,
    unlisted: usize,
}

impl Warnings {
    /// How many warnings are kept. A file with a million faults then costs little more than a clean
    /// one.
    pub const KEPT: usize = 200;

    /// Adds a warning, unless it is already there. `make` runs only if there is room.
    pub fn add(&mut self, make: impl FnOnce() -> Diagnostic) {
        if self.kept.len() == Self::KEPT {
            self.unlisted += 1;
            return;
        }
        let warning = make();
        if !self.kept.contains(&warning) {
            self.kept.push(warning);
        }
    }

    /// Adds all of another reader's warnings.
    pub fn append(&mut self, other: Self) {
        self.unlisted += other.unlisted;
        for warning in other.kept {
            self.add(|| warning);
        }
    }

    /// The warnings that were kept, in order.
    pub fn kept(&self) -> &[Diagnostic] {
        &self.kept
    }

    /// How many more there were.
    pub fn unlisted(&self) -> usize {
        self.unlisted
    }

    /// Whether there were none.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }
}
