//! The layers of a map, as far as a camera sees them.

use crate::assets::loader::default_font;
use crate::assets::{MapAsset, TileMap};
use crate::convert::{map_to_world, to_kelapa};
use crate::render::{Painter, Scene, Space, Textures};
use bevy_asset::{Assets, Handle};
use bevy_camera::visibility::{RenderLayers, Visibility};
use bevy_camera::{Camera, Camera2d};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use kelapa_assets::MapText;
use kelapa_assets::kelapa_text::{FontId, Fonts, TextLayout};
use kelapa_core::{DrawList, Filter, Picture, Rect, TextureId};
use kelapa_tiled::{LayerId, MapRenderer};

/// A layer of a map, as a child of its [`TileMap`]. It has the layer's `Name`. Set its `Visibility`
/// to hide it, or its z to put it elsewhere among the layers.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform, Visibility)]
pub struct MapLayer(pub LayerId);

/// Beside a [`TileMap`], how its layers are filtered. Without it they show the nearest texel.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapFilter(pub Filter);

/// The fonts of text objects.
#[derive(Resource, Debug)]
pub struct MapFonts {
    /// Add the families that your maps name.
    pub fonts: Fonts,
    /// The font of text whose own is not among them. It starts as Ubuntu Light.
    pub default_font: FontId,
    layout: TextLayout,
    /// All maps draw into one list, since the glyphs' textures belong to it.
    list: DrawList,
    pub(super) textures: Textures,
}

impl Default for MapFonts {
    fn default() -> Self {
        let mut fonts = Fonts::new();
        Self {
            default_font: fonts.add(default_font()),
            fonts,
            layout: TextLayout::default(),
            list: DrawList::new(),
            textures: Textures::default(),
        }
    }
}

/// What is kept of a map that has loaded.
#[derive(Component, Debug)]
pub(super) struct Drawing {
    pub(super) renderer: MapRenderer,
    /// What the renderer was made for, and the ids of those images.
    described: Vec<kelapa_tiled::Image>,
    images: Vec<Option<Handle<Image>>>,
    textures: Vec<TextureId>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) entity: Entity,
    name: String,
    painter: Painter,
}

impl Drawing {
    fn new(asset: &MapAsset, shared: &mut MapFonts) -> Self {
        let mut textures = Vec::new();
        let mut picture_of = |image: &Option<Handle<Image>>, size: Option<kelapa_core::UVec2>| {
            let size = size?.as_vec2();
            let texture = shared.textures.adopt(image.clone()?, &mut shared.list);
            textures.push(texture);
            Some(Picture::whole(texture, size))
        };
        let images = asset.images.iter().zip(&asset.map.images);
        let pictures = images.map(|(image, described)| picture_of(image, described.size));
        let mut renderer = MapRenderer::new(&asset.map, pictures);
        renderer.draws_tile_objects = false;
        Self {
            renderer,
            described: asset.map.images.clone(),
            images: asset.images.clone(),
            textures,
            layers: Vec::new(),
        }
    }

    /// Whether the map still has the images and the layers that this was made for.
    fn suits(&self, asset: &MapAsset) -> bool {
        let names = asset.map.layers.iter().map(|layer| &layer.name);
        let has_same_images = self.images == asset.images && self.described == asset.map.images;
        has_same_images && names.eq(self.layers.iter().map(|layer| &layer.name))
    }
}

/// Starts afresh with each map that has loaded, or has changed by more than its renderer follows.
pub(super) fn follow(
    mut commands: Commands,
    maps: Query<(Entity, Ref<TileMap>, Option<&Drawing>)>,
    assets: Res<Assets<MapAsset>>,
    mut shared: ResMut<MapFonts>,
) {
    for (entity, handle, drawing) in &maps {
        let asset = assets.get(&handle.0);
        let is_current = drawing.is_some_and(|drawing| {
            !handle.is_changed() && asset.is_some_and(|asset| drawing.suits(asset))
        });
        if is_current {
            continue;
        }
        if drawing.is_some() {
            commands.entity(entity).remove::<Drawing>();
        }
        let Some(asset) = asset else { continue };
        let mut drawing = Drawing::new(asset, &mut shared);
        for (id, layer) in asset.map.layer_ids().zip(&asset.map.layers) {
            let place = Transform::from_xyz(0.0, 0.0, id.0 as f32);
            let name = Name::new(layer.name.clone());
            let child = commands
                .spawn((MapLayer(id), name, place, ChildOf(entity)))
                .id();
            drawing.layers.push(Layer {
                entity: child,
                name: layer.name.clone(),
                painter: Painter::new(child, Space::Parent),
            });
        }
        commands.entity(entity).insert(drawing);
    }
}

