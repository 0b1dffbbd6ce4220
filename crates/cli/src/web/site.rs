//! The files of a site, and the page that starts the game.

use crate::document::text_of;
use crate::output::{Overwrite, has_content, write_all};
use kelapa::app::Error;
use kelapa::source::{Diagnostic, path};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};

const PAGE: &str = "index.html";
const SCRIPT: &str = "game.js";
const PROGRAM: &str = "game.wasm";
const SCRIPTS_MARK: &str = "{{scripts}}";
/// The list of the site's files stands between these.
const START: &str = "<script>kelapaStart(";
const END: &str = ");</script>";

/// What `kelapaStart` in the library's `web/files.js` takes.
#[derive(Serialize, Deserialize)]
pub(super) struct Site {
    program: SiteFile,
    files: Vec<SiteFile>,
}

#[derive(Serialize, Deserialize)]
struct SiteFile {
    path: String,
    size: usize,
    hash: String,
    on_demand: bool,
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl SiteFile {
    fn new(path: String, bytes: Vec<u8>) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes);
        Self {
            path,
            size: bytes.len(),
            hash: format!("{:08x}", hash as u32),
            on_demand: false,
            bytes,
        }
    }
}

impl Site {
    pub(super) fn new(program: Vec<u8>) -> Self {
        Self {
            program: SiteFile::new(PROGRAM.into(), program),
            files: Vec::new(),
        }
    }

    /// Whether the game uses `Disk`. If it does, its program names the function behind that.
    pub(super) fn reads_files(&self) -> bool {
        const FUNCTION: &[u8] = b"kelapa_file_read";
        let mut parts = self.program.bytes.windows(FUNCTION.len());
        parts.any(|part| part == FUNCTION)
    }

    pub(super) fn add_assets(
        &mut self,
        package: &Path,
        folder: &str,
        output: &Path,
    ) -> Result<(), Error> {
        let folder = path::fold(folder);
        if !is_inside(&folder) {
            return Err(format!(
                "the assets must be in a folder of the package, not in `{folder}`"
            )
            .into());
        }
        let source = package.join(&folder);
        let Ok(source) = source.canonicalize() else {
            let source = source.display();
            return Err(format!("the game reads files, but there is no folder {source}; name its folder with --assets").into());
        };
        if std::path::absolute(output)?.starts_with(&source) {
            return Err(format!("the site cannot be inside the assets in `{folder}`").into());
        }

        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let walk = WalkDir::new(&source).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_shown) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let within = entry.path().strip_prefix(&source)?.to_string_lossy();
                let file = SiteFile::new(path::join(&folder, &within), read(entry.path())?);
                self.files.push(file);
            }
        }
        Ok(())
    }

    /// Has a file, or all that is in a folder, downloaded only when the game asks for it.
    pub(super) fn leave_for_later(&mut self, chosen: &str) -> Result<(), Error> {
        let chosen = path::fold(chosen);
        let mut is_found = false;
        for file in &mut self.files {
            if Path::new(&file.path).starts_with(&chosen) {
                file.on_demand = true;
                is_found = true;
            }
        }
        if !is_found {
            return Err(format!("`{chosen}` is not among the site's assets; its path counts from the package's folder").into());
        }
        Ok(())
    }

    /// Replaces the site that is in `output`, and leaves other files there alone. Gives its size.
    pub(super) fn write(
        self,
        output: &Path,
        template: &str,
        title: &str,
        script: Vec<u8>,
        overwrite: Overwrite,
    ) -> Result<usize, Error> {
        let script = SiteFile::new(SCRIPT.into(), script);
        let page = SiteFile::new(PAGE.into(), self.page(template, title, &script)?.into());
        let files = self.files.into_iter().chain([self.program, script, page]);
        let files: Vec<_> = files
            .map(|file| (output.join(file.path), file.bytes))
            .collect();

        let mut earlier = earlier_files(output);
        for (place, _) in &files {
            let was_ours = earlier.remove(place);
            if !was_ours && has_content(place) {
                overwrite.allow_anyway(place, "it is no part of an earlier site")?;
            }
        }
        write_all(&files)?;
        for stale in earlier {
            // One that is left takes only room.
            _ = fs::remove_file(stale);
        }
        Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
    }

    fn page(&self, template: &str, title: &str, script: &SiteFile) -> Result<String, Error> {
        // A file's name could otherwise end the script.
        let list = serde_json::to_string(self)?.replace('<', "\\u003c");
        let hash = &script.hash;
        let scripts = format!("<script src=\"{SCRIPT}?{hash}\"></script>\n{START}{list}{END}");
        let title = title
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;");
        let parts: Vec<_> = template
            .split(SCRIPTS_MARK)
            .map(|part| part.replace("{{title}}", &title))
            .collect();
        Ok(parts.join(&scripts))
    }
}

pub(super) fn read_template(file: &Path) -> Result<String, Diagnostic> {
    let name = file.to_string_lossy();
    let template = text_of(&name)?;
    if template.matches(SCRIPTS_MARK).count() != 1 {
        let message = format_args!("the page needs {SCRIPTS_MARK} once, after its canvas");
        return Err(Diagnostic::new(&name, message));
    }
    Ok(template)
}

/// miniquad's loader, and then the library's scripts in the order of their names.
pub(super) fn join_scripts(loader: &Path, library: &Path) -> Result<Vec<u8>, Error> {
    let mut joined = read(loader)?;
    for entry in WalkDir::new(library).sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "js") {
            joined.push(b'\n');
            joined.extend(read(&file)?);
        }
    }
    Ok(joined)
}

/// The files of the site that `output` holds, if it holds one.
fn earlier_files(output: &Path) -> BTreeSet<PathBuf> {
    let page = fs::read_to_string(output.join(PAGE)).unwrap_or_default();
    let list = page
        .split_once(START)
        .and_then(|(_, rest)| rest.split_once(END));
    let Some(site) = list.and_then(|(list, _)| serde_json::from_str::<Site>(list).ok()) else {
        return BTreeSet::new();
    };
    let assets = site.files.iter().map(|file| path::fold(&file.path));
    assets
        .filter(|asset| is_inside(asset))
        .chain([PAGE, SCRIPT, PROGRAM].map(String::from))
        .map(|file| output.join(file))
        .collect()
}

/// Whether a folded path names something below the folder that it counts from.
fn is_inside(folded: &str) -> bool {
    let first = folded.split('/').next();
    !path::is_absolute(folded) && !matches!(first, Some("" | "." | ".."))
}

fn read(file: &Path) -> Result<Vec<u8>, Diagnostic> {
    fs::read(file).map_err(|error: io::Error| Diagnostic::new(&file.to_string_lossy(), error))
}
