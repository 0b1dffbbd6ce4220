//! A map into the draw list.

mod camera;
mod image;
mod marks;
mod objects;
mod pictures;
mod screen_grid;
mod tiles;

pub use camera::Camera;

use crate::{Basis, Image, ImageId, ImageSource, LayerId, LayerKind, Map, Tile};
use alloc::{collections::BTreeMap, vec::Vec};
use image::ImageCache;
use kelapa_core::{Affine2, Color, DrawList, Filter, Paint, Picture, Quad, Rect, Style, Vec2};
use objects::ObjectCache;
use pictures::Pictures;
use tiles::TileCache;

/// A picture of the game's own, to be drawn among a layer's tiles or objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// What to draw.
    pub picture: Picture,
    /// From the picture to map pixels.
    pub transform: Affine2,
    /// The y at which it stands, in map pixels. It is drawn over the rows of tiles whose middle is higher up.
    pub y: f32,
    /// Its tint and style.
    pub paint: Paint,
}

/// Draws one map, and keeps what it has built from frame to frame.
///
/// It follows the map that it is given: through edits, and when a clone or a newly read map takes its place.
#[derive(Clone, Debug)]
pub struct MapRenderer {
    /// How textures are read. It starts as [`Filter::Nearest`].
    pub filter: Filter,
    /// The seconds that tile animations have run for.
    pub time: f64,
    /// Whether objects that are only shapes are drawn, as the editor marks them. It starts as `false`.
    pub marks_shapes: bool,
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
    /// Takes a picture for each of [`Map::images`], in order. The tiles of an image that is `None` are left out.
    pub fn new(map: &Map, images: impl IntoIterator<Item = Option<Picture>>) -> Self {
        let mut renderer = Self {
            filter: Filter::Nearest,
            time: 0.0,
            marks_shapes: false,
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

    /// The images of the map that it has been given nothing for, as when the map was read again with a new tileset.
    pub fn lacking_images(&mut self, map: &Map) -> &[ImageId] {
        self.follow(map);
        &self.lacking
    }

    /// Gives it the picture of an image, in place of any that it had.
    pub fn set_picture(&mut self, image: &Image, picture: Option<Picture>) {
        self.given.insert(image_key(image), picture);
        self.basis = None;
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

    /// Draws every visible layer, clipped to the camera's viewport.
    pub fn draw(&mut self, map: &Map, camera: &Camera, list: &mut DrawList) {
        self.draw_with_sprites(map, camera, LayerId(0), &[], list);
    }

    /// As [`draw`](Self::draw), with `sprites` sorted by y among the tiles or objects of the layer `among`.
    pub fn draw_with_sprites(
        &mut self,
        map: &Map,
        camera: &Camera,
        among: LayerId,
        sprites: &[Sprite],
        list: &mut DrawList,
    ) {
        self.follow(map);
        list.push_clip(camera.viewport.transformed(camera.to_target));
        for layer in map.layer_ids() {
            self.draw_followed(
                map,
                camera,
                layer,
                if layer == among { sprites } else { &[] },
                list,
            );
        }
        if map.layer(among).is_none() {
            self.draw_followed(map, camera, among, sprites, list);
        }
        list.pop_clip();
    }

    /// Draws one layer and the sprites among it, with no clip. A group draws nothing itself.
    pub fn draw_layer(
        &mut self,
        map: &Map,
        camera: &Camera,
        id: LayerId,
        sprites: &[Sprite],
        list: &mut DrawList,
    ) {
        self.follow(map);
        self.draw_followed(map, camera, id, sprites, list);
    }

    fn draw_followed(
        &mut self,
        map: &Map,
        camera: &Camera,
        id: LayerId,
        sprites: &[Sprite],
        list: &mut DrawList,
    ) {
        let appearance = map.appearance(id);
        let shift = camera.shift(map, appearance);
        let transform = camera.shifted_transform(shift);
        let view = camera
            .viewport
            .bounds(transform.inverse() * camera.to_target);

        self.sprite_order.clear();
        self.sprite_order.extend(0..sprites.len());
        self.sprite_order.sort_unstable_by(|&one, &other| {
            sprites[one]
                .y
                .total_cmp(&sprites[other].y)
                .then(one.cmp(&other))
        });
        self.layers.resize_with(map.layers.len(), Default::default);
        let style = Style {
            blend: appearance.blend,
            ..self.filter.into()
        };
        let mut pass = Pass {
            map,
            camera,
            pictures: &self.pictures,
            time: self.time,
            transform,
            view,
            paint: Paint {
                color: faded(appearance.tint, appearance.opacity),
                style,
            },
            list,
            sprites,
            waiting_sprites: &self.sprite_order,
            sprite_transform: camera.transform(),
            shift,
            last_animated: None,
        };
        let shows = appearance.visible
            && pass.paint.color.a > 0
            && camera.zoom > 0.0
            && view.size().is_finite();
        match map
            .layer(id)
            .filter(|_| shows && !view.is_empty())
            .map(|layer| &layer.kind)
        {
            Some(LayerKind::Tiles(tiles)) => self.layers[id.0].tiles.draw(tiles, &mut pass),
            Some(LayerKind::Objects(objects)) => {
                self.layers[id.0]
                    .objects
                    .draw(objects, self.marks_shapes, &mut pass)
            }
            Some(LayerKind::Image(image)) => self.layers[id.0].image.draw(image, &mut pass),
            Some(LayerKind::Group) | None => {}
        }
        pass.draw_sprites(|_| true);
    }
}

/// The drawing of one layer.
struct Pass<'a> {
    map: &'a Map,
    camera: &'a Camera,
    pictures: &'a Pictures,
    time: f64,
    /// From the layer's pixels to the target's.
    transform: Affine2,
    /// The layer's pixels that show.
    view: Rect,
    paint: Paint,
    list: &'a mut DrawList,
    sprites: &'a [Sprite],
    /// Indexes of the sprites that are yet to be drawn, from the top down.
    waiting_sprites: &'a [usize],
    sprite_transform: Affine2,
    /// From the layer's pixels to the map's.
    shift: Vec2,
    /// Water and the like come in long runs of one tile.
    last_animated: Option<(Tile, Quad)>,
}

impl Pass<'_> {
    fn add_quads(&mut self, quads: &[Quad]) {
        // The layer's quads are white, so the tint replaces their colour.
        let (transform, color) = (self.transform, self.paint.color);
        let place = |quad: &Quad| Quad {
            corners: quad
                .corners
                .map(|corner| transform.transform_point2(corner)),
            color,
            ..*quad
        };
        self.list
            .add_quads(quads.iter().map(place), self.paint.style);
    }

    fn has_sprites(&self) -> bool {
        !self.sprites.is_empty()
    }

    /// Draws the sprites that stand higher up than a y of the layer.
    fn draw_sprites_above(&mut self, y: f32) {
        let y = y + self.shift.y;
        self.draw_sprites(|sprite| sprite.y < y);
    }

    fn draw_sprites(&mut self, is_due: impl Fn(&Sprite) -> bool) {
        while let Some((&next, rest)) = self.waiting_sprites.split_first()
            && is_due(&self.sprites[next])
        {
            let sprite = &self.sprites[next];
            sprite.picture.draw(
                self.list,
                self.camera
                    .snapped_picture(self.sprite_transform * sprite.transform),
                sprite.paint,
            );
            self.waiting_sprites = rest;
        }
    }
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha((f32::from(color.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8)
}