/// Takes a map's layers, objects and textures away with it.
pub(super) fn remove(
    removed: On<Remove, (TileMap, Drawing)>,
    mut drawings: Query<&mut Drawing>,
    mut shared: ResMut<MapFonts>,
    mut commands: Commands,
) {
    let Ok(mut drawing) = drawings.get_mut(removed.entity) else {
        return;
    };
    for texture in drawing.textures.drain(..) {
        shared.list.textures.release(texture);
    }
    for layer in drawing.layers.drain(..) {
        commands.entity(layer.entity).try_despawn();
    }
}

type Cameras<'w, 's> =
    Query<'w, 's, (Entity, &'static Camera, Option<&'static RenderLayers>), With<Camera2d>>;

type Drawn<'a> = (
    Entity,
    &'a TileMap,
    &'a mut Drawing,
    Option<&'a MapFilter>,
    Option<&'a RenderLayers>,
);

pub(super) fn draw(
    mut maps: Query<Drawn>,
    cameras: Cameras,
    transforms: TransformHelper,
    assets: Res<Assets<MapAsset>>,
    time: Res<Time>,
    mut shared: ResMut<MapFonts>,
    mut scene: Scene,
) {
    let shared = &mut *shared;
    for (entity, handle, mut drawing, filter, on_layers) in &mut maps {
        let Some(MapAsset { map, .. }) = assets.get(&handle.0) else {
            continue;
        };
        let Drawing {
            renderer, layers, ..
        } = &mut *drawing;
        renderer.advance(time.delta_secs());
        renderer.filter = filter.map_or(Filter::Nearest, |filter| filter.0);

        // With the viewport on the view, the renderer draws in the map's own pixels.
        let view = view_of(entity, on_layers, &cameras, &transforms);
        let mut camera = kelapa_tiled::Camera::new(view);
        camera.center = view.center();
        camera.snap = false;
        for (id, layer) in map.layer_ids().zip(layers) {
            // The game may have despawned a layer that it has no use for.
            if scene.commands.get_spawned_entity(layer.entity).is_err() {
                continue;
            }
            let mut host = MapText {
                fonts: &mut shared.fonts,
                default_font: shared.default_font,
                layout: &mut shared.layout,
                list: &mut shared.list,
            };
            renderer.draw_layer_with_text(map, &camera, id, &[], &mut host);
            shared.textures.prepare(&shared.list, &mut scene.images);
            let painter = &mut layer.painter;
            painter.paint(&shared.list, &shared.textures, view, on_layers, &mut scene);
            shared.textures.end_frame(&mut shared.list);
        }
    }
    // The last map may have gone, and left textures to free.
    shared.textures.end_frame(&mut shared.list);
}

/// The pixels of a map round all that the cameras see of it.
fn view_of(
    map: Entity,
    on_layers: Option<&RenderLayers>,
    cameras: &Cameras,
    transforms: &TransformHelper,
) -> Rect {
    let place_of = |entity| {
        transforms
            .compute_global_transform(entity)
            .unwrap_or_default()
    };
    let to_map = map_to_world(&place_of(map)).inverse();
    let on_layers = on_layers.unwrap_or_default();
    let seeing = cameras.iter().filter(|(_, camera, layers)| {
        camera.is_active && layers.unwrap_or_default().intersects(on_layers)
    });
    let corners = seeing.flat_map(|(entity, camera, _)| {
        let place = place_of(entity);
        let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
        let signs = signs.into_iter();
        signs.filter_map(move |sign| camera.ndc_to_world(&place, sign.extend(0.5)))
    });
    Rect::around(corners.map(|corner| to_kelapa(to_map.transform_point2(corner.truncate()))))
}
