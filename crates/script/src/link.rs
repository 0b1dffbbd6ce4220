//! Reading a script with the files that it names, and checking that their jumps land.

use crate::Limits;
use crate::parse::parse;
use crate::program::File;
use crate::reach::warn_of_unreachable_lines;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{format, string::String};
use kelapa_source::{Diagnostic, FileLimits, Files, Nearest, Warnings, path};

/// Parsed files, by their folded paths.
pub(crate) type Library = BTreeMap<String, File>;

/// All that is wrong with a script and the files that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What stops it from loading, such as bad jumps and unknown commands.
    pub errors: Warnings,
    /// Lines that can never run.
    pub warnings: Warnings,
}

/// Reads a script and the files that it names, and reports every fault.
/// [`Scripts::load`](crate::Scripts::load) stops at the first.
pub fn check(path: &str, files: &mut (impl Files + ?Sized)) -> Report {
    let text_of = |path: &str| files.text(path);
    read(path, &Library::new(), Limits::default(), text_of).report
}

/// What came of reading a script and the files that it leads to.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) files: Library,
    pub(crate) report: Report,
    /// The files that could not be read. Each is reported at the lines that name it.
    failures: BTreeMap<String, Diagnostic>,
}

/// Reads the files that `root` leads to and that are not `loaded`, and checks their jumps.
pub(crate) fn read(
    root: &str,
    loaded: &Library,
    limits: Limits,
    mut text_of: impl FnMut(&str) -> Result<String, Diagnostic>,
) -> Reading {
    let root = path::fold(root);
    let sizes = FileLimits {
        bytes: limits.file_bytes,
        lines: limits.file_lines,
        values: limits.file_values,
        ..FileLimits::default()
    };
    let mut checked_text_of = |path: &str| {
        let text = text_of(path)?;
        sizes.check_lines(path, &text)?;
        let words = text.split_ascii_whitespace().map(drop);
        let marks = text.bytes().filter(u8::is_ascii_punctuation).map(drop);
        sizes.check_values(path, words.chain(marks))?;
        Ok(text)
    };

    let mut reading = Reading::default();
    let mut queue = VecDeque::from([root.clone()]);
    let mut seen = BTreeSet::from([root.clone()]);
    while let Some(path) = queue.pop_front() {
        if loaded.contains_key(&path) {
            continue;
        }
        match checked_text_of(&path) {
            Ok(text) => {
                let file = parse(&path, &text, limits, &mut reading.report.errors);
                warn_of_unreachable_lines(&path, &file, &mut reading.report.warnings);
                for (_, target) in file.targets() {
                    if seen.insert(target.file.clone()) {
                        queue.push_back(target.file.clone());
                    }
                }
                reading.files.insert(path, file);
            }
            Err(error) if path == root => reading.report.errors.add(|| error),
            Err(error) => {
                reading.failures.insert(path, error);
            }
        }
    }
    reading.check_jumps(loaded);
    reading
}

impl Reading {
    fn check_jumps(&mut self, loaded: &Library) {
        // A bad jump is compared with every label, which is much quicker when they lie side by
        // side.
        let mut joined_labels = BTreeMap::new();
        for (path, file) in &self.files {
            for (line, target) in file.targets() {
                let error = |message| Diagnostic::new(path, message).at_line(line, target.column);
                if let Some(failure) = self.failures.get(&target.file) {
                    let unreadable =
                        || error(format!("cannot read {failure}")).because(failure.cause());
                    self.report.errors.add(unreadable);
                    continue;
                }
                let label = target.label.as_deref();
                let landing = self.files.get(&target.file).or(loaded.get(&target.file));
                if let Some(landing) = landing
                    && landing.section(label).is_none()
                {
                    let place = if target.file == *path {
                        String::new()
                    } else {
                        format!(" in {}", target.file)
                    };
                    let known = joined_labels
                        .entry(&target.file)
                        .or_insert_with(|| join_labels(landing));
                    let missing = || error(no_label(known.split_ascii_whitespace(), label, &place));
                    self.report.errors.add(missing);
                }
            }
        }
    }
}

fn join_labels(file: &File) -> String {
    file.labels().flat_map(|label| [label, " "]).collect()
}

/// The message for a label that is missing, with the nearest of those that are `known`.
pub(crate) fn no_label<'a>(
    known: impl Iterator<Item = &'a str>,
    label: Option<&str>,
    place: &str,
) -> String {
    let label = label.unwrap_or_default();
    let nearest = Nearest::new(label, known);
    format!("there is no label `{label}`{place}{nearest}")
}
