//! Sprites, shapes and text, each in one call.

mod figures;
mod order;
mod sprite;
mod tessellate;
mod text;
mod transition;

pub use order::Drawn;
pub use sprite::{Sprite, SpriteSource};
pub use text::{Label, Text, TextPen};
pub use transition::{Curtain, Transition};

use crate::{Affine2, DrawList, Shapes, Style, Vec2};

/// What a canvas works in. The draw list keeps it, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Room {
    sorter: order::Sorter,
    plan: sprite::Plan,
    path: tessellate::Path,
}

/// Where sprites and text are moved to, so that pixel art does not shimmer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Snap {
    /// Nowhere.
    #[default]
    Off,
    /// Onto whole pixels of the target.
    Pixels,
    /// Onto whole units of the canvas, such as the pixels of a map that is shown enlarged.
    Units,
}

impl Snap {
    /// Joins a picture's place on a canvas with the canvas's own transform.
    #[inline(always)]
    pub fn place(self, canvas: Affine2, picture: Affine2) -> Affine2 {
        Affine2 {
            matrix2: canvas.matrix2 * picture.matrix2,
            translation: self.point(canvas, picture.translation),
        }
    }

    /// Where on the target a point of a canvas goes.
    #[inline(always)]
    fn point(self, canvas: Affine2, point: Vec2) -> Vec2 {
        let rounded = |point: Vec2| (point + 0.5).floor();
        match self {
            Self::Off => canvas.transform_point2(point),
            Self::Pixels => rounded(canvas.transform_point2(point)),
            Self::Units => canvas.transform_point2(rounded(point)),
        }
    }
}

/// Draws into a [`DrawList`] in a space of your choice, such as a map's or the screen's.
///
/// ```
/// use kelapa_core::{Affine2, Canvas, Color, DrawList, Picture, Vec2};
///
/// let mut list = DrawList::new();
/// let hero = Picture::whole(list.textures.reserve(), Vec2::new(16.0, 24.0));
/// let feet = Vec2::new(40.0, 100.0);
///
/// let mut canvas = Canvas::new(&mut list, Affine2::IDENTITY);
/// canvas.sprite(&hero).at(feet).flip_x(true).flash(0.8);
/// canvas.circle(feet, 6.0, Color::BLACK).layer(-1);
/// canvas.finish();
/// assert_eq!(list.quads()[0].corners[0], Vec2::new(48.0, 76.0));
/// ```
///
/// Things are drawn in the order of the calls, unless they are given a layer or a y to be sorted
/// by. The sorting is done when the canvas is finished or dropped.
///
/// `P` holds the pictures that sprites are found in, such as an atlas. `T` writes text.
#[derive(Debug)]
pub struct Canvas<'a, P = (), T = ()> {
    /// From the canvas's units to the target's pixels.
    pub transform: Affine2,
    /// The blend, filter and material of what is drawn from now on.
    pub style: Style,
    /// Where sprites and text are moved to.
    pub snap: Snap,
    /// Whether lines, circles and polygons get smooth edges. It starts as `true`.
    pub smooth: bool,
    list: &'a mut DrawList,
    pictures: &'a P,
    pen: T,
}

impl<'a> Canvas<'a> {
    /// A canvas for shapes and plain [`Picture`](crate::Picture)s. `transform` goes from its units
    /// to pixels.
    #[inline]
    pub fn new(list: &'a mut DrawList, transform: Affine2) -> Self {
        Self::with(list, transform, &(), ())
    }
}

impl<'a, P, T> Canvas<'a, P, T> {
    /// A canvas that also finds sprites in `pictures`, and writes text with `pen`.
    #[inline]
    pub fn with(list: &'a mut DrawList, transform: Affine2, pictures: &'a P, pen: T) -> Self {
        list.room.sorter.start_canvas(&list.shapes);
        Self {
            transform,
            style: Style::default(),
            snap: Snap::Off,
            smooth: true,
            list,
            pictures,
            pen,
        }
    }

    /// Lets anything else draw itself, such as an emitter of particles. `draw` gets the shapes to
    /// add to and the canvas's transform. It must not clear them.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Shapes, Affine2)) -> Drawn<'_> {
        let start = order::begin(self.list);
        draw(self.list, self.transform);
        Drawn::since(start, self.list)
    }

    /// Sorts what was drawn, and gives the list back. Dropping the canvas does the same.
    pub fn finish(self) {}
}

impl<P, T> Drop for Canvas<'_, P, T> {
    #[inline]
    fn drop(&mut self) {
        let list = &mut *self.list;
        list.room.sorter.release(&mut list.shapes);
    }
}
