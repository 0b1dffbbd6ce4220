//! Runs a draw list.

use crate::recorder::{Objects, Recorder, Target};
use crate::screen::{Screen, is_linear_light};
use crate::steps::{CallBack, Recorded, Slot, begin_pass};
use crate::textures::{Texture, size_of_view};
use kelapa_core::batch::{Batcher, MaterialError, Stats};
use kelapa_core::{Command, DrawList, MaterialId, TextureId, UVec2};
use wgpu::{Buffer, CommandEncoder, Device, Queue, RenderPass, TextureView};

/// Keeps the GPU's copy of one [`DrawList`]'s textures and meshes, and draws its frames.
///
/// ```no_run
/// use kelapa_render_wgpu::{Renderer, kelapa_core::DrawList, wgpu};
///
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, view: &wgpu::TextureView) {
/// let mut renderer = Renderer::new(device, queue, wgpu::TextureFormat::Bgra8UnormSrgb);
/// let stats = renderer.render(device, queue, &DrawList::new(), view);
/// assert_eq!(stats.error, None);
/// # }
/// ```
#[derive(Debug)]
pub struct Renderer {
    /// The kind of pass that the list's screen is drawn into. It may change between frames.
    pub screen: Screen,
    objects: Objects,
    batcher: Batcher<Buffer>,
    passes: Vec<Recorded>,
    /// Stands in for a screen that would blend in linear light.
    layer: Option<Texture>,
}

impl Renderer {
    /// A renderer for screens of one kind. A texture format will do as that.
    pub fn new(device: &Device, queue: &Queue, screen: impl Into<Screen>) -> Self {
        Self {
            screen: screen.into(),
            objects: Objects::new(device, queue),
            batcher: Batcher::default(),
            passes: Vec::new(),
            layer: None,
        }
    }

    /// The longest side of a texture on this device.
    pub fn side_limit(&self) -> u32 {
        self.objects.textures.side_limit
    }

    /// Says what a material does. Shapes whose material has not been set are drawn plain.
    ///
    /// `source` is WGSL that defines `fn material(pixel: vec4f, numbers: vec4f) -> vec4f`. The
    /// function gets a tinted, premultiplied pixel and the material's numbers, and gives the pixel to
    /// blend. The README lists what else it may call.
    ///
    /// # Errors
    /// The source does not compile, and the error names the line. The material then stays as it was.
    pub fn set_material(
        &mut self,
        device: &Device,
        id: MaterialId,
        source: &str,
    ) -> Result<(), MaterialError> {
        self.objects.pipelines.set_material(device, id, source)
    }

    /// Lets shapes read a texture of your own, under an id from
    /// [`Textures::reserve`](kelapa_core::Textures::reserve). It must be one that can be bound and
    /// filtered, and its alpha is premultiplied.
    pub fn adopt_texture(&mut self, id: TextureId, texture: &wgpu::Texture) {
        self.objects.textures.adopt(id, texture);
    }

    /// Draws a frame over what a whole texture holds, and submits it. The [`screen`](Self::screen)
    /// must have no depth attachment.
    #[must_use = "its `error` says when a texture is too large for the GPU"]
    pub fn render(
        &mut self,
        device: &Device,
        queue: &Queue,
        list: &DrawList,
        view: &TextureView,
    ) -> Stats {
        let stats = self.record(device, queue, list, size_of_view(view));
        let mut encoder = device.create_command_encoder(&Default::default());
        for recorded in &self.passes {
            let mut pass = begin_pass(&mut encoder, recorded.texture.as_ref().unwrap_or(view));
            self.replay(recorded, &mut pass, &mut |_, _| {});
        }
        queue.submit([encoder.finish()]);
        stats
    }

    /// The first half of drawing into a pass of your own, whose `size` is in pixels. It sends the
    /// frame to the GPU, and adds the passes into the list's own textures to `encoder`.
    ///
    /// Submit each frame before you prepare the next, since they share their buffers.
    #[must_use = "its `error` says when a texture is too large for the GPU"]
    pub fn prepare(
        &mut self,
        device: &Device,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        list: &DrawList,
        size: UVec2,
    ) -> Stats {
        self.prepare_with(device, queue, encoder, list, size, |_, _| {})
    }

    /// As [`prepare`](Self::prepare), and calls `draw` at each callback that goes into a texture.
    #[must_use = "its `error` says when a texture is too large for the GPU"]
    pub fn prepare_with(
        &mut self,
        device: &Device,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        list: &DrawList,
        size: UVec2,
        mut draw: impl FnMut(&mut RenderPass<'_>, &Slot),
    ) -> Stats {
        let stats = self.record(device, queue, list, size);
        for recorded in &self.passes {
            if let Some(texture) = &recorded.texture {
                self.replay(recorded, &mut begin_pass(encoder, texture), &mut draw);
            }
        }
        stats
    }

    /// The second half: draws the prepared frame's screen into your pass. It changes the pass's
    /// pipeline, bindings, viewport and scissor.
    pub fn paint(&self, pass: &mut RenderPass<'_>) {
        self.paint_with(pass, |_, _| {});
    }

    /// As [`paint`](Self::paint), and calls `draw` at each callback that goes onto the screen.
    pub fn paint_with(
        &self,
        pass: &mut RenderPass<'_>,
        mut draw: impl FnMut(&mut RenderPass<'_>, &Slot),
    ) {
        for recorded in self
            .passes
            .iter()
            .filter(|recorded| recorded.texture.is_none())
        {
            self.replay(recorded, pass, &mut draw);
        }
    }

    fn replay(&self, recorded: &Recorded, pass: &mut RenderPass<'_>, call_back: &mut CallBack<'_>) {
        recorded.replay(
            &self.objects.steps,
            &self.objects.uniforms.group,
            pass,
            call_back,
        );
    }

    /// Applies the list's texture changes, sends its shapes, and turns its commands into steps.
    fn record(&mut self, device: &Device, queue: &Queue, list: &DrawList, size: UVec2) -> Stats {
        let mut stats = Stats::default();
        self.passes.clear();
        self.objects.steps.clear();
        self.batcher.free_dropped(drop);
        for change in list.textures.changes() {
            self.objects
                .textures
                .prepare(device, queue, change, &mut stats);
        }
        let has_screen = size.min_element() > 0;
        self.choose_layer(device, has_screen && fills_screen(list), size);

        let screen = Target {
            id: None,
            view: None,
            screen: self.screen,
            size: size.as_vec2(),
        };
        for pass in list.passes() {
            let target = match (pass.target, &self.layer) {
                (Some(id), _) => self
                    .objects
                    .textures
                    .own(id)
                    .map(|texture| Target::texture(Some(id), texture)),
                (None, Some(layer)) => Some(Target::texture(None, layer)),
                (None, None) => has_screen.then(|| screen.clone()),
            };
            let Some(target) = target else { continue };
            let size = target.size;
            let mut recorder = Recorder::new(device, queue, &mut self.objects, &mut stats, target);
            self.batcher.run(list, pass.commands, size, &mut recorder);
            self.passes.push(recorder.finish());
        }
        if let Some(layer) = &self.layer {
            let mut recorder = Recorder::new(device, queue, &mut self.objects, &mut stats, screen);
            recorder.copy(layer);
            self.passes.push(recorder.finish());
        }

        self.objects.shapes.send();
        self.objects.uniforms.send(device, queue);
        for id in list.textures.releases() {
            self.objects.textures.release(id);
        }
        stats.meshes = self.batcher.mesh_count();
        stats
    }

    /// A screen in linear light would blend translucent shapes otherwise than the other renderers
    /// do. A frame that covers all of it is therefore drawn into a layer, which is then copied.
    fn choose_layer(&mut self, device: &Device, covers_screen: bool, size: UVec2) {
        if !(covers_screen && is_linear_light(self.screen.format)) {
            self.layer = None;
        } else if self.layer.as_ref().is_none_or(|layer| layer.size() != size) {
            self.layer = Some(Texture::blank(device, size));
        }
    }
}

/// Whether a frame leaves nothing of what the screen held, and has no callback that expects the
/// screen's own format.
fn fills_screen(list: &DrawList) -> bool {
    let on_screen = || {
        let passes = list.passes().filter(|pass| pass.target.is_none());
        passes.flat_map(|pass| pass.commands)
    };
    let starts_clear = matches!(on_screen().next(), Some(Command::Clear(_)));
    starts_clear && !on_screen().any(|command| matches!(command, Command::Callback(_)))
}
