//! One parsed layout file.

mod bulk;
mod contents;
mod csb;
#[cfg(feature = "csd")]
mod csd;
mod data;
mod dialect;

pub(crate) use bulk::Bulk;
pub(crate) use contents::Contents;
pub use csb::is_csb;
pub(crate) use data::{entry_to_data, to_data};
use dialect::plain;
pub use dialect::{Dialect, is_layout};
pub(crate) use dialect::{VERSION_KEY, project_content};
use kelapa_source::is_xml;

use alloc::{string::String, vec::Vec};
use core::{
    cell::{Cell, RefCell},
    fmt::Display,
};
#[cfg(feature = "csd")]
use csd::parse_csd;
use kelapa_source::json::{self, Value};
use kelapa_source::{Diagnostic, FileLimits, Place, Warnings, path};

/// A parsed file of any dialect.
pub(crate) struct Source<'a> {
    pub(crate) file: &'a str,
    /// It is empty for a binary file.
    pub(crate) text: &'a str,
    size: usize,
    pub(crate) top: Value<'a>,
    pub(crate) dialect: Dialect,
    /// The folder that its paths count from.
    pub(crate) base: String,
    warnings: RefCell<Warnings>,
    /// A file that is included many times warns once.
    has_been_built: Cell<bool>,
}

/// What the survey needs to know of a file.
#[derive(Default)]
pub(crate) struct Outline<'v> {
    pub(crate) nodes: usize,
    /// Layouts whose roots become nodes of this one.
    pub(crate) includes: Vec<&'v str>,
    /// Files of which only the styles are used.
    pub(crate) uses: Vec<&'v str>,
}

/// The refusal of a dialect that this build does not read.
pub(crate) fn turned_off(file: &str, dialect: Dialect) -> Diagnostic {
    let feature = match dialect {
        Dialect::Kelapa => "kelapa-json",
        Dialect::Csd => "csd",
        Dialect::Csb => "csb",
        _ => "cocos-json",
    };
    Diagnostic::new(
        file,
        format_args!("reading {dialect} needs the feature `{feature}` of kelapa-layout-json"),
    )
}

#[cfg(not(feature = "csd"))]
fn parse_csd<'a>(file: &str, _: &'a str, _: FileLimits) -> Result<Value<'a>, Diagnostic> {
    Err(turned_off(file, Dialect::Csd))
}

impl<'a> Source<'a> {
    pub(crate) fn parse(
        file: &'a str,
        contents: &'a Contents<'_>,
        limits: FileLimits,
    ) -> Result<Self, Diagnostic> {
        let (text, top, dialect) = match contents {
            Contents::Csb(bytes) => ("", csb::parse(file, bytes, limits)?, Dialect::Csb),
            Contents::Text(text) if is_xml(text) => {
                (&**text, parse_csd(file, text, limits)?, Dialect::Csd)
            }
            Contents::Text(text) => {
                let top = Value::parse(file, text, limits)?;
                let dialect = Dialect::of_json(file, &top)?;
                (&**text, top, dialect)
            }
        };
        Ok(Self {
            file,
            text,
            size: contents.len(),
            top,
            dialect,
            base: String::new(),
            warnings: RefCell::default(),
            has_been_built: Cell::new(false),
        })
    }

    pub(crate) fn bulk(&self) -> Bulk {
        Bulk::of_file(self.size, &self.top, self.dialect)
    }

    pub(crate) fn outline(&self) -> Outline<'_> {
        let (root, children_key) = match self.dialect {
            Dialect::Kelapa => (self.top.at("root"), "children"),
            Dialect::CocosOld | Dialect::Cocos1 => (self.top.at("widgetTree"), "children"),
            Dialect::CocosNodeTree => (self.top.at("nodeTree"), "children"),
            Dialect::Cocos2 | Dialect::Csd | Dialect::Csb => {
                (project_content(&self.top).at("ObjectData"), "Children")
            }
        };
        let mut outline = Outline::default();
        let mut open = alloc::vec![root];
        while let Some(node) = open.pop() {
            outline.nodes += 1;
            if let Some(written) = self.included_by(node) {
                outline.includes.push(written);
            }
            open.extend(node.at(children_key).items().iter().rev());
        }
        if self.dialect == Dialect::Kelapa {
            let used = self.top.at("use").items();
            outline.uses = used.iter().filter_map(Value::as_str).collect();
        }
        outline
    }

    /// The layout that a node of this file includes, as it is written.
    pub(crate) fn included_by<'v>(&self, node: &'v Value<'_>) -> Option<&'v str> {
        if self.dialect == Dialect::Kelapa {
            return node.at("include").as_str();
        }
        let class = node.at("ctype").as_str();
        if self.dialect.is_project()
            && matches!(class, Some("ProjectNodeObjectData" | "ProjectNode"))
        {
            let path = node.at("FileData").at("Path").as_str();
            return path.filter(|path| !path.is_empty());
        }
        None
    }

    /// A path of this file as `Files` wants it.
    pub(crate) fn path(&self, written: &str) -> String {
        path::join(&self.base, written)
    }

    /// A fault at `near`, which is a key or a string of this file.
    pub(crate) fn fault(&self, near: &str, message: impl Display) -> Diagnostic {
        self.pointing(Diagnostic::new(self.file, message), near)
    }

    /// Points a fault at `near`, which is a key or a string of this file.
    pub(crate) fn pointing(&self, fault: Diagnostic, near: &str) -> Diagnostic {
        let fault = fault.at_part(self.text, near);
        let is_placed = *fault.place() != Place::File;
        if is_placed || near.is_empty() || self.dialect == Dialect::Csd {
            return fault;
        }
        // A string with an escape in it is a copy, and not a part of the text.
        match json::find_escaped(self.text, near) {
            Some(written) => fault.at_part(self.text, written),
            None => fault,
        }
    }

    /// Call this once the file's nodes have been built.
    pub(crate) fn stop_warning(&self) {
        self.has_been_built.set(true);
    }

    pub(crate) fn take_warnings(&self) -> Warnings {
        self.warnings.take()
    }

    pub(crate) fn warn(&self, near: &str, message: impl Display) {
        if !self.has_been_built.get() {
            self.warnings.borrow_mut().add(|| self.fault(near, message));
        }
    }
}
