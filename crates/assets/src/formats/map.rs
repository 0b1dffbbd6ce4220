//! Tiled maps, with their pictures.

use crate::{Loader, Loading};
use alloc::vec::Vec;
use core::mem;
use kelapa_core::{Picture, sync::Arc};
use kelapa_source::{Diagnostic, Files};
use kelapa_tiled::{Image, ImageSource, Map, MapFormat, MapRenderer, Tiled};

/// Loads a Tiled map that is only shown, and so can be shared. A missing picture is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapLoader;

/// A map with its pictures.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    /// The map.
    pub map: Map,
    /// A renderer that has not yet drawn: clone it for each use.
    pub renderer: MapRenderer,
}

impl Loader for MapLoader {
    type Asset = Arc<LoadedMap>;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Self::Asset, Diagnostic> {
        let text = loading.text(path)?;
        let mut map = Tiled.read(path, &text, loading)?;
        let renderer = loading.map_renderer(path, &mut map)?;
        Ok(Arc::new(LoadedMap { map, renderer }))
    }
}

impl Loading<'_> {
    /// Loads the pictures of a map that was read from `path`, and takes over its warnings.
    ///
    /// # Errors
    /// A picture is on its way.
    pub fn map_renderer(&mut self, path: &str, map: &mut Map) -> Result<MapRenderer, Diagnostic> {
        let pictures = self.map_pictures(path, map)?;
        Ok(MapRenderer::new(map, pictures))
    }

    /// As [`map_renderer`](Self::map_renderer), for an engine that wants the pictures themselves.
    /// There is one for each of [`Map::images`].
    ///
    /// # Errors
    /// A picture is on its way.
    pub fn map_pictures(
        &mut self,
        path: &str,
        map: &mut Map,
    ) -> Result<Vec<Option<Picture>>, Diagnostic> {
        let pictures = self.load_each(&mut map.images, |loading, image| {
            let picture = loading.map_picture(path, image)?;
            image.size = Some(picture.size.as_uvec2());
            Ok(picture)
        })?;
        self.warnings.append(mem::take(&mut map.warnings));
        self.warnings.append(map.check_tiles(path));
        self.warnings.append(map.check_text_styles(path));
        Ok(pictures)
    }

    /// The picture of one image of the map at `map_path`.
    ///
    /// # Errors
    /// The image cannot be read or decoded, or is on its way.
    pub fn map_picture(&mut self, map_path: &str, image: &Image) -> Result<Picture, Diagnostic> {
        let path = match &image.source {
            ImageSource::File(path) if image.color_key.is_none() => return self.picture(path),
            ImageSource::File(path) => path,
            ImageSource::Embedded(_) => map_path,
        };
        // The size is only what the file claims, and must not tell two uses of an image apart.
        let loader = ImageLoader(Image {
            size: None,
            ..image.clone()
        });
        self.load(&loader, path).cloned()
    }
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
