//! The default properties of classes.

use super::node::{Node, Property, Result};
use super::properties::Typing;
use crate::Properties;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_source::{Cause, Diagnostic, FileLimits, Warnings};

/// How deep classes may hold classes.
const DEPTH_LIMIT: usize = 60;

/// The classes of a Tiled project, each with the defaults of its properties.
///
/// ```
/// # #[cfg(feature = "json")] {
/// use kelapa_tiled::{Classes, Value};
///
/// let text = r#"[{"name": "Door", "members": [{"name": "locked", "type": "bool", "value": true}]}]"#;
/// let classes = Classes::read("propertytypes.json", text)?;
/// assert_eq!(classes.defaults("Door").get("locked"), Some(&Value::Bool(true)));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classes {
    defaults: BTreeMap<String, Properties>,
    /// The defaults that were not of their declared types.
    pub warnings: Warnings,
}

impl Classes {
    /// Reads a `.tiled-project` file, exported property types, or object types in XML or JSON.
    ///
    /// # Errors
    /// Fails if the text is none of these or is past a limit, or if a class holds itself.
    pub fn read(file: &str, text: &str) -> Result<Self> {
        with_root!(file, text, FileLimits::default(), |root| Self::from_root(
            root
        ))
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
        let mut classes = Self::default();
        let mut warnings = Warnings::default();
        // A member that is itself a class takes that class's defaults, so those are read first.
        for _ in 0..DEPTH_LIMIT {
            let is_waiting = |member: &Property<'a, N>| {
                member
                    .class
                    .is_some_and(|class| waiting.contains_key(class))
            };
            let mut ready = Vec::new();
            for (&name, members) in &waiting {
                if !members.iter().any(is_waiting) {
                    ready.push(name);
                }
            }
            for name in ready {
                let members = waiting.remove(name).unwrap_or_default();
                let mut typing = Typing {
                    classes: &classes,
                    warnings: &mut warnings,
                };
                let defaults = typing.table(members, &Properties::NONE);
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
