//! JSON text that is short to read: whatever fits on a line stays on one.

use crate::read::Value;
use alloc::string::String;
use core::fmt::Write;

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
    value.items().iter().map(|item| (None, item)).chain(
        value
            .entries()
            .iter()
            .map(|(key, item)| (Some(&**key), item)),
    )
}

fn brackets(value: &Value<'_>) -> Option<[char; 2]> {
    match value {
        Value::List(_) => Some(['[', ']']),
        Value::Map(_) => Some(['{', '}']),
        _ => None,
    }
}

fn quoted(text: &str, out: &mut String) {
    if text
        .bytes()
        .any(|byte| matches!(byte, ..b' ' | b'"' | b'\\'))
    {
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

/// Writes a value on one line, and gives up between two parts once `out` is longer than `end`.
fn inline(value: &Value<'_>, end: usize, out: &mut String) -> bool {
    let Some([open, close]) = brackets(value) else {
        match value {
            Value::Text(text) => quoted(text, out),
            other => _ = write!(out, "{other}"),
        }
        return true;
    };
    out.push(open);
    let fits = parts(value).enumerate().all(|(index, (key, inner))| {
        out.push_str(if index == 0 { "" } else { ", " });
        label(key, out);
        out.len() < end && inline(inner, end, out) && out.len() < end
    });
    out.push(close);
    fits
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    out.extend(core::iter::repeat_n("  ", depth));
}

/// Writes a value that starts at `column`, over several lines if it must.
fn spread(value: &Value<'_>, depth: usize, column: usize, out: &mut String) {
    let start = out.len();
    if inline(value, start + WIDTH.saturating_sub(column + 1), out) {
        return;
    }
    let Some([open, close]) = brackets(value) else {
        return;
    };
    out.truncate(start);
    out.push(open);
    for (index, (key, inner)) in parts(value).enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        let line_start = out.len() + 1;
        new_line(depth + 1, out);
        label(key, out);
        spread(inner, depth + 1, out.len() - line_start, out);
    }
    new_line(depth, out);
    out.push(close);
}
