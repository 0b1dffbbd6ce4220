//! Finding controls by name and type.

use crate::Ui;
use core::{any::Any, cell::OnceCell};
use kelapa_layout::{Names, NodeId};
use kelapa_source::Diagnostic;
use kelapa_widgets::List;

/// The controls of a layout that is being bound. A name may be a path, such as `row/buy`.
#[derive(Debug)]
pub struct Controls<'a> {
    /// The layout, for any setting up.
    pub ui: &'a mut Ui,
    pub(crate) file: &'a str,
    /// The screen's `Bindings`, whose type depends on the game's context.
    pub(crate) bindings: &'a mut dyn Any,
    /// Made when the first control is looked for.
    names: OnceCell<Names>,
}

macro_rules! finders {
    ($($kind:ident: $what:literal),*) => {$(
        #[doc = concat!("The ", $what, " of this name.")]
        ///
        /// # Errors
        /// There is no such node, or it is of another kind.
        pub fn $kind(&self, name: &str) -> Result<NodeId, Diagnostic> {
            self.of_kind(name, stringify!($kind))
        }
    )*};
}

impl<'a> Controls<'a> {
    pub(crate) fn new(ui: &'a mut Ui, file: &'a str, bindings: &'a mut dyn Any) -> Self {
        Self {
            ui,
            file,
            bindings,
            names: OnceCell::new(),
        }
    }

    /// The node of this name, of any type.
    ///
    /// # Errors
    /// There is none. The error suggests the nearest names.
    pub fn node(&self, name: &str) -> Result<NodeId, Diagnostic> {
        let tree = &self.ui.tree;
        let names = self.names.get_or_init(|| Names::under(tree, tree.root()));
        let indexed = names.find(name).filter(|_| names.is_current(tree));
        indexed
            .map_or_else(|| tree.require(name), Ok)
            .map_err(|missing| Diagnostic::new(self.file, missing))
    }

    finders!(
        button: "button",
        check_box: "check box",
        image: "picture",
        label: "label",
        panel: "panel",
        drop_down: "drop-down",
        progress: "progress bar",
        radio_group: "radio group",
        scroll_bar: "scroll bar",
        stepper: "stepper",
        tabs: "tabs",
        slider: "slider",
        text_field: "text field"
    );

    /// A list whose rows are copies of the node of this name.
    ///
    /// # Errors
    /// There is no such node, or it is the root.
    pub fn list<K: PartialEq>(&mut self, row: &str) -> Result<List<K>, Diagnostic> {
        let template = self.node(row)?;
        List::new(self.ui, template).map_err(|_| {
            Diagnostic::new(
                self.file,
                format_args!("`{row}` is the root; a row must be in a list"),
            )
        })
    }

    fn of_kind(&self, name: &str, kind: &str) -> Result<NodeId, Diagnostic> {
        let id = self.node(name)?;
        match self
            .ui
            .tree
            .node(id)
            .map(|node| node.content.kind())
            .filter(|found| *found != kind)
        {
            None => Ok(id),
            Some(found) => {
                let message = format_args!("expected `{name}` to be of type {kind}, found {found}");
                Err(Diagnostic::new(self.file, message).at_node(self.ui.tree.path(id)))
            }
        }
    }
}
