//! JSON, with errors as diagnostics.

use crate::{Diagnostic, check_memory, weigh, without_bom};
use alloc::{borrow::Cow, string::String, string::ToString, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Reads the text of `file` as a `T`. A byte order mark is skipped, and nesting stops at 127 levels.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, Diagnostic> {
    check_memory(file, text, || weight(text))?;
    parse_seed(file, text, PhantomData)
}

/// The most that a tree of borrowed strings takes, if its lists grow by doubling and whole numbers are four bytes.
fn weight(text: &str) -> usize {
    let mut is_in_numbers = false;
    weigh(text, |byte| {
        is_in_numbers =
            byte == b'[' || (is_in_numbers && matches!(byte, b'0'..=b'9' | b',' | ..=b' '));
        match byte {
            b',' if is_in_numbers => 8,
            b',' => 80,
            b':' | b'\\' => 32,
            b'{' => 208,
            b'[' => 144,
            _ => 0,
        }
    })
}

/// As [`parse`], for a reader that has state of its own, and does its own [`check_memory`].
pub fn parse_seed<'a, S: DeserializeSeed<'a>>(
    file: &str,
    text: &'a str,
    seed: S,
) -> Result<S::Value, Diagnostic> {
    // Some exporters write the NUL that ends their string.
    let value = without_bom(text).trim_end_matches('\0');
    let mut parser = serde_json::Deserializer::from_str(value);
    let parsed = seed
        .deserialize(&mut parser)
        .and_then(|value| parser.end().map(|()| value));
    parsed.map_err(|error| diagnostic(file, text, value, &error))
}

/// A value that is left as it is written, so that a fault in it can be pointed at after the parsing.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a>(pub &'a str);

impl<'a> Part<'a> {
    /// Reads it as a `T`. It is a part of `text`, which is that of `file`.
    pub fn parse<T: Deserialize<'a>>(self, file: &str, text: &str) -> Result<T, Diagnostic> {
        serde_json::from_str(self.0).map_err(|error| diagnostic(file, text, self.0, &error))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Part<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

/// The values of an object with their keys, or those of an array, in the file's order and with any repeats.
#[derive(Clone, Debug, Default)]
pub struct Parts<'a>(pub Vec<(Option<String>, Part<'a>)>);

impl<'de: 'a, 'a> Deserialize<'de> for Parts<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Parts<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(part) = array.next_element()? {
            self.0
                .try_reserve(1)
                .map_err(|_| A::Error::custom("the list needs more memory than there is"))?;
            self.0.push((None, part));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, part)) = object.next_entry()? {
            self.0.push((Some(key), part));
        }
        Ok(self)
    }
}

/// The first string of `text` that has an escape in it and reads as `wanted`, as it is written between its quotes.
pub fn find_escaped<'a>(mut text: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let rest = &text[text.find('"')?..];
        let written;
        (written, text) = rest.split_at_checked(string_length(rest.as_bytes()))?;
        if written.contains('\\')
            && serde_json::from_str::<String>(written).is_ok_and(|found| found == wanted)
        {
            return Some(&written[1..written.len() - 1]);
        }
    }
}

/// Restates an error that serde_json found in a `part` of `text`.
fn diagnostic(file: &str, text: &str, part: &str, error: &serde_json::Error) -> Diagnostic {
    let full = error.to_string();
    let Some((message, _)) = full.rsplit_once(" at line ").filter(|_| error.line() > 0) else {
        return Diagnostic::new(file, full).at_part(text, part);
    };
    let found = match message {
        "recursion limit exceeded" => {
            Diagnostic::limit(file, "the JSON is nested past the limit of 127 levels")
        }
        _ => Diagnostic::new(file, message),
    };
    // serde_json counts columns in bytes.
    let line_start: usize = part
        .split_inclusive('\n')
        .take(error.line() - 1)
        .map(str::len)
        .sum();
    found.at_part(
        text,
        &part[part.floor_char_boundary(line_start + error.column().saturating_sub(1))..],
    )
}

/// The text with its `//` and `/* */` comments turned into spaces, so that lines and byte offsets stay as they were.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    // Most files have no comment, and this search is much quicker than following their strings.
    if !text.contains("//") && !text.contains("/*") {
        return text.into();
    }
    let (bytes, mut at, mut plain) = (text.as_bytes(), 0, Cow::Borrowed(text));
    while let Some(skipped) = bytes
        .get(at..)
        .and_then(|rest| rest.iter().position(|byte| matches!(byte, b'"' | b'/')))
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
                at += if rest[0] == b'"' {
                    string_length(rest)
                } else {
                    1
                };
                continue;
            }
        };
        let blank: String = bytes[at..at + length]
            .iter()
            .map(|&byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect();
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
