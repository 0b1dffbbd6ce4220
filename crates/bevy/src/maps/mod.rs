//! Maps in Bevy's 2D renderer, and their objects as entities.
//!
//! Layer number `n` is a child of the [`TileMap`] at a z of `n`, so a sprite at `n + 0.5` lies over
//! that layer and under the next.
//!
//! ```
//! use bevy::prelude::*;
//! use kelapa_bevy::prelude::*;
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     commands.spawn(TileMap(assets.load("island.tmx")));
//! }
//!
//! fn equip(added: On<Add, MapObject>, objects: Query<&MapObject>, mut commands: Commands) -> Result {
//!     if objects.get(added.entity)?.0.class == "crate" {
//!         commands.entity(added.entity).insert(Body::new(Vec2::splat(16.0)));
//!     }
//!     Ok(())
//! }
//!
//! App::new().add_systems(Startup, start).add_observer(equip);
//! ```

mod drawing;
mod objects;

pub use drawing::{MapFilter, MapFonts, MapLayer};
pub use objects::{LayerObjects, MapObject, ObjectOf};

use crate::assets::TileMap;
use crate::render::{DrawSystems, ShapesPlugin};
use bevy_app::{App, Plugin, PostUpdate};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;

/// Draws every [`TileMap`], and spawns its objects. Add it after Bevy's `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapsPlugin;

impl Plugin for MapsPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            drawing::follow,
            objects::spawn,
            objects::animate,
            drawing::draw,
        );
        app.add_plugins(ShapesPlugin)
            .init_resource::<MapFonts>()
            .register_required_components::<TileMap, Visibility>()
            .add_observer(drawing::remove)
            .add_systems(PostUpdate, systems.chain().in_set(DrawSystems));
    }
}
