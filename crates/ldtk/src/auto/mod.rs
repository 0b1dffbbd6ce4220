//! Running the rules of an auto-layer, as the editor does.

mod chance;
mod rule;

pub(crate) use chance::Noise;
pub(crate) use rule::{Checker, Rule};

use crate::definitions::{Definitions, Gids, LayerDefinition, Laying, flip_of, short};
use crate::{Area, Gid, LayerId, Map, StackedTile, TileLayer, Value};
use alloc::{collections::BTreeSet, vec::Vec};
use kelapa_core::{IVec2, UVec2};
use rule::Values;

/// A layer of a level whose tiles come from rules.
#[derive(Clone, Debug)]
pub(crate) struct AutoLayer {
    pub(crate) tiles: LayerId,
    /// The cells that the rules fill.
    pub(crate) extent: Area,
    /// The IntGrid that the rules look at.
    pub(crate) source: LayerId,
    /// A layer whose tiles keep the rules out of their cells.
    pub(crate) blocker: Option<LayerId>,
    pub(crate) definition: usize,
    pub(crate) source_definition: usize,
    pub(crate) tileset: usize,
    pub(crate) laying: Laying,
    /// The indexes of the rules that are in force in this level.
    pub(crate) rules: Vec<u16>,
    pub(crate) seed: i32,
}

impl LayerDefinition {
    /// The rules that hold in a level with these optional groups and this field of biomes.
    pub(crate) fn rules_in_force(&self, optional: &[i32], biomes: Option<&Value>) -> Vec<u16> {
        let listed = match biomes {
            Some(Value::List(items)) => items.as_slice(),
            one => one.map(core::slice::from_ref).unwrap_or_default(),
        };
        let names: BTreeSet<&str> = listed.iter().filter_map(Value::as_str).collect();
        let mut indexes = Vec::new();
        for group in &self.groups {
            let goes_by_biome = group.is_active && biomes.is_some() && !group.biomes.is_empty();
            let mut found = group
                .biomes
                .iter()
                .map(|name| names.contains(name.as_str()));
            let holds = match (goes_by_biome, group.needs_all_biomes) {
                (true, true) => found.all(|is_there| is_there),
                (true, false) => found.any(|is_there| is_there),
                (false, _) => {
                    let is_chosen = optional.binary_search(&group.uid).is_ok();
                    is_chosen || (group.is_active && !group.is_optional)
                }
            };
            if holds {
                let active = group
                    .rules
                    .clone()
                    .filter(|&index| self.rules[index].is_active);
                indexes.extend(active.map(|index| index as u16));
            }
        }
        indexes
    }
}

impl AutoLayer {
    /// Follows an edit of the source's cell, which held the gid `before`.
    pub(crate) fn follow(
        &self,
        definitions: &Definitions,
        map: &mut Map,
        edited: IVec2,
        before: Gid,
    ) {
        let rules = &definitions.layers[self.definition].rules;
        let radii = self
            .rules
            .iter()
            .map(|&index| rules[usize::from(index)].radius);
        let radius = radii.max().unwrap_or(0);
        let near = Area::at(
            edited - radius,
            UVec2::splat(2 * radius.cast_unsigned() + 1),
        );
        let mut earlier = Vec::new();
        let mut stack = Vec::new();
        for cell in near.intersection(self.extent).cells() {
            let Some(mut run) = Run::new(self, definitions, map) else {
                return;
            };
            run.stack(cell, &mut stack);
            run.values.replaced = Some((edited, before));
            run.stack(cell, &mut earlier);
            // The saved tiles may differ from ours by noise, so they stay where the edit does not
            // matter.
            if stack != earlier {
                self.set(map, cell, &stack);
            }
        }
    }

