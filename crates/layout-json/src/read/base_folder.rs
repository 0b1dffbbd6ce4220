//! The folder that a file's paths count from.

use crate::{Dialect, ReadOptions, file::Source};
use alloc::{collections::BTreeSet, string::String};
use kelapa_source::{Files, path};

/// So many of a layout's paths are tried in each folder that may be its resource root.
const SAMPLED_PATHS: usize = 32;
/// So many folders above a layout's own are tried.
const SEARCHED_LEVELS: usize = 16;

pub(super) fn base_folder(
    source: &Source<'_>,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> String {
    let own = path::fold(path::folder(source.file));
    match &options.root {
        Some(root) if source.dialect != Dialect::Kelapa => path::fold(root),
        None if source.dialect.is_project() => find_resource_root(source, own, files),
        _ => own,
    }
}

/// A 2.x file does not record the folder that its project was published to. It is taken to be the
/// nearest one, from the file's `own` upwards, in which the most of its paths exist.
fn find_resource_root(source: &Source<'_>, own: String, files: &mut dyn Files) -> String {
    let paths = sample_paths(source);
    let above = |folder: &String| Some(path::join(folder, "..")).filter(|above| above != folder);
    let mut best = own.clone();
    let mut best_count = 0;
    for folder in core::iter::successors(Some(own), above).take(1 + SEARCHED_LEVELS) {
        if best_count == paths.len() {
            break;
        }
        let existing = paths
            .iter()
            .filter(|written| files.exists(&path::join(&folder, written)));
        let count = existing.count();
        if count > best_count {
            best = folder;
            best_count = count;
        }
    }
    best
}

/// The first paths of a file, as they are written.
fn sample_paths<'a>(source: &'a Source<'_>) -> BTreeSet<&'a str> {
    let mut paths = BTreeSet::new();
    source.top.walk(&mut |value| {
        let path_under = |key: &str| value.at(key).as_str().filter(|path| !path.is_empty());
        // Beside a `Plist`, the `Path` is the name of a frame and not of a file.
        if paths.len() < SAMPLED_PATHS
            && let Some(path) = path_under("Plist").or_else(|| path_under("Path"))
        {
            paths.insert(path);
        }
    });
    paths
}
