//! A saved level and the project's definitions into a [`Level`].

mod cells;

use crate::auto::AutoLayer;
use crate::definitions::{Definitions, LayerDefinition, Laying, add_image};
use crate::read::{Background, SavedEntity, SavedKind, SavedLayer, SavedLevel};
use crate::{
    Appearance, Area, Entity, Grid, Image, ImageLayer, Layer, LayerId, LayerKind, Level, Limits,
    Map, Object, ObjectLayer, Result, Tileset,
};
use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use kelapa_core::{UVec2, Vec2, sync::Arc};
use kelapa_source::{Cause, Diagnostic};

/// A level that is being made.
struct Builder<'a> {
    /// The file that holds the level.
    file: &'a Arc<str>,
    saved: &'a SavedLevel,
    definitions: &'a Definitions,
    level: Level,
}

/// A saved layer, with the indexes of its definition and of the layers that it became.
struct Made<'a> {
    saved: &'a SavedLayer,
    definition: usize,
    values: Option<LayerId>,
    tiles: Option<LayerId>,
}

pub(crate) fn level(
    file: &Arc<str>,
    saved: &SavedLevel,
    definitions: &Arc<Definitions>,
    limits: Limits,
) -> Result<Level> {
    let layers = &saved.layers;
    let mut builder = Builder {
        file,
        saved,
        definitions,
        level: Level {
            map: empty_map(saved, layers, definitions),
            entities: Vec::new(),
            by_iid: Vec::new(),
            int_grids: Vec::new(),
            auto_layers: Vec::new(),
            definitions: definitions.clone(),
        },
    };
    builder.check_cells(layers, limits.cells)?;
    builder.add_background(&saved.background);
    let mut made = Vec::new();
    for layer in layers.iter().rev() {
        made.push(builder.add_layer(layer)?);
    }
    for layer in &made {
        let auto = builder.auto_layer(layer, &made);
        builder.level.auto_layers.extend(auto);
    }
    let mut level = builder.level;
    let has_iid = |&index: &usize| !level.entities[index].iid.is_empty();
    level.by_iid = (0..level.entities.len()).filter(has_iid).collect();
    level
        .by_iid
        .sort_by_key(|&index| &level.entities[index].iid);
    Ok(level)
}

fn empty_map(saved: &SavedLevel, layers: &[SavedLayer], definitions: &Definitions) -> Map {
    // Obstacles and paths go by the map's grid, and those mostly come from IntGrids.
    let finest = |kinds: &[SavedKind]| {
        let of_kinds = layers.iter().filter(|layer| kinds.contains(&layer.kind));
        of_kinds.map(|layer| layer.grid).min()
    };
    let of_tiles = finest(&[SavedKind::Tiles, SavedKind::AutoLayer]);
    let side = finest(&[SavedKind::IntGrid]).or(of_tiles);
    let side = side.unwrap_or(definitions.default_grid);
    let size = saved.size.map(|pixels| pixels.div_ceil(side));

    let mut map = Map::new(Grid::orthogonal(size, UVec2::splat(side)));
    map.pixel_size = Some(saved.size);
    map.background = saved.background.color;
    map.parallax_origin = saved.size.as_vec2() / 2.0;
    map.properties = saved.fields.clone();
    map.images = definitions.images.clone();
    let of_pictures = definitions.tilesets.iter().map(|known| &known.tileset);
    let of_values = definitions.layers.iter().map(|known| &known.values);
    map.tilesets = of_pictures.chain(of_values).cloned().collect();
    map.tilesets.push(Arc::new(Tileset::default()));
    let first_gid = |index: usize| definitions.gids(index).first;
    map.first_gids = (0..map.tilesets.len()).map(first_gid).collect();
    map
}

