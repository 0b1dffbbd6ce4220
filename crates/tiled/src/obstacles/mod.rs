//! A map's tiles and objects as a collision grid, which follows the map's edits.

mod error;
mod pieces;
mod rule;
mod space;
mod stack;

pub use error::ObstacleError;
pub use rule::{Cover, Rule};
pub use stack::ObstacleStore;

use crate::{Area, Gid, LayerId, LayerKind, Map, Object};
use alloc::{collections::BTreeMap, collections::btree_map::Entry, vec::Vec};
use kelapa_core::{Affine2, IVec2, Vec2};
use kelapa_tilemap_collision::{CellRect, Grid, Outside, SparseGrid};
use pieces::{Cutter, Pieces};
use space::Space;
use stack::{Change, Stacks};

/// A collision grid that was made from a map.
#[derive(Clone, Debug)]
pub struct Obstacles<G = Grid> {
    stacks: Stacks<G>,
    space: Space,
    rules: Vec<Rule>,
    /// `None` while the grid does not follow from these, as after an error.
    layers: Option<Vec<Source>>,
}

/// What the grid holds of one layer.
#[derive(Clone, Debug)]
struct Source {
    rules: Vec<Rule>,
    offset: Vec2,
    revision: Option<u64>,
    stamps: BTreeMap<Gid, Pieces>,
    objects: Vec<Object>,
}

impl Obstacles {
    /// Makes a grid that covers the map. With [`Outside::Empty`] it also covers shapes that lie beyond the map's edge.
    pub fn new(map: &Map, rules: &[Rule], outside: Outside) -> Result<Self, ObstacleError> {
        let space = Space::new(map.grid)?;
        let covering = |area: Area| {
            let grid = Grid::new(space.tile_size, CellRect::new(area.min, area.size().x, area.size().y), outside);
            Self::filled(grid.map_err(ObstacleError::Grid)?, space, map, rules)
        };
        let area = space.area(map.area());
        let obstacles = covering(area)?;
        if obstacles.stacks.missed.is_empty() { Ok(obstacles) } else { covering(area.union(obstacles.stacks.missed)) }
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

    /// Catches up with the map's edits to cells, objects and layer offsets. It costs little when there are none.
    pub fn update(&mut self, map: &Map) -> Result<(), ObstacleError> {
        self.stacks.missed = Area::default();
        let mut layers = match self.layers.take() {
            Some(layers) if can_follow(&layers, map) => layers,
            _ => {
                self.stacks.clear();
                self.sources(map)
            }
        };
        self.follow(&mut layers, map)?;
        self.layers = Some(layers);
        self.stacks.check_nothing_missed()
    }

    fn filled(grid: G, space: Space, map: &Map, rules: &[Rule]) -> Result<Self, ObstacleError> {
        rules.iter().try_for_each(|rule| rule.check(map))?;
        let mut obstacles = Self { stacks: Stacks::new(grid), space, rules: rules.into(), layers: None };
        let mut layers = obstacles.sources(map);
        obstacles.follow(&mut layers, map)?;
        Ok(Self { layers: Some(layers), ..obstacles })
    }

    fn sources(&self, map: &Map) -> Vec<Source> {
        let looked_at: Vec<_> = self.rules.iter().map(|rule| (rule, rule.layers_of(map))).collect();
        let source = |id: LayerId| Source {
            rules: looked_at.iter().filter(|(_, layers)| layers[id.0]).map(|&(rule, _)| rule.clone()).collect(),
            offset: map.appearance(id).offset,
            revision: None,
            stamps: BTreeMap::new(),
            objects: Vec::new(),
        };
        map.layer_ids().map(source).collect()
    }

    fn follow(&mut self, sources: &mut [Source], map: &Map) -> Result<(), ObstacleError> {
        let Self { stacks, space, .. } = self;
        for (source, layer) in sources.iter_mut().zip(&map.layers).filter(|(source, _)| !source.rules.is_empty()) {
            let cutter = Cutter { map, space, layer, offset: source.offset, rules: &source.rules };
            match &layer.kind {
                LayerKind::Tiles(tiles) => {
                    let mut stamp = |change: Change, cell: IVec2, gid: Gid| {
                        let pieces = match source.stamps.entry(gid) {
                            Entry::Occupied(known) => known.into_mut(),
                            Entry::Vacant(new) => new.insert(cutter.stamp(gid)?),
                        };
                        stacks.apply(change, space.anchor(cell), pieces)
                    };
                    match source.revision.replace(tiles.revision()).and_then(|seen| tiles.edits_since(seen)) {
                        Some(mut edits) => edits.try_for_each(|edit| {
                            stamp(Change::Remove, edit.cell, edit.before)?;
                            stamp(Change::Add, edit.cell, edit.after)
                        })?,
                        None => tiles.iter().try_for_each(|(cell, gid)| stamp(Change::Add, cell, gid))?,
                    }
                }
                LayerKind::Objects(objects) if source.revision != Some(objects.revision()) => {
                    let (before, after) = (source.objects.as_slice(), objects.objects());
                    for (change, these, others) in [(Change::Remove, before, after), (Change::Add, after, before)] {
                        for (_, object) in
                            these.iter().enumerate().filter(|&(at, object)| others.get(at) != Some(object))
                        {
                            stacks.apply(change, IVec2::ZERO, &cutter.object(object)?)?;
                        }
                    }
                    (source.objects, source.revision) = (after.into(), Some(objects.revision()));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether the map has changed only by edits that are still remembered.
fn can_follow(sources: &[Source], map: &Map) -> bool {
    let follows = |(id, source): (LayerId, &Source)| {
        let tiles = map.layers[id.0].tiles().zip(source.revision);
        let is_remembered = tiles.is_none_or(|(tiles, seen)| tiles.edits_since(seen).is_some());
        source.rules.is_empty() || (is_remembered && source.offset == map.appearance(id).offset)
    };
    sources.len() == map.layers.len() && map.layer_ids().zip(sources).all(follows)
}
