//! The collision map of a loaded map.

use super::map::{CollisionMap, Tiles};
use crate::assets::{MapAsset, TileMap};
use crate::convert::{affine_to_bevy, map_to_world};
use bevy_asset::Assets;
use bevy_asset::prelude::AssetChanged;
use bevy_ecs::prelude::*;
use bevy_transform::helper::TransformHelper;
use kelapa_tiled::{Obstacles, Rule};
use kelapa_tilemap_collision::Outside;

/// Beside a [`TileMap`], this makes the [`CollisionMap`] once the map has loaded. That follows the
/// map's edits and reloads, and goes when this does. Only one entity should have it.
#[derive(Component, Clone, Debug)]
pub struct MapObstacles {
    /// Which tiles and objects are in the way.
    pub rules: Vec<Rule>,
    /// What lies beyond the map's edge.
    pub outside: Outside,
}

impl MapObstacles {
    /// Obstacles by these rules, with a wall round the map.
    pub fn new(rules: impl Into<Vec<Rule>>) -> Self {
        Self {
            rules: rules.into(),
            outside: Outside::Solid,
        }
    }
}

pub(super) fn follow(
    mut commands: Commands,
    sources: Query<(Entity, Ref<TileMap>, Ref<MapObstacles>)>,
    assets: Res<Assets<MapAsset>>,
    mut collision: Option<ResMut<CollisionMap>>,
    transforms: TransformHelper,
    edited: Query<(), AssetChanged<TileMap>>,
    mut has_failed: Local<bool>,
) {
    let is_of_map = collision
        .as_ref()
        .is_some_and(|collision| matches!(collision.tiles, Tiles::OfMap(_)));
    let loaded = sources.iter().find_map(|(entity, handle, wanted)| {
        Some((entity, &assets.get(&handle.0)?.map, handle, wanted))
    });
    let Some((entity, map, handle, wanted)) = loaded else {
        if is_of_map {
            commands.remove_resource::<CollisionMap>();
        }
        return;
    };
    let place = transforms.compute_global_transform(entity);
    let map_to_world = map_to_world(&place.unwrap_or_default());
    let is_another = handle.is_changed() || wanted.is_changed();
    // A map that has no obstacles by these rules is tried again only when something changes.
    let has_changed = is_another || edited.contains(entity);
    if *has_failed && !has_changed {
        return;
    }

    let outcome = if !is_another
        && let Some(collision) = &mut collision
        && let Tiles::OfMap(obstacles) = &mut collision.tiles
    {
        let updated = obstacles.update(map);
        let to_map = affine_to_bevy(obstacles.to_map());
        collision.place(map_to_world * to_map);
        updated
    } else {
        Obstacles::new(map, &wanted.rules, wanted.outside).map(|obstacles| {
            let to_world = map_to_world * affine_to_bevy(obstacles.to_map());
            let tiles = Tiles::OfMap(Box::new(obstacles));
            commands.insert_resource(CollisionMap::placed(tiles, to_world));
        })
    };
    *has_failed = outcome.is_err();
    if let Err(error) = outcome {
        log::error!("cannot make the map's obstacles: {error}");
        commands.remove_resource::<CollisionMap>();
    }
}
