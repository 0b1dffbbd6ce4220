//! Loaders for maps, sprite sheets, layouts, screen tables and scripts.
//!
//! A loader is chosen by the type that you ask for, so a `.json` file can be any of these. Each
//! reads the files that its own file names, and Bevy loads it again when any of them changes.

pub(crate) mod files;
mod layouts;
pub(crate) mod loader;
mod map;
pub(crate) mod pictures;
mod script;
mod sheet;

pub use files::{AssetFiles, FileAsset};
pub use layouts::{LayoutAsset, ScreenTableAsset};
pub use map::{MapAsset, TileMap};
pub use script::ScriptAsset;
pub use sheet::SheetAsset;

use bevy_app::{App, Plugin};
use bevy_asset::{AssetApp, Assets};
use bevy_image::Image;
use loader::{Loader, ReadAsset};

/// Registers the assets of this module and their loaders. Add it after Bevy's `AssetPlugin`. The
/// plugins for maps and screens add it themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct AssetsPlugin;

impl Plugin for AssetsPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Assets<MapAsset>>() {
            return;
        }
        // A server has no `ImagePlugin`.
        if !app.world().contains_resource::<Assets<Image>>() {
            app.init_asset::<Image>();
        }
        register::<FileAsset>(app);
        register::<LayoutAsset>(app);
        register::<MapAsset>(app);
        register::<ScreenTableAsset>(app);
        register::<ScriptAsset>(app);
        register::<SheetAsset>(app);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn register<A: ReadAsset>(app: &mut App) {
    app.init_asset::<A>()
        .register_asset_loader(Loader::<A>::new());
}
