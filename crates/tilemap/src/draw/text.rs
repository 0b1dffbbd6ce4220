//! Text objects, which the caller draws because it has the fonts.

use crate::Text;
use kelapa_core::{Affine2, Color, Shapes, Vec2};

/// Somewhere to draw a map that can also draw text.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{Rect, Shapes};
/// use kelapa_tilemap::{PlacedText, TextHost};
///
/// /// Shows each text object as a box in its colour.
/// struct Boxes(Shapes);
///
/// impl TextHost for Boxes {
///     fn shapes(&mut self) -> &mut Shapes {
///         &mut self.0
///     }
///
///     fn draw_text(&mut self, placed: &PlacedText<'_>) {
///         self.0.add_rect(Rect::from_size(placed.size), placed.transform, placed.color);
///     }
/// }
/// ```
pub trait TextHost {
    /// Where the map is drawn.
    fn shapes(&mut self) -> &mut Shapes;

    /// Draws a text object into those same shapes. The renderer calls this for each one in view, in
    /// its turn among the objects of its layer, and has clipped the drawing to its box.
    fn draw_text(&mut self, placed: &PlacedText<'_>);
}

/// A text object that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedText<'a> {
    /// Its words, font and alignment.
    pub text: &'a Text,
    /// The box to lay it out in, whose top left is the origin.
    pub size: Vec2,
    /// From that box to the target's pixels.
    pub transform: Affine2,
    /// Its colour, with the tint and opacity of the object, its layer and their groups.
    pub color: Color,
}
