//! A place in a section.

use crate::Scripts;
use crate::program::{Mark, Section};
use alloc::{string::String, vec::Vec};
use core::hash::{Hash, Hasher};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) file: String,
    pub(crate) label: String,
    pub(crate) fingerprint: u32,
    /// An index into the section's lines.
    pub(crate) line: usize,
    /// The section's lines as this run knows them. They are copied only when the run stops here.
    pub(crate) marks: Vec<Mark>,
    /// The lines ahead that ran before an edit put them there, in order.
    pub(crate) passed: Vec<usize>,
    /// Whether an edit removed the call that this frame waits on, so that `line` is the one to
    /// return to.
    pub(crate) has_lost_call: bool,
}

impl Hash for Frame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The fingerprint stands for the marks.
        (&self.file, &self.label, self.fingerprint, self.line).hash(hasher);
        (self.has_lost_call, self.passed.len()).hash(hasher);
        // A slice of `usize` would be hashed as raw bytes, whose number depends on the target.
        for line in &self.passed {
            line.hash(hasher);
        }
    }
}
impl Frame {
    pub(crate) fn at_start(file: &str, label: &str, section: &Section) -> Self {
        Self {
            file: file.into(),
            label: label.into(),
            fingerprint: section.fingerprint,
            line: 0,
            marks: Vec::new(),
            passed: Vec::new(),
            has_lost_call: false,
        }
    }

    /// The section that has its label now.
    pub(crate) fn labelled<'a>(&self, scripts: &'a Scripts) -> Option<&'a Section> {
        scripts.files.get(&self.file)?.sections.get(&self.label)
    }

    /// Whether its indices count the lines of this section.
    pub(crate) fn is_in(&self, section: &Section) -> bool {
        section.fingerprint == self.fingerprint && self.line <= section.lines.len()
    }

    /// Goes on after the call that it waits on.
    pub(crate) fn come_back(&mut self, scripts: &Scripts) {
        let has_lost_call = core::mem::take(&mut self.has_lost_call);
        if !has_lost_call && let Some(section) = self.labelled(scripts) {
            self.line = section.after(self.line);
        }
    }
}
