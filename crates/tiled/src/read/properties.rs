//! Properties and their types.

use super::node::{Node, Property};
use super::scalar::Scalar;
use super::{Classes, Reader};
use crate::{Properties, Value};
use alloc::{string::String, string::ToString, vec::Vec};
use kelapa_source::{Warnings, path};

impl Reader<'_> {
    pub(super) fn properties<'a, N: Node<'a>>(
        &mut self,
        found: Vec<Property<'a, N>>,
    ) -> Properties {
        let mut typing = Typing {
            classes: &self.options.classes,
            warnings: &mut self.warnings,
        };
        typing.table(found, &Properties::NONE).in_file(&self.file)
    }

    /// A holder's class, and its properties with the defaults of that class.
    pub(super) fn class_and_properties<'a>(
        &mut self,
        node: impl Node<'a>,
        class: Option<&str>,
    ) -> (String, Properties) {
        let class = class.unwrap_or_default();
        let mut properties = self.properties(node.properties());
        properties.inherit(self.options.classes.defaults(class));
        (class.into(), properties)
    }
}

/// Gives values their types.
pub(super) struct Typing<'a> {
    pub(super) classes: &'a Classes,
    pub(super) warnings: &'a mut Warnings,
}

impl Typing<'_> {
    /// The values, and then the `defaults` that they leave unset.
    pub(super) fn table<'a, N: Node<'a>>(
        &mut self,
        found: Vec<Property<'a, N>>,
        defaults: &Properties,
    ) -> Properties {
        if found.is_empty() {
            return defaults.clone();
        }
        let entry = |property: Property<'a, N>| {
            let value = self.value(&property, defaults.get(property.name));
            (property.name.into(), value)
        };
        let mut table: Properties = found.into_iter().map(entry).collect();
        table.inherit(defaults);
        table
    }

    /// In JSON the members of a class have no types, and take those of their `default`s.
    fn value<'a, N: Node<'a>>(
        &mut self,
        property: &Property<'a, N>,
        default: Option<&Value>,
    ) -> Value {
        let node = property.node;
        let scalar = property.scalar.unwrap_or(Scalar::Text(""));
        let kind = property
            .kind
            .unwrap_or_else(|| evident_kind(scalar, default));
        let is_blank = scalar.text() == Some("");
        let or_zero = if is_blank {
            Scalar::Number(0.0)
        } else {
            scalar
        };
        let value = match kind {
            "string" if let Some(text) = scalar.text() => Some(Value::from(text)),
            "string" => Some(Value::String(scalar.to_string())),
            "int" => or_zero.whole().map(Value::Int),
            "float" => or_zero.number().map(Value::Float),
            "bool" => or_zero.flag().map(Value::Bool),
            "object" => or_zero.whole().map(Value::Object),
            "color" if is_blank => Some(Value::Color(None)),
            "color" => scalar.color().map(|color| Value::Color(Some(color))),
            "file" => scalar
                .text()
                .map(|file| Value::File(resolve(node.file(), file))),
            "list" => Some(self.list(node)),
            "class" => Some(self.class(property, default)),
            _ => None,
        };
        if let Some(value) = value {
            return value;
        }
        let name = property.name;
        let text = scalar.to_string();
        let message = format_args!(
            "property `{name:.60}` is kept as text: `{text:.60}` is not of the type `{kind:.60}`"
        );
        self.warnings.add(|| node.diagnostic(message));
        Value::String(text)
    }

    fn list<'a>(&mut self, node: impl Node<'a>) -> Value {
        let items = node.items();
        Value::List(items.iter().map(|item| self.value(item, None)).collect())
    }

    fn class<'a, N: Node<'a>>(
        &mut self,
        property: &Property<'a, N>,
        default: Option<&Value>,
    ) -> Value {
        // The class that holds this member may have defaults of its own for it.
        let (name, defaults) = match (property.class, default) {
            (class, Some(Value::Class { name, members }))
                if class.is_none_or(|class| class == name) =>
            {
                (name.as_str(), members)
            }
            (class, _) => {
                let name = class.unwrap_or_default();
                (name, self.classes.defaults(name))
            }
        };
        Value::Class {
            name: name.into(),
            members: self.table(property.node.members(), defaults),
        }
    }
}

/// The type of a value that has none written: that of its default, or else what it looks like.
fn evident_kind(scalar: Scalar<'_>, default: Option<&Value>) -> &'static str {
    match (default, scalar) {
        (Some(Value::Color(_)), _) => "color",
        (Some(Value::File(_)), _) => "file",
        (Some(Value::Object(_)), _) => "object",
        (Some(Value::Float(_)), Scalar::Number(_)) => "float",
        (_, Scalar::Number(_)) if scalar.whole::<i64>().is_some() => "int",
        (_, Scalar::Number(_)) => "float",
        (_, Scalar::Bool(_)) => "bool",
        (_, Scalar::Text(_)) => "string",
    }
}

/// A `file` property may be unset, or a URL.
fn resolve(holder: &str, file: &str) -> String {
    if file.is_empty() || file.contains("://") {
        file.into()
    } else {
        path::resolve(holder, file)
    }
}
