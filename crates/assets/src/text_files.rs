//! Bytes as text.

use alloc::{borrow::Cow, string::String};
use kelapa_source::Diagnostic;

/// The text of a file in UTF-8, or with the `utf16` feature in UTF-16 with a byte order mark.
///
/// # Errors
/// It is in another encoding. The error points at the first character that is wrong.
pub fn decode_text(path: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, malformed) = decode_lossily(bytes);
    if let Some(encoding) = malformed {
        let message = format_args!("the file is not valid {encoding} text; save it as UTF-8");
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Diagnostic::new(path, message).at_offset(&text, offset));
    }
    Ok(text.into_owned())
}

/// The text with U+FFFD for whatever is wrong and, if anything is, the name of the encoding.
pub(crate) fn decode_lossily(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    cfg_select! {
        feature = "utf16" => {
            let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
            (text, is_malformed.then(|| encoding.name()))
        }
        _ => {
            let text = String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
            let is_malformed = matches!(text, Cow::Owned(_));
            (text, is_malformed.then_some("UTF-8"))
        }
    }
}