impl Builder<'_> {
    fn fault(&self, layer: &SavedLayer, message: impl Display) -> Diagnostic {
        let place = format!("{:.60}/{:.60}", self.saved.name, layer.name);
        Diagnostic::new(self.file, message).at_node(place)
    }

    fn check_cells(&self, layers: &[SavedLayer], limit: u64) -> Result<()> {
        let cells = |size: UVec2| u64::from(size.x.max(1)) * u64::from(size.y.max(1));
        let of_layers = layers.iter().map(|layer| cells(layer.size));
        let count = of_layers
            .fold(0, u64::saturating_add)
            .max(cells(self.level.map.grid.size));
        // Whatever the limit, every cell has to be one that a layer can hold.
        let limit = limit.min(Area::ALL.max.x as u64);
        if count > limit {
            let message = format_args!("the level has {count} cells, past the limit of {limit}");
            let fault = Diagnostic::new(self.file, message).because(Cause::Limit);
            return Err(fault.at_node(&self.saved.name));
        }
        Ok(())
    }

    fn add_background(&mut self, background: &Background) {
        let Some(path) = &background.picture else {
            return;
        };
        let map = &mut self.level.map;
        let bounds = map.bounds();
        let mut offset = background.corner;
        if let Some(region) = background.region.filter(|_| background.repeats) {
            offset = background.pivot * (bounds.size() - region.size());
        }
        let image = ImageLayer {
            image: Some(add_image(&mut map.images, Image::file(path))),
            repeat_x: background.repeats,
            repeat_y: background.repeats,
            region: background.region,
            scale: background.scale.unwrap_or(Vec2::ONE),
            clip: Some(bounds.translated(-offset)),
        };
        // No identifier has a dot, so this name cannot be another layer's.
        let mut layer = Layer::new(".background", image);
        layer.appearance.offset = offset;
        map.add_layer(layer);
    }

    fn add_layer<'a>(&mut self, saved: &'a SavedLayer) -> Result<Made<'a>> {
        let Some(definition) = self.definitions.layer_index(saved.definition) else {
            let uid = saved.definition;
            return Err(self.fault(
                saved,
                format_args!("no layer is defined with the uid {uid}"),
            ));
        };
        let mut made = Made {
            saved,
            definition,
            values: None,
            tiles: None,
        };
        let mut name = saved.name.clone();
        let mut kind = saved.kind;
        if kind == SavedKind::Entities {
            let objects = saved.entities.iter().map(|entity| self.add_entity(entity));
            let objects = ObjectLayer::new(objects.collect(), false);
            self.push(&made, name, kind, objects.into());
            return Ok(made);
        }
        if kind == SavedKind::IntGrid {
            let tileset = self.definitions.values_index(definition);
            let values = self.values(saved, tileset)?;
            let id = self.push(&made, name, kind, values.into());
            self.level.int_grids.push((id, tileset));
            made.values = Some(id);
            let has_tiles = !saved.tiles_by_rule.is_empty() || !saved.tiles_by_hand.is_empty();
            if saved.tileset.is_none() && !has_tiles {
                return Ok(made);
            }
            name = format!("{}.tiles", saved.name);
            kind = SavedKind::AutoLayer;
        }
        let tiles = self.tiles(saved, &self.definitions.layers[definition])?;
        made.tiles = Some(self.push(&made, name, kind, tiles.into()));
        Ok(made)
    }

    fn push(
        &mut self,
        made: &Made<'_>,
        name: String,
        class: SavedKind,
        kind: LayerKind,
    ) -> LayerId {
        let definition = &self.definitions.layers[made.definition];
        let is_scaled = definition.parallax_scales && definition.parallax != Vec2::ZERO;
        let scale = (1.0 - definition.parallax.x).max(0.01);
        self.level.map.add_layer(Layer {
            id: definition.uid.cast_unsigned(),
            class: class.name().into(),
            appearance: Appearance {
                visible: made.saved.is_visible,
                opacity: made.saved.opacity,
                offset: made.saved.offset,
                parallax: 1.0 - definition.parallax,
                parallax_scale: is_scaled.then_some(scale),
                ..Appearance::default()
            },
            ..Layer::new(name, kind)
        })
    }

    /// Notes an entity of the layer that will be added next, and gives its object.
    fn add_entity(&mut self, saved: &SavedEntity) -> Object {
        let definition = self.definitions.entities.get(&saved.definition);
        let definition = definition.copied().unwrap_or_default();
        let pivot = saved.pivot.unwrap_or(definition.pivot);
        let width = saved.width.unwrap_or(definition.size.x);
        let size = Vec2::new(width, saved.height.unwrap_or(definition.size.y));
        let id = self.level.entities.len() as u32 + 1;
        self.level.entities.push(Entity {
            iid: saved.iid.clone(),
            object: id,
            layer: LayerId(self.level.map.layers.len()),
            pivot,
            tags: saved.tags.clone(),
            tile: saved.tile,
            tile_mode: definition.tile_mode,
        });
        Object {
            id,
            name: saved.name.clone(),
            class: saved.name.clone(),
            position: saved.position - pivot * size,
            size,
            properties: saved.fields.clone().in_file(self.file),
            ..Object::default()
        }
    }

    /// The index among the map's tilesets of a layer's own.
    fn tileset_of(&self, layer: &SavedLayer) -> usize {
        let index = layer
            .tileset
            .and_then(|uid| self.definitions.tileset_index(uid));
        index.unwrap_or(self.definitions.stand_in_index())
    }

    fn laying(&self, layer: &SavedLayer, definition: &LayerDefinition) -> Laying {
        let cell_size = UVec2::splat(layer.grid);
        let tileset = self.definitions.tilesets.get(self.tileset_of(layer));
        Laying {
            cell_size,
            tile_size: tileset.map_or(cell_size, |known| known.tileset.tile_size),
            pivot: definition.tile_pivot,
        }
    }

    /// The rules of a layer, if it has tiles to place and an IntGrid to look at.
    fn auto_layer(&self, layer: &Made<'_>, all: &[Made<'_>]) -> Option<AutoLayer> {
        let definition = &self.definitions.layers[layer.definition];
        let by_uid = |uid: Option<i32>| all.iter().find(|made| Some(made.saved.definition) == uid);
        let source = match layer.saved.kind {
            SavedKind::IntGrid => layer,
            SavedKind::AutoLayer => by_uid(definition.source)?,
            SavedKind::Tiles | SavedKind::Entities => return None,
        };
        let biome_field = definition.biome_field;
        let biome_name = biome_field.and_then(|uid| self.definitions.level_fields.get(&uid));
        let biomes = biome_name.and_then(|name| self.saved.fields.get(name));
        Some(AutoLayer {
            tiles: layer.tiles?,
            extent: cells::extent(layer.saved),
            source: source.values?,
            blocker: by_uid(definition.blocker).and_then(|made| made.tiles),
            definition: layer.definition,
            source_definition: source.definition,
            tileset: self.definitions.tileset_index(layer.saved.tileset?)?,
            laying: self.laying(layer.saved, definition),
            rules: definition.rules_in_force(&layer.saved.optional_rules, biomes),
            seed: layer.saved.seed,
        })
    }
}
