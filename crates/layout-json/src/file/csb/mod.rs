//! The binary files that Cocos Studio publishes. Five kinds of file are called `.csb`.

mod flat;
#[cfg(feature = "csb")]
mod reshape;
#[cfg(feature = "csb")]
mod schema;

use flat::{Place, Table};
use kelapa_source::{Diagnostic, FileLimits, json::Value};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// FlatBuffers, from Studio 2.1 on.
    Versioned,
    /// FlatBuffers, from Studio 2.0.6.
    Unversioned,
    /// FlatBuffers with another root.
    Language,
    ProtocolBuffers,
    CocoLoader,
    Unknown,
}

/// Whether a file is one of the binary files of Cocos Studio. [`load`](crate::load) reads it if it
/// is a layout in FlatBuffers, and otherwise says what it is.
pub fn is_csb(file: &str, bytes: &[u8]) -> bool {
    let is_named_so = file
        .rsplit_once('.')
        .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("csb"));
    match form_of(bytes) {
        Form::Versioned | Form::Unversioned | Form::CocoLoader => true,
        // These have no mark that other files lack.
        Form::Language | Form::ProtocolBuffers | Form::Unknown => {
            is_named_so && (bytes.contains(&0) || str::from_utf8(bytes).is_err())
        }
    }
}

fn form_of(bytes: &[u8]) -> Form {
    if bytes.starts_with(b"Cocostudio-UI") || bytes.starts_with(b"CocosStudio-UI") {
        return Form::CocoLoader;
    }
    let Ok(root) = Place::start_of(bytes).table() else {
        return match bytes {
            [0x4a | 0x3a | 0x12 | 0x1d, 1..=255, ..] => Form::ProtocolBuffers,
            _ => Form::Unknown,
        };
    };
    if matches!(
        first_string(root),
        Some([b'1'..=b'9', b'.', b'0'..=b'9', b'.', ..])
    ) {
        return Form::Versioned;
    }
    let tree = root.slot(2).and_then(|tree| tree.table().ok());
    if tree
        .and_then(first_string)
        .is_some_and(|class| class.ends_with(b"Node"))
    {
        return Form::Unversioned;
    }
    let has_one_slot = root.slot(0).is_some() && root.slot(1).is_none();
    if has_one_slot {
        Form::Language
    } else {
        Form::Unknown
    }
}

fn first_string(table: Table<'_>) -> Option<&[u8]> {
    table.slot(0)?.string().ok()
}

pub(super) fn parse<'a>(
    file: &str,
    bytes: &'a [u8],
    limits: FileLimits,
) -> Result<Value<'a>, Diagnostic> {
    let refusal = match form_of(bytes) {
        #[cfg(feature = "csb")]
        Form::Versioned => return reshape::reshape(file, bytes, schema::ROOT, limits),
        #[cfg(feature = "csb")]
        Form::Unversioned => return reshape::reshape(file, bytes, schema::OLD_ROOT, limits),
        #[cfg(not(feature = "csb"))]
        Form::Versioned | Form::Unversioned => {
            return Err(super::turned_off(file, super::Dialect::Csb));
        }
        Form::Language => "this .csb file is a language table, not a layout",
        Form::ProtocolBuffers => {
            "this .csb file is in the Protocol Buffers format of Cocos Studio 2.0, which cannot be read; \
             use its .csd source, or publish it with Studio 2.1 or later"
        }
        Form::CocoLoader => {
            "this .csb file is in the CocoLoader format of Cocos Studio 1.x, which cannot be read; \
             export the project as JSON"
        }
        Form::Unknown => "this .csb file is damaged, or is no layout",
    };
    Err(Diagnostic::new(file, refusal))
}
