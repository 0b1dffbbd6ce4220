//! Telling layouts from each other, and from other files.

use alloc::{borrow::Cow, collections::BTreeMap, string::String};
use core::fmt;
use kelapa_source::json::{self, Value};
use kelapa_source::{Diagnostic, is_xml, without_bom};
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
    /// The `.csb` files that Cocos Studio 2.x and 3.x publish.
    Csb,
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
            Self::Csb => "Cocos Studio .csb",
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

/// The text as its parser wants it.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if is_xml(text) {
        text.into()
    } else {
        json::without_comments(text)
    }
}

impl Dialect {
    /// Whether it is a form of a 2.x or 3.x project.
    pub(crate) fn is_project(self) -> bool {
        matches!(self, Self::Cocos2 | Self::Csd | Self::Csb)
    }

    pub(super) fn of_json(file: &str, top: &Value<'_>) -> Result<Self, Diagnostic> {
        if top.has(VERSION_KEY) {
            Ok(Self::Kelapa)
        } else if top.has("widgetTree") {
            // The keys changed with version 0.2.5.0.
            let is_old = version_number(top.at("version")) < 250;
            Ok(if is_old { Self::CocosOld } else { Self::Cocos1 })
        } else if top.has("nodeTree") {
            Ok(Self::CocosNodeTree)
        } else if project_content(top).has("ObjectData") {
            Ok(Self::Cocos2)
        } else if !top.key(VERSION_KEY).is_empty() {
            // The version is null, which the reader of our format will say.
            Ok(Self::Kelapa)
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
    let Some(written) = version
        .as_str()
        .filter(|written| written.len() >= "a.b.c.d".len())
    else {
        return 0;
    };
    let mut number = 0;
    for (part, weight) in written.split('.').zip([1000, 100, 10, 1]) {
        number += u64::from(part.parse::<u32>().unwrap_or(0)) * weight;
    }
    number
}

/// Whether a text is for [`read`](crate::read()): a layout, a damaged one, or one of Cocos Studio's
/// other exports, of which `read` says what it is.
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
    let may_be_json = without_bom(text).trim_start().starts_with(['{', '/']);
    if !may_be_json || !keys.iter().any(|key| mentions(key)) {
        return false;
    }
    // The outermost keys tell, so the values under them are only skimmed.
    let Ok(top) = json::parse::<BTreeMap<String, IgnoredAny>>("", &plain(text)) else {
        return true;
    };
    let is_known =
        |key: &String| keys.contains(&key.as_str()) || (key == "Content" && mentions("ObjectData"));
    top.keys().any(is_known)
}
