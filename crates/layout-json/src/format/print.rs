//! JSON text that is short to read: whatever fits on a line stays on one.

use alloc::string::String;
use core::fmt::Write;
use kelapa_source::json::Value;

const WIDTH: usize = 120;
/// The levels that the parser takes.
const DEPTH_LIMIT: usize = 127;

/// Why a value cannot be written so that it reads back.
#[derive(Debug)]
pub(super) enum Unwritable {
    /// Under this key.
    NotFinite(String),
    TooDeep,
}

pub(super) fn print(value: &Value<'_>) -> Result<String, Unwritable> {
    check(value, "", 1)?;
    let mut out = String::new();
    spread(value, 0, 0, &mut out);
    out.push('\n');
    Ok(out)
}

/// Looks for what cannot be written in a value that stands under `key`.
fn check(value: &Value<'_>, key: &str, level: usize) -> Result<(), Unwritable> {
    match value {
        Value::Number(number) if !number.is_finite() => Err(Unwritable::NotFinite(key.into())),
        Value::List(_) | Value::Map(_) if level > DEPTH_LIMIT => Err(Unwritable::TooDeep),
        _ => parts(value)
            .try_for_each(|(inner_key, inner)| check(inner, inner_key.unwrap_or(key), level + 1)),
    }
}

/// The items of a list or the entries of an object.
fn parts<'v, 'a>(value: &'v Value<'a>) -> impl Iterator<Item = (Option<&'v str>, &'v Value<'a>)> {
    let items = value.items().iter().map(|item| (None, item));
    let entries = value
        .entries()
        .iter()
        .map(|(key, item)| (Some(&**key), item));
    items.chain(entries)
}

fn brackets(value: &Value<'_>) -> Option<[char; 2]> {
    match value {
        Value::List(_) => Some(['[', ']']),
        Value::Map(_) => Some(['{', '}']),
        _ => None,
    }
}

fn quoted(text: &str, out: &mut String) {
    let needs_escape = text
        .bytes()
        .any(|byte| matches!(byte, ..b' ' | b'"' | b'\\'));
    if needs_escape {
        out.push_str(&serde_json::to_string(text).unwrap_or_default());
    } else {
        out.extend(["\"", text, "\""]);
    }
}

fn label(key: Option<&str>, out: &mut String) {
    if let Some(key) = key {
        quoted(key, out);
        out.push_str(": ");
    }
}

/// Writes a value on one line, and says whether it fits. It gives up once `out` is as long as
/// `end`.
fn inline(value: &Value<'_>, end: usize, out: &mut String) -> bool {
    let Some([open, close]) = brackets(value) else {
        match value {
            Value::Text(text) => quoted(text, out),
            other => write!(out, "{other}").expect("a string takes any text"),
        }
        return true;
    };
    out.push(open);
    for (index, (key, inner)) in parts(value).enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        label(key, out);
        if out.len() >= end {
            return false;
        }
        let fits = inline(inner, end, out);
        if !fits || out.len() >= end {
            return false;
        }
    }
    out.push(close);
    true
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    out.extend(core::iter::repeat_n("  ", depth));
}

/// Writes a value that starts at `column`, over several lines if it must.
fn spread(value: &Value<'_>, depth: usize, column: usize, out: &mut String) {
    let start = out.len();
    // One column is kept for a comma.
    let end = start + WIDTH.saturating_sub(column + 1);
    if inline(value, end, out) {
        return;
    }
    let Some([open, close]) = brackets(value) else {
        return;
    };
    out.truncate(start);
    out.push(open);
    for (index, (key, inner)) in parts(value).enumerate() {
        if index > 0 {
            out.push(',');
        }
        let line_start = out.len() + 1;
        new_line(depth + 1, out);
        label(key, out);
        spread(inner, depth + 1, out.len() - line_start, out);
    }
    new_line(depth, out);
    out.push(close);
}
