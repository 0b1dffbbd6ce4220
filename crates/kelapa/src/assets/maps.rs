//! Tiled maps with their pictures.

use super::Assets;
use kelapa_assets::{Loader, Loading};
use kelapa_core::{Color, Picture, Rect};
use kelapa_source::{Diagnostic, Files};
use kelapa_text::{Align, Format, Ink};
use kelapa_tiled::{Camera, Image, ImageSource, Layer, LayerId, Map, MapRenderer, Shape};

impl Assets {
    /// Reads a map and loads its pictures. A missing picture is a warning, and so is a tile that its picture lacks.
    pub fn load_map(&mut self, path: &str) -> Result<(Map, MapRenderer), Diagnostic> {
        let mut map = Map::read(path, &self.files.text(path)?, &mut self.files)?;
        self.map_renderer(path, &mut map)
            .map(|renderer| (map, renderer))
    }

    /// Loads the pictures of a map that was read from `path`, and takes over its warnings.
    pub fn map_renderer(&mut self, path: &str, map: &mut Map) -> Result<MapRenderer, Diagnostic> {
        let pictures = self
            .loading()
            .load_each(&mut map.images, |loading, image| {
                let picture = map_picture(path, image, loading)?;
                image.size = Some(picture.size.as_uvec2());
                Ok(picture)
            })?;
        self.warnings.append(std::mem::take(&mut map.warnings));
        self.warnings.append(map.check_tiles(path));
        self.warn_of_text_styles(path, map);
        let mut renderer = MapRenderer::new(map, pictures);
        renderer.filter = self.filter;
        Ok(renderer)
    }

    /// [`MapRenderer::draw`] into [`list`](Self::list), with the text objects of each layer over it. If the map has
    /// been read again and needs more pictures, they are loaded.
    pub fn draw_map(&mut self, map: &Map, renderer: &mut MapRenderer, camera: &Camera) {
        for id in renderer.lacking_images(map).to_vec() {
            let image = &map.images[id.0];
            let picture = map_picture("map", image, &mut self.loading());
            // One that is still loading is asked for again on the next frame.
            if let Ok(picture) = self.loading().tolerate(picture) {
                renderer.set_picture(image, picture);
            }
        }
        self.list
            .push_clip(camera.viewport.transformed(camera.to_target));
        for layer in map.layer_ids() {
            renderer.draw_layer(map, camera, layer, &[], &mut self.list);
            self.draw_map_text(map, camera, layer);
        }
        self.list.pop_clip();
    }

    /// Draws the text objects of a layer that are in view.
    pub fn draw_map_text(&mut self, map: &Map, camera: &Camera, layer: LayerId) {
        let (appearance, to_target) = (map.appearance(layer), camera.layer_transform(map, layer));
        let view = camera.viewport.bounds(camera.to_target);
        let mut layout = std::mem::take(&mut self.map_text);
        for object in map
            .layer(layer)
            .filter(|_| appearance.visible)
            .map_or(&[][..], Layer::objects)
        {
            let Shape::Text(text) = &object.shape else {
                continue;
            };
            let (frame, transform) = (
                Rect::from_size(object.size),
                to_target * map.object_transform(object),
            );
            if !object.visible || !frame.bounds(transform).overlaps(view) {
                continue;
            }
            let [horizontal, vertical] =
                [text.horizontal, text.vertical].map(|align| match align {
                    kelapa_tiled::Align::Start | kelapa_tiled::Align::Justify => Align::Start,
                    kelapa_tiled::Align::Center => Align::Center,
                    kelapa_tiled::Align::End => Align::End,
                });
            let [width, height] = object.size.to_array().map(Some);
            let plain = Format::new(
                self.fonts.family(&text.font).unwrap_or(self.default_font),
                text.size,
            );
            self.layout_text(
                &text.text,
                &Format {
                    width,
                    height,
                    wrap: text.wrap,
                    horizontal,
                    vertical,
                    ..plain
                },
                &mut layout,
            );
            let opacity = (appearance.opacity * object.opacity).clamp(0.0, 1.0);
            let color = text.color
                * appearance.tint
                * Color::WHITE.with_alpha((opacity * 255.0).round() as u8);
            self.list.push_clip(frame.transformed(transform));
            self.draw_text(&layout, &Ink::from(color), transform);
            self.list.pop_clip();
        }
        self.map_text = layout;
    }

    /// Text is drawn in the regular face of its font.
    fn warn_of_text_styles(&mut self, path: &str, map: &Map) {
        for object in map.objects() {
            let Shape::Text(text) = &object.shape else {
                continue;
            };
            let styles = [
                (text.bold, "bold"),
                (text.italic, "italic"),
                (text.underline, "underline"),
                (text.strikeout, "strikeout"),
                (!text.kerning, "kerning=\"0\""),
                (
                    text.horizontal == kelapa_tiled::Align::Justify,
                    "halign=\"justify\"",
                ),
            ];
            let ignored: Vec<&str> = styles
                .iter()
                .filter(|(is_set, _)| *is_set)
                .map(|&(_, key)| key)
                .collect();
            if !ignored.is_empty() {
                let (id, ignored) = (object.id, ignored.join("`, `"));
                self.warnings.add(|| {
                    Diagnostic::new(
                        path,
                        format_args!("the text object {id} is drawn without `{ignored}`"),
                    )
                });
            }
        }
    }
}

fn map_picture(
    map_path: &str,
    image: &Image,
    loading: &mut Loading<'_>,
) -> Result<Picture, Diagnostic> {
    let path = match &image.source {
        ImageSource::File(path) if image.color_key.is_none() => return loading.picture(path),
        ImageSource::File(path) => path,
        ImageSource::Embedded(_) => map_path,
    };
    // The size is only what the file claims, and must not tell two uses of an image apart.
    loading
        .load(
            &ImageLoader(Image {
                size: None,
                ..image.clone()
            }),
            path,
        )
        .cloned()
}

/// Loads an image that is embedded in a map, or has a colour key.
#[derive(Clone, PartialEq)]
struct ImageLoader(Image);

impl Loader for ImageLoader {
    type Asset = Picture;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Picture, Diagnostic> {
        let mut bitmap = match &self.0.source {
            ImageSource::File(_) => loading.bitmap(path)?,
            ImageSource::Embedded(bytes) => loading.decode(path, bytes)?,
        };
        self.0.clone().prepare(&mut bitmap);
        Ok(loading.add_texture(path, bitmap))
    }
}
