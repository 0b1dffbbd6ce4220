//! A place in a section.

use crate::Scripts;
use crate::program::Section;
use crate::resume::Mark;
use alloc::{string::String, vec::Vec};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub(crate) file: String,
    pub(crate) label: String,
    pub(crate) fingerprint: u32,
    /// An index into the section's lines.
    pub(crate) line: usize,
    /// The section's lines as this run knows them. They are copied only when the run stops here.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) marks: Vec<Mark>,
    /// The lines ahead that ran before an edit put them there, in order.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) passed: Vec<usize>,
    /// Whether an edit removed the call that this frame waits on, so that `line` is the one to return to.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) has_lost_call: bool,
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
    pub(super) fn come_back(&mut self, scripts: &Scripts) {
        let has_lost_call = core::mem::take(&mut self.has_lost_call);
        if let Some(section) = self.labelled(scripts).filter(|_| !has_lost_call) {
            self.line = section.after(self.line);
        }
    }
}
