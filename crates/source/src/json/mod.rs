//! JSON, with limits, and with errors as diagnostics.
//!
//! [`parse`] reads a file into a type of your own. [`Value`] is a tree, for a reader that looks
//! around in the file.

mod parts;
mod text;
mod value;

pub use parts::{Part, Parts};
pub use text::{find_escaped, without_comments};
pub use value::{Entry, Value};

use crate::{Diagnostic, FileLimits, limits::past_limit, without_bom};
use alloc::string::ToString;
use core::marker::PhantomData;
use serde::de::{Deserialize, DeserializeSeed};

/// Reads the text of `file` as a `T`, within the default limits. A byte order mark is skipped.
///
/// ```
/// let sizes: Vec<u32> = kelapa_source::json::parse("sizes.json", "[16, 32]")?;
/// assert_eq!(sizes, [16, 32]);
/// # Ok::<(), kelapa_source::Diagnostic>(())
/// ```
///
/// # Errors
/// The text is not JSON, is not a `T`, is nested more than 127 levels deep, or is past a limit.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, Diagnostic> {
    parse_with(file, text, FileLimits::default())
}

/// As [`parse`], with other limits.
///
/// # Errors
/// Those of [`parse`].
pub fn parse_with<'a, T: Deserialize<'a>>(
    file: &str,
    text: &'a str,
    limits: FileLimits,
) -> Result<T, Diagnostic> {
    limits.check_size(file, text.len())?;
    if text::has_more_values(text, limits.values) {
        return Err(past_limit(file, limits.values, "values"));
    }
    run_parser(file, text, PhantomData)
}

fn run_parser<'a, S: DeserializeSeed<'a>>(
    file: &str,
    text: &'a str,
    seed: S,
) -> Result<S::Value, Diagnostic> {
    // Some exporters write the NUL that ends their string.
    let json = without_bom(text).trim_end_matches('\0');
    let restate = |error| diagnostic(file, text, json, &error);
    let mut parser = serde_json::Deserializer::from_str(json);
    let value = seed.deserialize(&mut parser).map_err(restate)?;
    parser.end().map_err(restate)?;
    Ok(value)
}

/// Restates an error that serde_json found in a `part` of `text`.
fn diagnostic(file: &str, text: &str, part: &str, error: &serde_json::Error) -> Diagnostic {
    let full = error.to_string();
    let message = match full.rsplit_once(" at line ") {
        Some((message, _)) if error.line() > 0 => message,
        _ => return Diagnostic::new(file, full).at_part(text, part),
    };
    let fault = match message {
        "recursion limit exceeded" => {
            Diagnostic::limit(file, "the JSON is nested past the limit of 127 levels")
        }
        _ => Diagnostic::new(file, message),
    };
    // serde_json counts lines from the start of the part, and columns in bytes.
    let lines_above = part.split_inclusive('\n').take(error.line() - 1);
    let line_start: usize = lines_above.map(str::len).sum();
    let offset = part.floor_char_boundary(line_start + error.column().saturating_sub(1));
    fault.at_part(text, &part[offset..])
}
