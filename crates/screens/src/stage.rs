//! The parts of a host, in one place.

use crate::{Context, Gui, Host};
use alloc::string::String;
use kelapa_assets::{Loading, SIDE_LIMIT, Store, Strings};
use kelapa_atlas::Atlas;
use kelapa_core::{DrawList, Filter};
use kelapa_resolution::View;
use kelapa_source::{Files, Warnings};
use kelapa_text::{Font, FontId, Fonts};

/// Owns all that screens need, with files from an `F`. The crate's page has an example.
#[derive(Debug)]
pub struct Stage<F> {
    /// The frame being drawn. Render it and clear it once the screens have drawn.
    pub list: DrawList,
    /// Where the game lies on the screen. Set it before input and drawing, and whenever the
    /// screen's size changes.
    pub view: Option<View>,
    /// Where files come from.
    pub files: F,
    /// What is loaded, and who holds it.
    pub store: Store,
    /// The frames of every loaded sheet, and the loose pictures.
    pub atlas: Atlas,
    /// The loaded fonts.
    pub fonts: Fonts,
    /// The font of text that names none, or one that is not there.
    pub default_font: FontId,
    /// The string table. Labels with a key follow when it is replaced.
    pub strings: Strings,
    /// What text fields copy to and paste from.
    pub clipboard: String,
    /// The theme, and the rest that all screens share.
    pub gui: Gui,
    /// What could not be loaded, or was skipped.
    pub warnings: Warnings,
    /// How pictures are filtered.
    pub filter: Filter,
    /// The longest side of a picture.
    pub side_limit: u32,
}

impl<F: Files> Stage<F> {
    /// A stage that loads from `files` into `store`, and has no view yet.
    pub fn new(files: F, store: Store, default_font: impl Into<Font>) -> Self {
        let mut fonts = Fonts::new();
        Self {
            list: DrawList::new(),
            view: None,
            files,
            store,
            atlas: Atlas::new(),
            default_font: fonts.add(default_font),
            fonts,
            strings: Strings::default(),
            clipboard: String::new(),
            gui: Gui::default(),
            warnings: Warnings::default(),
            filter: Filter::Smooth,
            side_limit: SIDE_LIMIT,
        }
    }
}

impl<F: Files> Context for Stage<F> {
    fn host(&mut self) -> Host<'_> {
        Host {
            loading: Loading {
                store: &mut self.store,
                files: &mut self.files,
                textures: &mut self.list.textures,
                atlas: &mut self.atlas,
                fonts: &mut self.fonts,
                warnings: &mut self.warnings,
                side_limit: self.side_limit,
            },
            shapes: &mut self.list.shapes,
            strings: &self.strings,
            clipboard: &mut self.clipboard,
            gui: &mut self.gui,
            view: self.view,
            default_font: self.default_font,
            filter: self.filter,
        }
    }
}
