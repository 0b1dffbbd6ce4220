//! A list that shows a slice of the game's.

use crate::bindings::{Bindings, Rows};
use crate::{Controls, HostOf, Strings, Ui};
use alloc::{boxed::Box, format, vec::Vec};
use core::fmt::Display;
use kelapa_layout::{Data, EditError, MissingNode, NodeId, PictureRef};
use kelapa_source::Diagnostic;
use kelapa_widgets::List;

/// The row of one item, while it is filled. Its methods take the name of a node in it. A wrong name
/// is an error of the screen.
#[derive(Debug)]
pub struct Row<'a> {
    /// The layout.
    pub ui: &'a mut Ui,
    /// The row's top node.
    pub node: NodeId,
    /// The item's place in the slice.
    pub item: usize,
    /// The string table. Rows are filled again when it is replaced.
    pub strings: &'a Strings,
    missing: Option<MissingNode>,
}

impl Row<'_> {
    /// Calls `change` with the node of this name.
    pub fn with(&mut self, name: &str, change: impl FnOnce(&mut Ui, NodeId)) -> &mut Self {
        match self.ui.tree.find_under(self.node, name) {
            Some(node) => change(self.ui, node),
            None => self.missing = Some(MissingNode::under(&self.ui.tree, self.node, name)),
        }
        self
    }

    /// Shows a value as a node's text. It is never read as markup.
    pub fn text(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.with(name, |ui, node| {
            let is_markup = ui
                .tree
                .node(node)
                .and_then(|node| node.content.text())
                .is_some_and(|text| text.markup);
            let text = format!("{value}");
            ui.set_text(
                node,
                &if is_markup {
                    text.replace('[', "[[")
                } else {
                    text
                },
            );
        })
    }

    /// Has a node's text come from the string table.
    pub fn text_key(&mut self, name: &str, key: &str) -> &mut Self {
        self.with(name, |ui, node| ui.set_text_key(node, key))
    }

    /// Fills a `{placeholder}` of a node's text.
    pub fn fill(&mut self, name: &str, placeholder: &str, value: impl Display) -> &mut Self {
        self.with(name, |ui, node| ui.fill_text(node, placeholder, value))
    }

    /// Sets a node's main picture.
    pub fn picture(&mut self, name: &str, picture: PictureRef) -> &mut Self {
        self.with(name, |ui, node| ui.set_picture(node, picture))
    }

    /// Sets what a drop target receives from a node.
    pub fn payload(&mut self, name: &str, payload: Data) -> &mut Self {
        self.with(name, |ui, node| ui.set_payload(node, payload))
    }
}

struct SliceRows<T, Find, Fill> {
    list: List<usize>,
    find: Find,
    fill: Fill,
    /// Each row, with the item that it was last filled from.
    shown: Vec<(NodeId, T)>,
    /// The rows that have come to another item on this frame.
    new_rows: Vec<NodeId>,
    /// Tells the string table that they were filled with.
    language: u64,
}

impl<C, T, Find, Fill> Rows<C> for SliceRows<T, Find, Fill>
where
    T: Clone + PartialEq + Send + Sync,
    Find: Fn(&C) -> &[T] + Send + Sync,
    Fill: FnMut(&mut Row<'_>, &T) + Send + Sync,
{
    fn refresh(
        &mut self,
        ui: &mut Ui,
        context: &mut C,
        host: HostOf<C>,
    ) -> Result<(), crate::Error> {
        let count = (self.find)(context).len();
        self.new_rows.clear();
        self.list.show(
            ui,
            &mut host(context),
            count,
            |item| item,
            |_, row, _| self.new_rows.push(row),
        )?;
        let language = host(context).language_revision();
        let is_same_language = core::mem::replace(&mut self.language, language) == language;
        self.shown
            .retain(|(row, _)| is_same_language && !self.new_rows.contains(row));
        for (node, item) in self.list.rows() {
            let value = (self.find)(context).get(item).ok_or(EditError::Stale)?;
            if self
                .shown
                .iter()
                .any(|(row, shown)| *row == node && shown == value)
            {
                continue;
            }
            // The item is copied, since the string table is borrowed from the same context.
            let value = value.clone();
            let strings = host(context).strings;
            let mut row = Row {
                ui,
                node,
                item,
                strings,
                missing: None,
            };
            (self.fill)(&mut row, &value);
            let missing = row.missing;
            self.shown.retain(|(row, _)| *row != node);
            self.shown.push((node, value));
            if let Some(missing) = missing {
                return Err(missing.into());
            }
        }
        Ok(())
    }
}

impl Controls<'_> {
    /// Shows a slice in copies of the node of this name, as a [`List`] does. `fill` is called for
    /// an item when it comes into view, and again when it changes. An event's `item` tells which
    /// one was clicked.
    ///
    /// # Errors
    /// There is no such node, or it is the root; or `C` is not the screen's context.
    pub fn rows<C: 'static, T: Clone + PartialEq + Send + Sync + 'static>(
        &mut self,
        name: &str,
        find: impl Fn(&C) -> &[T] + Send + Sync + 'static,
        fill: impl FnMut(&mut Row<'_>, &T) + Send + Sync + 'static,
    ) -> Result<(), Diagnostic> {
        let list = self.list(name)?;
        let rows = SliceRows {
            list,
            find,
            fill,
            shown: Vec::new(),
            new_rows: Vec::new(),
            language: 0,
        };
        Bindings::<C>::within(self.bindings, self.file, name)?
            .lists
            .push(Box::new(rows));
        Ok(())
    }
}