    /// Replaces the tiles of these cells by what the rules give.
    pub(crate) fn apply(&self, definitions: &Definitions, map: &mut Map, area: Area) {
        let mut stack = Vec::new();
        for cell in area.intersection(self.extent).cells() {
            let Some(run) = Run::new(self, definitions, map) else {
                return;
            };
            run.stack(cell, &mut stack);
            self.set(map, cell, &stack);
        }
    }

    fn set(&self, map: &mut Map, cell: IVec2, stack: &[StackedTile]) {
        // The game may have taken the layer away, or put one of another kind in its place.
        if let Ok(tiles) = map.tiles_mut(self.tiles) {
            _ = tiles.set_stack(cell, stack);
        }
    }
}

fn tiles_of(map: &Map, id: LayerId) -> Option<&TileLayer> {
    map.layer(id)?.tiles()
}

/// All that the rules of a layer need to fill a cell.
struct Run<'a> {
    layer: &'a AutoLayer,
    definition: &'a LayerDefinition,
    values: Values<'a>,
    blocker: Option<&'a TileLayer>,
    gids: Gids,
    /// How many columns of tiles the tileset has.
    columns: u32,
    opaque: &'a [u8],
    has_old_rules: bool,
}

impl<'a> Run<'a> {
    fn new(layer: &'a AutoLayer, definitions: &'a Definitions, map: &'a Map) -> Option<Self> {
        let tileset = &definitions.tilesets[layer.tileset];
        Some(Self {
            layer,
            definition: &definitions.layers[layer.definition],
            values: Values {
                cells: tiles_of(map, layer.source)?,
                first_gid: definitions
                    .gids(definitions.values_index(layer.source_definition))
                    .first,
                groups: &definitions.layers[layer.source_definition].value_groups,
                replaced: None,
            },
            blocker: layer.blocker.and_then(|id| tiles_of(map, id)),
            gids: definitions.gids(layer.tileset),
            columns: tileset.tileset.fixed_layout.map_or(1, |layout| layout.x),
            opaque: tileset.opaque.as_bytes(),
            has_old_rules: definitions.has_old_rules,
        })
    }

    /// Makes `stack` the tiles that the rules give a cell, from the bottom up.
    fn stack(&self, cell: IVec2, stack: &mut Vec<StackedTile>) {
        stack.clear();
        if self
            .blocker
            .is_some_and(|tiles| !tiles.get(cell).is_empty())
        {
            return;
        }
        for &index in &self.layer.rules {
            let hides_the_rest = self.add_tiles(index.into(), cell, stack);
            if hides_the_rest {
                break;
            }
        }
        stack.sort_by_key(|tile| tile.order);
    }

    /// Adds the tiles of one rule, and says whether later rules are kept out of the cell.
    fn add_tiles(&self, index: usize, cell: IVec2, stack: &mut Vec<StackedTile>) -> bool {
        let rule = &self.definition.rules[index];
        let seed = self.layer.seed;
        let mut has_opaque_tile = false;
        for flips in (0..4).filter(|flips| flips & !rule.flips == 0) {
            if !rule.matches(&self.values, cell, flips, seed) {
                continue;
            }
            let flip = flip_of(flips);
            let laid = self.layer.laying.shift(flip, false).round().as_ivec2();
            let ids = rule.choice(cell, seed, if self.has_old_rules { 0 } else { flips });
            let shift = rule.shift(cell, seed, flips);
            for (id, offset) in rule.lay(ids, shift, flips, self.columns, self.layer.laying) {
                has_opaque_tile |= self.opaque.get(id as usize) == Some(&b'1');
                let Some(gid) = self.gids.of(id, flip) else {
                    continue;
                };
                stack.push(StackedTile {
                    gid,
                    offset: short(offset.saturating_add(laid)),
                    order: self.definition.order_of(index),
                    alpha: (rule.alpha * 255.0 + 0.5) as u8,
                });
            }
            if rule.stops_others {
                return true;
            }
            if self.has_old_rules {
                break;
            }
        }
        has_opaque_tile && rule.covers_its_cell()
    }
}
