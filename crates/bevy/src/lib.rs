#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "assets")]
pub mod assets;
#[cfg(feature = "collision")]
pub mod collision;
mod convert;
#[cfg(feature = "maps")]
pub mod maps;
#[cfg(feature = "navigation")]
pub mod navigation;
#[cfg(any(feature = "maps", feature = "screens"))]
pub mod render;
#[cfg(feature = "screens")]
pub mod screens;

pub use kelapa_core;
#[cfg(feature = "navigation")]
pub use kelapa_navigation;
#[cfg(feature = "collision")]
pub use kelapa_tilemap_collision;
#[cfg(feature = "assets")]
pub use {kelapa_screens, kelapa_script, kelapa_tiled};

/// The plugins, and the names that most games use.
pub mod prelude {
    #[cfg(feature = "assets")]
    pub use crate::assets::{
        AssetsPlugin, LayoutAsset, MapAsset, ScreenTableAsset, ScriptAsset, SheetAsset, TileMap,
    };
    #[cfg(all(feature = "assets", feature = "collision"))]
    pub use crate::collision::MapObstacles;
    #[cfg(feature = "collision")]
    pub use crate::collision::{
        Body, Character, CollisionMap, CollisionPlugin, CollisionSystems, Contact, MovingPlatform,
        Sensor, Triggered, Velocity,
    };
    #[cfg(feature = "maps")]
    pub use crate::maps::{MapLayer, MapObject, MapsPlugin};
    #[cfg(feature = "navigation")]
    pub use crate::navigation::{NavigationPlugin, Navigator, PathEnded, Paths};
    #[cfg(feature = "screens")]
    pub use crate::screens::{ScreenEvent, Screens, ScreensCamera, ScreensPlugin};
    #[cfg(all(feature = "assets", feature = "collision"))]
    pub use kelapa_tiled::Rule;
    #[cfg(feature = "collision")]
    pub use kelapa_tilemap_collision::{Contacts, Layers};
}
