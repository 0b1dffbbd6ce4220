//! Files that are loaded and linked.

use crate::check::{Report, warn_of_unreachable_lines};
use crate::parse::{parse, split_target};
use crate::program::File;
use crate::{Runner, run::Frame};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{format, string::String, vec::Vec};
use kelapa_source::{Diagnostic, FileLimits, Files, Nearest, Warnings, path};

/// How much a script may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of one file: 256 MiB, or 16 MiB on a 32-bit target.
    pub file_bytes: usize,
    /// The levels of brackets in an expression: 60.
    pub nesting: usize,
    /// The commands between two steps that the player sees: 100,000. It stops an endless loop.
    pub commands: usize,
    /// The calls that have not returned: 1,000.
    pub calls: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: FileLimits::default().bytes,
            nesting: 60,
            commands: 100_000,
            calls: 1000,
        }
    }
}

/// Script files in which every jump is known to land.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    pub(crate) files: BTreeMap<String, File>,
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
    pub fn load(path: &str, files: &mut (impl Files + ?Sized)) -> Result<Self, Diagnostic> {
        let mut scripts = Self::new();
        scripts.add(path, files).map(|()| scripts)
    }

    /// Reads one file that names no others.
    pub fn parse(path: &str, text: &str) -> Result<Self, Diagnostic> {
        let (mut scripts, only) = (Self::new(), path::fold(path));
        let text_of = |path: &str| {
            if path == only {
                Ok(text.into())
            } else {
                Err(Diagnostic::not_found(path))
            }
        };
        scripts.keep(scripts.read(path, text_of)).map(|()| scripts)
    }

    /// Loads one more file and those that it names, unless they are loaded. After an error nothing has changed.
    pub fn add(&mut self, path: &str, files: &mut (impl Files + ?Sized)) -> Result<(), Diagnostic> {
        self.keep(self.read(path, |path| files.text(path)))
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

    /// Whether [`start`](Self::start) would find this.
    pub fn has_label(&self, target: &str) -> bool {
        self.start(target).is_ok()
    }

    /// Starts a run at `file:label`, at the top of `file`, or at a `label` that only one loaded file has.
    pub fn start(&self, target: &str) -> Result<Runner, Diagnostic> {
        let (file, label) = split_target(target);
        let path = file.map_or_else(|| self.file_with(target), |file| Ok(path::fold(file)))?;
        self.frame(&path, label).map(Runner::at)
    }

    /// The start of a section.
    pub(crate) fn frame(&self, path: &str, label: Option<&str>) -> Result<Frame, Diagnostic> {
        let not_loaded = || {
            format!(
                "this script is not loaded{}",
                Nearest::new(path, self.files.keys())
            )
        };
        let file = self
            .files
            .get(path)
            .ok_or_else(|| Diagnostic::new(path, not_loaded()))?;
        let (label, section) = file
            .section(label)
            .ok_or_else(|| Diagnostic::new(path, no_label(file.labels(), label, "")))?;
        Ok(Frame::at_start(path, label, section))
    }

    fn file_with(&self, label: &str) -> Result<String, Diagnostic> {
        let mut paths = self
            .files
            .iter()
            .filter(|(_, file)| file.sections.contains_key(label))
            .map(|(path, _)| path);
        match (paths.next(), paths.next()) {
            (Some(only), None) => Ok(only.clone()),
            (Some(one), Some(other)) => Err(Diagnostic::new(
                one,
                format!("{other} has a label `{label}` too; start at `{one}:{label}`"),
            )),
            _ => {
                let nearest = Nearest::new(label, self.labels().map(|(_, label)| label));
                let paths: Vec<_> = self.files.keys().map(String::as_str).collect();
                Err(Diagnostic::new(
                    &paths.join(", "),
                    format!("there is no label `{label}`{nearest}"),
                ))
            }
        }
    }

    fn keep(
        &mut self,
        (mut files, report): (BTreeMap<String, File>, Report),
    ) -> Result<(), Diagnostic> {
        if let Some(error) = report.errors.kept().first() {
            return Err(error.clone());
        }
        self.files.append(&mut files);
        self.warnings.append(report.warnings);
        Ok(())
    }

    /// Reads the files that `root` leads to and that are not loaded, and checks their jumps.
    pub(crate) fn read(
        &self,
        root: &str,
        mut text_of: impl FnMut(&str) -> Result<String, Diagnostic>,
    ) -> (BTreeMap<String, File>, Report) {
        let (root, mut report) = (path::fold(root), Report::default());
        let (mut files, mut failures) = (BTreeMap::new(), BTreeMap::new());
        let (mut queue, mut seen) = (
            VecDeque::from([root.clone()]),
            BTreeSet::from([root.clone()]),
        );
        let sizes = FileLimits {
            bytes: self.limits.file_bytes,
            ..FileLimits::default()
        };
        while let Some(path) = queue
            .pop_front()
            .filter(|path| !self.files.contains_key(path))
        {
            let fitting = text_of(&path).and_then(|text| {
                sizes.check_size(&path, text.len())?;
                Ok(text)
            });
            match fitting {
                Ok(text) => {
                    let file = parse(&path, &text, self.limits, &mut report.errors);
                    warn_of_unreachable_lines(&path, &file, &mut report.warnings);
                    for (_, target) in file.targets() {
                        if !self.files.contains_key(&target.file)
                            && seen.insert(target.file.clone())
                        {
                            queue.push_back(target.file.clone());
                        }
                    }
                    files.insert(path, file);
                }
                Err(error) if path == root => report.errors.add(|| error),
                Err(error) => drop(failures.insert(path, error)),
            }
        }
        // Each bad jump is compared with every label, which is much quicker when they lie side by side.
        let mut labels = BTreeMap::new();
        for (path, file) in &files {
            for (line, target) in file.targets() {
                let (label, error) = (target.label.as_deref(), |message| {
                    Diagnostic::new(path, message)
                });
                if let Some(failure) = failures.get(&target.file) {
                    let unreadable =
                        || error(format!("cannot read {failure}")).because(failure.cause());
                    report
                        .errors
                        .add(|| unreadable().at_line(line, target.column));
                } else if let Some(landing) =
                    files.get(&target.file).or(self.files.get(&target.file))
                    && landing.section(label).is_none()
                {
                    let place = if target.file == *path {
                        String::new()
                    } else {
                        format!(" in {}", target.file)
                    };
                    let known = labels.entry(&target.file).or_insert_with(|| {
                        landing
                            .labels()
                            .flat_map(|label| [label, " "])
                            .collect::<String>()
                    });
                    report.errors.add(|| {
                        error(no_label(known.split_ascii_whitespace(), label, &place))
                            .at_line(line, target.column)
                    });
                }
            }
        }
        (files, report)
    }
}

fn no_label<'a>(known: impl Iterator<Item = &'a str>, label: Option<&str>, place: &str) -> String {
    let label = label.unwrap_or_default();
    let nearest = Nearest::new(label, known);
    format!("there is no label `{label}`{place}{nearest}")
}
