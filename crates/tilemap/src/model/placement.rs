//! Where a tile's picture goes. Drawing and collision shapes share these transforms.

use super::object::direction;
use crate::{Fit, Grid, Map, Object, Orientation, Shape, Tile, Tileset};
use alloc::vec::Vec;
use core::f32::consts::FRAC_PI_3;
use kelapa_core::{Affine2, Flip, IVec2, UVec2, Vec2};

impl Map {
    /// The size of a tile's picture in pixels, if the files or [`Image::size`](crate::Image::size)
    /// tell it.
    pub fn tile_size(&self, tile: Tile) -> Option<Vec2> {
        let tileset = self.tilesets.get(tile.tileset)?;
        if let Some(data) = tileset.tiles.get(&tile.id)
            && let Some(image) = data.image
        {
            return match data.region {
                Some(region) => Some(region.size()),
                None => Some(self.image_size(image)?.as_vec2()),
            };
        }
        Some(tileset.tile_size.as_vec2())
    }

    /// From a tile's picture of `size` to map pixels, as the tile lies in `cell`. The layer's
    /// offset is left out.
    pub fn cell_transform(&self, tile: Tile, size: Vec2, cell: IVec2) -> Affine2 {
        Affine2::from_translation(self.grid.cell_foot(cell)) * self.standing_transform(tile, size)
    }

    /// From an object's own space, that of [`Object::outline`], to map pixels. The layer's offset
    /// is left out.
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

    /// The corners of an object's shape in map pixels, such as the points of a path.
    ///
    /// ```
    /// use kelapa_tilemap::kelapa_core::{UVec2, Vec2};
    /// use kelapa_tilemap::{Grid, Map, Object, Shape};
    ///
    /// let map = Map::new(Grid::orthogonal(UVec2::splat(8), UVec2::splat(16)));
    /// let shape = Shape::Polyline([Vec2::ZERO, Vec2::X].into());
    /// let path = Object { position: Vec2::splat(5.0), shape, ..Object::default() };
    /// assert_eq!(map.object_outline(&path), [Vec2::new(5.0, 5.0), Vec2::new(6.0, 5.0)]);
    /// ```
    pub fn object_outline(&self, object: &Object) -> Vec<Vec2> {
        let transform = self.object_transform(object);
        let corners = object.outline().into_iter();
        corners
            .map(|corner| transform.transform_point2(corner))
            .collect()
    }

    /// From a tile's picture of `size` to map pixels, as `object` shows it. The layer's offset is
    /// left out.
    pub fn object_tile_transform(&self, object: &Object, tile: Tile, size: Vec2) -> Affine2 {
        let frame = Vec2::select(object.size.cmpeq(Vec2::ZERO), size, object.size);
        let foot = Affine2::from_translation((Vec2::Y - self.anchor(tile)) * frame);
        let stand = self
            .tilesets
            .get(tile.tileset)
            .map(|tileset| tileset.stand(size, frame, tile.flip, 0));
        self.upright_transform(object) * foot * stand.unwrap_or_default()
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
            // Here the diagonal flag is a turn of 60°, and no mirror.
            let sixths = u8::from(tile.flip.diagonal) + 2 * u8::from(tile.third_turn);
            let mirrors = Flip {
                diagonal: false,
                ..tile.flip
            };
            return tileset.stand(size, frame, mirrors, sixths);
        }
        tileset.stand(size, frame, tile.flip, 0)
    }

    /// Pictures and text go to the projected position, but are not themselves projected.
    fn upright_transform(&self, object: &Object) -> Affine2 {
        Affine2::from_translation(self.grid.projection().transform_point2(object.position))
            * turn(object.rotation)
    }

    /// The point of a tile object that lies at its position, as a fraction of its size.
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

impl Grid {
    /// The point that a cell's picture stands on.
    #[inline]
    pub(crate) fn cell_foot(&self, cell: IVec2) -> Vec2 {
        let cell = self.cell_box(cell);
        // An isometric cell of odd size lies on half pixels, where a picture would blur.
        Vec2::new(libm::ceilf(cell.min.x), libm::ceilf(cell.max.y))
    }
}

impl Object {
    /// From a shape's own space to the pixels of its map or tile, given their projection. Tiled
    /// projects a shape first, and then turns it.
    pub fn transform(&self, projection: Affine2) -> Affine2 {
        let position = Affine2::from_translation(projection.transform_point2(self.position));
        position * turn(self.rotation) * Affine2::from_mat2(projection.matrix2)
    }
}

impl Tileset {
    /// From the coordinates of a tile's collision shapes to the pixels of its picture, which has
    /// this size.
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
    /// `sixths` counts turns of 60°.
    fn stand(&self, size: Vec2, frame: Vec2, flip: Flip, sixths: u8) -> Affine2 {
        let stretch = frame / size;
        let mut scale = stretch;
        let mut margin = Vec2::ZERO;
        if self.fit == Fit::KeepAspect {
            scale = Vec2::splat(stretch.min_element());
            margin = (frame - size * scale) / 2.0;
        }
        let mut framed =
            flip.transform(frame) * Affine2::from_translation(margin) * Affine2::from_scale(scale);
        if sixths != 0 {
            let center = Affine2::from_translation(frame / 2.0);
            framed = center * turn(f32::from(sixths) * FRAC_PI_3) * center.inverse() * framed;
        }
        let height = Vec2::new(0.0, flip.size(frame).y);
        Affine2::from_translation(self.offset * scale - height) * framed
    }
}

fn turn(angle: f32) -> Affine2 {
    let x_axis = direction(angle);
    Affine2::from_cols(x_axis, x_axis.perp(), Vec2::ZERO)
}
