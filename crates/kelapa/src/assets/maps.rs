//! Tiled maps with their pictures.

use super::store::Kind;
use super::{Assets, decode_image};
use kelapa_core::Picture;
use kelapa_source::{Diagnostic, Files};
use kelapa_tiled::{Image, ImageSource, Map, MapRenderer};
use std::hash::{DefaultHasher, Hash, Hasher};

impl Assets {
    /// Reads a map and loads its pictures. A missing picture is a warning.
    pub fn load_map(&mut self, path: &str) -> Result<(Map, MapRenderer), Diagnostic> {
        let mut map = Map::read(path, &self.files.text(path)?, &mut self.files)?;
        self.map_renderer(path, &mut map).map(|renderer| (map, renderer))
    }

    /// Loads the pictures of a map that was read from `path`, and takes over its warnings.
    pub fn map_renderer(&mut self, path: &str, map: &mut Map) -> Result<MapRenderer, Diagnostic> {
        let mut pictures = Vec::new();
        for image in &mut map.images {
            let picture = self.map_picture(path, image).inspect(|picture| image.size = Some(picture.size.as_uvec2()));
            pictures.push(self.tolerate(picture)?);
        }
        self.warnings.append(std::mem::take(&mut map.warnings));
        let mut renderer = MapRenderer::new(map, pictures);
        renderer.filter = self.filter;
        Ok(renderer)
    }

    fn map_picture(&mut self, map_path: &str, image: &mut Image) -> Result<Picture, Diagnostic> {
        let name = match &image.source {
            ImageSource::File(path) if image.color_key.is_none() => return self.picture(path).cloned(),
            ImageSource::File(path) => path.clone(),
            ImageSource::Embedded(bytes) => {
                let mut hasher = DefaultHasher::new();
                bytes.hash(&mut hasher);
                format!("{map_path}#{:x}", hasher.finish())
            }
        };
        let held = self.hold(Kind::Picture, &format!("{name}#{:?}", image.color_key), |assets, loaded| {
            let mut bitmap = match &image.source {
                ImageSource::File(path) => assets.bitmap(path)?,
                ImageSource::Embedded(bytes) => decode_image(map_path, bytes, assets.side_limit)?,
            };
            image.prepare(&mut bitmap);
            let picture = assets.add_texture(&name, bitmap, loaded);
            loaded.frames.insert(String::new(), picture);
            Ok(())
        });
        held?.frames.values().next().cloned().ok_or_else(|| Diagnostic::not_found(&name))
    }
}
