//! Drawing a map, layer by layer.

use super::pass::{Pass, Target};
use super::{Camera, Sprite, TextHost};
use super::{image::ImageCache, objects::ObjectCache, pictures::Pictures, tiles::TileCache};
use crate::{Basis, Image, ImageId, ImageSource, LayerId, LayerKind, Map, Tile};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{Color, Filter, Material, Paint, Picture, Shapes, Style};

/// Draws one map, and keeps what it has built from frame to frame.
///
/// It follows the map that it is given: through edits, and when a clone or a newly read map takes
/// its place.
///
/// ```
/// # use kelapa_tilemap::kelapa_core::{DrawList, Picture};
/// # use kelapa_tilemap::{Camera, Map, MapRenderer};
/// # fn play(map: &Map, pictures: Vec<Option<Picture>>, list: &mut DrawList, dt: f32) {
/// let mut renderer = MapRenderer::new(map, pictures);
/// // Each frame:
/// renderer.advance(dt);
/// renderer.draw(map, &Camera::whole(map), list);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct MapRenderer {
    /// How textures are read. It starts as [`Filter::Nearest`].
    pub filter: Filter,
    /// The seconds that tile animations have run for. It is all of the renderer that a saved game
    /// or a rollback needs.
    pub time: f64,
    /// Whether objects that are only shapes are drawn, as the editor marks them. It starts as
    /// `false`.
    pub marks_shapes: bool,
    /// Whether objects that show a tile are drawn. It starts as `true`. An engine that makes sprites
    /// of them turns it off.
    pub draws_tile_objects: bool,
    materials: BTreeMap<LayerId, Material>,
    /// By source and colour key, since a map that is read again may number its images otherwise.
    given: BTreeMap<ImageKey, Option<Picture>>,
    /// What `lacking`, `pictures` and `layers` were made for.
    basis: Option<Basis>,
    lacking: Vec<ImageId>,
    pictures: Pictures,
    layers: Vec<LayerCache>,
    sprite_order: Vec<usize>,
}

type ImageKey = (ImageSource, Option<[u8; 4]>);

fn image_key(image: &Image) -> ImageKey {
    (image.source.clone(), image.color_key.map(Color::to_array))
}

#[derive(Clone, Debug, Default)]
struct LayerCache {
    tiles: TileCache,
    objects: ObjectCache,
    image: ImageCache,
}

impl MapRenderer {
    /// Takes a picture for each of [`Map::images`], in order. The tiles of an image that is `None`
    /// are left out.
    pub fn new(map: &Map, images: impl IntoIterator<Item = Option<Picture>>) -> Self {
        let mut renderer = Self {
            filter: Filter::Nearest,
            time: 0.0,
            marks_shapes: false,
            draws_tile_objects: true,
            materials: BTreeMap::new(),
            given: map.images.iter().map(image_key).zip(images).collect(),
            basis: None,
            lacking: Vec::new(),
            pictures: Pictures::default(),
            layers: Vec::new(),
            sprite_order: Vec::new(),
        };
        renderer.follow(map);
        renderer
    }

    /// The images of the map that it has been given nothing for, as when the map was read again
    /// with a new tileset.
    pub fn lacking_images(&mut self, map: &Map) -> &[ImageId] {
        self.follow(map);
        &self.lacking
    }

    /// Gives it the picture of an image, in place of any that it had.
    pub fn set_picture(&mut self, image: &Image, picture: Option<Picture>) {
        self.given.insert(image_key(image), picture);
        self.basis = None;
    }

    /// Draws a layer through a material. That of a group goes to the layers in it that have none.
    /// [`Material::PLAIN`] takes it away again.
    pub fn set_material(&mut self, layer: LayerId, material: impl Into<Material>) {
        match material.into() {
            Material::PLAIN => self.materials.remove(&layer),
            material => self.materials.insert(layer, material),
        };
    }

    fn material(&self, map: &Map, layer: LayerId) -> Material {
        let nearest = map.lineage(layer).find_map(|id| self.materials.get(&id));
        nearest.copied().unwrap_or_default()
    }

    fn is_made_for(&self, map: &Map) -> bool {
        self.basis
            .as_ref()
            .is_some_and(|basis| basis.holds_for(map))
    }

    /// Starts afresh if the map's gids may have another meaning than before.
    fn follow(&mut self, map: &Map) {
        if self.is_made_for(map) {
            return;
        }
        let is_lacking = |id: &ImageId| !self.given.contains_key(&image_key(&map.images[id.0]));
        self.lacking = (0..map.images.len())
            .map(ImageId)
            .filter(is_lacking)
            .collect();
        self.pictures = self.pictures_of(map);
        self.layers.clear();
        self.basis = Some(Basis::of(map));
    }

    fn pictures_of(&self, map: &Map) -> Pictures {
        let picture = |image: &Image| self.given.get(&image_key(image)).cloned().flatten();
        Pictures::new(map, map.images.iter().map(picture).collect())
    }

    /// Moves tile animations on by `dt` seconds.
    pub fn advance(&mut self, dt: f32) {
        if dt.is_finite() {
            self.time += f64::from(dt);
        }
    }

