//! The picture of each tile.

use crate::{ImageId, Map, Tile};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use kelapa_core::{Affine2, Color, Flip, Picture, Quad, Rect, Vec2};

/// A map's images as pictures, and what follows from their sizes.
#[derive(Clone, Debug, Default)]
pub(super) struct Pictures {
    images: Vec<Option<Picture>>,
    /// The size of the largest tile in each tileset.
    largest: Vec<Vec2>,
    /// All that any tile can cover, from the point that it stands on.
    pub(super) reach: Rect,
}

impl Pictures {
    pub(super) fn new(map: &Map, images: Vec<Option<Picture>>) -> Self {
        let mut pictures = Self {
            images,
            largest: Vec::new(),
            reach: Rect::ZERO,
        };
        let mut first_listed = BTreeMap::new();
        for (index, tileset) in map.tilesets.iter().enumerate() {
            // A map may list one file any number of times.
            let first = *first_listed.entry(Arc::as_ptr(tileset)).or_insert(index);
            if let Some(&largest) = pictures.largest.get(first) {
                pictures.largest.push(largest);
                continue;
            }
            let tile = |id: u32| Tile {
                tileset: index,
                id,
                ..Tile::default()
            };
            let ids = tileset
                .tiles
                .iter()
                .filter(|(_, data)| data.image.is_some())
                .map(|(&id, _)| id)
                .chain([0]);
            let (mut largest, mut reach) = (Vec2::ZERO, pictures.reach);
            for size in ids.filter_map(|id| Some(pictures.tile(map, tile(id))?.size)) {
                largest = largest.max(size);
                for (diagonal, third_turn) in [(false, false), (true, false), (false, true)] {
                    let turned = Tile {
                        flip: Flip {
                            diagonal,
                            ..Flip::NONE
                        },
                        third_turn,
                        ..tile(0)
                    };
                    reach = reach
                        .union(Rect::from_size(size).bounds(map.standing_transform(turned, size)));
                }
            }
            pictures.largest.push(largest);
            pictures.reach = reach;
        }
        pictures
    }

    pub(super) fn image(&self, id: ImageId) -> Option<&Picture> {
        self.images.get(id.0)?.as_ref()
    }

    /// A tile's own picture, whatever its animation.
    pub(super) fn tile(&self, map: &Map, tile: Tile) -> Option<Picture> {
        if let Some((image, region)) = map
            .tile_data(tile)
            .and_then(|data| Some((data.image?, data.region)))
        {
            let image = self.image(image)?;
            return Some(region.map_or_else(|| image.clone(), |region| image.part(region)));
        }
        let tileset = map.tilesets.get(tile.tileset)?;
        let image = self.image(tileset.image?)?;
        Some(image.part(tileset.region(tile.id, image.size.as_uvec2())?))
    }

    /// The picture that a tile shows at a time.
    pub(super) fn tile_at(&self, map: &Map, tile: Tile, seconds: f64) -> Option<Picture> {
        let id = map
            .tile_data(tile)
            .and_then(|data| data.frame_at(seconds))
            .unwrap_or(tile.id);
        self.tile(map, Tile { id, ..tile })
    }

    /// What a tile shows at a time, in a cell whose foot is the origin.
    pub(super) fn standing_quad(&self, map: &Map, tile: Tile, seconds: f64) -> Option<Quad> {
        let picture = self.tile_at(map, tile, seconds)?;
        Some(picture.quad(map.standing_transform(tile, picture.size), Color::WHITE))
    }

    /// All that any frame of an animated tile can cover, given the transform for a picture of some size.
    pub(super) fn animated_bounds(
        &self,
        tile: Tile,
        transform: impl FnOnce(Vec2) -> Affine2,
    ) -> Rect {
        let size = self.largest.get(tile.tileset).copied().unwrap_or_default();
        Rect::from_size(size).bounds(transform(size))
    }
}
