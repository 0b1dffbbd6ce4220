//! A map's tiles and objects as a collision grid, which follows the map's edits.

mod error;
mod loose;
mod pieces;
mod rule;
mod source;
mod space;
mod stack;
mod store;

pub use error::ObstacleError;
pub use rule::{Cover, Rule};
pub use store::ObstacleStore;

use crate::{Basis, Map};
use alloc::vec::Vec;
use kelapa_core::{Affine2, UVec2};
use kelapa_tilemap_collision::{FixedVec, Grid, GridError, Outside, SparseGrid};
use source::Source;
use space::Space;
use stack::Stacks;
use store::cell_rect;

/// A collision grid that was made from a map.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{IVec2, UVec2};
/// use kelapa_tilemap::kelapa_tilemap_collision::{Outside, TileSource};
/// use kelapa_tilemap::{Gid, Grid, Layer, Map, Obstacles, Rule, TileLayer, Tileset};
///
/// let mut map = Map::new(Grid::orthogonal(UVec2::new(20, 15), UVec2::splat(16)));
/// map.add_tileset(1, Tileset::default());
/// let walls = map.add_layer(Layer::new("walls", TileLayer::new(map.area())));
/// let mut obstacles = Obstacles::new(&map, &[Rule::layer("walls")], Outside::Solid)?;
///
/// map.set_cell(walls, IVec2::new(3, 4), Gid(1))?;
/// obstacles.update(&map)?;
/// assert!(!obstacles.grid().tile(IVec2::new(3, 4)).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Obstacles<G = Grid> {
    stacks: Stacks<G>,
    space: Space,
    rules: Vec<Rule>,
    basis: Basis,
    /// The size of a tile with an image of its own places its shapes.
    image_sizes: Vec<Option<UVec2>>,
    /// `None` while the grid does not follow from these, as after an error.
    layers: Option<Vec<Source>>,
}

impl Obstacles {
    /// Makes a grid that covers the map. With [`Outside::Empty`] it also covers shapes that lie
    /// beyond the map's edge.
    ///
    /// # Errors
    /// Fails if a rule names what the map does not have, if a tile with shapes has no known size,
    /// or if a shape, a cell or the grid is past a limit.
    pub fn new(map: &Map, rules: &[Rule], outside: Outside) -> Result<Self, ObstacleError> {
        let space = Space::new(map.grid)?;
        let grid = Grid::new(space.tile_size, cell_rect(space.area(map.area())), outside);
        Self::filled(grid.map_err(ObstacleError::Grid)?, space, map, rules)
    }

    /// Makes batches of bodies of this size faster, as [`Grid::prepare`] does. That lasts through
    /// every update.
    ///
    /// # Errors
    /// Fails if the grid has no room for another size.
    pub fn prepare(&mut self, size: FixedVec) -> Result<(), GridError> {
        self.stacks.grid.prepare(size)?;
        if !self.stacks.prepared.contains(&size) {
            self.stacks.prepared.push(size);
        }
        Ok(())
    }
}

impl Obstacles<SparseGrid> {
    /// Makes a grid with no bounds, which takes memory only where there are obstacles: for infinite
    /// maps.
    ///
    /// # Errors
    /// Fails if a rule names what the map does not have, if a tile with shapes has no known size,
    /// or if a shape, a cell or the grid is past a limit.
    pub fn sparse(map: &Map, rules: &[Rule]) -> Result<Self, ObstacleError> {
        let space = Space::new(map.grid)?;
        Self::filled(SparseGrid::new(space.tile_size), space, map, rules)
    }
}

impl<G: ObstacleStore> Obstacles<G> {
    /// The grid, to query and to move bodies against.
    pub fn grid(&self) -> &G {
        &self.stacks.grid
    }

    /// Gives up the grid, for a map that will not change.
    pub fn into_grid(self) -> G {
        self.stacks.grid
    }

    /// From the grid's pixels to the map's. It is the identity except on isometric and oblique
    /// maps, whose grid is in the coordinates of their objects.
    pub fn to_map(&self) -> Affine2 {
        self.space.to_map
    }

    /// Catches up with the map, which may have been edited, or replaced by a clone or a newly read
    /// one. It costs little when nothing has changed.
    ///
    /// The grid grows or shrinks with the map. It stays [prepared](Obstacles::prepare) for the same
    /// sizes.
    ///
    /// # Errors
    /// Fails as [`Obstacles::new`] does. The grid is then incomplete, until an update succeeds.
    pub fn update(&mut self, map: &Map) -> Result<(), ObstacleError> {
        if let Some(mut layers) = self.layers.take()
            && self.can_follow(&layers, map)
        {
            self.follow(&mut layers, map)?;
            if !self.stacks.has_missed {
                self.layers = Some(layers);
                return Ok(());
            }
        }
        // The edits are not enough, so the grid is filled again. A rule may not fit a map that was
        // read anew.
        if !self.basis.is_same_reading(map) {
            check_rules(&self.rules, map)?;
        }
        self.space = Space::new(map.grid)?;
        self.basis = Basis::of(map);
        self.stacks
            .reset(self.space.tile_size, self.space.area(map.area()))?;
        self.fill(map)
    }

    fn filled(grid: G, space: Space, map: &Map, rules: &[Rule]) -> Result<Self, ObstacleError> {
        check_rules(rules, map)?;
        let mut obstacles = Self {
            stacks: Stacks::new(grid),
            space,
            rules: rules.into(),
            basis: Basis::of(map),
            image_sizes: Vec::new(),
            layers: None,
        };
        obstacles.fill(map)?;
        Ok(obstacles)
    }

    /// Puts the whole map into the empty grid. Shapes that have no place in it get a larger one.
    fn fill(&mut self, map: &Map) -> Result<(), ObstacleError> {
        self.image_sizes = image_sizes(map).collect();
        let mut layers = Source::all(map, &self.rules);
        self.follow(&mut layers, map)?;
        if self.stacks.has_missed {
            let area = self.space.area(map.area()).union(self.stacks.reached);
            self.stacks.reset(self.space.tile_size, area)?;
            layers = Source::all(map, &self.rules);
            self.follow(&mut layers, map)?;
        }
        self.layers = Some(layers);
        Ok(())
    }

    /// Whether the map has changed only by edits that are still remembered.
    fn can_follow(&self, sources: &[Source], map: &Map) -> bool {
        let area = self.space.area(map.area());
        let mut layers = map.layer_ids().zip(sources);
        self.basis.holds_for(map)
            && image_sizes(map).eq(self.image_sizes.iter().copied())
            && self.stacks.grid.suits(self.space.tile_size, area)
            && sources.len() == map.layers.len()
            && layers.all(|(id, source)| source.can_follow(map, id))
    }

    fn follow(&mut self, sources: &mut [Source], map: &Map) -> Result<(), ObstacleError> {
        for (source, layer) in sources.iter_mut().zip(&map.layers) {
            source.follow(map, layer, &self.space, &mut self.stacks)?;
        }
        Ok(())
    }
}

fn check_rules(rules: &[Rule], map: &Map) -> Result<(), ObstacleError> {
    rules.iter().try_for_each(|rule| rule.check(map))
}

fn image_sizes(map: &Map) -> impl Iterator<Item = Option<UVec2>> {
    map.images.iter().map(|image| image.size)
}
