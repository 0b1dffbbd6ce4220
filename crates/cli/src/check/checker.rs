//! Checks each file once, and then the files that it refers to.

use super::cache::Cache;
use super::languages::Languages;
use super::levels;
use super::likeness::{self, FONT_EXTENSIONS, Likeness};
use super::tally::Tally;
use crate::document::{Document, Input, Refusal};
use crate::paths::{PICTURE_EXTENSIONS, absolute, has_extension};
use crate::show::Scene;
use kelapa::app::Recording;
use kelapa::atlas::Sheet;
use kelapa::gui_registry::{Entry, Table};
use kelapa::layout_json::{Content, Custom, Resource, Tree};
use kelapa::source::{Cause, Diagnostic, Files, path};
use kelapa::text::BmFont;
use kelapa::tiled::{Map, World};
use kelapa::{Affine2, Assets, Color, Rect, script};
use serde_json::json;
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, mem};

/// The kinds of file that another may need.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Layout,
    Map,
    Other,
}

/// Why a file is checked.
pub(super) enum Reason {
    /// It lies in a folder, and may be somebody else's.
    Found,
    /// The user or another file has named it.
    Named,
}

/// What came of a file.
enum Verdict {
    Read(Kind),
    Reported,
    /// It is somebody else's, which is this fault if it is named.
    Foreign(Diagnostic),
}

/// A file that another refers to.
struct Reference {
    path: String,
    /// The kind that it has to be, and the fault if it is not.
    needed: Option<(Kind, Diagnostic)>,
}

#[derive(Default)]
pub(super) struct Checker {
    pub(super) tally: Tally,
    root: Option<PathBuf>,
    cache: Cache,
    verdicts: HashMap<String, Verdict>,
    references: VecDeque<Reference>,
    /// Every file that has been read along with another.
    used: HashSet<String>,
    languages: Languages,
}

impl Checker {
    pub(super) fn new(root: Option<PathBuf>) -> Self {
        Self {
            root,
            ..Self::default()
        }
    }

    /// Checks a file, and all that it leads to.
    pub(super) fn check(&mut self, file: &Path, reason: Reason) {
        match absolute(file) {
            Ok(file) => {
                self.visit(&file, reason);
            }
            Err(error) => self.tally.fail(&error),
        }
        while let Some(Reference { path, needed }) = self.references.pop_front() {
            let found = self.visit(&path, Reason::Named);
            if let Some((kind, fault)) = needed
                && found.is_some_and(|found| found != kind)
            {
                self.tally.fail(&fault);
            }
        }
    }

    /// Holds the string tables against all that has been checked.
    pub(super) fn check_languages(&mut self) {
        let mut assets = Assets::new(self.cache.clone());
        self.languages.check(&mut assets, &mut self.tally);
    }

    pub(super) fn is_picture_or_font(file: &Path) -> bool {
        has_extension(file, &PICTURE_EXTENSIONS) || has_extension(file, &FONT_EXTENSIONS)
    }

    /// Decodes a picture or an outline font, unless a file that uses it has. A game may load it by
    /// name.
    pub(super) fn check_picture_or_font(&mut self, file: &Path) {
        let Ok(file) = absolute(file) else { return };
        let is_new = self.used.insert(file.clone());
        if !is_new {
            return;
        }
        let mut assets = Assets::new(self.cache.clone());
        let outcome = if has_extension(&file, &FONT_EXTENSIONS) {
            assets.truetype_font(&file).map(drop)
        } else {
            assets.bitmap(&file).map(drop)
        };
        if let Err(fault) = outcome {
            assets.warnings.add(|| fault);
        }
        self.tally.warn_all(&assets.warnings, &file);
    }

    /// Gives the file's kind, if it could be read.
    fn visit(&mut self, file: &str, reason: Reason) -> Option<Kind> {
        let verdict = self
            .verdicts
            .remove(file)
            .unwrap_or_else(|| self.judge(file));
        let verdict = match (verdict, reason) {
            (Verdict::Foreign(fault), Reason::Named) => {
                self.tally.files += 1;
                self.tally.fail(&fault);
                Verdict::Reported
            }
            (verdict, _) => verdict,
        };
        let kind = if let Verdict::Read(kind) = verdict {
            Some(kind)
        } else {
            None
        };
        self.verdicts.insert(file.into(), verdict);
        kind
    }

