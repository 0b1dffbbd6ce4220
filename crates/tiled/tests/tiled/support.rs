use kelapa_core::{Bitmap, Color, DrawList, Picture};
use kelapa_render_soft::SoftRenderer;
use kelapa_tiled::{Camera, Map, MapRenderer, Sprite};

/// A map with all that it takes to look at it.
pub(crate) struct Stage {
    pub(crate) map: Map,
    pub(crate) renderer: MapRenderer,
    pub(crate) list: DrawList,
    screen: SoftRenderer,
}

impl Stage {
    pub(crate) fn new(mut map: Map, bitmaps: impl IntoIterator<Item = Bitmap>) -> Self {
        let mut list = DrawList::new();
        let mut pictures = Vec::new();
        for (image, mut bitmap) in map.images.iter_mut().zip(bitmaps) {
            image.prepare(&mut bitmap);
            let size = bitmap.size().as_vec2();
            pictures.push(Some(Picture::whole(list.textures.create(bitmap), size)));
        }
        Self { renderer: MapRenderer::new(&map, pictures), map, list, screen: SoftRenderer::new() }
    }

    pub(crate) fn whole(&mut self) -> Bitmap {
        self.shoot(&Camera::whole(&self.map))
    }

    pub(crate) fn shoot(&mut self, camera: &Camera) -> Bitmap {
        self.shoot_with(camera, 0, &[])
    }

    /// The frame's commands stay in `list` until the next one.
    pub(crate) fn shoot_with(&mut self, camera: &Camera, among: usize, sprites: &[Sprite]) -> Bitmap {
        self.list.discard_commands();
        self.renderer.draw_with_sprites(&self.map, camera, kelapa_tiled::LayerId(among), sprites, &mut self.list);
        let mut target = Bitmap::filled(camera.viewport.max.as_uvec2(), Color::TRANSPARENT).unwrap();
        self.screen.render(&self.list, &mut target).unwrap();
        target
    }
}
