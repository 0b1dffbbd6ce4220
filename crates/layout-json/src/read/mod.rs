//! What the readers of all formats share.
//!
//! A survey first finds every file that a layout includes and adds up their sizes, so that cycles and bombs are
//! refused before any node is made. Then each file's dialect builds its nodes.

mod data;
mod dialect;
mod source;
mod survey;

pub(crate) use data::{entry_to_data, to_data};
pub use dialect::{Dialect, is_layout, refuse_csb};
pub(crate) use dialect::{VERSION_KEY, project_content};
pub(crate) use kelapa_source::json::{Entry, Value};
pub(crate) use source::Source;

use crate::{Node, NodeId, Tree, TreeLimits};
use alloc::{borrow::Cow, collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::Vec2;
use kelapa_source::{Cause, Diagnostic, FileLimits, Files, Warnings, json, without_bom};
use survey::Survey;

/// How to read a layout.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The folder that the paths of a Cocos Studio file count from. By default that is a 1.x file's own folder, and
    /// for 2.x the nearest folder, from the file's own upwards, in which the most of its paths exist.
    pub root: Option<String>,
    /// The limits on files. The limit on bytes also holds for the layout with its includes and styles expanded.
    pub files: FileLimits,
    /// The limits on the tree.
    pub tree: TreeLimits,
}

/// A layout that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// Its nodes, not yet solved.
    pub tree: Tree,
    /// The format of its first file.
    pub dialect: Dialect,
    /// The folder that the first file's paths count from. The paths in the tree have it in front already.
    pub root: String,
    /// The other layout and style files that went into it.
    pub included: Vec<String>,
    /// What was skipped or repaired.
    pub warnings: Warnings,
}

/// Reads the layout in `file`, in any format, with all that it includes.
pub fn load(
    file: &str,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> Result<Loaded, Diagnostic> {
    read(file, &text_of(file, files)?, files, options)
}

/// As [`load`], when the text of `file` is at hand.
pub fn read(
    file: &str,
    text: &str,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> Result<Loaded, Diagnostic> {
    options.files.check_size(file, text.len())?;
    refuse_csb(file, text.as_bytes())?;
    let text = plain(text);
    let mut first = Source::parse(file, &text, options)?;
    first.base = survey::base_folder(&first, files, options);
    let survey = Survey::of(&first, files, options)?;

    let mut sources = BTreeMap::new();
    for (file, found) in &survey.found {
        sources.insert(
            file.as_str(),
            Source {
                base: found.base.clone(),
                ..Source::parse(file, &found.text, options)?
            },
        );
    }
    let mut tree = Tree::new(Node::default(), Vec2::ZERO);
    tree.set_limits(options.tree);
    tree.try_reserve(survey.nodes - 1).map_err(|_| {
        Diagnostic::limit(
            file,
            format_args!("there is no memory for {} widgets", survey.nodes),
        )
    })?;
    let bytes_left = options.files.bytes.saturating_sub(survey.bytes);
    let (existing, sheets) = Default::default();
    let mut builder = Builder {
        tree,
        sources: &sources,
        files,
        existing,
        sheets,
        bytes_left,

        options,
    };
    let design_size = builder.fill(&first, builder.tree.root())?;
    builder.tree.set_design_size(design_size);
    let mut sheets = Vec::from_iter(builder.sheets);
    sheets.sort_by_key(|&(_, place)| place);
    builder
        .tree
        .set_sheets(sheets.into_iter().map(|(sheet, _)| sheet));

    let mut warnings = Warnings::default();
    [&first]
        .into_iter()
        .chain(sources.values())
        .for_each(|source| warnings.append(source.warnings.take()));
    let included = survey.found.keys().cloned().collect();
    Ok(Loaded {
        tree: builder.tree,
        dialect: first.dialect,
        root: first.base,
        included,
        warnings,
    })
}

fn text_of(file: &str, files: &mut dyn Files) -> Result<String, Diagnostic> {
    files.text(file).or_else(|error| {
        if error.cause() == Cause::Invalid {
            refuse_csb(file, &files.bytes(file)?)?;
        }
        Err(error)
    })
}

fn is_xml(text: &str) -> bool {
    without_bom(text).trim_start().starts_with('<')
}

/// The text as its parser wants it.
fn plain(text: &str) -> Cow<'_, str> {
    if is_xml(text) {
        text.into()
    } else {
        json::without_comments(text)
    }
}

/// A tree that is being read.
pub(crate) struct Builder<'a> {
    pub(crate) tree: Tree,
    /// The included files that exist.
    pub(crate) sources: &'a BTreeMap<&'a str, Source<'a>>,
    files: &'a mut dyn Files,
    existing: BTreeMap<String, bool>,
    /// Each with its place in their order.
    sheets: BTreeMap<String, usize>,
    bytes_left: usize,

    options: &'a ReadOptions,
}

impl Builder<'_> {
    /// Makes the node `id` the root of a file, adds the file's other nodes below it, and gives its design size.
    pub(crate) fn fill(&mut self, source: &Source<'_>, id: NodeId) -> Result<Vec2, Diagnostic> {
        let design_size = match source.dialect {
            #[cfg(feature = "kelapa-json")]
            Dialect::Kelapa => crate::format::fill(self, source, id),
            #[cfg(feature = "cocos-json")]
            Dialect::CocosOld | Dialect::Cocos1 | Dialect::CocosNodeTree => {
                crate::cocos::v1::fill(self, source, id)
            }
            #[cfg(feature = "cocos-json")]
            Dialect::Cocos2 => crate::cocos::v2::fill(self, source, id),
            #[cfg(feature = "csd")]
            Dialect::Csd => crate::cocos::v2::fill(self, source, id),
            #[allow(
                unreachable_patterns,
                reason = "it is reached when a format's feature is off"
            )]
            dialect => Err(source::turned_off(source.file, dialect)),
        };
        source.has_been_built.set(true);
        design_size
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
            source.pointing(
                Diagnostic::limit(source.file, error).at_node(self.tree.path(parent)),
                keys.first_key(),
            )
        })
    }

    /// A node that has been added. It is waiting to be solved already.
    pub(crate) fn node(&mut self, id: NodeId) -> &mut Node {
        crate::nodes::node_mut(&mut self.tree, id)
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

    /// Counts bytes that `key` copies into the tree.
    pub(crate) fn spend(
        &mut self,
        source: &Source<'_>,
        key: &str,
        bytes: usize,
    ) -> Result<(), Diagnostic> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left =
            left.ok_or_else(|| source.pointing(survey::too_large(source.file, self.options), key))?;
        Ok(())
    }
}
