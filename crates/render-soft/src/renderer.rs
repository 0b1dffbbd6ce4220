//! Runs a draw list.

use crate::materials::{Materials, Shader};
use crate::raster;
use alloc::collections::BTreeMap;
use kelapa_core::{
    Bitmap, BitmapError, Callback, ClipStack, Color, Command, DrawList, MaterialId, Quad, Rect,
    Style, TextureChange, TextureId, Triangle, UVec2,
};

/// Keeps the textures of one [`DrawList`], and draws its frames.
///
/// ```
/// use kelapa_render_soft::SoftRenderer;
/// use kelapa_render_soft::kelapa_core::{Bitmap, Color, DrawList, UVec2};
///
/// let mut list = DrawList::new();
/// list.fill_target(Color::WHITE);
/// let mut screen = Bitmap::filled(UVec2::ONE, Color::BLACK)?;
/// SoftRenderer::new().render(&list, &mut screen)?;
/// assert_eq!(screen.get(UVec2::ZERO), Some(Color::WHITE));
/// # Ok::<(), kelapa_core::BitmapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SoftRenderer {
    /// Premultiplied.
    textures: BTreeMap<TextureId, Bitmap>,
    materials: Materials,
    clips: ClipStack,
}

impl Default for SoftRenderer {
    fn default() -> Self {
        let white =
            Bitmap::filled(UVec2::ONE, Color::WHITE).map(|bitmap| (TextureId::WHITE, bitmap));
        Self {
            textures: white.into_iter().collect(),
            materials: Materials::default(),
            clips: ClipStack::default(),
        }
    }
}

impl SoftRenderer {
    /// A renderer with no textures yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what a material does. Shapes whose material has not been set are drawn plain.
    pub fn set_material(&mut self, id: MaterialId, shader: Shader) {
        self.materials.0.insert(id, shader);
    }

    /// Takes pixels of your own as the texture of an id from
    /// [`Textures::reserve`](kelapa_core::Textures::reserve).
    pub fn adopt_texture(&mut self, id: TextureId, mut bitmap: Bitmap) {
        bitmap.premultiply();
        self.textures.insert(id, bitmap);
    }

    /// Applies the list's texture changes and draws its commands over `screen`. Callbacks are
    /// passed over.
    ///
    /// # Errors
    /// There is no memory for a blank texture. Nothing has been drawn then.
    pub fn render(&mut self, list: &DrawList, screen: &mut Bitmap) -> Result<(), BitmapError> {
        self.render_with(list, screen, |_, _, _| {})
    }

    /// As [`render`](Self::render), and calls `draw` at each callback of the list. That gets the
    /// target, whose pixels are premultiplied, and the box of the clips.
    ///
    /// # Errors
    /// There is no memory for a blank texture. Nothing has been drawn then.
    pub fn render_with(
        &mut self,
        list: &DrawList,
        screen: &mut Bitmap,
        mut draw: impl FnMut(&Callback, &mut Bitmap, Rect),
    ) -> Result<(), BitmapError> {
        list.textures
            .changes()
            .iter()
            .try_for_each(|change| self.prepare(change))?;
        screen.premultiply();
        for pass in list.passes() {
            match pass.target {
                None => self.draw(list, pass.commands, screen, &mut draw),
                Some(id) => {
                    let Some(mut target) = self.textures.remove(&id) else {
                        continue;
                    };
                    self.draw(list, pass.commands, &mut target, &mut draw);
                    self.textures.insert(id, target);
                }
            }
        }
        screen.unpremultiply();
        for id in list.textures.releases() {
            self.textures.remove(&id);
        }
        Ok(())
    }

    /// How many of the list's textures it holds.
    pub fn texture_count(&self) -> usize {
        self.textures
            .keys()
            .filter(|id| **id != TextureId::WHITE)
            .count()
    }

    fn prepare(&mut self, change: &TextureChange) -> Result<(), BitmapError> {
        match change {
            TextureChange::Create { id, bitmap } => {
                self.textures.insert(*id, bitmap.premultiplied());
            }
            TextureChange::CreateBlank { id, size } => {
                self.textures
                    .insert(*id, Bitmap::filled(*size, Color::TRANSPARENT)?);
            }
            TextureChange::Patch { id, at, bitmap } => {
                if let Some(texture) = self
                    .textures
                    .get_mut(id)
                    .filter(|texture| bitmap.fits(*at, texture.size()))
                {
                    texture.paste(*at, &bitmap.premultiplied());
                }
            }
            TextureChange::Release { .. } => {}
        }
        Ok(())
    }

    fn draw(
        &mut self,
        list: &DrawList,
        commands: &[Command],
        target: &mut Bitmap,
        call_back: &mut dyn FnMut(&Callback, &mut Bitmap, Rect),
    ) {
        self.clips.reset(target.size().as_vec2());
        for command in commands {
            match command {
                Command::Quads { range, style } => {
                    self.fill_quads(target, list.quads()[range.clone()].iter().copied(), *style);
                }
                Command::Triangles { range, style } => {
                    self.fill(
                        target,
                        list.triangles()[range.clone()].iter().copied(),
                        *style,
                    );
                }
                Command::Mesh {
                    mesh,
                    transform,
                    paint,
                } => {
                    self.fill_quads(
                        target,
                        mesh.iter().map(|quad| quad.placed(*transform, paint.color)),
                        paint.style,
                    );
                }
                Command::PushClip(corners) => self.clips.push(*corners),
                Command::PopClip => self.clips.pop(),
                Command::Clear(color) => target.pixels_mut().fill(color.premultiplied()),
                Command::Callback(callback) => call_back(callback, target, self.clips.pixels()),
            }
        }
    }

    fn fill_quads(&mut self, target: &mut Bitmap, quads: impl Iterator<Item = Quad>, style: Style) {
        let clip = self.clips.pixels();
        let brush = self.materials.brush(style);
        for quad in quads.filter(|quad| Rect::around(quad.corners).overlaps(clip)) {
            if !(raster::is_upright(&quad) && self.clips.spares(&quad.corners)) {
                self.fill(target, quad.triangles().into_iter(), style);
            } else if let Some(texture) = self.textures.get(&quad.texture) {
                raster::fill_upright(target, clip, &quad, texture, brush);
            }
        }
    }

    fn fill(
        &mut self,
        target: &mut Bitmap,
        triangles: impl Iterator<Item = Triangle>,
        style: Style,
    ) {
        let clip = self.clips.pixels();
        let brush = self.materials.brush(style);
        for triangle in triangles {
            let Some(texture) = self.textures.get(&triangle.texture) else {
                continue;
            };
            if self
                .clips
                .spares(&triangle.vertices.map(|vertex| vertex.position))
            {
                raster::fill(target, clip, &triangle, texture, brush);
            } else {
                for part in self.clips.cut(&triangle) {
                    raster::fill(target, clip, &part, texture, brush);
                }
            }
        }
    }
}
