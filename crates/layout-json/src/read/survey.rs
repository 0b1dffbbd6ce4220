//! Finding the files of a layout, and how large it will be, before any node is made.

use super::{Dialect, ReadOptions, Source, plain, text_of};
use crate::EditError;
use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
};
use kelapa_source::{Cause, Diagnostic, Files, Includes, path};

/// So many of a layout's paths are tried in each folder that may be its resource root.
const SAMPLED_PATHS: usize = 32;
/// So many folders above a layout's own are tried.
const SEARCHED_LEVELS: usize = 16;

/// The size of a file with its includes expanded.
#[derive(Clone, Copy)]
struct Extent {
    nodes: usize,
    bytes: usize,
    /// The levels of includes below it.
    levels: usize,
}

pub(super) struct Found {
    pub(super) text: String,
    pub(super) base: String,
    /// `None` while only its styles have been asked for.
    extent: Option<Extent>,
}

pub(super) struct Survey {
    pub(super) found: BTreeMap<String, Found>,
    pub(super) nodes: usize,
    pub(super) bytes: usize,
}

struct Surveyor<'a> {
    found: BTreeMap<String, Found>,
    missing: BTreeSet<String>,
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
            missing: BTreeSet::new(),
            chain,
            files,
            options,
        };
        let Extent { nodes, bytes, .. } = surveyor.extent(first)?;
        Ok(Self {
            found: surveyor.found,
            nodes,
            bytes,
        })
    }
}

impl Surveyor<'_> {
    fn extent(&mut self, source: &Source<'_>) -> Result<Extent, Diagnostic> {
        let outline = source.outline();
        let mut extent = Extent {
            nodes: outline.nodes,
            bytes: source.text.len(),
            levels: 0,
        };
        self.check(source, extent)?;
        for written in outline.uses {
            let file = source.path(written);
            if !self.found.contains_key(&file) {
                let Some(text) = self.text(source, written, &file)? else {
                    continue;
                };
                self.found.insert(
                    file.clone(),
                    Found {
                        text,
                        base: path::folder(&file).into(),
                        extent: None,
                    },
                );
            }
            extent.bytes = extent.bytes.saturating_add(self.found[&file].text.len());
            self.check(source, extent)
                .map_err(|fault| source.pointing(fault, written))?;
        }
        for written in outline.includes {
            let Some(inner) = self.include(source, written)? else {
                continue;
            };
            // The included root and the node that includes it are one node.
            extent.nodes = extent.nodes.saturating_add(inner.nodes - 1);
            extent.bytes = extent.bytes.saturating_add(inner.bytes);
            extent.levels = extent.levels.max(inner.levels + 1);
            self.check(source, extent)
                .map_err(|fault| source.pointing(fault, written))?;
        }
        Ok(extent)
    }

    fn include(&mut self, outer: &Source<'_>, written: &str) -> Result<Option<Extent>, Diagnostic> {
        let file = outer.path(written);
        if let Some(known) = self.found.get(&file).and_then(|found| found.extent) {
            return Ok(Some(known));
        }
        self.chain
            .enter(&file)
            .map_err(|fault| outer.pointing(fault, written))?;
        let mut extent = None;
        if let Some(text) = self.text(outer, written, &file)? {
            let mut source = Source::parse(&file, &text, self.options)?;
            let shares_root = is_project(outer.dialect) && is_project(source.dialect);
            source.base = if shares_root {
                outer.base.clone()
            } else {
                base_folder(&source, self.files, self.options)
            };
            extent = Some(self.extent(&source)?);
            let base = source.base;
            self.found.insert(file, Found { text, base, extent });
        }
        self.chain.leave();
        Ok(extent)
    }

    /// The text of an included file. Cocos leaves an empty node for one that is missing; our format calls it an error.
    fn text(
        &mut self,
        outer: &Source<'_>,
        written: &str,
        file: &str,
    ) -> Result<Option<String>, Diagnostic> {
        if self.missing.contains(file) && outer.dialect != Dialect::Kelapa {
            return Ok(None);
        }
        match text_of(file, self.files) {
            Ok(text) => self
                .options
                .files
                .check_size(file, text.len())
                .map(|()| Some(plain(&text).into_owned())),
            Err(error) if error.cause() != Cause::NotFound => Err(error),
            Err(error) if outer.dialect == Dialect::Kelapa => Err(outer
                .fault(written, format_args!("cannot include {error}"))
                .because(Cause::NotFound)),
            Err(_) => {
                self.missing.insert(file.into());
                Ok(None)
            }
        }
    }

    fn check(&self, source: &Source<'_>, extent: Extent) -> Result<(), Diagnostic> {
        let ReadOptions { files, tree, .. } = self.options;
        if extent.nodes > tree.nodes as usize {
            Err(Diagnostic::limit(
                source.file,
                EditError::TooMany(tree.nodes),
            ))
        } else if extent.bytes > files.bytes {
            Err(too_large(source.file, self.options))
        } else if extent.levels > files.include_depth {
            let message = format_args!(
                "its includes pass the limit of {} levels of includes",
                files.include_depth
            );
            Err(Diagnostic::limit(source.file, message))
        } else {
            Ok(())
        }
    }
}

pub(super) fn too_large(file: &str, options: &ReadOptions) -> Diagnostic {
    let limit = options.files.bytes;
    Diagnostic::limit(
        file,
        format_args!("with its includes and styles expanded, it passes the limit of {limit} bytes"),
    )
}

fn is_project(dialect: Dialect) -> bool {
    matches!(dialect, Dialect::Cocos2 | Dialect::Csd)
}

/// The folder that a file's paths count from.
pub(super) fn base_folder(
    source: &Source<'_>,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> String {
    let own = path::fold(path::folder(source.file));
    match &options.root {
        Some(root) if source.dialect != Dialect::Kelapa => path::fold(root),
        None if is_project(source.dialect) => find_resource_root(source, own, files),
        _ => own,
    }
}

/// A 2.x file does not record the folder that its project was published to.
fn find_resource_root(source: &Source<'_>, own: String, files: &mut dyn Files) -> String {
    let mut paths = BTreeSet::new();
    source.top.walk(&mut |value| {
        let mut named = ["Plist", "Path"]
            .into_iter()
            .filter_map(|key| value.at(key).as_str());
        if paths.len() < SAMPLED_PATHS {
            paths.extend(named.find(|path| !path.is_empty()));
        }
    });
    let above = |folder: &String| Some(path::join(folder, "..")).filter(|above| above != folder);
    let mut best = (0, own.clone());
    for folder in core::iter::successors(Some(own), above).take(1 + SEARCHED_LEVELS) {
        if best.0 == paths.len() {
            break;
        }
        let count = paths
            .iter()
            .filter(|written| files.exists(&path::join(&folder, written)))
            .count();
        if count > best.0 {
            best = (count, folder);
        }
    }
    best.1
}
