//! Runs a draw list.

use crate::gpu::{Objects, Pass};
use crate::materials;
use kelapa_core::batch::{Batcher, MaterialError, Stats};
use kelapa_core::{Callback, DrawList, MaterialId, Rect, TextureId};
use miniquad::{BufferId, RenderPass, RenderingBackend, ShaderError};

/// Where a draw list's screen is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    /// miniquad's window.
    Window,
    /// A pass of your own with one colour texture. As in the window, the top of the picture is its
    /// last row.
    Pass(RenderPass),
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
    objects: Objects,
    batcher: Batcher<BufferId>,
}

impl Renderer {
    /// Compiles the shaders.
    ///
    /// # Errors
    /// The GPU refuses one of them.
    pub fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        Ok(Self {
            objects: Objects::new(context)?,
            batcher: Batcher::default(),
        })
    }

    /// The longest side of a texture on this GPU.
    pub fn side_limit(&self) -> u32 {
        self.objects.textures.side_limit
    }

    /// Says what a material does. Shapes whose material has not been set are drawn plain.
    ///
    /// `source` is GLSL 100 that defines `vec4 material(vec4 pixel, vec4 numbers)`. The function
    /// gets a tinted, premultiplied pixel and the material's numbers, and gives the pixel to blend.
    /// The README lists what else it may call.
    ///
    /// # Errors
    /// The source does not compile, and the error names the line. The material then stays as it was.
    pub fn set_material(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: MaterialId,
        source: &str,
    ) -> Result<(), MaterialError> {
        let compiled = self.objects.pipelines.set_material(context, id, source);
        compiled.map_err(|error| materials::explain(&error))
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
        self.objects.textures.adopt(context, id, texture);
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
        self.batcher
            .free_dropped(|buffer| context.delete_buffer(buffer));
        let mut stats = Stats::default();
        for change in list.textures.changes() {
            stats.bytes_uploaded += self.objects.textures.prepare(context, change);
        }
        for pass in list.passes() {
            let Some(size) = self.objects.begin(context, pass.target, output) else {
                continue;
            };
            let mut gpu = Pass {
                context,
                objects: &mut self.objects,
                target: pass.target,
                size,
                stats: &mut stats,
                call_back: &mut draw,
            };
            self.batcher.run(list, pass.commands, size, &mut gpu);
            context.end_render_pass();
        }
        for id in list.textures.releases() {
            self.objects.textures.release(context, id);
        }
        stats.meshes = self.batcher.mesh_count();
        stats.error = self.objects.textures.refused.take();
        stats
    }

    /// Builds its GPU state again in a new context, after the host has lost the old one. Textures
    /// come back from the copies that it keeps in memory; what was drawn into a texture has to be
    /// drawn again.
    ///
    /// # Errors
    /// The new context refuses a shader.
    pub fn restore(&mut self, context: &mut dyn RenderingBackend) -> Result<(), ShaderError> {
        let lost = std::mem::replace(&mut self.objects, Objects::new(context)?);
        self.objects.textures.take_over(context, lost.textures);
        self.batcher = Batcher::default();
        self.objects.pipelines.take_over(context, &lost.pipelines)
    }

    /// Frees everything that it holds on the GPU.
    pub fn delete(self, context: &mut dyn RenderingBackend) {
        self.objects.delete(context);
        for buffer in self.batcher.into_buffers() {
            context.delete_buffer(buffer);
        }
    }
}
