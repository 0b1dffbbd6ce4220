//! A tree that is being read, and what the readers of all dialects do to it.

use crate::{
    file::{Bulk, Source},
    nodes,
};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::Vec2;
use kelapa_layout::{Node, NodeId, Theme, Tree};
use kelapa_source::{Diagnostic, FileLimits, Files, json::Value};

/// Reads a file into a node and below it, and gives the file's design size.
pub(crate) type FillFile = fn(&mut Builder<'_>, &Source<'_>, NodeId) -> Result<Vec2, Diagnostic>;

/// The files that a layout includes, by path. One that is missing has the error that says so.
pub(crate) type Included<'a> = BTreeMap<&'a str, Result<Source<'a>, &'a Diagnostic>>;

pub(crate) struct Builder<'a> {
    pub(crate) tree: Tree,
    /// What a theme file holds in place of nodes.
    pub(crate) theme: Option<Theme>,
    included: &'a Included<'a>,
    /// A file may include one of another dialect, and this is how its reader reaches the other's.
    fill_file: FillFile,
    files: &'a mut dyn Files,
    existing: BTreeMap<String, bool>,
    /// Each with its place in their order.
    sheets: BTreeMap<String, usize>,
    /// The files with their includes expanded, and the styles that have been applied so far.
    bulk: Bulk,
    limits: FileLimits,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        tree: Tree,
        included: &'a Included<'a>,
        fill_file: FillFile,
        files: &'a mut dyn Files,
        bulk: Bulk,
        limits: FileLimits,
    ) -> Self {
        Self {
            tree,
            theme: None,
            included,
            fill_file,
            files,
            existing: BTreeMap::new(),
            sheets: BTreeMap::new(),
            bulk,
            limits,
        }
    }

    /// Reads the layout whose first file is `first`.
    pub(crate) fn build(mut self, first: &Source<'_>) -> Result<(Tree, Option<Theme>), Diagnostic> {
        let design_size = self.fill(first, self.tree.root())?;
        self.tree.set_design_size(design_size);
        let mut sheets = Vec::from_iter(self.sheets);
        kelapa_core::sort_by(&mut sheets, |(_, one), (_, other)| one.cmp(other));
        self.tree
            .set_sheets(sheets.into_iter().map(|(sheet, _)| sheet));
        Ok((self.tree, self.theme))
    }

    /// Makes the node `id` the root of a file, adds the file's other nodes below it, and gives its
    /// design size.
    pub(crate) fn fill(&mut self, source: &Source<'_>, id: NodeId) -> Result<Vec2, Diagnostic> {
        let design_size = (self.fill_file)(self, source, id)?;
        source.stop_warning();
        Ok(design_size)
    }

    /// A file that the layout includes or uses, or why it is missing.
    pub(crate) fn included(&self, file: &str) -> Result<&'a Source<'a>, Diagnostic> {
        match self.included.get(file) {
            Some(Ok(source)) => Ok(source),
            Some(&Err(missing)) => Err(missing.clone()),
            None => Err(Diagnostic::not_found(file)),
        }
    }

    /// Adds an empty node, to be filled in from `keys`.
    pub(crate) fn add(
        &mut self,
        source: &Source<'_>,
        keys: &Value<'_>,
        parent: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        let added = self.tree.add(parent, Node::default());
        added.map_err(|error| {
            let fault = Diagnostic::limit(source.file, error).at_node(self.tree.path(parent));
            source.pointing(fault, keys.first_key())
        })
    }

    /// A node that has been added.
    pub(crate) fn node(&mut self, id: NodeId) -> &mut Node {
        nodes::node_mut(&mut self.tree, id)
    }

    /// Adds sheets whose frames any node may name.
    pub(crate) fn add_sheets<'s>(
        &mut self,
        source: &Source<'_>,
        sheets: impl Iterator<Item = &'s str>,
    ) {
        for sheet in sheets {
            let place = self.sheets.len();
            self.sheets.entry(source.path(sheet)).or_insert(place);
        }
    }

    /// Whether there is such a file. `Files` is asked once for each.
    pub(crate) fn exists(&mut self, file: &str) -> bool {
        *self
            .existing
            .entry(file.into())
            .or_insert_with(|| self.files.exists(file))
    }

    /// Counts what `key` copies into the tree against the limits.
    pub(crate) fn count_copy(
        &mut self,
        source: &Source<'_>,
        key: &str,
        copied: Bulk,
    ) -> Result<(), Diagnostic> {
        self.bulk += copied;
        let checked = self.bulk.check(source.file, self.limits);
        checked.map_err(|fault| source.pointing(fault, key))
    }
}
