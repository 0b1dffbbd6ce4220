//! Skimming the text of JSON without parsing it.

use alloc::{borrow::Cow, string::String};

/// Whether the text has more values than `limit`. Objects and arrays count as values, and keys do
/// not.
pub(super) fn has_more_values(text: &str, limit: usize) -> bool {
    // A value takes at least a byte, and so does the comma before it.
    if text.len() / 2 < limit {
        return false;
    }
    // Besides the outermost value, one follows each comma, and one starts each object or array that
    // is not empty.
    let mut count = 1;
    let mut rest = text.as_bytes();
    while count <= limit
        && let [byte, after @ ..] = rest
    {
        match byte {
            b'"' => {
                rest = rest.get(string_length(rest)..).unwrap_or_default();
                continue;
            }
            b',' => count += 1,
            b'[' | b'{' if !matches!(after.trim_ascii_start(), [b']' | b'}', ..]) => count += 1,
            _ => {}
        }
        rest = after;
    }
    count > limit
}

/// The first string of `text` that has an escape in it and reads as `wanted`, as it is written
/// between its quotes.
pub fn find_escaped<'a>(mut text: &'a str, wanted: &str) -> Option<&'a str> {
    let reads_as_wanted =
        |quoted: &str| serde_json::from_str::<String>(quoted).is_ok_and(|found| found == wanted);
    loop {
        let from_quote = &text[text.find('"')?..];
        let (quoted, rest) = from_quote.split_at_checked(string_length(from_quote.as_bytes()))?;
        if quoted.contains('\\') && reads_as_wanted(quoted) {
            return Some(&quoted[1..quoted.len() - 1]);
        }
        text = rest;
    }
}

/// The text with its `//` and `/* */` comments turned into spaces, so that lines and byte offsets
/// stay as they were.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    // Most files have no comment, and this search is much quicker than following their strings.
    if !text.contains("//") && !text.contains("/*") {
        return plain;
    }
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte == b'"' {
            at += string_length(&bytes[at..]);
        } else if byte == b'/'
            && let Some(comment) = comment_at_start(&text[at..])
        {
            let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = comment.bytes().map(blank).collect();
            plain
                .to_mut()
                .replace_range(at..at + comment.len(), &blanks);
            at += comment.len();
        } else if bytes[at..].starts_with(b"/*") {
            // A comment that is never closed stays, for the parser to point at.
            break;
        } else {
            at += 1;
        }
    }
    plain
}

/// The whole comment that `text` starts with.
fn comment_at_start(text: &str) -> Option<&str> {
    if text.starts_with("//") {
        return text.split('\n').next();
    }
    let inside = text.strip_prefix("/*")?.find("*/")?;
    Some(&text[.."/*".len() + inside + "*/".len()])
}

/// The length of the string that `bytes` start with, both quotes included. It is past their end if
/// it is not closed.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    loop {
        match bytes.get(at) {
            None | Some(b'"') => return at + 1,
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_become_spaces_and_strings_stay() {
        let plain = super::without_comments("[\"a//b\\\"/*\", // é\n/* x\n*/1] /* open");
        assert_eq!(plain, "[\"a//b\\\"/*\",      \n    \n  1] /* open");
    }
}
