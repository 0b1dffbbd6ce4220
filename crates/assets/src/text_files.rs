//! Bytes as text.

use alloc::string::String;
use kelapa_source::Diagnostic;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
///
/// # Errors
/// It is in another encoding. The error points at the first character that is wrong.
pub fn decode_text(path: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let message = format_args!(
            "the file is not valid {} text; save it as UTF-8",
            encoding.name()
        );
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Diagnostic::new(path, message).at_offset(&text, offset));
    }
    Ok(text.into_owned())
}
