//! Runs the commands of one pass.

use super::meshes::Meshes;
use super::slots::{Slots, batches, first_batch};
use super::{Corner, DrawCall, EXTRA_SLOT, Geometry, Gpu, SLOTS};
use crate::{
    Affine2, ClipStack, Command, MaterialId, Mesh, Paint, Quad, Rect, Shapes, Style, Triangle, Vec2,
};
use alloc::vec::Vec;

/// Cutting this many quads costs about as much as a draw call.
const FEW_QUADS: usize = 32;
/// Triangles are copied in any case, so cutting adds less to them.
const FEW_TRIANGLES: usize = 256;

/// Turns passes into draw calls, and knows which meshes the GPU holds in buffers of type `B`.
#[derive(Debug)]
pub struct Batcher<B> {
    meshes: Meshes<B>,
    pass: PassState,
}

#[derive(Debug, Default)]
struct PassState {
    whole: Rect,
    clips: ClipStack,
    /// Triangles that are waiting for more to share their draw call.
    waiting: Vec<[Corner; 3]>,
    waiting_style: Style,
}

impl<B> Default for Batcher<B> {
    fn default() -> Self {
        Self {
            meshes: Meshes::new(),
            pass: PassState::default(),
        }
    }
}

impl<B> Batcher<B> {
    /// Has the GPU draw some commands of `shapes`, into a target of this size.
    pub fn run(
        &mut self,
        shapes: &Shapes,
        commands: &[Command],
        size: Vec2,
        gpu: &mut impl Gpu<Buffer = B>,
    ) {
        let pass = &mut self.pass;
        pass.whole = Rect::from_size(size);
        pass.clips.reset(size);
        for (at, command) in commands.iter().enumerate() {
            let next = commands.get(at + 1);
            match command {
                Command::PushClip(corners) => pass.clips.push(*corners),
                Command::PopClip => pass.clips.pop(),
                Command::Clear(color) => {
                    pass.waiting.clear();
                    gpu.clear(*color);
                }
                _ if pass.clips.pixels().is_empty() => {}
                Command::Quads { range, style } => {
                    let quads = &shapes.quads()[range.clone()];
                    if pass.is_cut(command, next) {
                        pass.cut(quads.iter().flat_map(Quad::triangles), *style, gpu);
                    } else {
                        pass.draw_quads(quads, *style, gpu);
                    }
                }
                Command::Triangles { range, style } => {
                    let triangles = &shapes.triangles()[range.clone()];
                    if pass.is_cut(command, next) {
                        pass.cut(triangles.iter().copied(), *style, gpu);
                    } else {
                        pass.draw_triangles(triangles, *style, gpu);
                    }
                }
                Command::Mesh {
                    mesh,
                    transform,
                    paint,
                } => pass.draw_mesh(&mut self.meshes, mesh, *transform, *paint, gpu),
                Command::Callback(callback) => {
                    pass.flush(pass.whole, gpu);
                    gpu.call_back(callback, pass.clips.pixels());
                }
            }
        }
        pass.flush(pass.whole, gpu);
    }

    /// Forgets the meshes that their owners have dropped, and hands their buffers to `free`. Call
    /// it once a frame.
    pub fn free_dropped(&mut self, free: impl FnMut(B)) {
        self.meshes.free_dropped(free);
    }

    /// How many meshes the GPU holds.
    pub fn mesh_count(&self) -> usize {
        self.meshes.count()
    }

    /// Gives up the buffers of all its meshes.
    pub fn into_buffers(self) -> impl Iterator<Item = B> {
        self.meshes.into_buffers()
    }
}

impl PassState {
    /// Whether a run of shapes has to be cut, or is short and can share a draw call once it is.
    fn is_cut(&self, command: &Command, next: Option<&Command>) -> bool {
        if self.clips.is_slanted() {
            return true;
        }
        let Some(style) = short_run(command) else {
            return false;
        };
        let joins_last = !self.waiting.is_empty() && can_share(self.waiting_style, style);
        let joins_next = match next {
            Some(Command::PushClip(_) | Command::PopClip) => true,
            Some(next) => short_run(next).is_some_and(|next| can_share(style, next)),
            None => false,
        };
        joins_last || joins_next
    }

