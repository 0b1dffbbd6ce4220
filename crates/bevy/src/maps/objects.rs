//! The objects of a map as entities.

use super::drawing::{Drawing, MapFonts};
use crate::assets::pictures::sprite_of;
use crate::assets::{MapAsset, TileMap};
use crate::convert::{FLIP_Y, map_to_world, to_bevy, transform_of};
use bevy_asset::Assets;
use bevy_camera::visibility::{RenderLayers, Visibility};
use bevy_ecs::prelude::*;
use bevy_sprite::Sprite;
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::helper::TransformHelper;
use kelapa_core::{Affine2, Color, Rect, Vec2};
use kelapa_tiled::{Appearance, LayerId, LayerKind, Map, Object, Revision, Shape, Tile};

/// An object of a map, as the file has it. Its entity has the object's `Name`, and a `Transform` in
/// the object's middle. If it shows a tile, a child has the `Sprite`.
///
/// The entity has no parent, so it can be a `Body`. It is despawned with its map, and spawned anew
/// when the map is loaded again.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
pub struct MapObject(pub Object);

/// The [`MapLayer`](super::MapLayer) that an object came from. Remove it to keep the object when
/// its map goes.
#[derive(Component, Clone, Copy, Debug)]
#[relationship(relationship_target = LayerObjects)]
pub struct ObjectOf(pub Entity);

/// The objects of a [`MapLayer`](super::MapLayer).
#[derive(Component, Debug)]
#[relationship_target(relationship = ObjectOf, linked_spawn)]
pub struct LayerObjects(Vec<Entity>);

/// On a layer: the state of its objects when they were spawned.
#[derive(Component, Debug)]
pub(super) struct Spawned(Revision);

/// The tile of an object. A sprite has it as a component if the tile is animated.
#[derive(Component, Debug)]
pub(super) struct ShownTile {
    map: Entity,
    tile: Tile,
    object: Object,
    middle: Vec2,
    color: Color,
}

/// Objects lie between these distances in front of their layer.
const NEAREST: f32 = 0.5;
const FARTHEST: f32 = 0.25;

pub(super) fn spawn(
    mut commands: Commands,
    maps: Query<(Entity, &TileMap, &Drawing, Option<&RenderLayers>)>,
    spawned: Query<&Spawned>,
    assets: Res<Assets<MapAsset>>,
    shared: Res<MapFonts>,
    transforms: TransformHelper,
) {
    for (entity, handle, drawing, on_layers) in &maps {
        let Some(MapAsset { map, .. }) = assets.get(&handle.0) else {
            continue;
        };
        for (id, layer) in map.layer_ids().zip(&drawing.layers) {
            let LayerKind::Objects(objects) = &map.layers[id.0].kind else {
                continue;
            };
            let known = spawned.get(layer.entity);
            if known.is_ok_and(|known| known.0 == *objects.revision()) {
                continue;
            }
            let Ok(place) = transforms.compute_global_transform(layer.entity) else {
                continue;
            };
            commands
                .entity(layer.entity)
                .despawn_related::<LayerObjects>()
                .insert(Spawned(objects.revision().clone()));

            let spawner = Spawner {
                map,
                map_entity: entity,
                drawing,
                shared: &shared,
                on_layers,
                layer: layer.entity,
                place,
                appearance: map.appearance(id),
            };
            let order = drawing_order(map, id, objects.is_top_down());
            for (rank, object) in order.iter().enumerate() {
                let share = rank as f32 / order.len() as f32;
                spawner.spawn(
                    object,
                    FARTHEST + (NEAREST - FARTHEST) * share,
                    &mut commands,
                );
            }
        }
    }
}

/// What the objects of one layer share.
struct Spawner<'a> {
    map: &'a Map,
    map_entity: Entity,
    drawing: &'a Drawing,
    shared: &'a MapFonts,
    on_layers: Option<&'a RenderLayers>,
    layer: Entity,
    place: GlobalTransform,
    appearance: Appearance,
}

