//! The picture of each tile.

use crate::{ImageId, Map, Tile};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::sync::Arc;
use kelapa_core::{Color, Flip, Picture, Quad, Rect, Vec2};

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
            let largest = match pictures.largest.get(first) {
                Some(&largest) => largest,
                None => pictures.measure(map, index),
            };
            pictures.largest.push(largest);
        }
        pictures
    }

    /// Widens the reach to hold the tiles of a tileset, and gives the size of its largest.
    fn measure(&mut self, map: &Map, tileset: usize) -> Vec2 {
        let plain = Tile {
            tileset,
            ..Tile::default()
        };
        // Mirroring leaves a picture's box as it is, so only these can differ.
        let diagonal = Flip {
            diagonal: true,
            ..Flip::NONE
        };
        let turns = [
            plain,
            Tile {
                flip: diagonal,
                ..plain
            },
            Tile {
                third_turn: true,
                ..plain
            },
        ];

        // Tile 0 stands for all that are cut from the tileset's own image.
        let tiles = map.tilesets[tileset].tiles.iter();
        let with_images = tiles.filter(|(_, data)| data.image.is_some());
        let ids = with_images.map(|(&id, _)| id).chain([0]);

        let mut largest = Vec2::ZERO;
        for id in ids {
            let Some(Picture { size, .. }) = self.tile(map, Tile { id, ..plain }) else {
                continue;
            };
            largest = largest.max(size);
            for turned in turns {
                let covered = Rect::from_size(size).bounds(map.standing_transform(turned, size));
                self.reach = self.reach.union(covered);
            }
        }
        largest
    }

    pub(super) fn image(&self, id: ImageId) -> Option<&Picture> {
        self.images.get(id.0)?.as_ref()
    }

    /// A tile's own picture, whatever its animation.
    pub(super) fn tile(&self, map: &Map, tile: Tile) -> Option<Picture> {
        if let Some(data) = map.tile_data(tile)
            && let Some(image) = data.image
        {
            let image = self.image(image)?;
            return Some(match data.region {
                Some(region) => image.part(region),
                None => image.clone(),
            });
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

    /// The size of the largest picture in a tile's tileset. No frame of its animation is larger.
    pub(super) fn largest_beside(&self, tile: Tile) -> Vec2 {
        self.largest.get(tile.tileset).copied().unwrap_or_default()
    }
}
