//! A file, recognised by its content and read.

use crate::paths::{absolute, has_extension};
use kelapa::Assets;
use kelapa::assets::{Disk, Library};
use kelapa::atlas::{self, Format, Sheet, aseprite_file, binary_plist_to_xml};
use kelapa::gui_registry::Table;
use kelapa::layout_json::{self, ReadOptions};
use kelapa::ldtk::{self, Project};
use kelapa::particles::EffectFile;
use kelapa::script;
use kelapa::source::{Cause, Diagnostic, Files, json, without_bom, xml};
use kelapa::text::BmFont;
use kelapa::tiled::{self, Map};
use std::mem;
use std::path::PathBuf;

const KINDS: &str = "a layout, a Tiled map, an LDtk project, a sprite sheet, a bitmap font, particles, a screen table or a script";

/// The file that a command works on.
#[derive(Clone, clap::Args)]
pub(crate) struct Input {
    /// The file, whose kind is told by its content
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub(crate) file: PathBuf,
    /// A layout's resource root [default: the nearest folder, from its own upwards, in which its
    /// paths resolve]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(crate) root: Option<PathBuf>,
    /// A folder of pictures at twice the size, which take the place of those beside it when a layout
    /// is drawn or measured
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(crate) hd: Option<PathBuf>,
}

pub(crate) enum Document {
    Layout(Box<layout_json::Loaded>),
    Map(Box<Map>),
    Project(Box<Project>),
    Sheet(Sheet),
    Font(BmFont),
    Particles(Box<EffectFile>),
    Table(Table),
    /// Not yet read, since `check` wants all of its faults and not only the first.
    Script,
}

/// Why a file gave no document.
pub(crate) enum Refusal {
    /// It is a sound file of another kind.
    Foreign(Diagnostic),
    Faulty(Diagnostic),
}

impl From<Diagnostic> for Refusal {
    fn from(fault: Diagnostic) -> Self {
        Self::Faulty(fault)
    }
}

pub(crate) fn new_assets() -> Assets {
    Assets::new(Disk::default())
}

impl Input {
    pub(crate) fn path(&self) -> Result<String, Diagnostic> {
        absolute(&self.file)
    }

    /// Reads the file, but none of its pictures. Its warnings go to the assets.
    pub(crate) fn read(&self, assets: &mut Assets) -> Result<Document, Diagnostic> {
        assets.gui.hd_folder = self.hd.as_deref().map(absolute).transpose()?;
        self.try_read(assets)
            .map_err(|(Refusal::Foreign(why) | Refusal::Faulty(why))| why)
    }

    pub(crate) fn try_read(&self, assets: &mut Assets) -> Result<Document, Refusal> {
        let file = &self.path()?;
        let mut document = match assets.files.text(file) {
            Ok(text) if !text.trim_end_matches('\0').contains('\0') => {
                self.of_text(file, &text, assets)?
            }
            Err(error) if error.cause() != Cause::Invalid => return Err(error.into()),
            not_text => self.of_bytes(file, not_text.err(), assets)?,
        };
        assets.warnings.append(match &mut document {
            Document::Layout(layout) => mem::take(&mut layout.warnings),
            Document::Map(map) => mem::take(&mut map.warnings),
            Document::Project(project) => mem::take(&mut project.warnings),
            Document::Sheet(sheet) => mem::take(&mut sheet.warnings),
            Document::Font(font) => mem::take(&mut font.warnings),
            Document::Table(table) => table.warnings().clone(),
            // Those of particles come when their pictures are loaded.
            Document::Particles(_) | Document::Script => Default::default(),
        });
        Ok(document)
    }

    fn of_text(&self, file: &str, text: &str, assets: &mut Assets) -> Result<Document, Refusal> {
        Ok(if is_lfs_pointer(text) {
            return Err(unrecognised(file, text));
        } else if has_extension(file, &["script"]) || script::is_script(text) {
            // Bare dialogue could be any text, so there the extension decides.
            Document::Script
        } else if ldtk::is_project(text) || has_extension(file, &["ldtk"]) {
            Document::Project(Box::new(Project::read(file, text)?))
        } else if layout_json::is_layout(text) {
            Document::Layout(Box::new(layout_json::read(
                file,
                text,
                &mut assets.files,
                &self.layout_options()?,
            )?))
        } else if EffectFile::recognises(text) {
            Document::Particles(Box::new(EffectFile::read(file, text)?))
        } else if tiled::is_map(text) {
            Document::Map(Box::new(Map::read(file, text, &mut assets.files)?))
        } else if BmFont::recognises(text) {
            Document::Font(BmFont::parse(file, text)?)
        } else if Format::of(text).is_some() {
            Document::Sheet(Sheet::read(file, text)?)
        } else if Table::recognises(text) {
            Document::Table(Table::parse(file, text)?)
        } else {
            return Err(unrecognised(file, text));
        })
    }

