//! Errors and warnings for people.

use kelapa::assets::{Disk, Library};
use kelapa::source::{Diagnostic, Files, Place, Warnings};
use std::error::Error;

/// How much of a long line is shown on each side of the fault.
const CONTEXT: usize = 50;

pub(crate) fn error(error: &(dyn Error + 'static)) {
    eprintln!("error: {}", shorten_paths(&error.to_string()));
    error.downcast_ref().and_then(excerpt).into_iter().for_each(|excerpt| eprintln!("{excerpt}"));
}

pub(crate) fn warnings(warnings: &Warnings) {
    lines(warnings).iter().for_each(|line| eprintln!("warning: {line}"));
}

pub(crate) fn lines(warnings: &Warnings) -> Vec<String> {
    let rest = (warnings.unlisted() > 0).then(|| format!("and {} more", warnings.unlisted()));
    warnings.kept().iter().map(|warning| shorten_paths(&warning.to_string())).chain(rest).collect()
}

/// Readers get absolute paths, so that they can look upwards for a resource root. People want their own back.
pub(crate) fn shorten_paths(message: &str) -> String {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    here.map_or(message.into(), |here| {
        message.replace(&format!("{}/", kelapa::source::path::fold(&here.to_string_lossy())), "")
    })
}

/// The offending line, with a mark under the place.
fn excerpt(diagnostic: &Diagnostic) -> Option<String> {
    let Place::Line { line, column } = *diagnostic.place() else { return None };
    let text = Library::new(Disk::default()).text(diagnostic.file()).ok()?;
    let skipped = column.saturating_sub(CONTEXT);
    let letters = text.lines().nth(line.checked_sub(1)?)?.chars().skip(skipped).take(2 * CONTEXT);
    let shown: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    Some(format!("{line:>6} | {shown}\n       | {:>width$}", '^', width = column - skipped))
}
