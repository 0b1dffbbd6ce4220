//! The widgets' host, over an atlas and fonts.

mod errand;
mod frames;
mod hd;
mod resources;
mod text;
mod words;

pub use errand::with_host;
pub use text::SetText;

use crate::Gui;
use alloc::string::String;
use core::any::Any;
use core::fmt::Debug;
use core::hash::BuildHasher;
use foldhash::fast::FixedState;
use hd::Dense;
use kelapa_assets::{Loading, Strings};
use kelapa_core::{Affine2, Filter, Paint, Picture, Shapes, Vec2};
use kelapa_layout::{PictureRef, Sheets};
use kelapa_resolution::View;
use kelapa_source::Diagnostic;
use kelapa_text::FontId;
use kelapa_widgets::{Revision, TextRequest};

/// A live layout whose host is a [`Host`].
pub type Ui = kelapa_widgets::Ui<SetText>;

/// A game's context, as its screens see it.
pub trait Context {
    /// Lends the assets. A context that holds a [`Stage`](crate::Stage) passes this call on to it.
    fn host(&mut self) -> Host<'_>;
}

/// A clipboard. A `String` is one that only the game sees.
pub trait Clipboard: Debug {
    /// The text on it.
    fn paste(&mut self) -> Option<String>;

    /// Puts text on it.
    fn copy(&mut self, text: &str);
}

impl Clipboard for String {
    fn paste(&mut self) -> Option<String> {
        Some(self.clone())
    }

    fn copy(&mut self, text: &str) {
        *self = text.into();
    }
}

/// Borrows all that screens need, and gives the widgets their pictures and text. It loads what is
/// not yet loaded.
///
/// [`Stage`](crate::Stage) owns these parts. An engine that keeps them elsewhere fills the fields
/// in itself.
#[derive(Debug)]
pub struct Host<'a> {
    /// Where pictures and fonts come from.
    pub loading: Loading<'a>,
    /// The frame that screens are drawn into. It belongs to the list whose textures `loading` has.
    pub shapes: &'a mut Shapes,
    /// The texts of labels that have a key.
    pub strings: &'a Strings,
    /// What text fields copy to.
    pub clipboard: &'a mut dyn Clipboard,
    /// The theme, and the rest that all screens share.
    pub gui: &'a mut Gui,
    /// Where the game lies on the screen. With none, nothing can be seen.
    pub view: Option<View>,
    /// The font of text that names none, or one that is not there.
    pub default_font: FontId,
    /// How pictures are filtered.
    pub filter: Filter,
}

impl Host<'_> {
    /// A number that changes when the string table is replaced.
    pub(crate) fn language_revision(&self) -> u64 {
        FixedState::default().hash_one(self.strings)
    }

    /// What was loaded, or nothing. An error becomes a warning. If the file is on its way, every
    /// widget is refreshed on the next frame, so that it can ask again.
    pub fn or_nothing<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        self.loading.tolerate(outcome).unwrap_or_else(|_| {
            self.loading.store.note_change();
            None
        })
    }
}

impl kelapa_widgets::Host for Host<'_> {
    type Text = SetText;

    fn picture(&mut self, picture: &PictureRef, sheets: &Sheets) -> Option<Picture> {
        Some(self.dense_picture(picture, sheets)?.in_units())
    }

    fn set_text(&mut self, block: &mut SetText, request: TextRequest<'_>) {
        block.set(request, self);
    }

    fn draw_text(
        &mut self,
        block: &SetText,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        shapes: &mut Shapes,
    ) {
        block.draw(revealed, transform, paint, self, shapes);
    }

    fn is_opaque(&mut self, picture: &PictureRef, sheets: &Sheets, point: Vec2) -> bool {
        let Some(Dense { picture, density }) = self.dense_picture(picture, sheets) else {
            return false;
        };
        let point = point * density;
        if !picture.stored().contains(point) {
            return false;
        }
        let texel = self
            .loading
            .texel(picture.texture, picture.texel(point).as_uvec2());
        texel.is_none_or(|color| color.a > 0)
    }

    fn filter(&self) -> Filter {
        self.filter
    }

    fn revision(&mut self) -> Revision {
        let Loading { store, fonts, .. } = &self.loading;
        let behind_sizes = (
            store.changes(),
            fonts.layout_revision(),
            self.strings,
            self.default_font,
            self.hd_folder(),
        );
        // A node may be using what was freed, if the game put it there. Painting it loads that
        // again.
        let behind_vertices = (store.releases(), fonts.cache_revision(), self.filter);
        let hasher = FixedState::default();
        Revision {
            sizes: hasher.hash_one(behind_sizes),
            vertices: hasher.hash_one(behind_vertices),
        }
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.paste()
    }

    fn copy(&mut self, text: &str) {
        self.clipboard.copy(text);
    }

    fn serve(&mut self, request: &mut dyn Any) {
        errand::run(request, self);
    }
}
