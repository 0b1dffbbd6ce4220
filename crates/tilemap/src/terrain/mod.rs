//! Painting terrains with a Wang set, so that the tiles round an edit fit it.

mod palette;
mod stroke;

use crate::{EditError, LayerId, Map};
use alloc::{string::String, vec::Vec};
use core::fmt;
use kelapa_core::IVec2;
use kelapa_source::Nearest;
use palette::Palette;
use stroke::Stroke;

/// The terrains of a tile's top edge, its top right corner and so on clockwise. 0 is none.
type Parts = [u8; 8];

/// The way from the middle of a cell to each of its parts, which is also the way to a neighbour.
const WAYS: [IVec2; 8] = [
    IVec2::new(0, -1),
    IVec2::new(1, -1),
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
];

/// One terrain of a [`TerrainBrush`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terrain(u8);

/// Paints the terrains of one [`WangSet`](crate::WangSet): of corners, of edges or of both.
///
/// It reads the terrains off the tiles that are there, so it has no state to keep in step with the
/// map. Make it again if the map's tilesets change.
///
/// ```
/// # use kelapa_tilemap::{Map, TerrainBrush, kelapa_core::IVec2};
/// # fn flood(map: &mut Map) -> Result<(), Box<dyn std::error::Error>> {
/// let brush = TerrainBrush::new(map, "Shore", 7)?;
/// let ground = map.layer_id("ground")?;
/// brush.paint(map, ground, IVec2::new(4, 2), brush.terrain("Water")?)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct TerrainBrush {
    /// With the cell, it decides between tiles that fit equally well.
    pub seed: u64,
    names: Vec<String>,
    palette: Palette,
}

impl TerrainBrush {
    /// No edit changes a tile that is more cells than this from the one that was painted.
    pub const REACH: i32 = 8;

    /// A brush for the map's first Wang set with this name.
    ///
    /// # Errors
    /// Fails if there is no such set. The error suggests the nearest names.
    pub fn new(map: &Map, set_name: &str, seed: u64) -> Result<Self, UnknownTerrain> {
        for (index, tileset) in map.tilesets.iter().enumerate() {
            if let Some(set) = tileset.wang_sets.iter().find(|set| set.name == set_name) {
                let colors = set.colors.iter().take(u8::MAX.into());
                return Ok(Self {
                    seed,
                    names: colors.map(|color| color.name.clone()).collect(),
                    palette: Palette::new(map, index, set),
                });
            }
        }
        let sets = map.tilesets.iter().flat_map(|tileset| &tileset.wang_sets);
        let names = sets.map(|set| &set.name);
        Err(UnknownTerrain::new("Wang set", set_name, names))
    }

    /// The set's first terrain with this name.
    ///
    /// # Errors
    /// Fails if there is no such terrain. The error suggests the nearest names.
    pub fn terrain(&self, name: &str) -> Result<Terrain, UnknownTerrain> {
        let mut named = self.terrains().zip(&self.names);
        match named.find(|(_, known)| *known == name) {
            Some((terrain, _)) => Ok(terrain),
            None => Err(UnknownTerrain::new("terrain", name, &self.names)),
        }
    }

    /// The set's terrains, in its order.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> + use<> {
        (1..=self.names.len() as u8).map(Terrain)
    }

    /// Gives all the edges and corners of a cell this terrain, and makes the tiles round it fit.
    /// Where the set lacks a tile, the nearest one is used. Tiles of other sets are left alone.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the layer is not a tile layer or the cell lies outside it.
    pub fn paint(
        &self,
        map: &mut Map,
        layer: LayerId,
        cell: IVec2,
        terrain: Terrain,
    ) -> Result<(), EditError> {
        Stroke::new(self, map, layer, cell)?.apply([terrain.0; 8])
    }

    /// Empties a cell, and gives the tiles round it a border, if the set has tiles for one.
    ///
    /// # Errors
    /// Fails as [`paint`](Self::paint) does.
    pub fn erase(&self, map: &mut Map, layer: LayerId, cell: IVec2) -> Result<(), EditError> {
        Stroke::new(self, map, layer, cell)?.apply([0; 8])
    }

    /// Joins a cell to the neighbours that show this terrain, as when a road or a wall grows by one
    /// cell. If none does, this is [`paint`](Self::paint).
    ///
    /// # Errors
    /// Fails as [`paint`](Self::paint) does.
    pub fn join(
        &self,
        map: &mut Map,
        layer: LayerId,
        cell: IVec2,
        terrain: Terrain,
    ) -> Result<(), EditError> {
        let stroke = Stroke::new(self, map, layer, cell)?;
        let shows = |way: IVec2| {
            stroke
                .parts_at(way)
                .is_some_and(|parts| parts.contains(&terrain.0))
        };
        let mut parts = stroke.parts_at(IVec2::ZERO).unwrap_or_default();
        let mut is_joined = false;
        for (place, way) in WAYS.into_iter().enumerate() {
            // A corner is shared with three neighbours, and an edge with one.
            let sharers = [way, way.with_x(0), way.with_y(0)];
            let mut others = sharers.into_iter().filter(|&way| way != IVec2::ZERO);
            if self.palette.uses[place] && others.all(shows) {
                parts[place] = terrain.0;
                is_joined = true;
            }
        }
        stroke.apply(if is_joined { parts } else { [terrain.0; 8] })
    }
}

/// No Wang set, or no terrain of one, has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTerrain {
    what: &'static str,
    /// The name.
    pub name: String,
    /// The names that come closest.
    pub nearest: Nearest,
}

impl UnknownTerrain {
    fn new<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        Self {
            what,
            name: name.into(),
            nearest: Nearest::new(name, known),
        }
    }
}

impl fmt::Display for UnknownTerrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            what,
            name,
            nearest,
        } = self;
        write!(f, "there is no {what} named `{name}`{nearest}")
    }
}

impl core::error::Error for UnknownTerrain {}
