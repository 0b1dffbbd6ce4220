//! Runs a draw list.

use crate::gpu::Gpu;
use crate::meshes::Meshes;
use crate::painter::{Cuttings, Painter};
use crate::textures::TextureTooLarge;
use kelapa_core::{Callback, ClipStack, DrawList, MaterialId, Rect, TextureId};
use miniquad::{RenderPass, RenderingBackend, ShaderError};

/// Where a draw list's screen is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    /// miniquad's window.
    Window,
    /// A pass of your own with one colour texture. As in the window, the top of the picture is its
    /// last row.
    Pass(RenderPass),
}

/// What one frame cost, and what it could not draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls.
    pub draw_calls: usize,
    /// Bytes of shapes and texels sent to the GPU.
    pub bytes_uploaded: usize,
    /// Meshes that the GPU holds afterwards.
    pub meshes: usize,
    /// The first new texture that the GPU could not take.
    pub error: Option<TextureTooLarge>,
}

/// Keeps the GPU's copy of one [`DrawList`]'s textures and meshes, and draws its frames.
///
/// ```no_run
/// use kelapa_render_miniquad::{Output, Renderer, kelapa_core::DrawList, miniquad};
///
/// let mut context = miniquad::window::new_rendering_backend();
/// let mut renderer = Renderer::new(&mut *context)?;
/// let stats = renderer.render(&mut *context, &DrawList::new(), Output::Window);
/// assert_eq!(stats.error, None);
/// # Ok::<(), miniquad::ShaderError>(())
/// ```
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    meshes: Meshes,
    clips: ClipStack,
    cuttings: Cuttings,
}

impl Renderer {
    /// Compiles the shaders.
    ///
    /// # Errors
    /// The GPU refuses one of them.
    pub fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        Ok(Self {
            gpu: Gpu::new(context)?,
            meshes: Meshes::default(),
            clips: ClipStack::default(),
            cuttings: Cuttings::default(),
        })
    }

    /// The longest side of a texture on this GPU.
    pub fn side_limit(&self) -> u32 {
        self.gpu.textures.side_limit
    }

    /// Says what a material does. Shapes whose material has not been set are drawn plain.
    ///
    /// `source` is GLSL 100 that defines `vec4 material(vec4 pixel, vec4 numbers)`. The function
    /// gets a tinted, premultiplied pixel and the material's numbers, and gives the pixel to blend.
    ///
    /// # Errors
    /// The source does not compile. The material then stays as it was.
    pub fn set_material(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: MaterialId,
        source: &str,
    ) -> Result<(), ShaderError> {
        self.gpu.pipelines.set_material(context, id, source)
    }

    /// Lets shapes read a texture of your own, under an id from
    /// [`Textures::reserve`](kelapa_core::Textures::reserve).
    ///
    /// Its first row is the top, and its alpha is premultiplied. It stays yours to write to and to
    /// delete, and to hand in again after [`restore`](Self::restore).
    pub fn adopt_texture(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: TextureId,
        texture: miniquad::TextureId,
    ) {
        self.gpu.textures.adopt(context, id, texture);
    }

    /// Applies the list's texture changes and draws its commands. Call it outside your own passes.
    #[must_use = "its `error` says when a texture is too large for the GPU"]
    pub fn render(
        &mut self,
        context: &mut dyn RenderingBackend,
        list: &DrawList,
        output: Output,
    ) -> Stats {
        self.render_with(context, list, output, |_, _, _| {})
    }

    /// As [`render`](Self::render), and calls `draw` at each callback of the list. That runs within
    /// the pass, and gets the box of the clips, to which the scissor is set.
    #[must_use = "its `error` says when a texture is too large for the GPU"]
    pub fn render_with(
        &mut self,
        context: &mut dyn RenderingBackend,
        list: &DrawList,
        output: Output,
        mut draw: impl FnMut(&mut dyn RenderingBackend, &Callback, Rect),
    ) -> Stats {
        self.meshes.free_dropped(context);
        let changes = list.textures.changes().iter();
        let bytes_uploaded = changes
            .map(|change| self.gpu.textures.prepare(context, change))
            .sum();
        self.gpu.stats = Stats {
            bytes_uploaded,
            ..Stats::default()
        };
        for pass in list.passes() {
            let Some(size) = self.gpu.begin(context, pass.target, output) else {
                continue;
            };
            self.clips.reset(size);
            let Self {
                gpu,
                meshes,
                clips,
                cuttings,
            } = self;
            Painter {
                context,
                gpu,
                clips,
                cuttings,
            }
            .run(list, pass.commands, meshes, &mut draw);
            context.end_render_pass();
        }
        for id in list.textures.releases() {
            self.gpu.textures.release(context, id);
        }
        Stats {
            meshes: self.meshes.count(),
            error: self.gpu.textures.refused.take(),
            ..self.gpu.stats
        }
    }

    /// Builds its GPU state again in a new context, after the host has lost the old one. Textures
    /// come back from the copies that it keeps in memory; what was drawn into a texture has to be
    /// drawn again.
    ///
    /// # Errors
    /// The new context refuses a shader.
    pub fn restore(&mut self, context: &mut dyn RenderingBackend) -> Result<(), ShaderError> {
        let lost = std::mem::replace(&mut self.gpu, Gpu::new(context)?);
        self.gpu.textures.take_over(context, lost.textures);
        self.meshes = Meshes::default();
        self.gpu.pipelines.take_over(context, &lost.pipelines)
    }

    /// Frees everything that it holds on the GPU.
    pub fn delete(self, context: &mut dyn RenderingBackend) {
        self.gpu.delete(context);
        self.meshes.delete(context);
    }
}
