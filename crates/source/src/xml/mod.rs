//! XML, with errors as diagnostics and the limits that roxmltree lacks.

mod abridged;
mod element;
mod skim;

pub use abridged::Abridged;
pub use element::Element;
pub use roxmltree::{Document, Node};

use crate::{Diagnostic, FileLimits, without_bom};
use alloc::{format, string::String, string::ToString};
use roxmltree::{Error, ParsingOptions};

/// The name of the first element, found without parsing the rest.
pub fn root_name(text: &str) -> Option<&str> {
    let mut rest = without_bom(text).trim_start().strip_prefix('<')?;
    // A declaration, comments and a DOCTYPE may come first.
    while rest.starts_with(['?', '!']) {
        let after = if rest.starts_with("!--") {
            rest.split_once("-->")?.1
        } else {
            rest
        };
        rest = after.split_once('<')?.1;
    }
    rest.split(|letter: char| letter.is_whitespace() || letter == '>' || letter == '/')
        .next()
}

/// Parses the text of `file`, within the default limits. A DOCTYPE is accepted, and nothing is
/// fetched.
///
/// # Errors
/// The text is not XML, declares an entity, is nested more than 127 levels deep, or is past a
/// limit.
pub fn parse<'a>(file: &str, text: &'a str) -> Result<Document<'a>, Diagnostic> {
    parse_with(file, text, FileLimits::default())
}

/// As [`parse`], with other limits.
///
/// # Errors
/// Those of [`parse`].
pub fn parse_with<'a>(
    file: &str,
    text: &'a str,
    limits: FileLimits,
) -> Result<Document<'a>, Diagnostic> {
    skim::check_limits(file, text, limits)?;
    // XML forbids blank lines before its declaration and NULs at its end, but exporters and editors
    // leave both.
    let whole = text.trim_end_matches('\0');
    let trimmed = without_bom(whole).trim_start();
    let parsed = if trimmed.starts_with("<?xml") {
        trimmed
    } else {
        whole
    };
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(parsed, options)
        .map_err(|error| restate(file, whole, parsed, &error))
}

/// Restates an error that roxmltree found in `parsed`, which is the end of `text`.
fn restate(file: &str, text: &str, parsed: &str, error: &Error) -> Diagnostic {
    let place = error.pos();
    let message = error.to_string().replace(&format!(" at {place}"), "");
    let fault = Diagnostic::new(file, format_args!("invalid XML: {message}"));
    // These come with no place of their own.
    if matches!(
        error,
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream
    ) {
        return fault.at_offset(text, text.trim_end().len());
    }
    let skipped_lines = text[..text.len() - parsed.len()].matches('\n').count();
    fault.at_line(skipped_lines + place.row as usize, place.col as usize)
}

/// A text as it is written between tags, or in an attribute with double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
