//! A file, recognised by its content and read.

use kelapa::Assets;
use kelapa::assets::Disk;
use kelapa::atlas::{Format, Sheet};
use kelapa::layout_json::{self, ReadOptions};
use kelapa::source::{Cause, Diagnostic, Files, json, path, without_bom, xml};
use kelapa::text::BmFont;
use kelapa::tiled::{self, Map};
use std::mem;
use std::path::{Path, PathBuf};

/// The file that a command works on.
#[derive(Clone, clap::Args)]
pub(crate) struct Input {
    /// A layout, a Tiled map, a sprite sheet or a bitmap font
    pub(crate) file: PathBuf,
    /// A layout's resource root [default: the nearest folder, from its own upwards, in which its paths resolve]
    #[arg(long, value_name = "DIR")]
    pub(crate) root: Option<PathBuf>,
}

pub(crate) enum Document {
    Layout(Box<layout_json::Loaded>),
    Map(Box<Map>),
    Sheet(Sheet),
    Font(BmFont),
}

/// A path as the readers want it.
pub(crate) fn absolute(place: &Path) -> Result<String, Diagnostic> {
    let fault = |cause: &dyn std::fmt::Display| Diagnostic::new(&place.to_string_lossy(), cause);
    let whole = std::path::absolute(place).map_err(|error| fault(&error))?;
    // Readers fold `..` as text, which is wrong after a link, so the system resolves the folder first.
    let real =
        whole.parent().and_then(|folder| Some(folder.canonicalize().ok()?.join(whole.file_name()?))).unwrap_or(whole);
    real.to_str()
        .map(|text| path::fold(text.trim_start_matches(r"\\?\")))
        .ok_or_else(|| fault(&"the path is not Unicode"))
}

impl Input {
    pub(crate) fn path(&self) -> Result<String, Diagnostic> {
        absolute(&self.file)
    }

    /// Reads the file, but none of its pictures. Its warnings go to the assets.
    pub(crate) fn read(&self, assets: &mut Assets) -> Result<Document, Diagnostic> {
        let file = &self.path()?;
        let text = text(file, assets)?;
        self.recognise(&text, assets)?.ok_or_else(|| unrecognised(file, &text))
    }

    pub(crate) fn recognise(&self, text: &str, assets: &mut Assets) -> Result<Option<Document>, Diagnostic> {
        let file = &self.path()?;
        let mut document = if layout_json::is_layout(text) {
            Document::Layout(Box::new(layout_json::read(file, text, &mut assets.files, &self.layout_options()?)?))
        } else if tiled::is_map(text) {
            Document::Map(Box::new(Map::read(file, text, &mut assets.files)?))
        } else if BmFont::recognises(text) {
            Document::Font(BmFont::parse(file, text)?)
        } else if Format::of(text).is_some() {
            Document::Sheet(Sheet::read(file, text)?)
        } else {
            return Ok(None);
        };
        assets.warnings.append(mem::take(match &mut document {
            Document::Layout(layout) => &mut layout.warnings,
            Document::Map(map) => &mut map.warnings,
            Document::Sheet(sheet) => &mut sheet.warnings,
            Document::Font(font) => &mut font.warnings,
        }));
        Ok(Some(document))
    }

    pub(crate) fn layout_options(&self) -> Result<ReadOptions, Diagnostic> {
        if let Some(root) = self.root.as_ref().filter(|root| !root.is_dir()) {
            return Err(Diagnostic::new(&root.to_string_lossy(), "expected a folder for --root"));
        }
        Ok(ReadOptions { root: self.root.as_deref().map(absolute).transpose()?, ..ReadOptions::default() })
    }
}

pub(crate) fn new_assets() -> Assets {
    Assets::new(Disk::default())
}

pub(crate) fn text(file: &str, assets: &mut Assets) -> Result<String, Diagnostic> {
    let text = assets.files.text(file);
    if text.as_ref().map_or_else(|error| error.cause() == Cause::Invalid, |text| text.contains('\0')) {
        let bytes = assets.files.bytes(file)?;
        layout_json::refuse_csb(file, &bytes)?;
        let lossy = assets.files.lossy_text(file)?;
        if BmFont::recognises(&lossy) {
            return Ok(lossy);
        } else if bytes.contains(&0) {
            return Err(Diagnostic::new(file, format_args!("this is a binary file; expected {KINDS}")));
        }
    }
    text
}

const KINDS: &str = "a layout, a Tiled map, a sprite sheet or a bitmap font";

/// A file that is damaged says where; any other says what was expected.
pub(crate) fn unrecognised(file: &str, text: &str) -> Diagnostic {
    let start = without_bom(text).trim_start();
    syntax_error(file, text).unwrap_or_else(|| match xml::root_name(text) {
        _ if start.is_empty() => Diagnostic::new(file, format_args!("the file is empty; expected {KINDS}")),
        Some("plist") => Diagnostic::new(
            file,
            format_args!("found a property list with no frames, such as a particle system; expected {KINDS}"),
        ),
        Some(root) => Diagnostic::new(file, format_args!("found XML whose root is `{root}`; expected {KINDS}")),
        None => Diagnostic::new(file, format_args!("expected {KINDS}")),
    })
}

pub(crate) fn syntax_error(file: &str, text: &str) -> Option<Diagnostic> {
    match without_bom(text).trim_start().chars().next()? {
        '<' => xml::parse(file, text).err(),
        '{' | '[' => json::parse::<serde::de::IgnoredAny>(file, &json::without_comments(text)).err(),
        _ => None,
    }
}
