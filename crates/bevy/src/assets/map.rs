//! Tiled maps and LDtk levels.

use super::loader::{ReadAsset, Reading};
use super::pictures::image_of;
use bevy_asset::{AsAssetId, Asset, AssetId, Handle, LoadContext};
use bevy_ecs::component::Component;
use bevy_image::Image;
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;
use kelapa_assets::kelapa_source::{Diagnostic, Files};
use kelapa_core::{Picture, TextureChange, TextureId};
use kelapa_ldtk::Project;
use kelapa_screens::Context;
use kelapa_tiled::Map;
use std::collections::BTreeMap;
use std::mem;

/// A Tiled map or an LDtk level, with its pictures.
///
/// `"world.ldtk#Cave"` is the level named `Cave`, and `"world.ldtk"` is the first level.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MapAsset {
    /// The map, in its own pixels with y down. Drawing and collision follow your edits.
    pub map: Map,
    /// One for each of [`Map::images`]. An image that could not be loaded is a warning, and `None`.
    #[dependency]
    pub images: Vec<Option<Handle<Image>>>,
}

/// Puts a map into the world. Its top left corner lies at the entity, so the point that an editor
/// shows as (32, 48) is 32 to the right of the entity and 48 below it.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct TileMap(pub Handle<MapAsset>);

impl AsAssetId for TileMap {
    type Asset = MapAsset;

    fn as_asset_id(&self) -> AssetId<MapAsset> {
        self.0.id()
    }
}

type Images = BTreeMap<TextureId, Handle<Image>>;

impl ReadAsset for MapAsset {
    const EXTENSIONS: &'static [&'static str] = &["ldtk", "tmj", "tmx"];

    fn read(
        file: &str,
        reading: &mut Reading,
        context: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let text = reading.files.text(file)?;
        if kelapa_ldtk::is_project(&text) {
            return read_project(file, &text, reading, context);
        }
        let mut map = Map::read(file, &text, &mut reading.files)?;
        let pictures = reading.host().loading.map_pictures(file, &mut map)?;
        Ok(Self::new(map, &pictures, &add_images(reading, context)))
    }
}

impl MapAsset {
    fn new(map: Map, pictures: &[Option<Picture>], images: &Images) -> Self {
        let image = |picture: &Option<Picture>| images.get(&picture.as_ref()?.texture).cloned();
        Self {
            map,
            images: pictures.iter().map(image).collect(),
        }
    }
}

/// Adds each level under its name, and gives the first.
fn read_project(
    file: &str,
    text: &str,
    reading: &mut Reading,
    context: &mut LoadContext<'_>,
) -> Result<MapAsset, Diagnostic> {
    let mut project = Project::read(file, text)?;
    reading.warnings.append(mem::take(&mut project.warnings));
    let mut read_level = |id| {
        let mut map = project.load(id, &mut reading.files)?.map;
        let pictures = reading.host().loading.map_pictures(file, &mut map)?;
        Ok((map, pictures))
    };
    // Every level is tried before any error counts, so that their files are fetched together.
    let outcomes: Vec<_> = project.level_ids().map(&mut read_level).collect();
    let levels: Vec<_> = outcomes.into_iter().collect::<Result<_, Diagnostic>>()?;

    let images = add_images(reading, context);
    let mut first = None;
    for (info, (map, pictures)) in project.levels().iter().zip(levels) {
        let level = MapAsset::new(map, &pictures, &images);
        first.get_or_insert_with(|| level.clone());
        // Levels of two worlds may share a name, which then stands for the first.
        let is_taken = context.get_labeled(&info.name).is_some();
        let label = if is_taken { &info.iid } else { &info.name };
        context.add_labeled_asset(label.clone(), level);
    }
    first.ok_or_else(|| Diagnostic::new(file, "expected a project with a level, found none"))
}

/// Makes a labelled image of each texture that has been loaded.
fn add_images(reading: &Reading, context: &mut LoadContext<'_>) -> Images {
    let mut images = Images::new();
    for change in reading.list.textures.changes() {
        if let TextureChange::Create { id, bitmap } = change {
            let label = format!("image/{}", images.len());
            let image = context.add_labeled_asset(label, image_of(bitmap.clone()));
            images.insert(*id, image);
        }
    }
    images
}