    fn judge(&mut self, file: &str) -> Verdict {
        // Each file has assets of its own, or the frames of one layout's sheet would hide another's
        // missing pictures.
        let mut assets = Assets::new(self.cache.clone());
        let input = Input {
            file: file.into(),
            root: self.root.clone(),
            hd: None,
        };
        let is_other_text = |assets: &mut Assets| {
            let bytes = assets.files.bytes(file);
            bytes.is_ok_and(|bytes| likeness::is_other_text(file, &bytes))
        };
        let outcome = match input.try_read(&mut assets) {
            Ok(document) => self
                .check_document(document, file, &mut assets)
                .map_err(Refusal::Faulty),
            Err(Refusal::Faulty(fault) | Refusal::Foreign(fault)) if is_other_text(&mut assets) => {
                Err(Refusal::Foreign(fault))
            }
            Err(Refusal::Foreign(fault)) => self
                .check_unrecognised(fault, file, &mut assets)
                .map(|()| Kind::Other),
            Err(faulty) => Err(faulty),
        };
        let verdict = match outcome {
            Ok(kind) => Verdict::Read(kind),
            Err(Refusal::Foreign(fault)) => return Verdict::Foreign(fault),
            Err(Refusal::Faulty(fault)) => {
                self.tally.fail(&fault);
                Verdict::Reported
            }
        };
        self.tally.files += 1;
        self.tally.warn_all(&assets.warnings, file);
        self.used.extend(assets.files.asked().map(String::from));
        verdict
    }

    fn check_document(
        &mut self,
        document: Document,
        file: &str,
        assets: &mut Assets,
    ) -> Result<Kind, Diagnostic> {
        match document {
            Document::Script => self.check_script(file, assets),
            Document::Table(table) => self.check_table(&table, assets),
            Document::Sheet(sheet) => check_sheet(sheet, assets)?,
            Document::Font(font) => check_font(&font, file, assets),
            Document::Particles(_) => _ = assets.particles(file, 0)?,
            Document::Project(project) => levels::check(&project, assets, &mut self.tally),
            Document::Map(mut map) => {
                return assets.map_renderer(file, &mut map).map(|_| Kind::Map);
            }
            Document::Layout(ref layout) => {
                self.languages.add_layout(&layout.tree);
                // One that is missing is a warning, as it is in a game.
                for path in files_to_follow(&layout.tree).filter(|path| assets.files.exists(path)) {
                    self.references.push_back(Reference {
                        path: path.into(),
                        needed: None,
                    });
                }
                if let Scene::Layout(mut ui) = Scene::of(document, file, assets)? {
                    // Painting finds bad markup. With no scale it draws no glyph.
                    ui.paint(assets, Affine2::ZERO, Color::WHITE);
                }
                return Ok(Kind::Layout);
            }
        }
        Ok(Kind::Other)
    }

    fn check_unrecognised(
        &mut self,
        fault: Diagnostic,
        file: &str,
        assets: &mut Assets,
    ) -> Result<(), Refusal> {
        let text = assets
            .files
            .text(file)
            .ok()
            .filter(|text| !text.contains('\0'));
        let is_binary_plist = assets.files.bytes(file)?.starts_with(b"bplist");
        let text = text.unwrap_or_default();
        let name = path::file_name(file);
        match Likeness::of(file, &text) {
            Some(Likeness::Tileset) => check_in_map(
                json!([{"firstgid": 1, "source": name}]),
                json!([]),
                file,
                assets,
            )?,
            Some(Likeness::Template) => check_in_map(
                json!([]),
                json!([{"id": 1, "template": name}]),
                file,
                assets,
            )?,
            Some(Likeness::World) => self.check_world(World::read(file, &text)?, file, assets),
            Some(Likeness::Recording) => {
                Recording::parse(file, &text)?;
            }
            Some(Likeness::Misspelt(message)) => return Err(Diagnostic::new(file, message).into()),
            None if Languages::is_table(file, &text) => {
                self.languages.add_table(file, &mut assets.files)?
            }
            None if !is_binary_plist && likeness::should_be_ours(file, &text) => {
                return Err(Refusal::Faulty(fault));
            }
            None => return Err(Refusal::Foreign(fault)),
        }
        Ok(())
    }

    fn check_script(&mut self, file: &str, assets: &mut Assets) {
        if assets
            .files
            .text(file)
            .is_ok_and(|text| text.trim().is_empty())
        {
            assets
                .warnings
                .add(|| Diagnostic::new(file, "the file is empty"));
        }
        let script::Report { errors, warnings } = script::check(file, &mut assets.files);
        self.tally.fail_all(&errors);
        assets.warnings.append(warnings);
        if let Ok(scripts) = script::Scripts::load(file, &mut assets.files) {
            for text in scripts.texts() {
                self.languages.add_script_text(text);
            }
        }
    }

