//! Canvases that know the assets' frames and fonts.

use super::Assets;
use kelapa_atlas::Atlas;
use kelapa_core::{Affine2, Canvas, Material, Transition};
use kelapa_text::Pen;

/// A canvas that draws the frames and animations of the assets' atlas, and writes in their fonts.
pub type GameCanvas<'a> = Canvas<'a, Atlas, Pen<'a>>;

impl Assets {
    /// A canvas in design units, for what stays on the screen.
    ///
    /// ```
    /// use kelapa::{Assets, Vec2, source::MemoryFiles};
    ///
    /// let mut assets = Assets::new(MemoryFiles::new());
    /// assets.canvas().text("Hi").at(Vec2::new(8.0, 8.0));
    /// assert_eq!(assets.list.quads().len(), 2);
    /// ```
    pub fn canvas(&mut self) -> GameCanvas<'_> {
        let transform = self.view.map_or(Affine2::IDENTITY, |view| view.to_screen());
        let pen = Pen {
            fonts: &mut self.fonts,
            font: self.default_font,
            layout: &mut self.passing_text,
        };
        let mut canvas = Canvas::with(&mut self.list, transform, &self.atlas, pen);
        canvas.style.filter = self.filter;
        canvas
    }

    /// A canvas in map pixels, as a camera shows them.
    #[cfg(feature = "tilemap")]
    pub fn world_canvas(&mut self, camera: &kelapa_tilemap::Camera) -> GameCanvas<'_> {
        let mut canvas = self.canvas();
        camera.aim_canvas(&mut canvas);
        canvas
    }

    /// Draws a transition over all that is visible of the game. An iris's centre is in design units.
    pub fn draw_transition<T>(&mut self, transition: &Transition<T>) {
        if let Some(view) = self.view {
            self.canvas().transition(transition, view.visible);
        }
    }

    /// Passes all that the frame has drawn so far through a material. What is drawn afterwards goes
    /// on top, unchanged.
    pub fn shade_screen(&mut self, material: impl Into<Material>) {
        if let Some(view) = self.view {
            let size = view.frame_size.as_uvec2();
            self.list.shade_screen(size, view.clip(), material.into());
        }
    }
}
