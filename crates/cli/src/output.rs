//! What a command may write over, and writing so that a failure changes nothing.

use crate::document::text_of;
use kelapa::assets::behind_links;
use kelapa::atlas::Format;
use kelapa::source::{Diagnostic, json};
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The kinds of file that commands write.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Png,
    Layout,
    Sheet,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG",
            Self::Layout => "a layout in Kelapa's format",
            Self::Sheet => "a sprite sheet",
        }
    }

    fn is_of(self, path: &Path) -> bool {
        let name = &path.to_string_lossy();
        match self {
            Self::Png => is_png(path),
            Self::Layout => text_of(name).is_ok_and(|text| is_layout(&text)),
            Self::Sheet => text_of(name).is_ok_and(|text| Format::of(&text).is_some()),
        }
    }
}

fn is_png(path: &Path) -> bool {
    let mut start = [0; 8];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *b"\x89PNG\r\n\x1a\n"
}

/// A file of styles has no `root`, and is no layout.
fn is_layout(text: &str) -> bool {
    let keys = json::parse::<BTreeMap<String, IgnoredAny>>("", &json::without_comments(text));
    keys.is_ok_and(|keys| keys.contains_key("kelapa_layout") && keys.contains_key("root"))
}

/// Whether a command may replace files that are not its own.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Overwrite {
    /// Replace a file that is in the way, whatever it holds, unless it is an input
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Refuses to replace a file of another kind, or one that is read-only.
    pub(crate) fn allow_kind(self, path: &Path, kind: Kind) -> Result<(), Diagnostic> {
        if has_content(path) && !kind.is_of(path) {
            return self.allow_anyway(path, &format!("it is not {}", kind.name()));
        }
        if fs::metadata(path).is_ok_and(|found| found.is_file() && found.permissions().readonly()) {
            return self.allow_anyway(path, "it is read-only");
        }
        Ok(())
    }

    /// Refuses to replace a file for this reason, unless the user has insisted.
    pub(crate) fn allow_anyway(self, path: &Path, reason: &str) -> Result<(), Diagnostic> {
        if self.force {
            return Ok(());
        }
        let message = format_args!(
            "the output would overwrite this file, but {reason}; choose another name, or give --force"
        );
        Err(Diagnostic::new(&path.to_string_lossy(), message))
    }
}

/// Whether writing here would lose something. An empty file, a pipe and a device hold nothing.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// Refuses an output that is one of the inputs, under any name.
pub(crate) fn refuse_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Diagnostic> {
    let Ok(real) = output.canonicalize() else {
        return Ok(());
    };
    let is_output = |input: &Path| input.canonicalize().is_ok_and(|input| input == real);
    if inputs.into_iter().any(|input| is_output(input.as_ref())) {
        let message =
            "the output would overwrite the input or a file that it uses; give it another name";
        return Err(Diagnostic::new(&output.to_string_lossy(), message));
    }
    Ok(())
}

/// Writes all of the files or, if one fails, none.
pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Diagnostic> {
    let mut batch = Batch::default();
    let outcome = batch.write(files);
    if outcome.is_err() {
        batch.undo();
    }
    outcome.map_err(|(path, error)| {
        Diagnostic::new(
            &path.to_string_lossy(),
            format_args!("cannot write the file: {error}"),
        )
    })
}

/// Files that are written beside their places first, and then renamed.
#[derive(Default)]
struct Batch {
    staged: Vec<Staged>,
    renamed: usize,
    /// The folders that were made, each before those within it.
    new_folders: Vec<PathBuf>,
}

struct Staged {
    place: PathBuf,
    /// It holds the `new` file, and the `old` one if there was one.
    folder: TempDir,
}

impl Batch {
    fn write(&mut self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), (PathBuf, io::Error)> {
        // Renaming would put a plain file in the place of a pipe or a device. A folder fails here.
        let (streams, plain): (Vec<_>, Vec<_>) = files
            .iter()
            .partition(|(path, _)| fs::metadata(path).is_ok_and(|found| !found.is_file()));
        for (path, bytes) in plain {
            self.stage(path, bytes)
                .map_err(|error| (path.clone(), error))?;
        }
        for (path, bytes) in streams {
            fs::write(path, bytes).map_err(|error| (path.clone(), error))?;
        }
        for Staged { place, folder } in &self.staged {
            fs::rename(folder.path().join("new"), place).map_err(|error| (place.clone(), error))?;
            self.renamed += 1;
        }
        Ok(())
    }

    fn stage(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let place = behind_links(path)?;
        let parent = place.parent().unwrap_or(&place);
        let missing: Vec<_> = parent
            .ancestors()
            .take_while(|folder| !folder.exists())
            .collect();
        self.new_folders
            .extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(parent)?;

        let folder = tempfile::tempdir_in(parent)?;
        let mut file = File::create(folder.path().join("new"))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        if let Ok(earlier) = fs::metadata(&place) {
            file.set_permissions(earlier.permissions())?;
            fs::copy(&place, folder.path().join("old"))?;
        }
        self.staged.push(Staged { place, folder });
        Ok(())
    }

    /// Puts back as much as it can. The error that led here is the one to report.
    fn undo(self) {
        for Staged { place, folder } in self.staged[..self.renamed].iter().rev() {
            let old = folder.path().join("old");
            _ = if old.exists() {
                fs::rename(old, place)
            } else {
                fs::remove_file(place)
            };
        }
        drop(self.staged);
        for folder in self.new_folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