    fn check_table(&mut self, table: &Table, assets: &mut Assets) {
        for Entry { name, file, .. } in table
            .entries()
            .iter()
            .filter(|entry| !entry.file.is_empty())
        {
            let fault =
                |what: &str| table.fault(name, format_args!("the layout of `{name}` {what}"));
            self.follow(file, Kind::Layout, fault, assets);
        }
    }

    fn check_world(&mut self, mut world: World, file: &str, assets: &mut Assets) {
        let beside = fs::read_dir(path::folder(file))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<_> = beside
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.sort();
        world.add_matching(names);
        for map in &world.maps {
            self.follow(
                &map.path,
                Kind::Map,
                |what| Diagnostic::new(file, format_args!("one of its maps {what}")),
                assets,
            );
        }
    }

    /// Queues a file that has to be there and of this kind. `fault` points at the place that names
    /// it.
    fn follow(
        &mut self,
        path: &str,
        kind: Kind,
        fault: impl Fn(&str) -> Diagnostic,
        assets: &mut Assets,
    ) {
        match assets.files.bytes(path) {
            // The message may name a file that differs only in letter case.
            Err(error) if error.cause() == Cause::NotFound => {
                self.tally.fail(&fault(&format!("is not there: {error}")))
            }
            _ => {
                let needed = Some((kind, fault(&format!("is a file of another kind: {path}"))));
                let path = absolute(Path::new(path)).unwrap_or_else(|_| path.into());
                self.references.push_back(Reference { path, needed });
            }
        }
    }
}

/// The files of a layout that are checked in their own right.
fn files_to_follow(tree: &Tree) -> impl Iterator<Item = &str> {
    let sheets_and_fonts = tree
        .resources()
        .into_iter()
        .filter_map(|resource| match resource {
            Resource::Sheet(path) | Resource::BitmapFont(path) => Some(path),
            _ => None,
        });
    let particles_and_maps =
        tree.descendants(tree.root())
            .filter_map(|id| match &tree.node(id)?.content {
                Content::Custom(custom)
                    if matches!(&*custom.kind, Custom::PARTICLES | Custom::MAP) =>
                {
                    custom.file.as_deref()
                }
                _ => None,
            });
    sheets_and_fonts.chain(particles_and_maps)
}

fn check_sheet(mut sheet: Sheet, assets: &mut Assets) -> Result<(), Diagnostic> {
    if !sheet.related.is_empty() {
        sheet = Sheet::load(&sheet.path, &mut assets.files)?;
    }
    for page in 0..sheet.pages.len() {
        match assets.bitmap(&sheet.pages[page].image) {
            Ok(image) => sheet.fit_page(page, &image),
            Err(fault) => assets.warnings.add(|| fault),
        }
    }
    assets.warnings.append(mem::take(&mut sheet.warnings));
    Ok(())
}

fn check_font(font: &BmFont, file: &str, assets: &mut Assets) {
    for (index, page) in font
        .page_paths
        .iter()
        .enumerate()
        .filter(|(_, page)| !page.is_empty())
    {
        let size = match assets.bitmap(page) {
            Ok(image) => image.size(),
            Err(fault) => {
                assets.warnings.add(|| fault);
                continue;
            }
        };
        let whole = Rect::from_size(size.as_vec2());
        let on_page = font
            .font
            .glyphs
            .iter()
            .filter(|(_, glyph)| glyph.page == index && !glyph.source.is_empty());
        for (letter, _) in on_page.filter(|(_, glyph)| whole.union(glyph.source) != whole) {
            let name = path::file_name(page);
            let message = format_args!(
                "the glyph {letter:?} sticks out of `{name}`, which is {} x {}",
                size.x, size.y
            );
            assets.warnings.add(|| Diagnostic::new(file, message));
        }
    }
}

/// Tilesets and templates are read through a map, so this makes one that holds nothing else.
fn check_in_map(
    tilesets: serde_json::Value,
    objects: serde_json::Value,
    file: &str,
    assets: &mut Assets,
) -> Result<(), Diagnostic> {
    let text = json!({
        "type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
        "tilesets": tilesets, "layers": [{"type": "objectgroup", "objects": objects}],
    });
    let mut map = Map::read(file, &text.to_string(), &mut assets.files)?;
    assets.map_renderer(file, &mut map).map(drop)
}
