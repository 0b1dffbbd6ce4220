//! The sheet that is at the output already, and which files are its own.

use crate::document::{new_assets, text_of};
use crate::output::{Kind, Overwrite, has_content};
use crate::paths::has_extension;
use kelapa::UVec2;
use kelapa::atlas::Sheet;
use kelapa::source::{Diagnostic, Warnings, path};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// How the JSON and the property lists that `pack` writes name their maker.
const SIGNATURES: [&str; 2] = [r#""app": "kelapa""#, "<string>kelapa</string>"];
const SHEET_EXTENSIONS: [&str; 4] = ["json", "plist", "atlas", "xml"];

pub(super) struct Earlier {
    output: String,
    /// The sheet's files, by their real paths.
    files: BTreeMap<PathBuf, Listed>,
    is_from_pack: bool,
}

struct Listed {
    path: String,
    /// What the sheet says, if this is a page.
    size: Option<UVec2>,
}

impl Earlier {
    pub(super) fn at(output: &str) -> Self {
        let text = text_of(output).unwrap_or_default();
        let is_from_pack = SIGNATURES.iter().any(|signature| text.contains(signature));
        let mut earlier = Self {
            output: output.into(),
            files: BTreeMap::new(),
            is_from_pack,
        };
        let Some(first) = read(output) else {
            return earlier;
        };
        // A property list holds one page and lists the others. In JSON, related files are sheets of
        // their own.
        let others = first
            .related
            .iter()
            .filter(|_| has_extension(output, &["plist"]))
            .filter_map(|other| read(other));
        let others: Vec<_> = others.collect();
        for sheet in others.into_iter().chain([first]) {
            let pages = sheet.pages.into_iter().map(|page| Listed {
                path: page.image,
                size: page.size,
            });
            for listed in pages.chain([Listed {
                path: sheet.path,
                size: None,
            }]) {
                earlier
                    .files
                    .extend(fs::canonicalize(&listed.path).map(|real| (real, listed)));
            }
        }
        earlier
    }

    /// Whether an earlier run wrote this file, which is then no picture to pack.
    pub(super) fn was_packed(&self, path: &Path) -> bool {
        self.is_from_pack && self.lists(path)
    }

    fn lists(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|real| self.files.contains_key(&real))
    }

    /// Refuses to replace anything but the sheet at the output and the files that it alone lists.
    pub(super) fn allow(&self, path: &Path, overwrite: Overwrite) -> Result<(), Diagnostic> {
        if path != Path::new(&self.output) && has_content(path) {
            if let Some(other) = self.other_user(path) {
                return overwrite
                    .allow_anyway(path, &format!("it is a page of {}", other.display()));
            } else if !self.lists(path) {
                return overwrite
                    .allow_anyway(path, &format!("it does not belong to {}", self.output));
            }
        }
        overwrite.allow_kind(
            path,
            if has_extension(path, &["png"]) {
                Kind::Png
            } else {
                Kind::Sheet
            },
        )
    }

    /// Another sheet that is named like this page, and lists it.
    fn other_user(&self, page: &Path) -> Option<PathBuf> {
        let real = page.canonicalize().ok()?;
        let uses_page = |other: &PathBuf| {
            let pages = read(&other.to_string_lossy())
                .map(|sheet| sheet.pages)
                .unwrap_or_default();
            pages
                .iter()
                .any(|page| fs::canonicalize(&page.image).is_ok_and(|found| found == real))
        };
        let namesakes = SHEET_EXTENSIONS
            .iter()
            .map(|extension| page.with_extension(extension));
        namesakes.filter(|other| !self.lists(other)).find(uses_page)
    }

    /// Deletes the further pages that an earlier, larger pack wrote, and gives their paths. Any
    /// other file that the sheet no longer uses stays, with a warning.
    pub(super) fn remove_unused<'a>(
        &self,
        written: impl Iterator<Item = &'a PathBuf>,
        warnings: &mut Warnings,
    ) -> Vec<&str> {
        let written: Vec<_> = written
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let mut removed = Vec::new();
        for (real, listed) in &self.files {
            if written.contains(real) {
                continue;
            }
            if self.is_leftover(listed) && fs::remove_file(&listed.path).is_ok() {
                removed.push(listed.path.as_str());
            } else {
                warnings
                    .add(|| Diagnostic::new(&listed.path, "the sheet no longer uses this file"));
            }
        }
        removed
    }

    /// Whether a file has the name and the size that `pack` gave it, and nothing else uses it.
    fn is_leftover(&self, listed: &Listed) -> bool {
        let output = path::fold(&self.output);
        let file = Path::new(&listed.path);
        let suffix =
            path::without_extension(&listed.path).strip_prefix(path::without_extension(&output));
        let is_numbered = suffix
            .and_then(|suffix| suffix.strip_prefix('-'))
            .is_some_and(|page| page.parse::<u32>().is_ok());
        let has_its_size = || {
            listed.size.is_none_or(|size| {
                new_assets()
                    .bitmap(&listed.path)
                    .is_ok_and(|found| found.size() == size)
            })
        };
        self.is_from_pack
            && is_numbered
            && !file.is_symlink()
            && has_its_size()
            && self.other_user(file).is_none()
    }
}

/// One file of a sheet, if it can be read.
fn read(file: &str) -> Option<Sheet> {
    Sheet::read(file, &text_of(file).ok()?).ok()
}
