//! What the grid holds of one layer.

use super::loose::LooseTiles;
use super::pieces::{Cutter, Pieces};
use super::stack::{Change, Stacks};
use super::{ObstacleError, ObstacleStore, Rule, space::Space};
use crate::{Area, Gid, Layer, LayerId, LayerKind, Map, Object, Properties, Revision, TileLayer};
use alloc::{collections::BTreeMap, collections::btree_map::Entry, string::String, vec::Vec};
use kelapa_core::{IVec2, Vec2};

/// A layer as the grid last saw it.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The rules that look at the layer.
    rules: Vec<Rule>,
    // What the rules go by.
    name: String,
    parent: Option<LayerId>,
    class: String,
    properties: Properties,

    offset: Vec2,
    held: Held,
    /// Each gid is cut up only once.
    stamps: BTreeMap<Gid, Pieces>,
    loose: LooseTiles,
}

#[derive(Clone, Debug)]
enum Held {
    Nothing,
    Tiles(Revision),
    Objects(Revision, Vec<Object>),
}

impl Source {
    /// One for each layer of a map, with nothing in the grid yet.
    pub(super) fn all(map: &Map, rules: &[Rule]) -> Vec<Self> {
        let mut sources: Vec<Self> = map.layer_ids().map(|id| Self::new(map, id)).collect();
        for rule in rules {
            for (source, is_looked_at) in sources.iter_mut().zip(rule.layers_of(map)) {
                if is_looked_at {
                    source.rules.push(rule.clone());
                }
            }
        }
        sources
    }

    fn new(map: &Map, id: LayerId) -> Self {
        let layer = &map.layers[id.0];
        Self {
            rules: Vec::new(),
            name: layer.name.clone(),
            parent: layer.parent,
            class: layer.class.clone(),
            properties: layer.properties.clone(),
            offset: map.appearance(id).offset,
            held: Held::Nothing,
            stamps: BTreeMap::new(),
            loose: LooseTiles::default(),
        }
    }

    /// Whether [`Self::follow`] can bring the grid up to date with this layer.
    pub(super) fn can_follow(&self, map: &Map, id: LayerId) -> bool {
        let layer = &map.layers[id.0];
        if self.name != layer.name || self.parent != layer.parent {
            return false;
        }
        if self.rules.is_empty() {
            return true;
        }
        let knows_changes = match (&self.held, &layer.kind) {
            (Held::Tiles(seen), LayerKind::Tiles(tiles)) => tiles.edits_since(seen).is_some(),
            (Held::Objects(..), LayerKind::Objects(_)) | (Held::Nothing, _) => true,
            _ => false,
        };
        let has_same_labels = self.class == layer.class && self.properties == layer.properties;
        knows_changes && has_same_labels && self.offset == map.appearance(id).offset
    }

    /// Brings the grid up to date with the layer.
    pub(super) fn follow(
        &mut self,
        map: &Map,
        layer: &Layer,
        space: &Space,
        stacks: &mut Stacks<impl ObstacleStore>,
    ) -> Result<(), ObstacleError> {
        if self.rules.is_empty() {
            return Ok(());
        }
        let own_grid = layer.tiles().and_then(TileLayer::own_grid);
        let cutter = Cutter {
            map,
            space,
            layer,
            grid: own_grid.unwrap_or(map.grid),
            offset: self.offset,
            rules: &self.rules,
        };
        let mut stamp = |change: Change, cell: IVec2, gid: Gid| {
            let pieces = match self.stamps.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(cutter.stamp(gid)?),
            };
            stacks.apply(change, space.anchor(cell), pieces)
        };
        self.held = match (&self.held, &layer.kind) {
            (Held::Tiles(seen), LayerKind::Tiles(tiles)) if seen == tiles.revision() => {
                return Ok(());
            }
            (Held::Tiles(seen), LayerKind::Tiles(tiles)) if own_grid.is_some() => {
                let loose = &mut self.loose;
                for edit in tiles.edits_since(seen).into_iter().flatten() {
                    let cell = edit.cell;
                    if tiles.is_stacked() {
                        loose.remove_stack(cell, &cutter, stacks)?;
                        loose.add(Area::around([cell]), tiles, &cutter, stacks)?;
                    } else {
                        loose.apply(Change::Remove, cell, edit.before.into(), &cutter, stacks)?;
                        loose.apply(Change::Add, cell, edit.after.into(), &cutter, stacks)?;
                    }
                }
                Held::Tiles(tiles.revision().clone())
            }
            (_, LayerKind::Tiles(tiles)) if own_grid.is_some() => {
                self.loose.add(tiles.extent(), tiles, &cutter, stacks)?;
                Held::Tiles(tiles.revision().clone())
            }
            (Held::Tiles(seen), LayerKind::Tiles(tiles)) => {
                // `can_follow` has made sure that the edits are still known.
                for edit in tiles.edits_since(seen).into_iter().flatten() {
                    stamp(Change::Remove, edit.cell, edit.before)?;
                    stamp(Change::Add, edit.cell, edit.after)?;
                }
                Held::Tiles(tiles.revision().clone())
            }
            (_, LayerKind::Tiles(tiles)) => {
                tiles
                    .iter()
                    .try_for_each(|(cell, gid)| stamp(Change::Add, cell, gid))?;
                Held::Tiles(tiles.revision().clone())
            }
            (Held::Objects(seen, _), LayerKind::Objects(objects)) if seen == objects.revision() => {
                return Ok(());
            }
            (held, LayerKind::Objects(objects)) => {
                let before = match held {
                    Held::Objects(_, before) => before.as_slice(),
                    _ => &[],
                };
                let after = objects.objects();
                for object in differing(before, after) {
                    stacks.apply(Change::Remove, IVec2::ZERO, &cutter.object(object)?)?;
                }
                for object in differing(after, before) {
                    stacks.apply(Change::Add, IVec2::ZERO, &cutter.object(object)?)?;
                }
                Held::Objects(objects.revision().clone(), after.into())
            }
            (_, LayerKind::Image(_) | LayerKind::Group) => Held::Nothing,
        };
        Ok(())
    }
}

/// Those of `objects` that `others` does not have at the same place.
fn differing<'a>(objects: &'a [Object], others: &[Object]) -> impl Iterator<Item = &'a Object> {
    let numbered = objects.iter().enumerate();
    let differing = numbered.filter(|&(index, object)| others.get(index) != Some(object));
    differing.map(|(_, object)| object)
}
