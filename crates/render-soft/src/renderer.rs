//! Runs a draw list.

use crate::materials::{Brush, Fragment, Materials};
use crate::raster::{self, Polygon};
use crate::span::Room;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use fearless_simd::{Level, dispatch};
use kelapa_core::glam::Vec4;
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
    room: Box<Room>,
    level: Level,
}

impl Default for SoftRenderer {
    fn default() -> Self {
        let white =
            Bitmap::filled(UVec2::ONE, Color::WHITE).map(|bitmap| (TextureId::WHITE, bitmap));
        Self {
            textures: white.into_iter().collect(),
            materials: Materials::default(),
            clips: ClipStack::default(),
            room: Box::new(Room::EMPTY),
            level: Level::try_detect().unwrap_or(Level::baseline()),
        }
    }
}

impl SoftRenderer {
    /// A renderer with no textures yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the vector instructions, in place of the best that the processor has. Every level
    /// gives the same pixels.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Says what a material does. Shapes whose material has not been set are drawn plain.
    pub fn set_material(
        &mut self,
        id: MaterialId,
        shader: impl Fn(&Fragment<'_>) -> Vec4 + Send + Sync + 'static,
    ) {
        self.materials.set(id, Box::new(shader));
    }

    /// The materials that the last frame drew plain, because they have not been set. Warn of them.
    pub fn unknown_materials(&self) -> impl Iterator<Item = MaterialId> {
        self.materials.unknown.iter().copied()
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
        self.materials.unknown.clear();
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
                    let (mut painter, clips) = self.painter(target, *style);
                    for triangle in &list.triangles()[range.clone()] {
                        painter.fill_triangle(triangle, clips);
                    }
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
        let (mut painter, clips) = self.painter(target, style);
        for quad in quads.filter(|quad| Rect::around(quad.corners).overlaps(clip)) {
            painter.fill_quad(&quad, clips);
        }
    }

    /// The clips come apart from the painter, which draws the parts of a shape while they cut it.
    fn painter<'a>(
        &'a mut self,
        target: &'a mut Bitmap,
        style: Style,
    ) -> (Painter<'a>, &'a mut ClipStack) {
        let extra = self.textures.get(&style.material.texture);
        let painter = Painter {
            target,
            clip: self.clips.pixels(),
            textures: &self.textures,
            brush: self.materials.brush(style, extra),
            level: self.level,
            room: &mut self.room,
        };
        (painter, &mut self.clips)
    }
}

/// Draws the shapes of one command.
struct Painter<'a> {
    target: &'a mut Bitmap,
    /// The box of the clips.
    clip: Rect,
    textures: &'a BTreeMap<TextureId, Bitmap>,
    brush: Brush<'a>,
    level: Level,
    room: &'a mut Room,
}

impl Painter<'_> {
    fn fill_quad(&mut self, quad: &Quad, clips: &mut ClipStack) {
        let Some(texture) = self.textures.get(&quad.texture) else {
            return;
        };
        let is_whole = clips.spares(&quad.corners);
        if is_whole && self.brush.shader.is_none() && raster::is_upright(quad) {
            dispatch!(self.level, simd => {
                raster::fill_upright(simd, self.target, self.clip, quad, texture, self.brush, self.room)
            });
        } else if is_whole && let Some(polygon) = Polygon::parallelogram(quad) {
            self.fill_polygon(&polygon, texture);
        } else {
            for triangle in quad.triangles() {
                self.fill_triangle(&triangle, clips);
            }
        }
    }

    fn fill_triangle(&mut self, triangle: &Triangle, clips: &mut ClipStack) {
        let Some(texture) = self.textures.get(&triangle.texture) else {
            return;
        };
        let mut fill_part = |part: &Triangle| {
            if let Some(polygon) = Polygon::triangle(part) {
                self.fill_polygon(&polygon, texture);
            }
        };
        let corners = triangle.vertices.map(|vertex| vertex.position);
        if clips.spares(&corners) {
            fill_part(triangle);
        } else {
            for part in clips.cut(triangle) {
                fill_part(&part);
            }
        }
    }

    fn fill_polygon(&mut self, polygon: &Polygon, texture: &Bitmap) {
        dispatch!(self.level, simd => {
            polygon.fill(simd, self.target, self.clip, texture, self.brush, self.room)
        });
    }
}
