//! The map, and looking things up in it.

use super::Token;
use crate::{
    Appearance, Area, EditError, Gid, Grid, Image, ImageId, Layer, LayerId, LayerKind, Object,
    Properties, RenderOrder, Tile, TileData, TileLayer, Tileset, Value,
};
use alloc::{string::String, vec::Vec};
use core::fmt;
use kelapa_core::sync::Arc;
use kelapa_core::{Color, IVec2, Rect, UVec2, Vec2};
use kelapa_source::{Nearest, Warnings};

/// Layers of tiles, objects and images on a grid, with the tilesets that they use.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{UVec2, Vec2};
/// use kelapa_tilemap::{Gid, Grid, Layer, Map, TileLayer};
///
/// let mut map = Map::new(Grid::orthogonal(UVec2::new(20, 15), UVec2::splat(16)));
/// map.add_layer(Layer::new("walls", TileLayer::new(map.area())));
///
/// let cell = map.grid.cell_at(Vec2::new(40.0, 8.0));
/// map.set_cell(map.layer_id("walls")?, cell, Gid(1))?;
/// assert_eq!(map.counts().nonempty_cells, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    /// Where cells lie.
    pub grid: Grid,
    /// Its size in pixels, if that is not a whole number of cells.
    pub pixel_size: Option<UVec2>,
    /// Whether tiles may lie outside the grid's size.
    pub infinite: bool,
    /// The order in which an orthogonal map's tiles are drawn.
    pub render_order: RenderOrder,
    /// The colour that belongs behind the map. The renderer leaves it to the caller.
    pub background: Option<Color>,
    /// With the camera's centre here, parallax moves no layer. In a map from Tiled 1.11 or later
    /// this is the opposite of the origin in the file, since that is where the editor has it.
    pub parallax_origin: Vec2,
    /// The class, or nothing.
    pub class: String,
    /// The map's own properties.
    pub properties: Properties,
    /// Every layer in drawing order, each group before what it holds.
    pub layers: Vec<Layer>,
    /// The tilesets: those of the map in gid order, then those that only templates use.
    pub tilesets: Vec<Arc<Tileset>>,
    /// The gid of tile 0 in each of the map's own tilesets, ascending.
    pub first_gids: Vec<u32>,
    /// Every image that drawing needs, each once.
    pub images: Vec<Image>,
    /// What the reader skipped or could not find.
    pub warnings: Warnings,
    /// Shared with its clones, and with no other map.
    pub(crate) reading: Token,
}

/// How much a map holds, hidden layers and groups included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Tile layers.
    pub tile_layers: usize,
    /// Cells that hold a tile. One with a stack counts once for each of its tiles.
    pub nonempty_cells: usize,
    /// Objects of object layers.
    pub objects: usize,
}

