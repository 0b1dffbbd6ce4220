//! Holding XML to its limits, before the parser can be made to spend time or memory on it.

use crate::{Diagnostic, FileLimits, limits::past_limit};
use memchr::{memchr, memchr2};

const DEPTH_LIMIT: usize = 127;
/// roxmltree compares each attribute of an element with every other.
const ATTRIBUTE_LIMIT: usize = 1024;
/// The length of `a=""`.
const SHORTEST_ATTRIBUTE: usize = 4;

/// Skims the tags of the text. What is not well formed is left for the parser to find.
pub(super) fn check_limits(file: &str, text: &str, limits: FileLimits) -> Result<(), Diagnostic> {
    limits.check_size(file, text.len())?;
    let may_have_too_many_attributes = text.len() / SHORTEST_ATTRIBUTE > limits.values;
    let mut rest = text;
    let mut depth = 0usize;
    let mut elements = 0;
    let mut attributes = 0;
    while let Some(tag) = from_next_tag(rest) {
        let refuse = |message: &str| Err(Diagnostic::limit(file, message).at_part(text, tag));
        let kind = tag.as_bytes().get(1);
        if kind == Some(&b'/') {
            depth = depth.saturating_sub(1);
            rest = &tag["</".len()..];
            continue;
        }
        // A comment or an instruction takes as much memory as an element.
        elements += 1;
        if elements > limits.elements {
            return Err(past_limit(file, limits.elements, "elements"));
        }
        rest = match kind {
            Some(b'!') if let Some(comment) = tag.strip_prefix("<!--") => after(comment, "-->"),
            Some(b'!') if tag.starts_with("<![CDATA[") => after(tag, "]]>"),
            Some(b'!') if tag.starts_with("<!ENTITY") => {
                return refuse(
                    "XML entity declarations are not accepted, because they can expand without bound",
                );
            }
            Some(b'?') => after(tag, "?>"),
            _ => {
                let measured = if may_have_too_many_attributes {
                    Tag::measure(tag)
                } else {
                    Tag::short(tag).unwrap_or_else(|| Tag::measure(tag))
                };
                if measured.attributes > ATTRIBUTE_LIMIT {
                    return refuse("the element is past the limit of 1,024 attributes");
                }
                attributes += measured.attributes;
                if attributes > limits.values {
                    return Err(past_limit(file, limits.values, "values"));
                }
                if depth >= DEPTH_LIMIT {
                    return refuse("the XML is nested past the limit of 127 levels");
                }
                let is_declaration = kind == Some(&b'!');
                let closes_itself = tag[..measured.length].ends_with('/');
                if !is_declaration && !closes_itself {
                    depth += 1;
                }
                &tag[measured.next..]
            }
        };
    }
    Ok(())
}

/// The text from its first `<` on.
fn from_next_tag(text: &str) -> Option<&str> {
    // The last step has often found it already.
    if text.starts_with('<') {
        return Some(text);
    }
    Some(&text[memchr(b'<', text.as_bytes())?..])
}

/// The text after the first `end`, or nothing.
fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

/// The measures of an opening tag.
struct Tag {
    /// The bytes before its `>`, or before the `[` of a DOCTYPE.
    length: usize,
    attributes: usize,
    /// Where the search for the next tag goes on.
    next: usize,
}

impl Tag {
    /// Most tags are too short to pass the limit on attributes, and have the only `>` before the
    /// next tag. Their quotes need no following, and their attributes are left uncounted.
    fn short(tag: &str) -> Option<Self> {
        let bytes = tag.as_bytes();
        let next_bracket = |from: usize| memchr2(b'<', b'>', &bytes[from..]).map(|at| from + at);
        let length = next_bracket(1).filter(|&end| end < ATTRIBUTE_LIMIT && bytes[end] == b'>')?;
        let next = next_bracket(length + 1).filter(|&next| bytes[next] == b'<')?;
        Some(Self {
            length,
            attributes: 0,
            next,
        })
    }

    /// Follows the quotes, since a value may hold a `>`.
    fn measure(tag: &str) -> Self {
        let mut open_quote = None;
        let mut attributes = 0;
        let mut length = 0;
        for byte in tag.bytes() {
            match (open_quote, byte) {
                (None, b'>' | b'[') => break,
                (None, b'"' | b'\'') => {
                    open_quote = Some(byte);
                    attributes += 1;
                }
                (Some(quote), _) if quote == byte => open_quote = None,
                _ => {}
            }
            length += 1;
        }
        Self {
            length,
            attributes,
            next: length,
        }
    }
}
