//! JSON, with errors as diagnostics.

use crate::{Diagnostic, without_bom};
use alloc::string::ToString;
use serde::Deserialize;

/// Reads the text of `file` as a `T`. A byte order mark is skipped, and nesting stops at 127 levels.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, Diagnostic> {
    let text = without_bom(text);
    serde_json::from_str(text).map_err(|error| diagnostic(file, text, &error))
}

/// Restates an error that serde_json found in `text`.
pub fn diagnostic(file: &str, text: &str, error: &serde_json::Error) -> Diagnostic {
    let full = error.to_string();
    let Some((message, _)) = full.rsplit_once(" at line ").filter(|_| error.line() > 0) else {
        return Diagnostic::new(file, full);
    };
    let found = match message {
        "recursion limit exceeded" => Diagnostic::limit(file, "the JSON is nested past the limit of 127 levels"),
        _ => Diagnostic::new(file, message),
    };
    // serde_json counts columns in bytes.
    let line_start: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    found.at_offset(text, line_start + error.column().saturating_sub(1))
}
