//! Finding the files of a layout, and how large it will be, before any node is made.

use super::base_folder;
use crate::file::{Bulk, Contents, Source};
use crate::{Dialect, ReadOptions};
use alloc::{collections::BTreeMap, string::String};
use kelapa_layout::EditError;
use kelapa_source::{Cause, Diagnostic, Files, Includes, path};

/// The size of a file with its includes expanded.
#[derive(Clone, Copy)]
struct Extent {
    nodes: usize,
    bulk: Bulk,
    /// The levels of includes below it.
    levels: usize,
}

/// A file that a layout includes, or uses the styles of.
pub(super) struct Found {
    pub(super) contents: Contents<'static>,
    pub(super) base: String,
    /// The file alone.
    bulk: Bulk,
    /// `None` while only its styles have been asked for.
    extent: Option<Extent>,
}

pub(super) struct Survey {
    pub(super) found: BTreeMap<String, Found>,
    /// The nested projects that do not exist, each with what `Files` said of it.
    pub(super) missing: BTreeMap<String, Diagnostic>,
    pub(super) nodes: usize,
    pub(super) bulk: Bulk,
}

struct Surveyor<'a> {
    found: BTreeMap<String, Found>,
    missing: BTreeMap<String, Diagnostic>,
    /// The contents that have been found, each once.
    kept: Bulk,
    chain: Includes,
    files: &'a mut dyn Files,
    options: &'a ReadOptions,
}

impl Survey {
    pub(super) fn of(
        first: &Source<'_>,
        files: &mut dyn Files,
        options: &ReadOptions,
    ) -> Result<Self, Diagnostic> {
        let chain = Includes::new(first.file, options.files);
        let mut surveyor = Surveyor {
            found: BTreeMap::new(),
            missing: BTreeMap::new(),
            kept: Bulk::default(),
            chain,
            files,
            options,
        };
        let Extent { nodes, bulk, .. } = surveyor.extent(first)?;
        bulk.check(first.file, options.files)?;
        Ok(Self {
            found: surveyor.found,
            missing: surveyor.missing,
            nodes,
            bulk,
        })
    }
}

impl Surveyor<'_> {
    fn extent(&mut self, source: &Source<'_>) -> Result<Extent, Diagnostic> {
        let outline = source.outline();
        let mut extent = Extent {
            nodes: outline.nodes,
            bulk: source.bulk(),
            levels: 0,
        };
        self.check(source, extent)?;
        for written in outline.uses {
            extent.bulk += self.use_styles(source, written)?;
        }
        for written in outline.includes {
            let Some(inner) = self.include(source, written)? else {
                continue;
            };
            // The included root and the node that includes it are one node.
            extent.nodes = extent.nodes.saturating_add(inner.nodes - 1);
            extent.bulk += inner.bulk;
            extent.levels = extent.levels.max(inner.levels + 1);
            self.check(source, extent)
                .map_err(|fault| source.pointing(fault, written))?;
        }
        Ok(extent)
    }

    /// Finds a file of which `outer` uses only the styles.
    fn use_styles(&mut self, outer: &Source<'_>, written: &str) -> Result<Bulk, Diagnostic> {
        let file = outer.path(written);
        if let Some(found) = self.found.get(&file) {
            return Ok(found.bulk);
        }
        let Some(contents) = self.contents(outer, written, &file)? else {
            return Ok(Bulk::default());
        };
        let bulk = Source::parse(&file, &contents, self.options.files)?.bulk();
        let base = path::folder(&file).into();
        self.found.insert(
            file,
            Found {
                contents,
                base,
                bulk,
                extent: None,
            },
        );
        Ok(bulk)
    }

    /// Finds a file that `outer` includes, and all that that file includes. A missing nested
    /// project has no extent.
    fn include(&mut self, outer: &Source<'_>, written: &str) -> Result<Option<Extent>, Diagnostic> {
        let file = outer.path(written);
        if let Some(known) = self.found.get(&file).and_then(|found| found.extent) {
            return Ok(Some(known));
        }
        self.chain
            .enter(&file)
            .map_err(|fault| outer.pointing(fault, written))?;
        let mut extent = None;
        if let Some(contents) = self.contents(outer, written, &file)? {
            let mut source = Source::parse(&file, &contents, self.options.files)?;
            let shares_root = outer.dialect.is_project() && source.dialect.is_project();
            source.base = if shares_root {
                outer.base.clone()
            } else {
                base_folder(&source, self.files, self.options)
            };
            extent = Some(self.extent(&source)?);
            let bulk = source.bulk();
            let base = source.base;
            self.found.insert(
                file,
                Found {
                    contents,
                    base,
                    bulk,
                    extent,
                },
            );
        }
        self.chain.leave();
        Ok(extent)
    }

    /// The contents of an included file. Cocos leaves an empty node for one that is missing; our format
    /// calls it an error.
    fn contents(
        &mut self,
        outer: &Source<'_>,
        written: &str,
        file: &str,
    ) -> Result<Option<Contents<'static>>, Diagnostic> {
        let may_be_missing = outer.dialect != Dialect::Kelapa;
        if may_be_missing && self.missing.contains_key(file) {
            return Ok(None);
        }
        match Contents::of_file(file, self.files, self.options.files) {
            Ok(contents) => {
                // The contents are kept, so their sum is held to the limit as it grows.
                self.kept += Bulk::of_bytes(contents.len());
                let checked = self.kept.check(outer.file, self.options.files);
                checked.map_err(|fault| outer.pointing(fault, written))?;
                Ok(Some(contents))
            }
            Err(error) if error.cause() != Cause::NotFound => Err(error),
            Err(error) if may_be_missing => {
                self.missing.insert(file.into(), error);
                Ok(None)
            }
            Err(error) => {
                let fault = outer.fault(written, format_args!("cannot include {error}"));
                Err(fault.because(Cause::NotFound))
            }
        }
    }

    fn check(&self, source: &Source<'_>, extent: Extent) -> Result<(), Diagnostic> {
        let ReadOptions { files, tree, .. } = self.options;
        if extent.nodes > tree.nodes as usize {
            return Err(Diagnostic::limit(
                source.file,
                EditError::TooMany(tree.nodes),
            ));
        }

        // The chain does not see the levels below a file that was known already.
        if extent.levels > files.include_depth {
            let message = format_args!(
                "its includes pass the limit of {} levels of includes",
                files.include_depth
            );
            return Err(Diagnostic::limit(source.file, message));
        }
        Ok(())
    }
}