    fn cut(&mut self, triangles: impl Iterator<Item = Triangle>, style: Style, gpu: &mut impl Gpu) {
        if !can_share(self.waiting_style, style) {
            self.flush(self.whole, gpu);
            self.waiting_style = style;
        }
        let numbers = style.material.numbers();
        for triangle in triangles {
            let parts = self.clips.cut(&triangle);
            self.waiting
                .extend(parts.map(|part| Corner::of(&part, numbers)));
        }
    }

    fn draw_quads<G: Gpu>(&mut self, quads: &[Quad], style: Style, gpu: &mut G) {
        self.flush(self.whole, gpu);
        let scissor = self.clips.pixels();
        for mut coming in quads.chunks(G::CAPACITY) {
            while !coming.is_empty() {
                let look_ahead = |count| gpu.look_ahead(coming, count);
                let (textures, count) = first_batch(coming, free_slots(style), look_ahead);
                let (batch, rest) = coming.split_at(count);
                let call = call(textures, Affine2::IDENTITY, style.into(), scissor);
                gpu.draw(Geometry::Quads(batch), &call);
                coming = rest;
            }
        }
    }

    fn draw_triangles(&mut self, triangles: &[Triangle], style: Style, gpu: &mut impl Gpu) {
        self.flush(self.whole, gpu);
        let numbers = style.material.numbers();
        self.waiting_style = style;
        self.waiting.extend(
            triangles
                .iter()
                .map(|triangle| Corner::of(triangle, numbers)),
        );
        self.flush(self.clips.pixels(), gpu);
    }

    fn draw_mesh<G: Gpu>(
        &mut self,
        meshes: &mut Meshes<G::Buffer>,
        mesh: &Mesh,
        transform: Affine2,
        paint: Paint,
        gpu: &mut G,
    ) {
        let uploaded = meshes.get(mesh, gpu);
        let corners = uploaded.bounds.transformed(transform);
        if !Rect::around(corners).overlaps(self.clips.pixels()) {
            return;
        }
        if !self.clips.spares(&corners) {
            let placed = mesh.iter().map(|quad| quad.placed(transform, paint.color));
            return self.cut(placed.flat_map(|quad| quad.triangles()), paint.style, gpu);
        }
        self.flush(self.whole, gpu);
        for part in &uploaded.parts {
            let geometry = Geometry::Kept {
                buffer: &part.buffer,
                count: part.count,
            };
            gpu.draw(
                geometry,
                &call(part.textures, transform, paint, self.clips.pixels()),
            );
        }
    }

    /// Draws the triangles that are waiting.
    fn flush<G: Gpu>(&mut self, scissor: Rect, gpu: &mut G) {
        let style = self.waiting_style;
        for (textures, triangles) in batches(&self.waiting, G::CAPACITY, free_slots(style)) {
            let call = call(textures, Affine2::IDENTITY, style.into(), scissor);
            gpu.draw(Geometry::Triangles(triangles), &call);
        }
        self.waiting.clear();
    }
}

/// The style of a run that is too short to be worth a draw call of its own.
fn short_run(command: &Command) -> Option<Style> {
    match command {
        Command::Quads { range, style } if range.len() <= FEW_QUADS => Some(*style),
        Command::Triangles { range, style } if range.len() <= FEW_TRIANGLES => Some(*style),
        _ => None,
    }
}

/// Whether two styles differ in no more than their materials' numbers.
fn can_share(one: Style, other: Style) -> bool {
    let key = |Style {
                   blend,
                   filter,
                   material,
               }: Style| {
        (
            blend,
            filter,
            material.id,
            material.texture,
            material.margin > 0,
        )
    };
    key(one) == key(other)
}

fn has_material(style: Style) -> bool {
    style.material.id != MaterialId::PLAIN
}

/// How many slots the shapes' own textures may take.
fn free_slots(style: Style) -> usize {
    if has_material(style) {
        EXTRA_SLOT
    } else {
        SLOTS
    }
}

fn call(mut textures: Slots, transform: Affine2, paint: Paint, scissor: Rect) -> DrawCall {
    if has_material(paint.style) {
        textures[EXTRA_SLOT] = paint.style.material.texture;
    }
    DrawCall {
        textures,
        transform,
        paint,
        scissor,
    }
}
