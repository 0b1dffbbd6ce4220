//! Where a tile's picture goes. Drawing and collision shapes share these transforms.

use super::object::direction;
use crate::{Fit, Grid, Map, Object, Orientation, Shape, Tile, Tileset};
use core::f32::consts::FRAC_PI_3;
use kelapa_core::{Affine2, Flip, IVec2, UVec2, Vec2};

impl Map {
    /// The size of a tile's picture in pixels, if the files or [`Image::size`](crate::Image::size) tell it.
    pub fn tile_size(&self, tile: Tile) -> Option<Vec2> {
        let tileset = self.tilesets.get(tile.tileset)?;
        let Some(image) = self.tile_data(tile).and_then(|data| data.image) else {
            return Some(tileset.tile_size.as_vec2());
        };
        let whole = || Some(self.images.get(image.0)?.size?.as_vec2());
        self.tile_data(tile)?
            .region
            .map(|region| region.size())
            .or_else(whole)
    }

    /// From a tile's picture of `size` to map pixels, as the tile lies in `cell`. The layer's offset is left out.
    pub fn cell_transform(&self, tile: Tile, size: Vec2, cell: IVec2) -> Affine2 {
        Affine2::from_translation(self.cell_foot(cell)) * self.standing_transform(tile, size)
    }

    /// From an object's own space, that of [`Object::outline`], to map pixels. The layer's offset is left out.
    pub fn object_transform(&self, object: &Object) -> Affine2 {
        match object.shape {
            Shape::Tile(tile) => {
                self.upright_transform(object)
                    * Affine2::from_translation(-self.anchor(tile) * object.size)
            }
            Shape::Text(_) => self.upright_transform(object),
            _ => object.transform(self.grid.projection()),
        }
    }

    /// From a tile's picture of `size` to map pixels, as `object` shows it. The layer's offset is left out.
    pub fn object_tile_transform(&self, object: &Object, tile: Tile, size: Vec2) -> Affine2 {
        let frame = Vec2::select(object.size.cmpeq(Vec2::ZERO), size, object.size);
        let foot = Affine2::from_translation((Vec2::Y - self.anchor(tile)) * frame);
        let stand = self
            .tilesets
            .get(tile.tileset)
            .map(|tileset| tileset.stand(size, frame, tile.flip, 0));
        self.upright_transform(object) * foot * stand.unwrap_or_default()
    }

    /// The point that a cell's picture stands on.
    #[inline]
    pub(crate) fn cell_foot(&self, cell: IVec2) -> Vec2 {
        let cell = self.grid.cell_box(cell);
        // An isometric cell of odd size lies on half pixels, where a picture would blur.
        Vec2::new(libm::ceilf(cell.min.x), libm::ceilf(cell.max.y))
    }

    /// As [`Self::cell_transform`], for a cell whose foot is the origin.
    pub(crate) fn standing_transform(&self, tile: Tile, size: Vec2) -> Affine2 {
        let Some(tileset) = self.tilesets.get(tile.tileset) else {
            return Affine2::IDENTITY;
        };
        let frame = if tileset.fills_cells {
            self.grid.cell_size.as_vec2()
        } else {
            size
        };
        if let Orientation::Hexagonal { .. } = self.grid.orientation {
            let sixths = u8::from(tile.flip.diagonal) + 2 * u8::from(tile.third_turn);
            return tileset.stand(
                size,
                frame,
                Flip {
                    diagonal: false,
                    ..tile.flip
                },
                sixths,
            );
        }
        tileset.stand(size, frame, tile.flip, 0)
    }

    /// Pictures and text go to the projected position, but are not themselves projected.
    fn upright_transform(&self, object: &Object) -> Affine2 {
        Affine2::from_translation(self.grid.projection().transform_point2(object.position))
            * turn(object.rotation)
    }

    fn anchor(&self, tile: Tile) -> Vec2 {
        let usual = if self.grid.orientation == Orientation::Isometric {
            Vec2::new(0.5, 1.0)
        } else {
            Vec2::Y
        };
        self.tilesets
            .get(tile.tileset)
            .and_then(|tileset| tileset.object_anchor)
            .unwrap_or(usual)
    }
}

impl Object {
    /// From a shape's own space to the pixels of its map or tile, given their projection. Tiled projects a shape
    /// first, and then turns it.
    pub fn transform(&self, projection: Affine2) -> Affine2 {
        let position = Affine2::from_translation(projection.transform_point2(self.position));
        position * turn(self.rotation) * Affine2::from_mat2(projection.matrix2)
    }
}

impl Tileset {
    /// From the coordinates of a tile's collision shapes to the pixels of its picture, which has this size.
    pub fn shape_projection(&self, size: Vec2) -> Affine2 {
        let Some(cell_size) = self.isometric_grid.filter(|grid| grid.min_element() > 0) else {
            return Affine2::IDENTITY;
        };
        // The shapes were drawn on one isometric cell, with the picture standing on it.
        let grid = Grid {
            orientation: Orientation::Isometric,
            size: UVec2::ONE,
            cell_size,
        };
        Affine2::from_translation(Vec2::new(0.0, size.y - cell_size.y as f32)) * grid.projection()
    }

    /// Fits a picture of `size` into `frame`, flips and turns it, and stands it on the origin.
    fn stand(&self, size: Vec2, frame: Vec2, flip: Flip, sixths: u8) -> Affine2 {
        let stretch = frame / size;
        let scale = if self.fit == Fit::KeepAspect {
            Vec2::splat(stretch.min_element())
        } else {
            stretch
        };
        let margin = if self.fit == Fit::KeepAspect {
            (frame - size * scale) / 2.0
        } else {
            Vec2::ZERO
        };
        let mut framed =
            flip.transform(frame) * Affine2::from_translation(margin) * Affine2::from_scale(scale);
        if sixths != 0 {
            let center = Affine2::from_translation(frame / 2.0);
            framed = center * turn(f32::from(sixths) * FRAC_PI_3) * center.inverse() * framed;
        }
        Affine2::from_translation(self.offset * scale - flip.size(frame).with_x(0.0)) * framed
    }
}

fn turn(angle: f32) -> Affine2 {
    let x_axis = direction(angle);
    Affine2::from_cols(x_axis, x_axis.perp(), Vec2::ZERO)
}
