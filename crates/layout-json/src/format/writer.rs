//! Writing our format.

use super::{
    Version,
    codec::{Codec, Json, Writing, map, number, text},
    general::{List, Path, relative},
    keys::KEYS,
    presets::{in_version, preset, type_of},
    print::{Unwritable, print},
    siblings::Siblings,
};
use crate::{file::VERSION_KEY, nodes};
use alloc::{string::String, vec, vec::Vec};
use kelapa_core::Vec2;
use kelapa_layout::{Axis, Resource, Size, Tree};
use kelapa_source::json::Value;
use kelapa_source::{Diagnostic, path};

/// The text of a Kelapa layout that reads back as this tree, when it is saved as `file`.
///
/// Includes and styles are written out in full, and paths count from that file's folder.
///
/// ```
/// use kelapa_layout_json::{Content, Node, Tree, kelapa_core::Vec2};
///
/// let tree = Tree::new(Node::new("hud", Content::Group), Vec2::ZERO);
/// let text = kelapa_layout_json::write(&tree, "hud.json").unwrap();
/// assert_eq!(text.trim(), r#"{"kelapa_layout": 1, "root": {"name": "hud"}}"#);
/// ```
///
/// # Errors
/// No path leads from `file` to a file that the tree uses, as from an absolute `file` to a picture
/// that was read through a relative one. Or a number is not finite, or the tree is too deep for
/// JSON.
pub fn write(tree: &Tree, file: &str) -> Result<String, Diagnostic> {
    let folder = path::fold(path::folder(file));
    let is_out_of_reach =
        |used: &&str| path::join(&folder, &relative(&folder, used)) != path::fold(used);
    let mut used_files = tree.resources().into_iter().map(Resource::path);
    if let Some(used) = used_files.find(is_out_of_reach) {
        let message = format_args!(
            "no path leads from this file to {used}; read and write with absolute paths"
        );
        return Err(Diagnostic::new(file, message));
    }
    let siblings = Siblings::default();
    let context = Writing {
        folder: &folder,
        tree,
        node: tree.root(),
        siblings: &siblings,
        names: None,
    };
    let is_screen = tree.design_size() != Vec2::ZERO;
    let is_themed = |id| !nodes::node(tree, id).extras().theme.is_empty();
    let version = if tree.descendants(tree.root()).any(is_themed) {
        Version::Themed
    } else {
        Version::Plain
    };
    let mut top = vec![(VERSION_KEY, version.to_json())];
    if is_screen {
        let size = tree.design_size().to_array().map(number);
        top.push(("design", Value::List(size.into())));
    }
    if !tree.sheets().is_empty() {
        top.push((
            "sheets",
            List::<Path>::write(&tree.sheets().to_vec(), context),
        ));
    }
    top.push(("root", write_node(context, version, is_screen)));
    print(&map(top)).map_err(|fault| match fault {
        Unwritable::NotFinite(key) => Diagnostic::new(
            file,
            format_args!("`{key}` of a node is not a finite number"),
        ),
        Unwritable::TooDeep => Diagnostic::limit(
            file,
            "the JSON would be nested past the limit of 127 levels",
        ),
    })
}

/// A node as the keys in which it differs from the preset of its type.
fn write_node(context: Writing<'_>, version: Version, is_screen: bool) -> Json {
    let mut node = nodes::node(context.tree, context.node).clone();
    let kind = type_of(&node);
    let mut base = in_version(preset(kind), version);
    if is_screen {
        for axis in Axis::BOTH {
            base.layout[axis].size = Size::FULL;
        }
    }
    let mut entries = Vec::new();
    if kind != "group" {
        entries.push(("type".into(), text(kind)));
    }
    for key in KEYS {
        if let Some(value) = (key.write)(&mut node, &mut base, context) {
            entries.push((key.name.into(), value));
        }
    }

    let children: Vec<Json> = context
        .tree
        .children(context.node)
        .iter()
        .filter(|&&child| !nodes::node(context.tree, child).extras().is_part)
        .map(|&node| write_node(Writing { node, ..context }, version, false))
        .collect();
    if !children.is_empty() {
        entries.push(("children".into(), Value::List(children)));
    }
    #[cfg(feature = "timelines")]
    if !node.timelines.is_empty() {
        let names = kelapa_layout::Names::under(context.tree, context.node);
        let context = Writing {
            names: Some(&names),
            ..context
        };
        entries.push((
            "animations".into(),
            List::<super::animations::Animation>::write(&node.timelines, context),
        ));
    }
    Value::Map(entries)
}
