//! The faults that a check has found, each told once.

use crate::paths::shorten;
use crate::report;
use kelapa::source::{Diagnostic, Warnings};
use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) files: usize,
    errors: HashSet<String>,
    unlisted_errors: usize,
    /// Each warning, and the file that led to it. They wait, since one may yet turn out to be an
    /// error.
    warnings: Vec<(Diagnostic, String)>,
    unlisted_warnings: usize,
}

impl Tally {
    pub(super) fn fail(&mut self, error: &Diagnostic) {
        if self.errors.insert(error.to_string()) {
            report::error(error);
        }
    }

    pub(super) fn fail_all(&mut self, errors: &Warnings) {
        for error in errors.kept() {
            self.fail(error);
        }
        self.unlisted_errors += errors.unlisted();
    }

    pub(super) fn warn_all(&mut self, warnings: &Warnings, user: &str) {
        self.warnings.extend(
            warnings
                .kept()
                .iter()
                .map(|warning| (warning.clone(), user.into())),
        );
        self.unlisted_warnings += warnings.unlisted();
    }

    /// Prints the warnings, and gives the summary. It is an `Err` if the check has failed.
    pub(super) fn finish(self, is_strict: bool) -> Result<String, String> {
        let errors = self.errors.len() + self.unlisted_errors;
        let mut told = self.errors;
        let mut warnings = self.unlisted_warnings;
        for (warning, user) in self
            .warnings
            .iter()
            .filter(|(warning, _)| told.insert(warning.to_string()))
        {
            let line = if warning.file() == user {
                warning.to_string()
            } else {
                format!("{warning} (used by {user})")
            };
            report::warning(&shorten(&line));
            warnings += 1;
        }
        if self.unlisted_warnings > 0 {
            report::warning(&format!("and {} more", self.unlisted_warnings));
        }
        let summary = format!(
            "files: {}, errors: {errors}, warnings: {warnings}",
            self.files
        );
        if errors > 0 || (is_strict && warnings > 0) {
            Err(summary)
        } else {
            Ok(summary)
        }
    }
}
