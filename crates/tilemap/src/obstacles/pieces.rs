//! Tiles and objects, cut into the colliders of single cells.

use super::{Cover, ObstacleError, Rule, rule::Labels, space::Space};
use crate::{Gid, Grid, Layer, Map, Object, Shape, Tile, TileLayer};
use alloc::vec::Vec;
use kelapa_core::{Affine2, IVec2, Rect, Vec2};
use kelapa_tilemap_collision::{self as collision, Collider, FixedVec, ShapeError};

/// Colliders, each with its cell of the collision grid.
pub(super) type Pieces = Vec<(IVec2, Collider)>;

/// Cuts up what one layer holds.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'a> {
    pub(super) map: &'a Map,
    pub(super) space: &'a Space,
    pub(super) layer: &'a Layer,
    /// Where the layer's cells lie.
    pub(super) grid: Grid,
    /// The layer's offset, with those of its groups.
    pub(super) offset: Vec2,
    pub(super) rules: &'a [Rule],
}

/// What shows a tile.
#[derive(Clone, Copy)]
enum Holder<'a> {
    /// The cell at the origin.
    Cell,
    Object(&'a Object),
}

impl<'a> Cutter<'a> {
    /// The pieces of a gid, counted from the anchor of whichever cell holds it.
    pub(super) fn stamp(&self, gid: Gid) -> Result<Pieces, ObstacleError> {
        let mut pieces = Pieces::new();
        if let Some(tile) = self.map.tile(gid) {
            let data = self.map.tile_data(tile);
            let labels = data.map(|data| Labels::new(&data.class, &data.properties));
            self.add_tile(&mut pieces, tile, labels, Holder::Cell)?;
        }
        let anchor = self.space.anchor(IVec2::ZERO);
        for (cell, _) in &mut pieces {
            *cell -= anchor;
        }
        Ok(pieces)
    }

    pub(super) fn object(&self, object: &Object) -> Result<Pieces, ObstacleError> {
        let mut pieces = Pieces::new();
        let labels = Some(Labels::new(&object.class, &object.properties));
        if let Shape::Tile(tile) = object.shape {
            self.add_tile(&mut pieces, tile, labels, Holder::Object(object))?;
        } else if is_obstacle(object)
            && let Some(rule) = self.rules_for(&[labels]).next()
        {
            let transform = self.map.object_transform(object);
            match (rule.slope, &object.shape) {
                (Some(slope), Shape::Rectangle) => {
                    let outline = placed(slope, transform * Affine2::from_scale(object.size));
                    self.add_outline(&mut pieces, rule, &outline)?;
                }
                _ => self.add_shape(&mut pieces, rule, object, transform)?,
            }
        }
        Ok(pieces)
    }

    fn add_tile(
        &self,
        pieces: &mut Pieces,
        tile: Tile,
        labels: Option<Labels<'_>>,
        holder: Holder<'_>,
    ) -> Result<(), ObstacleError> {
        let Some(tileset) = self.map.tilesets.get(tile.tileset) else {
            return Ok(());
        };
        let shapes = self.map.tile_data(tile).map(|data| &data.shapes[..]);
        let shapes = shapes.unwrap_or_default();

        // The rule by which all of the tile is in the way, if there is one.
        let mut whole_rule = None;
        // A point marks a place on a tile, and is no reason for the rest of it to be open.
        if !shapes.iter().any(is_obstacle) {
            let mut rules = self.rules_for(&[labels]);
            whole_rule = rules.find(|rule| rule.cover != Cover::Shapes);
        }
        for shape in shapes.iter().filter(|shape| is_obstacle(shape)) {
            let own_labels = Some(Labels::new(&shape.class, &shape.properties));
            let Some(rule) = self.rules_for(&[own_labels, labels]).next() else {
                continue;
            };
            if rule.cover == Cover::Whole {
                whole_rule = whole_rule.or(Some(rule));
                continue;
            }
            let size = self.picture_size(tile)?;
            let to_picture = shape.transform(tileset.shape_projection(size));
            let to_layer = self.picture_transform(tile, size, holder);
            self.add_shape(pieces, rule, shape, to_layer * to_picture)?;
        }
        if let Some(rule) = whole_rule {
            self.add_outline(pieces, rule, &self.whole_outline(tile, holder, rule)?)?;
        }
        Ok(())
    }

    fn picture_size(&self, tile: Tile) -> Result<Vec2, ObstacleError> {
        let unknown = || ObstacleError::UnknownTileSize {
            tileset: self.map.tilesets[tile.tileset].name.clone(),
            id: tile.id,
        };
        self.map.tile_size(tile).ok_or_else(unknown)
    }

