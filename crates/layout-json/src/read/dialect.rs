//! Telling layouts from each other, and from other files.

use super::{Value, is_xml, plain};
use alloc::{collections::BTreeMap, string::String};
use core::fmt;
use kelapa_source::{Diagnostic, json, without_bom};
use serde::de::IgnoredAny;

/// The formats of layout files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Kelapa's own JSON.
    Kelapa,
    /// The UI JSON of Cocos Studio before 0.2.5.
    CocosOld,
    /// The UI JSON of Cocos Studio 1.x.
    Cocos1,
    /// The `nodeTree` JSON of Cocos Studio 1.x.
    CocosNodeTree,
    /// The JSON that Cocos Studio 2.x and 3.x export.
    Cocos2,
    /// The `.csd` source files of Cocos Studio 2.x and 3.x.
    Csd,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Kelapa => "Kelapa layout",
            Self::CocosOld => "Cocos Studio 0.2 JSON",
            Self::Cocos1 => "Cocos Studio 1.x JSON",
            Self::CocosNodeTree => "Cocos Studio 1.x nodeTree JSON",
            Self::Cocos2 => "Cocos Studio 2.x JSON",
            Self::Csd => "Cocos Studio .csd",
        })
    }
}

pub(crate) const VERSION_KEY: &str = "kelapa_layout";

/// Cocos Studio's other exports, by a key that only they have.
const RELATIVES: [(&str, &str); 2] = [
    (
        "armature_data",
        "this is a Cocos Studio skeleton animation, not a layout; export the screen from the UI editor as JSON",
    ),
    (
        "gameobjects",
        "this is a Cocos Studio scene, not a layout; export each of its screens from the UI editor as JSON",
    ),
];

impl Dialect {
    pub(super) fn of_json(file: &str, top: &Value<'_>) -> Result<Self, Diagnostic> {
        if top.has(VERSION_KEY) {
            Ok(Self::Kelapa)
        } else if top.has("widgetTree") {
            Ok(if version_number(top.at("version")) < 250 {
                Self::CocosOld
            } else {
                Self::Cocos1
            })
        } else if top.has("nodeTree") {
            Ok(Self::CocosNodeTree)
        } else if project_content(top).has("ObjectData") {
            Ok(Self::Cocos2)
        } else {
            let relative = RELATIVES.iter().find(|(key, _)| top.has(key));
            let unknown = "this is not a layout: expected the key `kelapa_layout`, or Cocos Studio's `widgetTree`, \
                           `nodeTree` or `Content.Content.ObjectData`";
            Err(Diagnostic::new(
                file,
                relative.map_or(unknown, |(_, message)| message),
            ))
        }
    }
}

/// The part of a 2.x file that holds its tree and its timeline.
pub(crate) fn project_content<'v, 'a>(top: &'v Value<'a>) -> &'v Value<'a> {
    let outer = top.at("Content");
    if outer.has("ObjectData") {
        outer
    } else {
        outer.at("Content")
    }
}

/// `a.b.c.d` as Cocos compares it. Anything shorter is 0.
fn version_number(version: &Value<'_>) -> u64 {
    let parts = version
        .as_str()
        .filter(|version| version.len() >= 7)
        .unwrap_or_default()
        .split('.');
    parts
        .zip([1000, 100, 10, 1])
        .map(|(part, weight)| u64::from(part.parse::<u32>().unwrap_or(0)) * weight)
        .sum()
}

/// Whether a text is for [`read`](crate::read()): a layout, a damaged one, or one of Cocos Studio's other exports, of
/// which `read` says what it is.
pub fn is_layout(text: &str) -> bool {
    if is_xml(text) {
        return text.contains("<GameFile") || text.contains("<GameProjectFile");
    }
    let keys = [
        VERSION_KEY,
        "widgetTree",
        "nodeTree",
        "ObjectData",
        RELATIVES[0].0,
        RELATIVES[1].0,
    ];
    let mentions = |key: &str| text.contains(&alloc::format!("\"{key}\""));
    // The outermost keys tell, so the values under them are only skimmed.
    let is_known =
        |key: &String| keys.contains(&key.as_str()) || (key == "Content" && mentions("ObjectData"));
    without_bom(text).trim_start().starts_with(['{', '/'])
        && keys.iter().any(|key| mentions(key))
        && json::parse::<BTreeMap<String, IgnoredAny>>("", &plain(text))
            .map_or(true, |top| top.keys().any(is_known))
}

/// Refuses a binary Cocos Studio layout, with a message that says what to export instead. Call it on a file that
/// turns out not to be text.
pub fn refuse_csb(file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_named_so = file
        .rsplit_once('.')
        .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("csb"));
    // A FlatBuffer starts with a short offset, and this one holds the editor's version as a counted string.
    let is_version =
        |text: &[u8]| matches!(text, [5..=12, 0, 0, 0, b'1'..=b'9', b'.', b'0'..=b'9']);
    let is_flat_buffer = matches!(bytes, [4..=64, 0, 0, 0, ..]) && bytes.windows(7).any(is_version);
    if is_flat_buffer || (is_named_so && (bytes.contains(&0) || str::from_utf8(bytes).is_err())) {
        let message = "this is a binary Cocos Studio layout (.csb), which cannot be read; \
                       use the .csd source file, or publish the project as JSON";
        return Err(Diagnostic::new(file, message));
    }
    Ok(())
}
