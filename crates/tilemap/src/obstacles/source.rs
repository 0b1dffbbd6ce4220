//! What the grid holds of one layer.

use super::pieces::{Cutter, Pieces};
use super::stack::{Change, Stacks};
use super::{ObstacleError, ObstacleStore, Rule, space::Space};
use crate::{Gid, Layer, LayerId, LayerKind, Map, Object, Properties, Revision};
use alloc::{collections::BTreeMap, collections::btree_map::Entry, string::String, vec::Vec};
use kelapa_core::{IVec2, Vec2};

#[derive(Clone, Debug)]
pub(super) struct Source {
    /// Those that look at the layer.
    rules: Vec<Rule>,
    // What the rules go by.
    name: String,
    parent: Option<LayerId>,
    class: String,
    properties: Properties,

    offset: Vec2,
    held: Held,
    stamps: BTreeMap<Gid, Pieces>,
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
        let looked_at: Vec<_> = rules
            .iter()
            .map(|rule| (rule, rule.layers_of(map)))
            .collect();
        let source = |(id, layer): (LayerId, &Layer)| Self {
            rules: looked_at
                .iter()
                .filter(|(_, layers)| layers[id.0])
                .map(|&(rule, _)| rule.clone())
                .collect(),
            name: layer.name.clone(),
            parent: layer.parent,
            class: layer.class.clone(),
            properties: layer.properties.clone(),
            offset: map.appearance(id).offset,
            held: Held::Nothing,
            stamps: BTreeMap::new(),
        };
        map.layer_ids().zip(&map.layers).map(source).collect()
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
        let cutter = Cutter {
            map,
            space,
            layer,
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
            (Held::Tiles(seen), LayerKind::Tiles(tiles)) => {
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
                let before = if let Held::Objects(_, before) = held {
                    before.as_slice()
                } else {
                    &[]
                };
                let after = objects.objects();
                for (change, these, others) in [
                    (Change::Remove, before, after),
                    (Change::Add, after, before),
                ] {
                    for (_, object) in these
                        .iter()
                        .enumerate()
                        .filter(|&(at, object)| others.get(at) != Some(object))
                    {
                        stacks.apply(change, IVec2::ZERO, &cutter.object(object)?)?;
                    }
                }
                Held::Objects(objects.revision().clone(), after.into())
            }
            (_, LayerKind::Image(_) | LayerKind::Group) => Held::Nothing,
        };
        Ok(())
    }
}
