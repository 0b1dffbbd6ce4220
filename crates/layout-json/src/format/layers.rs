//! The sets of keys that make a node: its styles, and then its own.

use super::{
    Version,
    codec::{Fault, choose},
    keys::KEYS,
    presets::{PRESETS, in_version, preset},
};
use crate::file::Source;
use kelapa_layout::Node;
use kelapa_source::{
    Diagnostic,
    json::{Entry, Value},
};

/// Keys that apply to a node, and the file that they are in.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) keys: &'a Value<'a>,
}

impl<'a> Layer<'a> {
    /// An object of known keys, of which `structure` are those outside the table. `above` is the
    /// key that holds it.
    pub(super) fn checked(
        source: &'a Source<'a>,
        above: &str,
        keys: &'a Value<'a>,
        structure: &[&str],
    ) -> Result<Self, Diagnostic> {
        let Value::Map(entries) = keys else {
            return Err(source.fault(
                above,
                format_args!("`{above}` has {keys} where the object of a node belongs"),
            ));
        };
        let known = KEYS
            .iter()
            .map(|key| key.name)
            .chain(structure.iter().copied());
        source.check_keys(entries, known)?;
        Ok(Self { source, keys })
    }
}

/// The last layer that has a key, with that entry.
pub(super) fn last_with<'a>(
    layers: &[Layer<'a>],
    key: &str,
) -> Option<(&'a Source<'a>, &'a Entry<'a>)> {
    layers
        .iter()
        .rev()
        .find_map(|layer| Some((layer.source, layer.keys.entry(key)?)))
}

/// The fault of an entry whose value is not what was expected.
pub(super) fn wrong(source: &Source<'_>, entry: &Entry<'_>, expected: &str) -> Diagnostic {
    source.locate(entry, Fault::Expected(expected.into()))
}

pub(super) fn entries_of<'v>(
    source: &Source<'_>,
    entry: &'v Entry<'v>,
) -> Result<&'v [Entry<'v>], Diagnostic> {
    if let Value::Map(entries) = &entry.1 {
        Ok(entries)
    } else {
        Err(wrong(source, entry, "an object"))
    }
}

/// The preset of the `type` that the layers name, or that their keys suggest.
pub(super) fn starting_node(layers: &[Layer<'_>]) -> Result<Node, Diagnostic> {
    let has = |key: &str| last_with(layers, key).is_some();
    let node = match last_with(layers, "type") {
        Some((source, entry)) => {
            let make = choose(&entry.1, PRESETS).map_err(|fault| source.locate(entry, fault))?;
            make()
        }
        None if has("text") || has("text_key") => preset("label"),
        None if has("picture") => preset("image"),
        None => Node::default(),
    };
    // The node's own file decides, whatever the version of a style's file is.
    let version = layers.last().and_then(|own| Version::of(own.source));
    Ok(in_version(node, version.unwrap_or(Version::Plain)))
}
