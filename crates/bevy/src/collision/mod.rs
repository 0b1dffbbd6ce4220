//! Bodies and characters that move against a tile grid in `FixedUpdate`.
//!
//! ```
//! use bevy::prelude::*;
//! use kelapa_bevy::kelapa_tilemap_collision::{CellRect, Grid, Outside, TileSize};
//! use kelapa_bevy::prelude::*;
//!
//! let room = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(20, 10), Outside::Solid)?;
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, CollisionPlugin));
//! // The room reaches from (0, 0) up to (320, 160).
//! app.insert_resource(CollisionMap::new(room, Vec2::new(0.0, 160.0)));
//! app.world_mut().spawn((
//!     Body::new(Vec2::splat(12.0)),
//!     Transform::from_xyz(40.0, 80.0, 0.0),
//!     Velocity(Vec2::new(0.0, -100.0)),
//! ));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod characters;
mod map;
#[cfg(feature = "assets")]
mod obstacles;
mod sensors;

pub use bodies::{Body, Contact, Velocity};
pub use characters::{Character, MovingPlatform};
pub use map::CollisionMap;
#[cfg(feature = "assets")]
pub use obstacles::MapObstacles;
pub use sensors::{Sensor, Triggered};

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;

/// Moves every [`Body`] by its [`Velocity`] against the [`CollisionMap`]. Nothing moves while there
/// is no such resource.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionPlugin;

/// The systems in `FixedUpdate` that move bodies. Set velocities before them, and read contacts
/// after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CollisionSystems;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Messages<Contact>>() {
            return;
        }
        let systems = (
            sensors::notice_teleports,
            bodies::slide,
            characters::step,
            sensors::sense,
        )
            .chain()
            .run_if(resource_exists::<CollisionMap>)
            .in_set(CollisionSystems);
        app.add_message::<Contact>()
            .add_message::<Triggered>()
            .add_systems(FixedUpdate, systems);
        #[cfg(feature = "assets")]
        app.add_systems(
            bevy_app::FixedPreUpdate,
            obstacles::follow
                .run_if(resource_exists::<bevy_asset::Assets<crate::assets::MapAsset>>),
        );
    }

    /// The plugin for navigation adds this one too.
    fn is_unique(&self) -> bool {
        false
    }
}
