//! Tilesets and their tiles.

use crate::{Gid, ImageId, Object, Properties, WangSet};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::{Flip, Rect, UVec2, Vec2};

/// One tile of one tileset, as a cell or an object shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// An index into [`Map::tilesets`](crate::Map::tilesets).
    pub tileset: usize,
    /// The id within that tileset.
    pub id: u32,
    /// How it is mirrored. In the cells of a hexagonal map, `diagonal` instead turns it 60°
    /// clockwise.
    pub flip: Flip,
    /// Whether the cell of a hexagonal map turns it 120° clockwise.
    pub third_turn: bool,
}

impl Tile {
    /// The tile that a gid stands for, given the ascending gids at which the tilesets start.
    ///
    /// A gid belongs to the last tileset that starts at or before it, however many tiles that has.
    #[inline]
    pub fn from_gid(gid: Gid, first_gids: &[u32]) -> Option<Self> {
        if gid.is_empty() {
            return None;
        }
        let started = first_gids.partition_point(|&first| first <= gid.number());
        let tileset = started.checked_sub(1)?;
        Some(Self {
            tileset,
            id: gid.number().checked_sub(first_gids[tileset])?,
            flip: gid.flip(),
            third_turn: gid.third_turn(),
        })
    }
}

/// Tiles that are cut from one image, or that have an image each.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{Rect, UVec2};
/// use kelapa_tilemap::Tileset;
///
/// let tileset = Tileset { tile_size: UVec2::splat(16), spacing: 2, ..Tileset::default() };
/// assert_eq!(tileset.region(1, UVec2::new(34, 16)), Some(Rect::new(18.0, 0.0, 16.0, 16.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// The name.
    pub name: String,
    /// The class, or nothing.
    pub class: String,
    /// Its file, unless it is written in the map.
    pub path: Option<String>,
    /// The image that tiles are cut from. A collection of images has none.
    pub image: Option<ImageId>,
    /// The size of a tile. In a collection it is only the largest.
    pub tile_size: UVec2,
    /// Pixels before the first row and column.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
    /// The columns and rows of tiles, if the image's size does not decide them. The last of each
    /// may then be cut short.
    pub fixed_layout: Option<UVec2>,
    /// Whether its tiles only stand for values, such as kinds of ground, and need no pictures.
    pub is_abstract: bool,
    /// A shift of every picture, in pixels.
    pub offset: Vec2,
    /// The point of a tile object that lies at its position, from (0, 0) at the top left to (1, 1).
    /// `None` is the bottom left or, on isometric maps, the bottom centre.
    pub object_anchor: Option<Vec2>,
    /// Whether pictures are scaled to the map's cells.
    pub fills_cells: bool,
    /// How a picture is scaled.
    pub fit: Fit,
    /// The cell size of the isometric grid that its collision shapes are drawn on, if they are.
    pub isometric_grid: Option<UVec2>,
    /// The tileset's own properties.
    pub properties: Properties,
    /// The tiles that have a class, properties, an image, an animation or shapes, by id.
    pub tiles: BTreeMap<u32, TileData>,
    /// Which terrains its tiles show.
    pub wang_sets: Vec<WangSet>,
}

/// How a picture is scaled to a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// It fills the box.
    #[default]
    Stretch,
    /// It keeps its shape, in the middle of the box.
    KeepAspect,
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileData {
    /// The class (once called the type), or nothing.
    pub class: String,
    /// Its own properties, then its class's.
    pub properties: Properties,
    /// Its own image, in a collection.
    pub image: Option<ImageId>,
    /// The part of that image that it uses, if not all.
    pub region: Option<Rect>,
    /// The pictures that it shows in turn. Its properties and shapes stay its own.
    pub animation: Vec<AnimationFrame>,
    /// Its collision shapes, in pixels from the top left of its picture.
    pub shapes: Vec<Object>,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// The id of the tile to show, in the same tileset.
    pub tile: u32,
    /// For how long.
    pub milliseconds: u32,
}

impl Tileset {
    /// How many columns and rows of tiles an image of this size holds.
    pub fn layout(&self, image_size: UVec2) -> UVec2 {
        if let Some(layout) = self.fixed_layout {
            return layout;
        }
        let spacing = UVec2::splat(self.spacing);
        // The last tile needs no spacing after it.
        let room = image_size
            .saturating_add(spacing)
            .saturating_sub(UVec2::splat(self.margin));
        if self.tile_size.min_element() == 0 {
            UVec2::ZERO
        } else {
            room / self.tile_size.saturating_add(spacing)
        }
    }

    /// Where a tile lies in the tileset's image, if an image of this size has that many.
    pub fn region(&self, id: u32, image_size: UVec2) -> Option<Rect> {
        let layout = self.layout(image_size);
        let place = UVec2::new(id.checked_rem(layout.x)?, id / layout.x);
        if place.y >= layout.y {
            return None;
        }
        let size = self.tile_size.as_vec2();
        let pitch = size + self.spacing as f32;
        let corner = self.margin as f32 + place.as_vec2() * pitch;
        // A fixed layout may have more tiles than the image.
        if corner.cmpge(image_size.as_vec2()).any() {
            return None;
        }
        Some(Rect::at(corner, size))
    }
}

impl TileData {
    /// The id of the tile that its animation shows at a time, if it has one.
    pub fn frame_at(&self, seconds: f64) -> Option<u32> {
        let first = self.animation.first()?;
        let duration = |frame: &AnimationFrame| i64::from(frame.milliseconds);
        let length: i64 = self.animation.iter().map(duration).sum();
        // The nudge keeps a time such as 0.29 from falling just short of its millisecond.
        let milliseconds = libm::floor(seconds * 1000.0 + 1e-6) as i64;
        let mut left = milliseconds.checked_rem_euclid(length).unwrap_or(0);
        for frame in &self.animation {
            left -= duration(frame);
            if left < 0 {
                return Some(frame.tile);
            }
        }
        // No frame has any duration.
        Some(first.tile)
    }
}
