//! The default properties of classes.

use super::node::{Node, Property, Result};
use super::properties::Typing;
use crate::Properties;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_source::{Cause, Diagnostic, Warnings};

/// How deep classes may hold classes.
const DEPTH_LIMIT: usize = 60;

/// The classes of a Tiled project, each with the defaults of its properties.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    defaults: BTreeMap<String, Properties>,
    /// The defaults that were not of their declared types.
    pub warnings: Warnings,
}

impl Classes {
    /// Reads a `.tiled-project` file, exported property types, or object types in XML or JSON.
    pub fn read(file: &str, text: &str) -> Result<Self> {
        with_root!(file, text, |root| Self::from_root(root))
    }

    /// The defaults of a class. An unknown class has none.
    pub fn defaults(&self, class: &str) -> &Properties {
        static NONE: Properties = Properties::NONE;
        self.defaults.get(class).unwrap_or(&NONE)
    }

    fn from_root<'a, N: Node<'a>>(root: N) -> Result<Self> {
        let wrong = || {
            Diagnostic::new(
                root.file(),
                "expected a Tiled project, or its property types or object types",
            )
        };
        let mut waiting = root.classes().ok_or_else(wrong)?;
        let (mut classes, mut warnings) = (Self::default(), Warnings::default());
        // A member that is itself a class takes that class's defaults, so those are read first.
        for _ in 0..DEPTH_LIMIT {
            let is_waiting = |member: &Property<'a, N>| {
                member
                    .class
                    .is_some_and(|class| waiting.contains_key(class))
            };
            let ready: Vec<&str> = waiting
                .iter()
                .filter(|(_, members)| !members.iter().any(is_waiting))
                .map(|(name, _)| *name)
                .collect();
            for (name, members) in ready
                .into_iter()
                .filter_map(|name| waiting.remove_entry(name))
            {
                let defaults = Typing {
                    classes: &classes,
                    warnings: &mut warnings,
                }
                .table(members, &Properties::NONE);
                classes.defaults.insert(name.into(), defaults);
            }
        }
        if let Some(name) = waiting.keys().next() {
            let message = format_args!(
                "the class `{name}` holds itself, or classes past the limit of {DEPTH_LIMIT} levels"
            );
            return Err(Diagnostic::new(root.file(), message).because(Cause::Limit));
        }
        Ok(Self {
            warnings,
            ..classes
        })
    }
}
