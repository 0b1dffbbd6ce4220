//! Drawing a scene at the map's own resolution, and enlarging it.

use super::Camera;
use kelapa_core::{Affine2, Color, DrawList, Filter, Picture, Rect, Vec2};

/// The longest side of the small picture. Every GPU takes a texture of this size.
const SIDE_LIMIT: f32 = 4096.0;

impl Camera {
    /// Sends what is drawn until [`end_upscale`](Self::end_upscale) into a picture with one pixel
    /// for each map pixel. It gives the camera to draw that with.
    ///
    /// So even turned sprites, particles and circles are made of the map's pixels. The picture is
    /// moved by parts of a map pixel as it is enlarged, so scrolling stays smooth.
    ///
    /// ```
    /// # use kelapa_tilemap::kelapa_core::DrawList;
    /// # use kelapa_tilemap::{Camera, Map, MapRenderer};
    /// # fn draw(camera: &Camera, map: &Map, renderer: &mut MapRenderer, list: &mut DrawList) {
    /// let small = camera.begin_upscale(list);
    /// renderer.draw(map, &small, list);
    /// camera.end_upscale(list);
    /// # }
    /// ```
    pub fn begin_upscale(&self, list: &mut DrawList) -> Self {
        let area = self.whole_pixels();
        let texture = list.textures.scratch(area.size().as_uvec2());
        list.push_target(texture);
        list.fill_target(Color::TRANSPARENT);
        Self {
            center: area.center(),
            parallax: self.parallax,
            pixel_perfect: true,
            ..Self::new(Rect::from_size(area.size()))
        }
    }

    /// Draws the picture of [`begin_upscale`](Self::begin_upscale) over the viewport.
    pub fn end_upscale(&self, list: &mut DrawList) {
        let Some(texture) = list.pop_target() else {
            return;
        };
        let area = self.whole_pixels();
        let place = self.transform() * Affine2::from_translation(area.min);
        list.push_clip(self.viewport.transformed(self.to_target));
        Picture::whole(texture, area.size()).draw(list, place, Filter::Nearest.into());
        list.pop_clip();
    }

    /// The whole map pixels round the view. Their number does not change as the view moves.
    fn whole_pixels(&self) -> Rect {
        let view = self.view();
        let size = self.view_size().ceil() + 1.0;
        Rect::at(
            view.min.floor(),
            size.max(Vec2::ONE).min(Vec2::splat(SIDE_LIMIT)),
        )
    }
}
