//! Tiled maps with their pictures.

use super::Assets;
use kelapa_assets::MapText;
use kelapa_core::Shapes;
use kelapa_source::{Diagnostic, Files};
use kelapa_tiled::{MapFormat, Tiled};
use kelapa_tilemap::{Camera, LayerId, Map, MapRenderer, PlacedText, TextHost};

impl Assets {
    /// Reads a map and loads its pictures. A missing picture is a warning, and so is a tile that
    /// its picture lacks.
    ///
    /// # Errors
    /// Fails if the map is missing, or if one of its files is wrong, past a limit or still loading.
    pub fn load_map(&mut self, path: &str) -> Result<(Map, MapRenderer), Diagnostic> {
        let mut map = Tiled.read(path, &self.files.text(path)?, &mut self.files)?;
        let renderer = self.map_renderer(path, &mut map)?;
        Ok((map, renderer))
    }

    /// Loads the pictures of a map that was read from `path`, and takes over its warnings.
    ///
    /// # Errors
    /// Fails if a picture is wrong, past a limit or still loading.
    pub fn map_renderer(&mut self, path: &str, map: &mut Map) -> Result<MapRenderer, Diagnostic> {
        let mut renderer = self.loading().map_renderer(path, map)?;
        renderer.filter = self.filter;
        Ok(renderer)
    }

    /// [`MapRenderer::draw`] into [`list`](Self::list), with the text objects too. If the map has
    /// been read again and needs more pictures, they are loaded.
    pub fn draw_map(&mut self, map: &Map, renderer: &mut MapRenderer, camera: &Camera) {
        for id in renderer.lacking_images(map).to_vec() {
            let image = &map.images[id.0];
            let picture = self.loading().map_picture("map", image);
            // One that is still loading is asked for again on the next frame.
            if let Ok(picture) = self.loading().tolerate(picture) {
                renderer.set_picture(image, picture);
            }
        }
        renderer.draw_with_text(map, camera, LayerId(0), &[], self);
    }
}

/// Text is drawn in its font, or in the default font if that is not installed.
impl TextHost for Assets {
    fn shapes(&mut self) -> &mut Shapes {
        &mut self.list
    }

    fn draw_text(&mut self, placed: &PlacedText<'_>) {
        let mut host = MapText {
            fonts: &mut self.fonts,
            default_font: self.default_font,
            layout: &mut self.passing_text,
            list: &mut self.list,
        };
        host.draw_text(placed);
    }
}