impl Spawner<'_> {
    /// `lift` is how far in front of the layer the object lies.
    fn spawn(&self, object: &Object, lift: f32, commands: &mut Commands) {
        let middle = middle_of(object, self.map);
        let in_map = to_bevy(middle + self.appearance.offset);
        let in_world = map_to_world(&self.place) * bevy_math::Affine2::from_translation(in_map);
        let transform = transform_of(in_world * FLIP_Y, self.place.translation().z + lift);
        let visibility = if object.visible && self.appearance.visible {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
        let name = Name::new(object.name.clone());
        let parent = commands
            .spawn((name, transform, visibility, ObjectOf(self.layer)))
            .id();
        if let Shape::Tile(tile) = object.shape {
            let opacity = self.appearance.opacity * object.opacity;
            let shown = ShownTile {
                map: self.map_entity,
                tile,
                object: object.clone(),
                middle,
                color: self.appearance.tint.faded(opacity),
            };
            self.spawn_sprite(shown, parent, commands);
        }
        // This comes last, so that an observer finds the entity whole.
        commands.entity(parent).insert(MapObject(object.clone()));
    }

    fn spawn_sprite(&self, shown: ShownTile, parent: Entity, commands: &mut Commands) {
        let Some(sprite) = shown.sprite(self.map, self.drawing, self.shared) else {
            return;
        };
        let on_layers = self.on_layers.cloned().unwrap_or_default();
        let mut child = commands.spawn((sprite, on_layers, ChildOf(parent)));
        let data = self.map.tile_data(shown.tile);
        let is_animated = data.is_some_and(|data| data.frame_at(0.0).is_some());
        if is_animated {
            child.insert(shown);
        }
    }
}

fn drawing_order(map: &Map, layer: LayerId, is_top_down: bool) -> Vec<&Object> {
    let mut objects: Vec<_> = map.layers[layer.0].objects().iter().collect();
    if is_top_down {
        let projection = map.grid.projection();
        let y = |object: &Object| projection.transform_point2(object.position).y;
        objects.sort_by(|one, other| y(one).total_cmp(&y(other)));
    }
    objects
}

/// In the pixels of its layer.
fn middle_of(object: &Object, map: &Map) -> Vec2 {
    if let Shape::Tile(tile) = object.shape
        && let Some(size) = map.tile_size(tile)
    {
        let to_layer = map.object_tile_transform(object, tile, size);
        return to_layer.transform_point2(size / 2.0);
    }
    let middle = Rect::around(object.outline()).center();
    map.object_transform(object).transform_point2(middle)
}

impl ShownTile {
    /// What the tile shows now.
    fn sprite(
        &self,
        map: &Map,
        drawing: &Drawing,
        shared: &MapFonts,
    ) -> Option<(Sprite, Transform)> {
        let picture = drawing.renderer.picture(map, self.tile)?;
        let image = shared.textures.get(picture.texture)?.clone();
        let to_layer = map.object_tile_transform(&self.object, self.tile, picture.size);
        let to_parent = Affine2::from_translation(-self.middle) * to_layer;
        let (mut sprite, transform) = sprite_of(&picture.quad(to_parent, Color::WHITE), image);
        let Color { r, g, b, a } = self.color;
        sprite.color = bevy_color::Color::srgba_u8(r, g, b, a);
        Some((sprite, transform))
    }
}

pub(super) fn animate(
    mut sprites: Query<(&ShownTile, &mut Sprite, &mut Transform)>,
    maps: Query<(&TileMap, &Drawing)>,
    assets: Res<Assets<MapAsset>>,
    shared: Res<MapFonts>,
) {
    for (animated, mut sprite, mut transform) in &mut sprites {
        if let Ok((handle, drawing)) = maps.get(animated.map)
            && let Some(asset) = assets.get(&handle.0)
            && let Some((next, place)) = animated.sprite(&asset.map, drawing, &shared)
            && (next.rect != sprite.rect || next.image != sprite.image)
        {
            sprite.image = next.image;
            sprite.rect = next.rect;
            *transform = place;
        }
    }
}
