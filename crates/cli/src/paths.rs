//! Paths as people give them, and as readers want them.

use clap::builder::{PathBufValueParser, TypedValueParser};
use kelapa::source::{Diagnostic, path};
use std::path::{Path, PathBuf};

pub(crate) const PICTURE_EXTENSIONS: [&str; 7] =
    ["png", "jpg", "jpeg", "gif", "bmp", "webp", "tga"];

/// Readers get absolute paths, so that they can look upwards for a resource root.
pub(crate) fn absolute(place: &Path) -> Result<String, Diagnostic> {
    let fault = |cause: &dyn std::fmt::Display| Diagnostic::new(&place.to_string_lossy(), cause);
    let whole = std::path::absolute(place).map_err(|error| fault(&error))?;
    // Readers fold `..` as text, which is wrong after a link, so the system resolves the folder
    // first.
    let real = whole
        .parent()
        .and_then(|folder| Some(folder.canonicalize().ok()?.join(whole.file_name()?)))
        .unwrap_or(whole);
    real.to_str()
        .map(|text| path::fold(text.trim_start_matches(r"\\?\")))
        .ok_or_else(|| fault(&"the path is not Unicode"))
}

/// Gives the paths in a message as they count from the working folder.
pub(crate) fn shorten(message: &str) -> String {
    let Some(here) = std::env::current_dir()
        .ok()
        .filter(|here| here.parent().is_some())
    else {
        return message.into();
    };
    let here = format!(" {}/", path::fold(&here.to_string_lossy()));
    format!(" {message}").replace(&here, " ").split_off(1)
}

pub(crate) fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|known| found.eq_ignore_ascii_case(known))
    })
}

/// Whether a file or folder that a walk has come to is one that people do not see, such as `.git`.
pub(crate) fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Reads the name of an output that is written as `format`, and so must not have the extensions of
/// `others`.
pub(crate) fn output(
    format: &'static str,
    others: &'static [&str],
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        if has_extension(&path, others) {
            Err(format!("the output is {format}; name it so"))
        } else {
            Ok(path)
        }
    })
}