    fn of_bytes(
        &self,
        file: &str,
        bad_text: Option<Diagnostic>,
        assets: &mut Assets,
    ) -> Result<Document, Refusal> {
        let bytes = assets.files.bytes(file)?;
        if layout_json::is_csb(file, &bytes) {
            let layout = layout_json::load(file, &mut assets.files, &self.layout_options()?)?;
            return Ok(Document::Layout(Box::new(layout)));
        }
        if aseprite_file::recognises(&bytes) {
            let sheet = aseprite_file::sheet(file, &bytes, atlas::Limits::default())?;
            return Ok(Document::Sheet(sheet));
        }
        if let Some(text) = binary_plist_to_xml(file, &bytes) {
            return self.of_text(file, &text?, assets);
        }
        let is_wide = bytes
            .chunks(2)
            .take(8)
            .all(|pair| matches!(pair, [0, 1..128] | [1..128, 0]));
        match (assets.files.bmfont(file)?, bad_text) {
            (Some(font), _) => Ok(Document::Font(font)),
            _ if is_wide => Err(Diagnostic::new(
                file,
                "this looks like UTF-16 with no byte order mark; save it as UTF-8",
            )
            .into()),
            (_, None) if let Some(at) = stray_nul(&bytes) => {
                Err(Diagnostic::new(file, "the text holds a NUL character")
                    .at_offset(&String::from_utf8_lossy(&bytes), at)
                    .into())
            }
            (_, Some(error)) if !bytes.contains(&0) => Err(error.into()),
            _ => Err(foreign(file, "this is a binary file")),
        }
    }

    fn layout_options(&self) -> Result<ReadOptions, Diagnostic> {
        if let Some(root) = self.root.as_ref().filter(|root| !root.is_dir()) {
            return Err(Diagnostic::new(
                &root.to_string_lossy(),
                "expected a folder for --root",
            ));
        }
        Ok(ReadOptions {
            root: self.root.as_deref().map(absolute).transpose()?,
            ..ReadOptions::default()
        })
    }
}

/// The text of a file, which may be a binary property list.
pub(crate) fn text_of(file: &str) -> Result<String, Diagnostic> {
    let mut files = Library::new(Disk::default());
    binary_plist_to_xml(file, &files.bytes(file)?).unwrap_or_else(|| files.text(file))
}

/// Where the first NUL is, if there are too few for a binary file.
fn stray_nul(bytes: &[u8]) -> Option<usize> {
    let count = bytes.iter().filter(|&&byte| byte == 0).count();
    bytes
        .iter()
        .position(|&byte| byte == 0)
        .filter(|_| count * 16 < bytes.len())
}

/// Whether a text is what Git leaves in the place of a large file that has not been fetched.
pub(crate) fn is_lfs_pointer(text: &str) -> bool {
    text.starts_with("version https://git-lfs")
}

fn foreign(file: &str, found: &str) -> Refusal {
    Refusal::Foreign(Diagnostic::new(
        file,
        format_args!("{found}; expected {KINDS}"),
    ))
}

/// A file that is damaged says where; any other says what it is.
fn unrecognised(file: &str, text: &str) -> Refusal {
    let start = without_bom(text).trim_start();
    let (syntax_error, found) = match (start.chars().next(), xml::root_name(text)) {
        (None, _) => (None, "the file is empty".into()),
        (Some('<'), root) => (
            xml::parse(file, text).err(),
            match root.unwrap_or_default() {
                "plist" => "found a property list with no frames and no particles".into(),
                part @ ("tileset" | "template") => {
                    format!("found a Tiled {part}, which is read with a map that uses it")
                }
                root => format!("found XML whose root is `{root}`"),
            },
        ),
        (Some('{' | '['), _) => (
            json::parse::<serde::de::IgnoredAny>(file, &json::without_comments(text)).err(),
            match text.contains("\"layerInstances\"") {
                true => "found an LDtk level, which is read with the project that lists it".into(),
                false => "found JSON of another kind".into(),
            },
        ),
        _ if start.starts_with("//") => (
            None,
            "the file starts with a comment, which only layouts and tables may have".into(),
        ),
        _ if start.starts_with("```") => {
            (None, "the file starts with a Markdown code fence".into())
        }
        _ if is_lfs_pointer(start) => (
            None,
            "found a Git LFS pointer, which `git lfs pull` replaces".into(),
        ),
        _ => (None, "found text of another kind".into()),
    };
    syntax_error.map_or_else(|| foreign(file, &found), Refusal::Faulty)
}
