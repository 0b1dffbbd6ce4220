//! Kelapa's drawing as Bevy's 2D meshes. The plugins for maps and screens share it.

mod material;
mod meshes;
mod painter;
mod recent;
mod textures;

pub(crate) use painter::{Painter, Space};
pub(crate) use textures::Textures;

use crate::assets::AssetsPlugin;
use bevy_app::{App, Plugin, PostUpdate};
use bevy_asset::{AssetEventSystems, Assets, embedded_asset};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::Image;
use bevy_mesh::Mesh;
use bevy_sprite_render::Material2dPlugin;
use bevy_transform::TransformSystems;
use material::ShapeMaterial;

/// The systems in `PostUpdate` that turn maps and screens into meshes. Move cameras before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawSystems;

pub(crate) struct ShapesPlugin;

impl Plugin for ShapesPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Assets<ShapeMaterial>>() {
            return;
        }
        embedded_asset!(app, "shape.wgsl");
        // What is made here has to reach the renderer on the same frame.
        let in_time = DrawSystems
            .after(CameraUpdateSystems)
            .before(AssetEventSystems)
            .before(TransformSystems::Propagate);
        app.add_plugins((AssetsPlugin, Material2dPlugin::<ShapeMaterial>::default()))
            .configure_sets(PostUpdate, in_time);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// All of Bevy that drawing changes.
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub(crate) commands: Commands<'w, 's>,
    pub(crate) images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ShapeMaterial>>,
}
