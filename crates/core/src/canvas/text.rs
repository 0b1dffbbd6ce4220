//! Text on a canvas.

use super::order::{self, Order};
use super::{Canvas, Snap};
use crate::{Affine2, Align, Color, DrawList, Material, Outline, Paint, Shadow, Vec2};

const DEFAULT_SIZE: f32 = 16.0;

/// Writes a canvas's text. `kelapa-text` has one.
pub trait TextPen {
    /// Names one of its fonts.
    type Font: Copy;

    /// Adds the glyphs of a label to the list.
    fn write(&mut self, label: &Label<'_, Self::Font>, list: &mut DrawList);
}

/// A text with its look and its place, as a [`TextPen`] gets it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label<'a, F> {
    /// What it says.
    pub text: &'a str,
    /// Its font, or `None` for the pen's own.
    pub font: Option<F>,
    /// The em size, in the canvas's units.
    pub size: f32,
    /// The width at which lines break.
    pub width: Option<f32>,
    /// Which part of each line is at the label's position.
    pub horizontal: Align,
    /// Which part of the lines together is at the label's position.
    pub vertical: Align,
    /// The glyphs' colour.
    pub color: Color,
    /// A line round the glyphs.
    pub outline: Option<Outline>,
    /// A copy beneath them.
    pub shadow: Option<Shadow>,
    /// A tint over all of it, and the style.
    pub paint: Paint,
    position: Vec2,
    to_target: Affine2,
    snap: Snap,
}

impl<F> Label<'_, F> {
    /// From the text's box to pixels, once the pen knows the size of that box.
    pub fn transform(&self, size: Vec2) -> Affine2 {
        let anchor = Vec2::new(self.horizontal.offset(size.x), self.vertical.offset(size.y));
        let on_canvas = Affine2::from_translation(self.position - anchor);
        self.snap.place(self.to_target, on_canvas)
    }
}

impl<P, T: TextPen> Canvas<'_, P, T> {
    /// Draws text. Unless it is told otherwise, it is white, 16 units high and placed by its top
    /// left corner.
    pub fn text<'s>(&'s mut self, text: &'s str) -> Text<'s, T> {
        let label = Label {
            text,
            font: None,
            size: DEFAULT_SIZE,
            width: None,
            horizontal: Align::Start,
            vertical: Align::Start,
            color: Color::WHITE,
            outline: None,
            shadow: None,
            paint: self.style.into(),
            position: Vec2::ZERO,
            to_target: self.transform,
            snap: self.snap,
        };
        Text {
            list: self.list,
            pen: &mut self.pen,
            label,
            order: None,
        }
    }
}

/// Text that is drawn at the end of the statement, from [`Canvas::text`].
#[derive(Debug)]
pub struct Text<'a, T: TextPen> {
    list: &'a mut DrawList,
    pen: &'a mut T,
    label: Label<'a, T::Font>,
    order: Option<Order>,
}

impl<T: TextPen> Text<'_, T> {
    /// Puts it at a point.
    pub fn at(mut self, position: Vec2) -> Self {
        self.label.position = position;
        self
    }

    /// Says which part of it is at that point, across and down.
    pub fn align(mut self, horizontal: Align, vertical: Align) -> Self {
        self.label.horizontal = horizontal;
        self.label.vertical = vertical;
        self
    }

    /// Puts its middle at that point.
    pub fn centered(self) -> Self {
        self.align(Align::Center, Align::Center)
    }

    /// Sets its font.
    pub fn font(mut self, font: T::Font) -> Self {
        self.label.font = Some(font);
        self
    }

    /// Sets its em size, in the canvas's units.
    pub fn size(mut self, size: f32) -> Self {
        self.label.size = size;
        self
    }

    /// Breaks its lines to keep within a width.
    pub fn wrap(mut self, width: f32) -> Self {
        self.label.width = Some(width);
        self
    }

    /// Sets the colour of its glyphs.
    pub fn color(mut self, color: Color) -> Self {
        self.label.color = color;
        self
    }

    /// Sets the opacity of all of it, from 0 to 1.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.label.paint.color = Color::WHITE.faded(opacity);
        self
    }

    /// Draws a line round each glyph.
    pub fn outline(mut self, color: Color, width: f32) -> Self {
        self.label.outline = Some(Outline { width, color });
        self
    }

    /// Draws a copy beneath it.
    pub fn shadow(mut self, color: Color, offset: Vec2) -> Self {
        self.label.shadow = Some(Shadow { offset, color });
        self
    }

    /// Sets its material.
    pub fn material(mut self, material: impl Into<Material>) -> Self {
        self.label.paint.style.material = material.into();
        self
    }

    /// Puts it over all that has a lower layer. The default layer is 0.
    pub fn layer(mut self, layer: i8) -> Self {
        self.order.get_or_insert_default().layer = layer;
        self
    }

    /// Puts it over all in its layer that has a lower y, or none.
    pub fn sort_y(mut self, y: f32) -> Self {
        self.order.get_or_insert_default().y = y;
        self
    }
}

impl<T: TextPen> Drop for Text<'_, T> {
    fn drop(&mut self) {
        let start = order::begin(self.list);
        self.pen.write(&self.label, self.list);
        order::place(self.list, start, self.order);
    }
}
