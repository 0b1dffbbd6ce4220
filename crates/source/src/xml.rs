//! XML, with errors as diagnostics and the limits that roxmltree lacks.

use crate::{Diagnostic, check_memory, weigh, without_bom};
use alloc::{format, string::String, string::ToString};
use memchr::{memchr, memchr2};
pub use roxmltree::{Document, Node};
use roxmltree::{Error, ParsingOptions};

const DEPTH_LIMIT: usize = 127;
/// roxmltree compares each attribute of an element with every other.
const ATTRIBUTE_LIMIT: usize = 1024;

/// Whether the text starts as XML does.
pub fn is_xml(text: &str) -> bool {
    without_bom(text).trim_start().starts_with('<')
}

/// The name of the first element, found without parsing the rest.
pub fn root_name(text: &str) -> Option<&str> {
    let mut rest = without_bom(text).trim_start().strip_prefix('<')?;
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

/// Parses the text of `file`. A DOCTYPE is accepted and nothing is fetched; entity declarations are refused.
pub fn parse<'a>(file: &str, text: &'a str) -> Result<Document<'a>, Diagnostic> {
    // A tag is a node and may have another of text after it. A text or value with an entity or a CR in it is a copy.
    let weight = |byte| match byte {
        b'<' => 148,
        b'=' => 76,
        b'&' | b'\r' => 32,
        _ => 1,
    };
    check_memory(file, text, || weigh(text, weight))?;
    check_limits(file, text)?;
    // XML forbids blank lines before its declaration and NULs at its end, but exporters and editors leave both.
    let whole = text.trim_end_matches('\0');
    let start = without_bom(whole).trim_start();
    let text = if start.starts_with("<?xml") {
        start
    } else {
        whole
    };
    let skipped_lines = whole[..whole.len() - text.len()].matches('\n').count();
    Document::parse_with_options(
        text,
        ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        },
    )
    .map_err(|error| {
        let place = error.pos();
        let message = error.to_string().replace(&format!(" at {place}"), "");
        let fault = Diagnostic::new(file, format_args!("invalid XML: {message}"));
        match error {
            // These come with no place of their own.
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                fault.at_offset(whole, whole.trim_end().len())
            }
            _ => fault.at_line(skipped_lines + place.row as usize, place.col as usize),
        }
    })
}

/// A text as it is written between tags, or in an attribute with double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// An element as it is written: a part of the text that was parsed.
pub fn written<'a>(node: Node<'_, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

/// A diagnostic that points at an element of `text`, which is what was given to [`parse`].
pub fn diagnostic(
    file: &str,
    text: &str,
    node: Node<'_, '_>,
    message: impl core::fmt::Display,
) -> Diagnostic {
    Diagnostic::new(file, message).at_part(text, written(node))
}

/// Skims the tags before the parser can be made to spend time or memory on them.
fn check_limits(file: &str, text: &str) -> Result<(), Diagnostic> {
    let (mut rest, mut depth) = (text, 0usize);
    while let Some(start) = if rest.starts_with('<') {
        Some(0)
    } else {
        memchr(b'<', rest.as_bytes())
    } {
        let tag = &rest[start..];
        let refuse = |message: &str| {
            Err(Diagnostic::limit(file, message).at_offset(text, text.len() - tag.len()))
        };
        let after = |end: &str| tag.split_once(end).map_or("", |(_, rest)| rest);
        rest = match tag.as_bytes().get(1) {
            Some(b'!') if tag.starts_with("<!--") => {
                tag[4..].split_once("-->").map_or("", |(_, rest)| rest)
            }
            Some(b'!') if tag.starts_with("<![CDATA[") => after("]]>"),
            Some(b'!') if tag.starts_with("<!ENTITY") => {
                return refuse(
                    "XML entity declarations are not accepted, because they can expand without bound",
                );
            }
            Some(b'?') => after("?>"),
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                &tag[2..]
            }
            kind => {
                let (length, attributes, next) = measure_tag(tag);
                if attributes > ATTRIBUTE_LIMIT {
                    return refuse("the element is past the limit of 1,024 attributes");
                }
                if depth >= DEPTH_LIMIT {
                    return refuse("the XML is nested past the limit of 127 levels");
                }
                depth += usize::from(kind != Some(&b'!') && !tag[..length].ends_with('/'));
                &tag[next..]
            }
        };
    }
    Ok(())
}

/// The length of a tag up to its `>` (or the `[` of a DOCTYPE), the number of quoted values if it is long, and where
/// the search for the next tag goes on.
fn measure_tag(tag: &str) -> (usize, usize, usize) {
    // Most tags are short, and have the only `>` before the next tag. Their values need no counting.
    let next_bracket =
        |from: usize| memchr2(b'<', b'>', &tag.as_bytes()[from..]).map(|at| from + at);
    if let Some(end) =
        next_bracket(1).filter(|&end| end < ATTRIBUTE_LIMIT && tag.as_bytes()[end] == b'>')
        && let Some(next) = next_bracket(end + 1).filter(|&next| tag.as_bytes()[next] == b'<')
    {
        return (end, 0, next);
    }
    let (mut quote, mut values) = (None, 0);
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>' | b'[') => return (at, values, at),
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    (tag.len(), values, tag.len())
}
