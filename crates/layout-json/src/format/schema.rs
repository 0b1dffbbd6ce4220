//! The JSON Schema of our format.

use super::{
    codec::{Codec, any_of, object_schema, words_schema},
    general::{List, Path, Words, Xy},
    keys::KEYS,
    presets::PRESETS,
    print::print,
    themes::{CoatKeys, theme_keys},
};
use crate::file::VERSION_KEY;
use alloc::{format, string::String, vec::Vec};
use kelapa_source::json::Value;

/// The JSON Schema (draft 7) of Kelapa layouts, with which editors complete keys and explain them.
///
/// The crate ships the same text as `layout.schema.json`.
pub fn schema() -> String {
    let node = r##"{"$ref":"#/definitions/node"}"##;
    let nodes_by_name = format!(r#"{{"type":"object","additionalProperties":{node}}}"#);
    let (animations, easing) = animation_schemas();
    let types = words_schema(PRESETS.map(|(name, _)| name));
    let styles = any_of(&[&Words::schema(), &List::<Words>::schema()]);
    let structure = [
        (
            "type",
            "What it is. By default: a label if it has text, an image if it has a picture, else a group.",
            types,
        ),
        ("style", "Styles that apply before its own keys.", styles),
        (
            "include",
            "A layout whose root becomes this node.",
            Path::schema(),
        ),
        (
            "overrides",
            "Keys for the nodes of the included layout, by name.",
            nodes_by_name.clone(),
        ),
        (
            "children",
            "The nodes in it.",
            format!(r#"{{"type":"array","items":{node}}}"#),
        ),
        (
            "animations",
            "Timelines for it and its descendants.",
            animations,
        ),
    ];
    let keys = structure
        .into_iter()
        .chain(KEYS.iter().map(|key| (key.name, key.about, (key.schema)())));
    let top = described([
        ("$schema", "Where this schema is.", Words::schema()),
        (
            VERSION_KEY,
            "The version of the format. In 2, controls start in the style of the theme.",
            r#"{"enum":[1,2]}"#.into(),
        ),
        (
            "design",
            "The size of the screen that it is made for. With this, the root fills the screen.",
            Xy::schema(),
        ),
        (
            "sheets",
            "The sprite sheets in which #frame is looked for.",
            List::<Path>::schema(),
        ),
        (
            "use",
            "Files whose styles this one can use.",
            List::<Path>::schema(),
        ),
        ("styles", "Sets of keys, by name.", nodes_by_name),
        (
            "theme",
            "Makes this file a theme, which has no root.",
            object_schema(&theme_keys()),
        ),
        ("root", "The top node.", format!(r#"{{"allOf":[{node}]}}"#)),
    ]);
    let head = r#""$schema":"http://json-schema.org/draft-07/schema#","title":"Kelapa layout""#;
    let definitions = format!(
        r#""definitions":{{"node":{},"state":{},"easing":{easing}}}"#,
        described(keys),
        CoatKeys::schema()
    );
    let top_keys = &top["{".len()..top.len() - "}".len()];
    let compact = format!(r#"{{{head},"required":["{VERSION_KEY}"],{top_keys},{definitions}}}"#);
    // It is parsed again only to be printed over several lines.
    let value = Value::parse("", &compact, kelapa_source::FileLimits::default()).ok();
    value
        .and_then(|value| print(&value).ok())
        .unwrap_or_else(|| compact.clone())
}

/// The schema of an object, from the name, description and schema of each key.
fn described<'k>(keys: impl IntoIterator<Item = (&'k str, &'k str, String)>) -> String {
    let with_description = |(name, about, schema): (&'k str, &str, String)| {
        // The description goes in as the first key of the schema's object.
        let comma = if schema == "{}" { "" } else { "," };
        (
            name,
            format!(r#"{{"description":"{about}"{comma}{}"#, &schema[1..]),
        )
    };
    object_schema(&keys.into_iter().map(with_description).collect::<Vec<_>>())
}

#[cfg(feature = "timelines")]
fn animation_schemas() -> (String, String) {
    (
        List::<super::animations::Animation>::schema(),
        super::animations::Ease::schema(),
    )
}

#[cfg(not(feature = "timelines"))]
fn animation_schemas() -> (String, String) {
    ("{}".into(), "{}".into())
}
