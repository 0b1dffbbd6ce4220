//! Writing our format.

use super::{
    VERSION,
    codec::{Codec, Json, Writing, map, number, text},
    general::{List, Path, relative},
    keys::KEYS,
    presets::{preset, type_of},
    print::{Unwritable, print},
    siblings::Siblings,
};
use crate::{
    Axis, Resource, Size, Tree,
    read::{VERSION_KEY, Value},
};
use alloc::{string::String, vec, vec::Vec};
use kelapa_core::Vec2;
use kelapa_source::{Diagnostic, path};

/// The text of a Kelapa layout that reads back as this tree, when it is saved as `file`.
///
/// Includes and styles are written out in full, and paths count from that file's folder. It fails if there is no
/// such path, as from an absolute `file` to a picture that was read through a relative one. It also fails on a number
/// that is not finite, and on a tree that is too deep for JSON.
pub fn write(tree: &Tree, file: &str) -> Result<String, Diagnostic> {
    let (folder, siblings) = (path::fold(path::folder(file)), Siblings::default());
    let is_out_of_reach =
        |used: &&str| path::join(&folder, &relative(&folder, used)) != path::fold(used);
    if let Some(used) = tree
        .resources()
        .into_iter()
        .map(Resource::path)
        .find(is_out_of_reach)
    {
        let message = format_args!(
            "no path leads from this file to {used}; read and write with absolute paths"
        );
        return Err(Diagnostic::new(file, message));
    }
    let context = Writing {
        folder: &folder,
        tree,
        node: tree.root(),
        siblings: &siblings,
        names: None,
    };
    let is_screen = tree.design_size() != Vec2::ZERO;
    let sheets = Some(tree.sheets().to_vec()).filter(|sheets| !sheets.is_empty());
    let top = map([
        (VERSION_KEY, Value::Number(VERSION)),
        (
            "design",
            if is_screen {
                Value::List(tree.design_size().to_array().map(number).into())
            } else {
                Value::Null
            },
        ),
        (
            "sheets",
            sheets.map_or(Value::Null, |sheets| List::<Path>::write(&sheets, context)),
        ),
        ("root", write_node(context, is_screen)),
    ]);
    print(&top).map_err(|fault| match fault {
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

fn write_node(context: Writing<'_>, is_screen: bool) -> Json {
    let mut node = crate::nodes::node(context.tree, context.node).clone();
    let kind = type_of(&node);
    let mut base = preset(kind);
    if is_screen {
        Axis::BOTH
            .into_iter()
            .for_each(|axis| base.layout[axis].size = Size::FULL);
    }
    let mut entries = if kind == "group" {
        Vec::new()
    } else {
        vec![("type".into(), text(kind))]
    };
    entries
        .extend(KEYS.iter().filter_map(|key| {
            Some((key.name.into(), (key.write)(&mut node, &mut base, context)?))
        }));

    let children = context.tree.children(context.node);
    if !children.is_empty() {
        let children = children
            .iter()
            .map(|&node| write_node(Writing { node, ..context }, false));
        entries.push(("children".into(), Value::List(children.collect())));
    }
    #[cfg(feature = "timelines")]
    if !node.timelines.is_empty() {
        let names = crate::Names::under(context.tree, context.node);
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
