//! Every level of an LDtk project, and what its fields point at.

use super::tally::Tally;
use crate::show::levels;
use kelapa::Assets;
use kelapa::ldtk::{EntityRef, Project, Properties, Value};
use kelapa::source::{Cause, Diagnostic, Files};
use std::collections::HashSet;

/// A field of a level or of an entity.
struct Field {
    place: String,
    name: String,
}

/// One broken level is an error, and the others are checked all the same.
pub(super) fn check(project: &Project, assets: &mut Assets, tally: &mut Tally) {
    let mut entities = HashSet::new();
    let mut references = Vec::new();
    let mut is_whole = true;
    for (id, info) in project.level_ids().zip(project.levels()) {
        let level = match levels::load(project, id, assets) {
            Ok((level, _)) => level,
            Err(fault) => {
                tally.fail(&fault);
                is_whole = false;
                continue;
            }
        };
        entities.extend(level.entities().iter().map(|entity| entity.iid.clone()));
        let mut look_at = |properties: &Properties, holder: &str| {
            for (name, value) in items(properties) {
                let field = || Field {
                    place: format!("{:.60}{holder}", info.name),
                    name: format!("{name:.60}"),
                };
                if let Some(reference) = EntityRef::from_value(value) {
                    references.push((field(), reference.entity_iid));
                } else if let Value::File(path) = value
                    && !assets.files.exists(path)
                {
                    let fault =
                        field().fault(project, &format!("names `{path}`, which is not there"));
                    assets.warnings.add(|| fault.because(Cause::NotFound));
                }
            }
        };
        look_at(&level.map.properties, "");
        for object in level.map.objects() {
            let (x, y) = object.position.into();
            look_at(
                &object.properties,
                &format!("/{:.60} at {x}, {y}", object.name),
            );
        }
    }
    // An entity that is not found may be in a level that could not be read.
    for (field, iid) in references.iter().filter(|_| is_whole) {
        if !entities.contains(iid) {
            tally.fail(&field.fault(
                project,
                &format!("points at `{iid:.60}`, which is no entity"),
            ));
        }
    }
}

impl Field {
    fn fault(&self, project: &Project, what: &str) -> Diagnostic {
        let message = format_args!("the field `{}` {what}", self.name);
        Diagnostic::new(project.file(), message).at_node(&self.place)
    }
}

/// Each value with the name of its field. An array gives its items.
fn items(properties: &Properties) -> impl Iterator<Item = (&str, &Value)> {
    properties.iter().flat_map(|(name, value)| {
        let items = match value {
            Value::List(items) => items.as_slice(),
            one => std::slice::from_ref(one),
        };
        items.iter().map(move |item| (name, item))
    })
}
