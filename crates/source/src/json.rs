//! JSON, with errors as diagnostics.

use crate::{Diagnostic, check_memory, without_bom};
use alloc::{borrow::Cow, string::ToString};
use core::marker::PhantomData;
use serde::de::{Deserialize, DeserializeSeed};

/// Reads the text of `file` as a `T`. A byte order mark is skipped, and nesting stops at 127 levels.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, Diagnostic> {
    parse_seed(file, text, PhantomData)
}

/// As [`parse`], for a reader that has state of its own.
pub fn parse_seed<'a, S: DeserializeSeed<'a>>(file: &str, text: &'a str, seed: S) -> Result<S::Value, Diagnostic> {
    check_memory(file, text, |byte| matches!(byte, b':' | b'[' | b'{'), 160)?;
    // Some exporters write the NUL that ends their string.
    let text = without_bom(text).trim_end_matches('\0');
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = seed.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    parsed.map_err(|error| diagnostic(file, text, &error))
}

/// Restates an error that serde_json found in `text`.
fn diagnostic(file: &str, text: &str, error: &serde_json::Error) -> Diagnostic {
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

/// The text with its `//` and `/* */` comments turned into spaces, so that lines and byte offsets stay as they were.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    // Most files have no comment, and this search is much quicker than following their strings.
    if !text.contains("//") && !text.contains("/*") {
        return text.into();
    }
    let (bytes, mut at, mut plain) = (text.as_bytes(), 0, Cow::Borrowed(text));
    while let Some(skipped) = bytes.get(at..).and_then(|rest| rest.iter().position(|byte| matches!(byte, b'"' | b'/')))
    {
        at += skipped;
        let length = match &bytes[at..] {
            [b'/', b'/', ..] => text[at..].find('\n').unwrap_or(text.len() - at),
            // An unclosed comment stays, for the parser to point at.
            [b'/', b'*', ..] => match text[at + 2..].find("*/") {
                Some(inside) => inside + 4,
                None => break,
            },
            rest => {
                at += if rest[0] == b'"' { string_length(rest) } else { 1 };
                continue;
            }
        };
        let blank: alloc::string::String =
            bytes[at..at + length].iter().map(|&byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        plain.to_mut().replace_range(at..at + length, &blank);
        at += length;
    }
    plain
}

/// The length of the string that `bytes` start with, both quotes included.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_become_spaces_and_strings_stay() {
        let plain = super::without_comments("[\"a//b\\\"/*\", // é\n/* x\n*/1] /* open");
        assert_eq!(plain, "[\"a//b\\\"/*\",      \n    \n  1] /* open");
    }
}
