//! Names for the states of a layer.

use kelapa_core::sync::Arc;

/// Equal only to its own clones. It is an address, which nothing else can have while one of them
/// lives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Token(Arc<()>);

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Token {}

/// One state of a layer. Layers with equal revisions hold the same, however they were cloned,
/// edited or read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Only one layer ever counts along a branch.
    branch: Token,
    edits: u64,
}

impl Revision {
    /// How many more edits this has had than `other`, whether or not it came from it.
    pub(super) fn edits_after(&self, other: &Self) -> Option<usize> {
        self.edits.checked_sub(other.edits)?.try_into().ok()
    }
}

/// Gives a layer its revisions. A clone has the same one, and starts a branch of its own with its
/// first edit.
#[derive(Debug)]
pub(super) struct History {
    now: Revision,
    owns_branch: bool,
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            now: Revision::default(),
            owns_branch: true,
        }
    }

    pub(super) fn now(&self) -> &Revision {
        &self.now
    }

    /// Counts an edit.
    pub(super) fn advance(&mut self) {
        if !self.owns_branch {
            self.now.branch = Token::default();
            self.owns_branch = true;
        }
        self.now.edits += 1;
    }
}

impl Clone for History {
    fn clone(&self) -> Self {
        Self {
            now: self.now.clone(),
            owns_branch: false,
        }
    }
}