impl Map {
    /// A map with no layers, tilesets or images.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            pixel_size: None,
            infinite: false,
            render_order: RenderOrder::default(),
            background: None,
            parallax_origin: Vec2::ZERO,
            class: String::new(),
            properties: Properties::NONE,
            layers: Vec::new(),
            tilesets: Vec::new(),
            first_gids: Vec::new(),
            images: Vec::new(),
            warnings: Warnings::default(),
            reading: Token::default(),
        }
    }

    /// Adds a layer, to be drawn over those that are there.
    pub fn add_layer(&mut self, layer: Layer) -> LayerId {
        self.layers.push(layer);
        LayerId(self.layers.len() - 1)
    }

    /// Adds an image, for tilesets, tiles and image layers to name.
    pub fn add_image(&mut self, image: Image) -> ImageId {
        self.images.push(image);
        ImageId(self.images.len() - 1)
    }

    /// Adds a tileset whose tile 0 has the gid `first_gid`, and gives its index among
    /// [`tilesets`](Self::tilesets). Its gids run up to where the next tileset starts.
    ///
    /// Tilesets are kept in gid order, so this renumbers any that start later. Add tilesets before
    /// the [tile objects](crate::Shape::Tile) that name them by index.
    pub fn add_tileset(&mut self, first_gid: u32, tileset: impl Into<Arc<Tileset>>) -> usize {
        let earlier = self.first_gids.partition_point(|&first| first <= first_gid);
        let index = earlier.min(self.tilesets.len());
        self.first_gids.insert(index, first_gid);
        self.tilesets.insert(index, tileset.into());
        index
    }

    /// The first layer with this name, or with this path through groups, such as `town/walls`.
    ///
    /// # Errors
    /// Fails if there is no such layer. The error suggests the nearest names.
    pub fn layer_id(&self, name: &str) -> Result<LayerId, UnknownLayer> {
        self.layers_named(name).next().ok_or_else(|| UnknownLayer {
            name: name.into(),
            nearest: Nearest::new(name, self.layers.iter().map(|layer| &layer.name)),
        })
    }

    /// Every layer with this name or path.
    pub fn layers_named(&self, name: &str) -> impl Iterator<Item = LayerId> {
        self.layer_ids()
            .filter(move |&id| self.answers_to(id, name))
    }

    /// Takes the names of the layer and of its groups off the end of `path`, until nothing is left.
    fn answers_to(&self, id: LayerId, mut path: &str) -> bool {
        for layer in self.lineage(id).filter_map(|id| self.layer(id)) {
            let Some(rest) = path.strip_suffix(layer.name.as_str()) else {
                return false;
            };
            match rest.strip_suffix('/') {
                Some(groups) => path = groups,
                None => return rest.is_empty(),
            }
        }
        false
    }

    /// The id of every layer, in drawing order.
    pub fn layer_ids(&self) -> impl Iterator<Item = LayerId> + use<> {
        (0..self.layers.len()).map(LayerId)
    }

    /// A layer.
    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.layers.get(id.0)
    }

    /// A layer, to change.
    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.layers.get_mut(id.0)
    }

    /// Where the cells of a layer lie: on its own grid if it has one, or else on the map's.
    pub fn layer_grid(&self, id: LayerId) -> Grid {
        let tiles = self.layer(id).and_then(Layer::tiles);
        tiles.and_then(TileLayer::own_grid).unwrap_or(self.grid)
    }

    /// A layer, and then each group that holds it.
    pub fn lineage(&self, id: LayerId) -> impl Iterator<Item = LayerId> {
        // A group comes before what it holds. Ignoring any other parent keeps a cycle from running
        // for ever.
        core::iter::successors(Some(id), |&id| {
            self.layer(id)?.parent.filter(|&parent| parent < id)
        })
    }

    /// How a layer looks, with the offset, tint, opacity, parallax and visibility of its groups.
    pub fn appearance(&self, id: LayerId) -> Appearance {
        let appearances = self
            .lineage(id)
            .filter_map(|id| self.layer(id))
            .map(|layer| layer.appearance);
        appearances.reduce(Appearance::within).unwrap_or_default()
    }

    /// The tile that a gid stands for.
    #[inline]
    pub fn tile(&self, gid: Gid) -> Option<Tile> {
        Tile::from_gid(gid, &self.first_gids)
    }

    /// The gid that stands for a tile, if the map has one for it.
    pub fn gid(&self, tile: Tile) -> Option<Gid> {
        let number = self.first_gids.get(tile.tileset)?.checked_add(tile.id)?;
        let gid = Gid(number).turned(tile.flip, tile.third_turn);
        // A large id may run into the next tileset, or into the flags.
        (self.tile(gid) == Some(tile)).then_some(gid)
    }

    /// The tile in a cell of a layer.
    pub fn tile_at(&self, layer: LayerId, cell: IVec2) -> Option<Tile> {
        self.tile(self.layer(layer)?.tiles()?.get(cell))
    }

    /// What the tileset says of a tile, if anything.
    pub fn tile_data(&self, tile: Tile) -> Option<&TileData> {
        self.tilesets.get(tile.tileset)?.tiles.get(&tile.id)
    }

    pub(crate) fn is_animated(&self, tile: Tile) -> bool {
        let data = self.tile_data(tile);
        data.is_some_and(|data| !data.animation.is_empty())
    }

    /// A property of the tile in a cell of a layer.
    pub fn property_at(&self, layer: LayerId, cell: IVec2, name: &str) -> Option<&Value> {
        let tile = self.tile_at(layer, cell)?;
        self.tile_data(tile)?.properties.get(name)
    }

    /// Changes a cell of a layer, and gives back what it held.
    ///
    /// # Errors
    /// Fails if the layer is not a tile layer, or the cell lies outside it.
    pub fn set_cell(&mut self, layer: LayerId, cell: IVec2, gid: Gid) -> Result<Gid, EditError> {
        self.tiles_mut(layer)?.set(cell, gid)
    }

    /// The cells of a layer, to change.
    ///
    /// # Errors
    /// Fails if the layer is not a tile layer.
    pub fn tiles_mut(&mut self, layer: LayerId) -> Result<&mut TileLayer, EditError> {
        match self.layer_mut(layer).map(|layer| &mut layer.kind) {
            Some(LayerKind::Tiles(tiles)) => Ok(tiles),
            _ => Err(EditError::NotTiles),
        }
    }

    /// The objects of every layer, in file order.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects().find(|object| object.name == name)
    }

    /// The object that an [object property](Value::Object) points at. 0 is none.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.objects().find(|object| id != 0 && object.id == id)
    }

    /// The cells of the map. Those of an infinite map are where its tiles are.
    pub fn area(&self) -> Area {
        let used = self
            .layers
            .iter()
            .filter_map(Layer::tiles)
            .map(TileLayer::used)
            .fold(Area::default(), Area::union);
        if self.infinite && !used.is_empty() {
            used
        } else {
            Area::at(IVec2::ZERO, self.grid.size)
        }
    }

    /// The map pixels that [`area`](Self::area) covers, or those of its
    /// [`pixel_size`](Self::pixel_size).
    pub fn bounds(&self) -> Rect {
        match self.pixel_size {
            Some(size) => Rect::from_size(size.as_vec2()),
            None => self.grid.bounds(self.area()),
        }
    }

    /// How much the map holds.
    pub fn counts(&self) -> Counts {
        let tile_layers = || self.layers.iter().filter_map(Layer::tiles);
        Counts {
            tile_layers: tile_layers().count(),
            nonempty_cells: tile_layers().map(TileLayer::count).sum(),
            objects: self.objects().count(),
        }
    }
}

/// No layer has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLayer {
    /// The name.
    pub name: String,
    /// The names that come closest.
    pub nearest: Nearest,
}

impl fmt::Display for UnknownLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the map has no layer named `{}`{}",
            self.name, self.nearest
        )
    }
}

impl core::error::Error for UnknownLayer {}
