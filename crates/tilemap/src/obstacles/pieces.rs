//! Tiles and objects, cut into the colliders of single cells.

use super::{Cover, ObstacleError, Rule, rule::Labels, space::Space};
use crate::{Gid, Layer, Map, Object, Shape, Tile};
use alloc::vec::Vec;
use kelapa_core::{Affine2, IVec2, Rect, Vec2};
use kelapa_tilemap_collision::{self as collision, Collider, FixedVec, ShapeError};

/// Colliders, each with its cell of the collision grid.
pub(super) type Pieces = Vec<(IVec2, Collider)>;

/// Cuts up what one layer holds.
pub(super) struct Cutter<'a> {
    pub(super) map: &'a Map,
    pub(super) space: &'a Space,
    pub(super) layer: &'a Layer,
    /// The layer's offset, with those of its groups.
    pub(super) offset: Vec2,
    pub(super) rules: &'a [Rule],
}

impl Cutter<'_> {
    /// The pieces of a gid, counted from the anchor of whichever cell holds it.
    pub(super) fn stamp(&self, gid: Gid) -> Result<Pieces, ObstacleError> {
        let mut pieces = Pieces::new();
        let Some(tile) = self.map.tile(gid) else {
            return Ok(pieces);
        };
        let labels = self
            .map
            .tile_data(tile)
            .map(|data| (data.class.as_str(), &data.properties));
        let whole = |_| Ok(self.map.grid.cell_outline(IVec2::ZERO).into());
        self.add_tile(&mut pieces, tile, labels, whole, |size| {
            self.map.cell_transform(tile, size, IVec2::ZERO)
        })?;
        pieces
            .iter_mut()
            .for_each(|(cell, _)| *cell -= self.space.anchor(IVec2::ZERO));
        Ok(pieces)
    }

    pub(super) fn object(&self, object: &Object) -> Result<Pieces, ObstacleError> {
        let mut pieces = Pieces::new();
        let labels = (object.class.as_str(), &object.properties);
        if let Shape::Tile(tile) = object.shape {
            let transform = |size: Vec2| self.map.object_tile_transform(object, tile, size);
            let whole = |size: Result<Vec2, _>| {
                let size = size.or_else(|error| {
                    if object.size.min_element() > 0.0 {
                        Ok(object.size)
                    } else {
                        Err(error)
                    }
                })?;
                Ok(Rect::from_size(size).transformed(transform(size)).into())
            };
            self.add_tile(&mut pieces, tile, Some(labels), whole, transform)?;
        } else if let Some(rule) = self.rule(&[Some(labels)], |_| true) {
            self.add_shape(&mut pieces, rule, object, self.map.object_transform(object))?;
        }
        Ok(pieces)
    }

    /// `whole` gives the outline of all of the tile, and `transform` places its picture, each from the picture's size.
    fn add_tile(
        &self,
        pieces: &mut Pieces,
        tile: Tile,
        labels: Option<Labels<'_>>,
        whole: impl Fn(Result<Vec2, ObstacleError>) -> Result<Vec<Vec2>, ObstacleError>,
        transform: impl Fn(Vec2) -> Affine2,
    ) -> Result<(), ObstacleError> {
        let Some(tileset) = self.map.tilesets.get(tile.tileset) else {
            return Ok(());
        };
        let size = || {
            let unknown = || ObstacleError::UnknownTileSize {
                tileset: tileset.name.clone(),
                id: tile.id,
            };
            self.map.tile_size(tile).ok_or_else(unknown)
        };
        // A point marks a place on a tile, and is no reason for the rest of it to be open.
        let shapes = self
            .map
            .tile_data(tile)
            .into_iter()
            .flat_map(|data| &data.shapes);
        let mut shapes = shapes.filter(|shape| is_obstacle(shape)).peekable();
        let mut whole_rule = if shapes.peek().is_none() {
            self.rule(&[labels], |cover| cover != Cover::Shapes)
        } else {
            None
        };
        for shape in shapes {
            match self.rule(&[Some((&shape.class, &shape.properties)), labels], |_| true) {
                Some(rule) if rule.cover == Cover::Whole => whole_rule = whole_rule.or(Some(rule)),
                Some(rule) => {
                    let size = size()?;
                    self.add_shape(
                        pieces,
                        rule,
                        shape,
                        transform(size) * shape.transform(tileset.shape_projection(size)),
                    )?;
                }
                None => {}
            }
        }
        whole_rule.map_or(Ok(()), |rule| {
            self.add_outline(pieces, rule, &whole(size())?)
        })
    }

    fn rule(
        &self,
        labels: &[Option<Labels<'_>>],
        accepts: impl Fn(Cover) -> bool,
    ) -> Option<&Rule> {
        let layer = (self.layer.class.as_str(), &self.layer.properties);
        let labels: Vec<_> = labels.iter().flatten().copied().chain([layer]).collect();
        self.rules
            .iter()
            .find(|rule| accepts(rule.cover) && rule.picks(&labels))
    }

    fn add_shape(
        &self,
        pieces: &mut Pieces,
        rule: &Rule,
        shape: &Object,
        transform: Affine2,
    ) -> Result<(), ObstacleError> {
        let outline: Vec<Vec2> = shape
            .outline()
            .into_iter()
            .map(|point| transform.transform_point2(point))
            .collect();
        match shape.shape {
            _ if !is_obstacle(shape) => Ok(()),
            Shape::Polyline(_) => outline
                .windows(2)
                .try_for_each(|segment| self.add_outline(pieces, rule, segment)),
            _ => self.add_outline(pieces, rule, &outline),
        }
    }

    /// `outline` is in the layer's pixels.
    fn add_outline(
        &self,
        pieces: &mut Pieces,
        rule: &Rule,
        outline: &[Vec2],
    ) -> Result<(), ObstacleError> {
        let to_grid = self.space.to_map.inverse() * Affine2::from_translation(self.offset);
        let mut points: Vec<_> = outline
            .iter()
            .map(|&point| FixedVec::from_vec2(to_grid.transform_point2(point)))
            .collect();
        points.dedup();
        match collision::Shape::cut(self.space.tile_size, &points) {
            Ok(shapes) => pieces.extend(
                shapes
                    .into_iter()
                    .map(|(cell, shape)| (cell, rule.collider(shape))),
            ),
            Err(ShapeError::TooFewPoints) => {}
            Err(cause) => {
                return Err(ObstacleError::Shape {
                    layer: self.layer.name.clone(),
                    cause,
                });
            }
        }
        Ok(())
    }
}

fn is_obstacle(object: &Object) -> bool {
    match object.shape {
        Shape::Point | Shape::Text(_) => false,
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule => object.size != Vec2::ZERO,
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Tile(_) => true,
    }
}
