//! Files that are loaded and linked.

use crate::Limits;
use crate::link::{self, Library, Reading};
use alloc::{collections::BTreeSet, string::String};
use kelapa_source::{Diagnostic, Files, Warnings, path};

/// Script files in which every jump is known to land.
///
/// ```
/// let scripts = kelapa_script::Scripts::parse("inn.script", "== welcome\nHost: Good evening.")?;
/// assert!(scripts.has_label("welcome"));
/// # Ok::<(), kelapa_script::kelapa_source::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    pub(crate) files: Library,
    pub(crate) limits: Limits,
    warnings: Warnings,
}

impl Scripts {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// No files yet, and limits of your own.
    pub fn with_limits(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Loads a file and every file that it names.
    ///
    /// # Errors
    /// Gives the first fault: a file that cannot be read, a line that is wrong, a jump that does
    /// not land, or a limit that is passed.
    pub fn load(path: &str, files: &mut (impl Files + ?Sized)) -> Result<Self, Diagnostic> {
        let mut scripts = Self::new();
        scripts.add(path, files)?;
        Ok(scripts)
    }

    /// Reads one file that names no others.
    ///
    /// # Errors
    /// Fails as [`load`](Self::load) does, and also if the script names another file.
    pub fn parse(path: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut scripts = Self::new();
        let only = path::fold(path);
        let text_of = |path: &str| {
            if path == only {
                Ok(text.into())
            } else {
                Err(Diagnostic::not_found(path))
            }
        };
        scripts.keep(link::read(path, &scripts.files, scripts.limits, text_of))?;
        Ok(scripts)
    }

    /// Loads one more file and those that it names, unless they are loaded.
    ///
    /// # Errors
    /// Fails as [`load`](Self::load) does. After an error nothing has changed.
    pub fn add(&mut self, path: &str, files: &mut (impl Files + ?Sized)) -> Result<(), Diagnostic> {
        let text_of = |path: &str| files.text(path);
        self.keep(link::read(path, &self.files, self.limits, text_of))
    }

    /// The lines that can never run.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    /// Every label as `(file, label)`, in the order of their names.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .flat_map(|(path, file)| file.labels().map(move |label| (path.as_str(), label)))
    }

    /// Every speaker and text that the player may read: the keys that a string table needs.
    pub fn texts(&self) -> BTreeSet<&str> {
        let sections = self.files.values().flat_map(|file| file.sections.values());
        sections
            .flat_map(|section| &section.lines)
            .flat_map(|line| line.op.texts())
            .map(String::as_str)
            .collect()
    }

    fn keep(&mut self, reading: Reading) -> Result<(), Diagnostic> {
        let Reading {
            mut files, report, ..
        } = reading;
        if let Some(error) = report.errors.kept().first() {
            return Err(error.clone());
        }
        self.files.append(&mut files);
        self.warnings.append(report.warnings);
        Ok(())
    }
}
