//! What the widgets ask of the engine round them.

use alloc::string::String;
use core::{any::Any, ops::Range};
use kelapa_core::{Affine2, Filter, Paint, Picture, Rect, Shapes, Vec2};
use kelapa_layout::{PictureRef, Sheets, Text};

/// Pictures, text and the clipboard. `kelapa-screens` has a ready one.
///
/// A [`Ui`](crate::Ui) is lent its host for one call at a time, so a host may borrow your engine's
/// assets. One that makes textures, such as glyph pages, borrows the `textures` of the frame's draw
/// list.
#[allow(unused_variables)]
pub trait Host {
    /// A text that has been laid out. Each node keeps its own.
    type Text: TextBlock;

    /// A picture, if it can be had. A frame that names no sheet is in the first of `sheets` that
    /// has it. A tree passes the same list each time, so a host with many sheets can keep an index
    /// of it.
    fn picture(&mut self, picture: &PictureRef, sheets: &Sheets) -> Option<Picture>;

    /// Lays a text out into `block`.
    fn set_text(&mut self, block: &mut Self::Text, request: TextRequest<'_>);

    /// Draws a block, or its first `revealed` characters. `transform` goes from its box to pixels,
    /// and the node keeps the `shapes`.
    fn draw_text(
        &mut self,
        block: &Self::Text,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        shapes: &mut Shapes,
    );

    /// Whether a picture can be seen at a point of its own, for
    /// [`Options::pixel_exact`](crate::Options::pixel_exact).
    fn is_opaque(&mut self, picture: &PictureRef, sheets: &Sheets, point: Vec2) -> bool {
        true
    }

    /// How pictures are filtered.
    fn filter(&self) -> Filter {
        Filter::Smooth
    }

    /// Tells the widgets when what they have kept is out of date.
    fn revision(&mut self) -> Revision {
        Revision::default()
    }

    /// The text on the clipboard.
    fn paste(&mut self) -> Option<String> {
        None
    }

    /// Puts text on the clipboard.
    fn copy(&mut self, text: &str) {}

    /// Carries out a widget's request for anything else, such as a file or a sound. A host ignores
    /// the types of request that it does not know, and one that wraps another passes them on.
    fn serve(&mut self, request: &mut dyn Any) {}
}

/// Numbers that a host changes when its earlier answers no longer hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Sizes may differ: another language, or a picture or font that has arrived.
    pub sizes: u64,
    /// Only vertices may differ, as when a glyph cache drops a texture.
    pub vertices: u64,
}

/// A text to lay out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TextRequest<'a> {
    /// The string and its style. The host looks its key up, and reads its markup.
    pub text: &'a Text,
    /// Where to look for the picture of a character map, if it names no sheet.
    pub sheets: &'a Sheets,
    /// What a text field shows in place of that string. It is never looked up and never read as
    /// markup.
    pub literal: Option<&'a str>,
    /// Whether that literal breaks into lines at the box's width. Otherwise it is one line.
    pub wraps_literal: bool,
    /// The box's width, if it has one.
    pub width: Option<f32>,
    /// The box's height, if it has one.
    pub height: Option<f32>,
}

impl<'a> TextRequest<'a> {
    /// Asks for a text with no box.
    pub fn new(text: &'a Text, sheets: &'a Sheets) -> Self {
        Self {
            text,
            sheets,
            literal: None,
            wraps_literal: false,
            width: None,
            height: None,
        }
    }

    /// The same request, for a box of this size.
    pub fn within(self, size: Vec2) -> Self {
        Self {
            width: Some(size.x),
            height: Some(size.y),
            ..self
        }
    }
}

/// A text that a [`Host`] has laid out. Only text fields need more than its size.
pub trait TextBlock: Default + Send + Sync + 'static {
    /// The size of the lines, or `None` if the font is not there.
    fn size(&self) -> Option<Vec2>;

    /// The caret before a byte: the line's height, and no width.
    fn caret(&self, _byte: usize) -> Rect {
        Rect::ZERO
    }

    /// The byte whose caret is nearest to a point.
    fn byte_at(&self, _point: Vec2) -> usize {
        usize::MAX
    }

    /// Gives `each` the rectangles that cover a range of bytes. There are several if the range has
    /// more than one line or direction.
    fn selection(&self, bytes: Range<usize>, each: &mut dyn FnMut(Rect)) {
        each(self.caret(bytes.start).union(self.caret(bytes.end)));
    }

    /// Where the link at a point leads, if there is one.
    fn link_at(&self, _point: Vec2) -> Option<&str> {
        None
    }
}

/// A host with no pictures and no fonts: only fills are drawn, and nodes take the sizes that their
/// file stored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bare;

impl TextBlock for Bare {
    fn size(&self) -> Option<Vec2> {
        None
    }
}

impl Host for Bare {
    type Text = Self;

    fn picture(&mut self, _: &PictureRef, _: &Sheets) -> Option<Picture> {
        None
    }

    fn set_text(&mut self, _: &mut Self, _: TextRequest<'_>) {}

    fn draw_text(&mut self, _: &Self, _: Option<usize>, _: Affine2, _: Paint, _: &mut Shapes) {}
}
