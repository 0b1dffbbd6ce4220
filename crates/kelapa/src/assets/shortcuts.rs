//! The calls that games make most, passed on to the part that does the work.

use super::Assets;
use kelapa_assets::{Lease, Loader, SheetLoader, Strings, TrueTypeLoader};
use kelapa_core::{Affine2, Bitmap, Picture};
use kelapa_source::Diagnostic;
use kelapa_text::{FontId, Format, Ink, TextLayout};
use std::collections::BTreeMap;

impl Assets {
    /// An asset of any format, which is loaded if this is its first use.
    ///
    /// # Errors
    /// Those of [`Loading::load`](super::Loading::load).
    pub fn load<L: Loader>(&mut self, loader: &L, path: &str) -> Result<&L::Asset, Diagnostic> {
        self.loading().load(loader, path)?;
        self.store
            .get(loader, path)
            .ok_or_else(|| Diagnostic::not_found(path))
    }

    /// The picture at a path. If a loaded sheet has it packed, that frame is used and no file is
    /// read.
    ///
    /// # Errors
    /// The file cannot be read or decoded, or is on its way.
    pub fn picture(&mut self, path: &str) -> Result<&Picture, Diagnostic> {
        self.loading().picture(path)?;
        let frame = self.atlas.find(path);
        frame
            .and_then(|frame| self.atlas.picture(frame))
            .ok_or_else(|| Diagnostic::not_found(path))
    }

    /// Loads a sprite sheet of any format into [`atlas`](Self::atlas). A missing image is a
    /// warning.
    ///
    /// # Errors
    /// The sheet cannot be read, or a file is on its way.
    pub fn load_sheet(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.load(&SheetLoader, path).map(drop)
    }

    /// Reads and decodes a picture, and keeps nothing.
    ///
    /// # Errors
    /// The file cannot be read or decoded, or is on its way.
    pub fn bitmap(&mut self, path: &str) -> Result<Bitmap, Diagnostic> {
        self.loading().bitmap(path)
    }

    /// Loads a TrueType or OpenType font.
    ///
    /// # Errors
    /// The file cannot be read as one, or is on its way.
    pub fn truetype_font(&mut self, path: &str) -> Result<FontId, Diagnostic> {
        self.load(&TrueTypeLoader, path).copied()
    }

    /// Loads a BMFont and its pages. A missing page is a warning.
    ///
    /// # Errors
    /// The file cannot be read as one, or a file is on its way.
    #[cfg(feature = "bmfont")]
    pub fn bitmap_font(&mut self, path: &str) -> Result<FontId, Diagnostic> {
        self.load(&super::BitmapFontLoader, path).copied()
    }

    /// [`Fonts::layout`](kelapa_text::Fonts::layout).
    pub fn layout_text(&mut self, text: &str, format: &Format, layout: &mut TextLayout) {
        self.fonts.layout(text, format, layout);
    }

    /// [`Fonts::draw`](kelapa_text::Fonts::draw) into [`list`](Self::list).
    pub fn draw_text(&mut self, layout: &TextLayout, ink: &Ink<'_>, transform: Affine2) {
        self.fonts.draw(layout, ink, transform, &mut self.list);
    }

    /// Switches the string table. Labels with a key follow on the next frame.
    pub fn set_strings(&mut self, strings: BTreeMap<String, String>) {
        self.strings = Strings::new(strings);
    }

    /// Switches to the string table in a file: a JSON object of texts.
    ///
    /// # Errors
    /// The file cannot be read as one. The table then stays as it was.
    pub fn load_strings(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.strings = Strings::load(path, &mut self.files)?;
        Ok(())
    }

    /// The string table, which scripts can be translated by too.
    pub fn strings(&self) -> &BTreeMap<String, String> {
        self.strings.texts()
    }

    /// A new lease, which holds nothing yet.
    pub fn lease(&mut self) -> Lease {
        self.store.lease()
    }

    /// Runs `work` on a context that holds the assets. What it loads or uses is held by `lease`.
    pub fn under<C: AsMut<Self> + ?Sized, T>(
        context: &mut C,
        lease: Lease,
        work: impl FnOnce(&mut C) -> T,
    ) -> T {
        let outer = context.as_mut().store.swap_holder(lease);
        let outcome = work(context);
        context.as_mut().store.swap_holder(outer);
        outcome
    }

    /// Ends a lease, and frees what no other holds.
    pub fn release(&mut self, lease: Lease) {
        self.loading().release(lease);
    }

    /// Frees everything, whoever holds it, so that files are read again when they are next used.
    pub fn release_all(&mut self) {
        self.loading().release_all();
    }

    /// How many textures of pictures, sheets and bitmap fonts are loaded.
    pub fn texture_count(&self) -> usize {
        self.store.texture_count()
    }
}