    /// From a tile's picture of `size` to the layer's pixels.
    fn picture_transform(&self, tile: Tile, size: Vec2, holder: Holder<'_>) -> Affine2 {
        match holder {
            Holder::Cell => {
                let foot = Affine2::from_translation(self.grid.cell_foot(IVec2::ZERO));
                foot * self.map.standing_transform(tile, size)
            }
            Holder::Object(object) => self.map.object_tile_transform(object, tile, size),
        }
    }

    /// The outline of a tile's cell, or of its box if it is an object or lies in a stack.
    fn whole_outline(
        &self,
        tile: Tile,
        holder: Holder<'_>,
        rule: &Rule,
    ) -> Result<Vec<Vec2>, ObstacleError> {
        let is_stacked = self.layer.tiles().is_some_and(TileLayer::is_stacked);
        let size = match (holder, self.picture_size(tile)) {
            (Holder::Cell, Ok(size)) if is_stacked && size.min_element() > 0.0 => size,
            (Holder::Cell, _) => return Ok(self.cell_outline(tile, rule)),
            // The picture is stretched over the object's box, so any size will do.
            (Holder::Object(object), Err(_)) if object.size.min_element() > 0.0 => object.size,
            (Holder::Object(_), size) => size?,
        };
        let transform = self.picture_transform(tile, size, holder) * Affine2::from_scale(size);
        let whole = Rect::from_size(Vec2::ONE).corners();
        Ok(placed(rule.slope.unwrap_or(whole), transform).into())
    }

    fn cell_outline(&self, tile: Tile, rule: &Rule) -> Vec<Vec2> {
        let Some(slope) = rule.slope else {
            return self.grid.cell_outline(IVec2::ZERO).into();
        };
        let cell = self.grid.cell_box(IVec2::ZERO);
        let to_cell = Affine2::from_translation(cell.min) * Affine2::from_scale(cell.size());
        placed(slope, to_cell * tile.flip.transform(Vec2::ONE)).into()
    }

    /// The rules that pick something of this layer that has these labels, nearest first.
    fn rules_for<'b>(
        &self,
        labels: &[Option<Labels<'b>>],
    ) -> impl Iterator<Item = &'a Rule> + use<'a, 'b>
    where
        'a: 'b,
    {
        let mut labels: Vec<Labels<'_>> = labels.iter().flatten().copied().collect();
        labels.push(Labels::new(&self.layer.class, &self.layer.properties));
        self.rules.iter().filter(move |rule| rule.picks(&labels))
    }

    fn add_shape(
        &self,
        pieces: &mut Pieces,
        rule: &Rule,
        shape: &Object,
        transform: Affine2,
    ) -> Result<(), ObstacleError> {
        let mut outline = shape.outline();
        for point in &mut outline {
            *point = transform.transform_point2(*point);
        }
        if !matches!(shape.shape, Shape::Polyline(_)) {
            return self.add_outline(pieces, rule, &outline);
        }
        // An open line has no inside, so each segment is a thin wall.
        for segment in outline.windows(2) {
            self.add_outline(pieces, rule, segment)?;
        }
        Ok(())
    }

    /// `outline` is in the layer's pixels.
    fn add_outline(
        &self,
        pieces: &mut Pieces,
        rule: &Rule,
        outline: &[Vec2],
    ) -> Result<(), ObstacleError> {
        let to_grid = self.space.to_map.inverse() * Affine2::from_translation(self.offset);
        let in_grid = |&point: &Vec2| FixedVec::from_vec2(to_grid.transform_point2(point));
        let mut points: Vec<FixedVec> = outline.iter().map(in_grid).collect();
        points.dedup();
        let shapes = match collision::Shape::cut(self.space.tile_size, &points) {
            Ok(shapes) => shapes,
            // An outline that has shrunk to a point blocks nothing.
            Err(ShapeError::TooFewPoints) => return Ok(()),
            Err(cause) => {
                let layer = self.layer.name.clone();
                return Err(ObstacleError::Shape { layer, cause });
            }
        };
        for (cell, shape) in shapes {
            pieces.push((cell, rule.collider(shape)));
        }
        Ok(())
    }
}

fn placed(corners: [Vec2; 4], transform: Affine2) -> [Vec2; 4] {
    corners.map(|corner| transform.transform_point2(corner))
}

fn is_obstacle(object: &Object) -> bool {
    match object.shape {
        Shape::Point | Shape::Text(_) => false,
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule => object.size != Vec2::ZERO,
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Tile(_) => true,
    }
}
