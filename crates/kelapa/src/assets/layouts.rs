//! The assets as the widgets' host. Each call goes to [`kelapa_screens::Host`].

use super::Assets;
use kelapa_core::{Affine2, Filter, Paint, Picture, Shapes, Vec2};
use kelapa_layout_json::{PictureRef, ReadOptions, Sheets, Theme, Tree};
use kelapa_screens::{Host, SetText};
use kelapa_source::Diagnostic;
use kelapa_widgets::{Revision, TextRequest};

impl Assets {
    /// Lends the parts that screens need.
    pub fn host(&mut self) -> Host<'_> {
        Host {
            loading: loading!(self),
            shapes: &mut self.list.shapes,
            strings: &self.strings,
            clipboard: &mut *self.clipboard,
            gui: &mut self.gui,
            view: self.view,
            default_font: self.default_font,
            filter: self.filter,
        }
    }

    /// Reads a layout of any dialect, and loads what it uses. A missing picture or font is a
    /// warning.
    ///
    /// # Errors
    /// The layout cannot be read, or a file is on its way.
    pub fn load_layout(&mut self, path: &str, options: &ReadOptions) -> Result<Tree, Diagnostic> {
        self.host().load_layout(path, options)
    }

    /// Reads a theme's file, and gives it to every screen.
    ///
    /// # Errors
    /// The file cannot be read or has no `theme`, or a file is on its way.
    pub fn load_theme(&mut self, path: &str) -> Result<(), Diagnostic> {
        let theme: Theme = self.host().load_theme(path)?;
        self.gui.set_theme(theme);
        Ok(())
    }

    /// Loads the sheets, pictures and fonts that a tree uses. One that is missing is a warning.
    ///
    /// # Errors
    /// A file is on its way.
    pub fn load_resources(&mut self, tree: &Tree) -> Result<(), Diagnostic> {
        self.host().load_resources(tree)
    }
}

impl kelapa_widgets::Host for Assets {
    type Text = SetText;

    fn picture(&mut self, picture: &PictureRef, sheets: &Sheets) -> Option<Picture> {
        self.host().picture(picture, sheets)
    }

    fn set_text(&mut self, block: &mut SetText, request: TextRequest<'_>) {
        self.host().set_text(block, request);
    }

    fn draw_text(
        &mut self,
        block: &SetText,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        shapes: &mut Shapes,
    ) {
        self.host()
            .draw_text(block, revealed, transform, paint, shapes);
    }

    fn is_opaque(&mut self, picture: &PictureRef, sheets: &Sheets, point: Vec2) -> bool {
        self.host().is_opaque(picture, sheets, point)
    }

    fn filter(&self) -> Filter {
        self.filter
    }

    fn revision(&mut self) -> Revision {
        self.host().revision()
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.paste()
    }

    fn copy(&mut self, text: &str) {
        self.clipboard.copy(text);
    }

    fn serve(&mut self, request: &mut dyn std::any::Any) {
        self.host().serve(request);
    }
}
