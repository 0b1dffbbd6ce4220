//! A `.csd` file, reshaped as the JSON that the editor would export from it.

use super::project_content;
use alloc::{string::String, vec::Vec};
use kelapa_source::json::{Entry, Value};
use kelapa_source::{Diagnostic, FileLimits, xml};

pub(super) fn parse_csd<'a>(
    file: &str,
    text: &'a str,
    limits: FileLimits,
) -> Result<Value<'a>, Diagnostic> {
    let document = xml::parse_with(file, text, limits)?;
    let root = xml::Element::root(file, text, &document);
    let name = root.name();
    if !matches!(name, "GameFile" | "GameProjectFile") {
        let message = format_args!(
            "this is not a layout: its root is <{name}>, not <GameFile> or <GameProjectFile>"
        );
        return Err(root.diagnostic(message));
    }
    let top = value(document.root_element());
    if !project_content(&top).has("ObjectData") {
        let message =
            "this Cocos Studio file has no <ObjectData>; use the .csd of a scene, layer or node";
        return Err(root.diagnostic(message));
    }
    Ok(top)
}

/// An element as an object of its attributes and children, or as a list where the JSON has one.
fn value<'a>(element: xml::Node<'_, 'a>) -> Value<'a> {
    let children = element.children().filter(xml::Node::is_element);
    // The children of some elements are the items of a list, which the JSON has under a key of its
    // own.
    let list_key = match element.tag_name().name() {
        "Children" | "AnimationList" | "Points" => {
            return Value::List(children.map(value).collect());
        }
        "Animation" => Some("Timelines"),
        "Timeline" => Some("Frames"),
        _ => None,
    };
    let input = element.document().input_text();
    let attributes = element.attributes().map(|attribute| {
        // Only a value with no entity in it can be borrowed.
        let written = input
            .get(attribute.range_value())
            .filter(|written| *written == attribute.value());
        let text = written.map_or_else(|| String::from(attribute.value()).into(), Into::into);
        (attribute.name().into(), Value::Text(text))
    });
    let other_entries = if list_key.is_some() {
        1
    } else {
        children.clone().count()
    };
    let mut entries: Vec<Entry<'a>> = Vec::with_capacity(attributes.len() + other_entries);
    entries.extend(attributes);
    match list_key {
        Some(key) => entries.push((key.into(), Value::List(children.map(value).collect()))),
        None => {
            entries.extend(children.map(|child| (child.tag_name().name().into(), value(child))))
        }
    }
    Value::Map(entries)
}