    /// The picture that a tile shows now, without its flips.
    pub fn picture(&self, map: &Map, tile: Tile) -> Option<Picture> {
        if self.is_made_for(map) {
            self.pictures.tile_at(map, tile, self.time)
        } else {
            self.pictures_of(map).tile_at(map, tile, self.time)
        }
    }

    /// Draws every visible layer, clipped to the camera's viewport. Text objects are left out.
    pub fn draw(&mut self, map: &Map, camera: &Camera, shapes: &mut Shapes) {
        self.draw_with_sprites(map, camera, LayerId(0), &[], shapes);
    }

    /// As [`draw`](Self::draw), with `sprites` sorted by y among the tiles or objects of the layer
    /// `among`.
    pub fn draw_with_sprites(
        &mut self,
        map: &Map,
        camera: &Camera,
        among: LayerId,
        sprites: &[Sprite],
        shapes: &mut Shapes,
    ) {
        self.draw_all(map, camera, among, sprites, Target::Shapes(shapes));
    }

    /// As [`draw_with_sprites`](Self::draw_with_sprites), and `host` draws each text object in its
    /// turn.
    pub fn draw_with_text(
        &mut self,
        map: &Map,
        camera: &Camera,
        among: LayerId,
        sprites: &[Sprite],
        host: &mut dyn TextHost,
    ) {
        self.draw_all(map, camera, among, sprites, Target::Host(host));
    }

    /// Draws one layer and the sprites among it, with no clip. A group draws nothing itself.
    pub fn draw_layer(
        &mut self,
        map: &Map,
        camera: &Camera,
        id: LayerId,
        sprites: &[Sprite],
        shapes: &mut Shapes,
    ) {
        self.follow(map);
        self.draw_one(map, camera, id, sprites, Target::Shapes(shapes));
    }

    /// As [`draw_layer`](Self::draw_layer), and `host` draws each text object in its turn.
    pub fn draw_layer_with_text(
        &mut self,
        map: &Map,
        camera: &Camera,
        id: LayerId,
        sprites: &[Sprite],
        host: &mut dyn TextHost,
    ) {
        self.follow(map);
        self.draw_one(map, camera, id, sprites, Target::Host(host));
    }

    fn draw_all(
        &mut self,
        map: &Map,
        camera: &Camera,
        among: LayerId,
        sprites: &[Sprite],
        mut target: Target<'_>,
    ) {
        self.follow(map);
        let viewport = camera.viewport.transformed(camera.to_target);
        target.shapes().push_clip(viewport);
        for layer in map.layer_ids() {
            let sprites = if layer == among { sprites } else { &[] };
            self.draw_one(map, camera, layer, sprites, target.reborrow());
        }
        // Sprites whose layer does not exist go on top, and are not lost.
        if map.layer(among).is_none() {
            self.draw_one(map, camera, among, sprites, target.reborrow());
        }
        target.shapes().pop_clip();
    }

    /// Draws a layer of a map that has been [followed](Self::follow).
    fn draw_one(
        &mut self,
        map: &Map,
        camera: &Camera,
        id: LayerId,
        sprites: &[Sprite],
        mut target: Target<'_>,
    ) {
        self.sort_sprites(sprites);
        self.layers.resize_with(map.layers.len(), Default::default);

        let appearance = map.appearance(id);
        let shift = camera.shift(map, appearance);
        let transform = camera.placing_transform(map, appearance);
        let viewport_to_layer = transform.inverse() * camera.to_target;
        let view = camera.viewport.bounds(viewport_to_layer);
        let color = appearance.tint.faded(appearance.opacity);
        let style = Style {
            blend: appearance.blend,
            filter: if camera.pixel_perfect {
                Filter::Nearest
            } else {
                self.filter
            },
            material: self.material(map, id),
        };
        let mut pass = Pass {
            map,
            grid: map.layer_grid(id),
            camera,
            pictures: &self.pictures,
            time: self.time,
            draws_tile_objects: self.draws_tile_objects,
            transform,
            shift,
            view,
            paint: Paint { color, style },
            target: target.reborrow(),
            sprites,
            waiting_sprites: &self.sprite_order,
            sprite_transform: camera.transform(),
            last_animated: None,
        };

        let has_view = camera.zoom > 0.0 && view.size().is_finite() && !view.is_empty();
        let shows = has_view && appearance.visible && color.a > 0;
        if shows && let Some(layer) = map.layer(id) {
            let cache = &mut self.layers[id.0];
            match &layer.kind {
                LayerKind::Tiles(tiles) => cache.tiles.draw(tiles, &mut pass),
                LayerKind::Objects(objects) => {
                    cache.objects.draw(objects, self.marks_shapes, &mut pass)
                }
                LayerKind::Image(image) => cache.image.draw(image, &mut pass),
                LayerKind::Group => {}
            }
        }
        pass.draw_remaining_sprites();
    }

    /// Orders the sprites from the top down. A stable sort would allocate, so the index breaks
    /// ties.
    fn sort_sprites(&mut self, sprites: &[Sprite]) {
        self.sprite_order.clear();
        self.sprite_order.extend(0..sprites.len());
        self.sprite_order.sort_unstable_by(|&one, &other| {
            let by_height = sprites[one].y.total_cmp(&sprites[other].y);
            by_height.then(one.cmp(&other))
        });
    }
}
