//! Loading a layout, and all that it uses.

use super::Host;
use super::hd::{best_file, hd_folder};
use kelapa_assets::{Loading, SheetLoader};
use kelapa_layout::{Content, Resource, Style, Theme, Timeline, Tree};
use kelapa_layout_json::ReadOptions;
use kelapa_source::{Diagnostic, Files};
use kelapa_text::FontId;
use kelapa_widgets::Host as _;

impl Host<'_> {
    /// Reads a layout of any dialect, and loads what it uses. A missing picture or font is a
    /// warning.
    ///
    /// # Errors
    /// The layout cannot be read, or a file is on its way.
    pub fn load_layout(&mut self, path: &str, options: &ReadOptions) -> Result<Tree, Diagnostic> {
        let tree = self.read_layout(path, options)?;
        self.load_resources(&tree)?;
        Ok(tree)
    }

    /// Loads the sheets, pictures, fonts, particles, maps and sounds that a tree uses. One that is
    /// missing is a warning.
    ///
    /// # Errors
    /// A file is on its way. What has arrived stays loaded.
    pub fn load_resources(&mut self, tree: &Tree) -> Result<(), Diagnostic> {
        // Sheets come first, and may make loose pictures needless. So those wait until every sheet
        // is here.
        let mut awaits_sheet = false;
        let hd_folder = hd_folder(self.gui);
        let loaded = self
            .loading
            .load_each(tree.resources(), |loading, resource| {
                let (best, _) = best_file(resource.path(), hd_folder, loading);
                match resource {
                    Resource::Sheet(_) => {
                        let loaded = loading.load(&SheetLoader, &best).map(drop);
                        awaits_sheet |= loaded.as_ref().is_err_and(Diagnostic::is_pending);
                        loaded
                    }
                    Resource::Picture(_) if awaits_sheet => Ok(()),
                    Resource::Picture(_) => loading.picture(&best).map(drop),
                    Resource::Font(path) => truetype_font(loading, path).map(drop),
                    Resource::BitmapFont(_) => bitmap_font(loading, &best).map(drop),
                    Resource::Other(_) if loading.exists(&best) => Ok(()),
                    // Reading it gives the whole error.
                    Resource::Other(path) => loading.bytes(path).map(drop),
                }
            });
        // These are asked for even while others are on their way, so that all travel together.
        self.preload(tree)?;
        loaded?;
        // This warns of the frames that no sheet has.
        for node in tree.descendants(tree.root()).filter_map(|id| tree.node(id)) {
            let keyed = node.timelines.iter().flat_map(Timeline::pictures);
            for picture in node.content.pictures().chain(keyed) {
                self.picture(picture, tree.sheets());
            }
        }
        Ok(())
    }

    /// Reads a theme's file, and loads its pictures. One that is missing is a warning.
    ///
    /// # Errors
    /// The file cannot be read or has no `theme`, or a file is on its way.
    pub fn load_theme(&mut self, path: &str) -> Result<Theme, Diagnostic> {
        let read = kelapa_layout_json::load(path, &mut self.loading, &ReadOptions::default())?;
        self.loading.warnings.append(read.warnings);
        let theme = read.theme.ok_or_else(|| {
            Diagnostic::new(path, "expected a file with a `theme`, found a layout")
        })?;
        // A frame that names no sheet is looked for in those of each layout.
        let pictures = theme.styles.values().flat_map(Style::pictures);
        for picture in pictures.filter(|picture| picture.resource().is_some()) {
            let found = self.find_picture(picture, read.tree.sheets());
            self.loading.tolerate(found)?;
        }
        Ok(theme)
    }

    /// Loads the files of the `custom` nodes whose kinds have a [`Preload`](crate::Preload).
    fn preload(&mut self, tree: &Tree) -> Result<(), Diagnostic> {
        let mut outcome = Ok(());
        for node in tree.descendants(tree.root()).filter_map(|id| tree.node(id)) {
            if let Content::Custom(custom) = &node.content
                && let Some(file) = &custom.file
                && let Some(&(_, preload)) = self
                    .gui
                    .preloads
                    .iter()
                    .rfind(|(kind, _)| *kind == custom.kind)
            {
                let loaded = preload(self, file);
                outcome = outcome.and(self.loading.tolerate(loaded).map(drop));
            }
        }
        outcome
    }

    pub(crate) fn read_layout(
        &mut self,
        path: &str,
        options: &ReadOptions,
    ) -> Result<Tree, Diagnostic> {
        let read = kelapa_layout_json::load(path, &mut self.loading, options)?;
        self.loading.warnings.append(read.warnings);
        Ok(read.tree)
    }
}

#[cfg_attr(not(feature = "truetype"), expect(unused_variables))]
pub(super) fn truetype_font(loading: &mut Loading<'_>, path: &str) -> Result<FontId, Diagnostic> {
    cfg_select! {
        feature = "truetype" => loading.load(&kelapa_assets::TrueTypeLoader, path).copied(),
        _ => Err(Diagnostic::new(path, "this font needs the `truetype` feature")),
    }
}

#[cfg_attr(not(feature = "bmfont"), expect(unused_variables))]
pub(super) fn bitmap_font(loading: &mut Loading<'_>, path: &str) -> Result<FontId, Diagnostic> {
    cfg_select! {
        feature = "bmfont" => loading.load(&kelapa_assets::BitmapFontLoader, path).copied(),
        _ => Err(Diagnostic::new(path, "this font needs the `bmfont` feature")),
    }
}
