//! A map's tiles and objects as a collision grid, which follows the map's edits.

mod error;
mod pieces;
mod rule;
mod source;
mod space;
mod stack;

pub use error::ObstacleError;
pub use rule::{Cover, Rule};
pub use stack::ObstacleStore;

use crate::{Basis, Map};
use alloc::vec::Vec;
use kelapa_core::{Affine2, UVec2};
use kelapa_tilemap_collision::{Grid, Outside, SparseGrid};
use source::Source;
use space::Space;
use stack::{Stacks, cell_rect};

/// A collision grid that was made from a map.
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
    /// Makes a grid that covers the map. With [`Outside::Empty`] it also covers shapes that lie beyond the map's edge.
    pub fn new(map: &Map, rules: &[Rule], outside: Outside) -> Result<Self, ObstacleError> {
        let space = Space::new(map.grid)?;
        let grid = Grid::new(space.tile_size, cell_rect(space.area(map.area())), outside);
        Self::filled(grid.map_err(ObstacleError::Grid)?, space, map, rules)
    }
}

impl Obstacles<SparseGrid> {
    /// Makes a grid with no bounds, which takes memory only where there are obstacles: for infinite maps.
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

    /// The grid, to prepare for batches.
    pub fn grid_mut(&mut self) -> &mut G {
        &mut self.stacks.grid
    }

    /// Gives up the grid, for a map that will not change.
    pub fn into_grid(self) -> G {
        self.stacks.grid
    }

    /// From the grid's pixels to the map's. It is the identity except on isometric and oblique maps, whose grid is in
    /// the coordinates of their objects.
    pub fn to_map(&self) -> Affine2 {
        self.space.to_map
    }

    /// Catches up with the map, which may have been edited, or replaced by a clone or a newly read one. It costs little
    /// when nothing has changed.
    ///
    /// The grid grows or shrinks with the map. It is then a new grid, to be prepared for batches again.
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
        if !self.basis.is_same_reading(map) {
            self.rules.iter().try_for_each(|rule| rule.check(map))?;
        }
        self.space = Space::new(map.grid)?;
        self.basis = Basis::of(map);
        self.stacks
            .reset(self.space.tile_size, self.space.area(map.area()))?;
        self.fill(map)
    }

    fn filled(grid: G, space: Space, map: &Map, rules: &[Rule]) -> Result<Self, ObstacleError> {
        rules.iter().try_for_each(|rule| rule.check(map))?;
        let (stacks, basis) = (Stacks::new(grid), Basis::of(map));
        let mut obstacles = Self {
            stacks,
            space,
            rules: rules.into(),
            basis,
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
        self.basis.holds_for(map)
            && image_sizes(map).eq(self.image_sizes.iter().copied())
            && self
                .stacks
                .grid
                .suits(self.space.tile_size, self.space.area(map.area()))
            && sources.len() == map.layers.len()
            && map
                .layer_ids()
                .zip(sources)
                .all(|(id, source)| source.can_follow(map, id))
    }

    fn follow(&mut self, sources: &mut [Source], map: &Map) -> Result<(), ObstacleError> {
        let mut layers = sources.iter_mut().zip(&map.layers);
        layers.try_for_each(|(source, layer)| {
            source.follow(map, layer, &self.space, &mut self.stacks)
        })
    }
}

fn image_sizes(map: &Map) -> impl Iterator<Item = Option<UVec2>> {
    map.images.iter().map(|image| image.size)
}
