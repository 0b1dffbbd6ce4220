//! What a layout file holds, before it is parsed.

use super::is_csb;
use alloc::{borrow::Cow, vec::Vec};
use kelapa_source::{Cause, Diagnostic, FileLimits, Files};

pub(crate) enum Contents<'a> {
    /// As its parser wants it.
    Text(Cow<'a, str>),
    Csb(Vec<u8>),
}

impl<'a> Contents<'a> {
    pub(crate) fn of_text(
        file: &str,
        text: &'a str,
        limits: FileLimits,
    ) -> Result<Self, Diagnostic> {
        limits.check_size(file, text.len())?;
        Ok(Self::Text(super::plain(text)))
    }

    pub(crate) fn of_file(
        file: &str,
        files: &mut dyn Files,
        limits: FileLimits,
    ) -> Result<Self, Diagnostic> {
        let text = files.text(file);
        let may_be_binary = match &text {
            Ok(text) => text.contains('\0'),
            Err(error) => error.cause() == Cause::Invalid,
        };
        if may_be_binary {
            let bytes = files.bytes(file)?;
            if is_csb(file, &bytes) {
                limits.check_size(file, bytes.len())?;
                return Ok(Self::Csb(bytes));
            }
        }
        let text = text?;
        limits.check_size(file, text.len())?;
        Ok(Self::Text(super::plain(&text).into_owned().into()))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Csb(bytes) => bytes.len(),
        }
    }
}
