//! A frame as it is kept between preparing and painting.

use crate::Screen;
use kelapa_core::{Callback, Rect, Vec2};
use std::ops::Range;
use wgpu::{BindGroup, Buffer, RenderPass, RenderPipeline, TextureView};

/// Where the engine is asked to draw something of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// What the list asked for.
    pub callback: Callback,
    /// The box of the clips, to which the scissor is set.
    pub scissor: Rect,
    /// The attachments of the pass, which may be one into a texture of the list's.
    pub screen: Screen,
}

pub(crate) type CallBack<'a> = dyn FnMut(&mut RenderPass<'_>, &Slot) + 'a;

#[derive(Debug)]
pub(crate) enum Step {
    Draw(Draw),
    CallBack(Slot),
}

#[derive(Debug)]
pub(crate) struct Draw {
    pub(crate) pipeline: RenderPipeline,
    pub(crate) textures: BindGroup,
    pub(crate) uniforms_at: u32,
    pub(crate) shapes: Buffer,
    pub(crate) shapes_at: u64,
    pub(crate) vertices: u32,
    pub(crate) instances: u32,
    pub(crate) scissor: Rect,
}

/// The steps that go into one target.
#[derive(Debug)]
pub(crate) struct Recorded {
    /// `None` for the caller's screen.
    pub(crate) texture: Option<TextureView>,
    pub(crate) size: Vec2,
    pub(crate) steps: Range<usize>,
}

impl Recorded {
    /// Runs its share of the frame's `steps`. It leaves the viewport and the scissor over the whole
    /// target.
    pub(crate) fn replay(
        &self,
        steps: &[Step],
        uniforms: &BindGroup,
        pass: &mut RenderPass<'_>,
        call_back: &mut CallBack<'_>,
    ) {
        let use_whole_target = |pass: &mut RenderPass<'_>| {
            pass.set_viewport(0.0, 0.0, self.size.x, self.size.y, 0.0, 1.0)
        };
        use_whole_target(pass);
        for step in &steps[self.steps.clone()] {
            match step {
                Step::Draw(draw) => {
                    set_scissor(pass, draw.scissor);
                    pass.set_pipeline(&draw.pipeline);
                    pass.set_bind_group(0, uniforms, &[draw.uniforms_at]);
                    pass.set_bind_group(1, &draw.textures, &[]);
                    pass.set_vertex_buffer(0, draw.shapes.slice(draw.shapes_at..));
                    pass.draw(0..draw.vertices, 0..draw.instances);
                }
                Step::CallBack(slot) => {
                    set_scissor(pass, slot.scissor);
                    call_back(pass, slot);
                    use_whole_target(pass);
                }
            }
        }
        set_scissor(pass, Rect::from_size(self.size));
    }
}

fn set_scissor(pass: &mut RenderPass<'_>, scissor: Rect) {
    let corner = scissor.min.as_uvec2();
    let size = scissor.size().as_uvec2();
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}

/// Starts a pass that keeps what a texture holds.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &TextureView,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("kelapa"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Load,
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    })
}
