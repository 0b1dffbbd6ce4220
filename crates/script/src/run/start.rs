//! Starting a run at a label.

use super::Runner;
use crate::Scripts;
use crate::frame::Frame;
use crate::link::no_label;
use crate::parse::split_target;
use alloc::{format, string::String, vec::Vec};
use kelapa_source::{Diagnostic, Nearest, path};

impl Scripts {
    /// Whether [`start`](Self::start) would find this.
    pub fn has_label(&self, target: &str) -> bool {
        self.start(target).is_ok()
    }

    /// Starts a run at `file:label`, at the top of `file`, or at a `label` that only one loaded
    /// file has.
    ///
    /// # Errors
    /// Fails if the file is not loaded or lacks the label, or if a bare label is in several files.
    pub fn start(&self, target: &str) -> Result<Runner, Diagnostic> {
        let (file, label) = split_target(target);
        let path = match file {
            Some(file) => path::fold(file),
            None => self.file_with(target)?,
        };
        self.frame(&path, label).map(Runner::at)
    }

    /// The start of a section.
    pub(super) fn frame(&self, path: &str, label: Option<&str>) -> Result<Frame, Diagnostic> {
        let Some(file) = self.files.get(path) else {
            let nearest = Nearest::new(path, self.files.keys());
            let message = format!("this script is not loaded{nearest}");
            return Err(Diagnostic::new(path, message));
        };
        let Some((label, section)) = file.section(label) else {
            return Err(Diagnostic::new(path, no_label(file.labels(), label, "")));
        };
        Ok(Frame::at_start(path, label, section))
    }

    fn file_with(&self, label: &str) -> Result<String, Diagnostic> {
        let has_label = |path: &&String| self.files[*path].sections.contains_key(label);
        let mut paths = self.files.keys().filter(has_label);
        match (paths.next(), paths.next()) {
            (Some(only), None) => Ok(only.clone()),
            (Some(one), Some(other)) => {
                let message =
                    format!("{other} has a label `{label}` too; start at `{one}:{label}`");
                Err(Diagnostic::new(one, message))
            }
            _ => {
                let known = self.labels().map(|(_, label)| label);
                let message = no_label(known, Some(label), "");
                let paths: Vec<_> = self.files.keys().map(String::as_str).collect();
                Err(Diagnostic::new(&paths.join(", "), message))
            }
        }
    }
}
