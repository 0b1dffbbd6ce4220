//! Errors and warnings for people.

use crate::paths::shorten;
use kelapa::assets::{Disk, Library};
use kelapa::source::{Diagnostic, Files, Place, Warnings};
use std::error::Error;
use std::io::{Write, stderr};
use unicode_width::UnicodeWidthStr;

/// How much of a long line is shown on each side of the fault.
const CONTEXT: usize = 50;

pub(crate) fn error(error: &(dyn Error + 'static)) {
    _ = writeln!(
        stderr(),
        "error: {}",
        printable(shorten(&error.to_string()).chars())
    );
    if let Some(excerpt) = error.downcast_ref().and_then(excerpt) {
        _ = writeln!(stderr(), "{excerpt}");
    }
}

pub(crate) fn warning(line: &str) {
    _ = writeln!(stderr(), "warning: {}", printable(line.chars()));
}

pub(crate) fn warnings(warnings: &Warnings) {
    for line in lines(warnings) {
        warning(&line);
    }
}

pub(crate) fn lines(warnings: &Warnings) -> Vec<String> {
    let rest = (warnings.unlisted() > 0).then(|| format!("and {} more", warnings.unlisted()));
    warnings
        .kept()
        .iter()
        .map(|warning| shorten(&warning.to_string()))
        .chain(rest)
        .collect()
}

/// A file's own text must not steer the terminal.
fn printable(letters: impl Iterator<Item = char>) -> String {
    letters
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}

/// The offending line, with a mark under the place.
fn excerpt(diagnostic: &Diagnostic) -> Option<String> {
    let Place::Line { line, column } = *diagnostic.place() else {
        return None;
    };
    let file = diagnostic.file();
    let mut files = Library::new(Disk::default());
    let text = match files.text(file) {
        Ok(text) => text,
        // The fault may be the encoding itself.
        Err(_) => String::from_utf8_lossy(&files.bytes(file).ok()?).into(),
    };
    if text.starts_with("bplist") {
        return None;
    }
    let line_end = if line > 1 && !text.contains('\n') {
        '\r'
    } else {
        '\n'
    };
    let skipped = column.saturating_sub(CONTEXT);
    let mut letters = text
        .split(line_end)
        .nth(line.checked_sub(1)?)?
        .chars()
        .skip(skipped);
    let before = printable(letters.by_ref().take(column.saturating_sub(skipped + 1)));
    let after = printable(letters.take(CONTEXT));
    Some(format!(
        "{line:>6} | {before}{}\n       | {}^",
        after.trim_end(),
        " ".repeat(before.width())
    ))
}
