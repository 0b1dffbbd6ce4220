//! One parsed layout file.

use super::{Dialect, ReadOptions, Value, is_xml, project_content};
#[cfg(feature = "csd")]
use crate::cocos::parse_csd;
use alloc::{string::String, vec::Vec};
use core::{
    cell::{Cell, RefCell},
    fmt::Display,
};
use kelapa_source::{Diagnostic, Place, Warnings, json, path};

pub(crate) struct Source<'a> {
    pub(crate) file: &'a str,
    pub(crate) text: &'a str,
    pub(crate) top: Value<'a>,
    pub(crate) dialect: Dialect,
    /// The folder that its paths count from.
    pub(crate) base: String,
    pub(super) warnings: RefCell<Warnings>,
    /// A file that is included many times warns once.
    pub(super) has_been_built: Cell<bool>,
}

/// What the survey needs to know of a file.
#[derive(Default)]
pub(super) struct Outline<'v> {
    pub(super) nodes: usize,
    /// Layouts whose roots become nodes of this one.
    pub(super) includes: Vec<&'v str>,
    /// Files of which only the styles are used.
    pub(super) uses: Vec<&'v str>,
}

pub(super) fn turned_off(file: &str, dialect: Dialect) -> Diagnostic {
    let feature = match dialect {
        Dialect::Kelapa => "kelapa-json",
        Dialect::Csd => "csd",
        _ => "cocos-json",
    };
    Diagnostic::new(
        file,
        format_args!("reading {dialect} needs the feature `{feature}` of kelapa-layout-json"),
    )
}

#[cfg(not(feature = "csd"))]
fn parse_csd<'a>(
    file: &str,
    _: &'a str,
    _: kelapa_source::FileLimits,
) -> Result<Value<'a>, Diagnostic> {
    Err(turned_off(file, Dialect::Csd))
}

impl<'a> Source<'a> {
    pub(super) fn parse(
        file: &'a str,
        text: &'a str,
        options: &ReadOptions,
    ) -> Result<Self, Diagnostic> {
        let top = if is_xml(text) {
            parse_csd(file, text, options.files)?
        } else {
            Value::parse(file, text, options.files)?
        };
        let dialect = if is_xml(text) {
            Dialect::Csd
        } else {
            Dialect::of_json(file, &top)?
        };
        let (base, warnings, has_been_built) = Default::default();
        Ok(Self {
            file,
            text,
            top,
            dialect,
            base,
            warnings,
            has_been_built,
        })
    }

    pub(super) fn outline(&self) -> Outline<'_> {
        let (root, children_key) = match self.dialect {
            Dialect::Kelapa => (self.top.at("root"), "children"),
            Dialect::CocosOld | Dialect::Cocos1 => (self.top.at("widgetTree"), "children"),
            Dialect::CocosNodeTree => (self.top.at("nodeTree"), "children"),
            Dialect::Cocos2 | Dialect::Csd => {
                (project_content(&self.top).at("ObjectData"), "Children")
            }
        };
        let (mut outline, mut open) = (Outline::default(), alloc::vec![root]);
        while let Some(node) = open.pop() {
            outline.nodes += 1;
            outline.includes.extend(self.included_by(node));
            open.extend(node.at(children_key).items().iter().rev());
        }
        if self.dialect == Dialect::Kelapa {
            outline
                .uses
                .extend(self.top.at("use").items().iter().filter_map(Value::as_str));
        }
        outline
    }

    /// The layout that a node of this file includes, as it is written.
    pub(crate) fn included_by<'v>(&self, node: &'v Value<'_>) -> Option<&'v str> {
        match self.dialect {
            Dialect::Kelapa => node.at("include").as_str(),
            Dialect::Cocos2 | Dialect::Csd
                if node.at("ctype").as_str() == Some("ProjectNodeObjectData") =>
            {
                node.at("FileData")
                    .at("Path")
                    .as_str()
                    .filter(|path| !path.is_empty())
            }
            _ => None,
        }
    }

    /// A path of this file as `Files` wants it.
    pub(crate) fn path(&self, written: &str) -> String {
        path::join(&self.base, written)
    }

    /// A fault at `near`, which is a key or a string of this file.
    pub(crate) fn fault(&self, near: &str, message: impl Display) -> Diagnostic {
        self.pointing(Diagnostic::new(self.file, message), near)
    }

    pub(crate) fn pointing(&self, fault: Diagnostic, near: &str) -> Diagnostic {
        match fault.at_part(self.text, near) {
            // A string with an escape in it is a copy, and not a part of the text.
            fault
                if *fault.place() == Place::File
                    && !near.is_empty()
                    && self.dialect != Dialect::Csd =>
            {
                fault.at_part(
                    self.text,
                    json::find_escaped(self.text, near).unwrap_or(near),
                )
            }
            fault => fault,
        }
    }

    pub(crate) fn warn(&self, near: &str, message: impl Display) {
        if !self.has_been_built.get() {
            self.warnings.borrow_mut().add(|| self.fault(near, message));
        }
    }
}
