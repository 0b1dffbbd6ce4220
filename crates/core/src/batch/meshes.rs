//! Which meshes the GPU holds.

use super::slots::{Slots, batches};
use super::{EXTRA_SLOT, Gpu};
use crate::sync::{Arc, Weak};
use crate::{Mesh, Quad, Rect};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The quads of a mesh that share a draw call.
#[derive(Debug)]
pub(super) struct Part<B> {
    pub(super) textures: Slots,
    pub(super) buffer: B,
    pub(super) count: usize,
}

#[derive(Debug)]
pub(super) struct Uploaded<B> {
    /// Tells when the mesh is dropped, and until then keeps its address from being reused.
    mesh: Weak<[Quad]>,
    pub(super) bounds: Rect,
    pub(super) parts: Vec<Part<B>>,
}

#[derive(Debug)]
pub(super) struct Meshes<B> {
    by_address: BTreeMap<usize, Uploaded<B>>,
}

impl<B> Meshes<B> {
    pub(super) fn new() -> Self {
        Self {
            by_address: BTreeMap::new(),
        }
    }

    /// Uploads a mesh if it is new.
    pub(super) fn get<G: Gpu<Buffer = B>>(&mut self, mesh: &Mesh, gpu: &mut G) -> &Uploaded<B> {
        let address = Arc::as_ptr(mesh).addr();
        self.by_address.entry(address).or_insert_with(|| {
            // Any material may be put on it later, so the last slot stays free.
            let parts = batches(mesh, G::CAPACITY, EXTRA_SLOT).map(|(textures, quads)| Part {
                textures,
                buffer: gpu.upload(quads),
                count: quads.len(),
            });
            let corners = mesh.iter().flat_map(|quad| quad.corners);
            Uploaded {
                mesh: Arc::downgrade(mesh),
                bounds: Rect::around(corners.filter(|corner| corner.is_finite())),
                parts: parts.collect(),
            }
        })
    }

    pub(super) fn free_dropped(&mut self, mut free: impl FnMut(B)) {
        self.by_address.retain(|_, uploaded| {
            let is_alive = uploaded.mesh.strong_count() > 0;
            if !is_alive {
                for part in uploaded.parts.drain(..) {
                    free(part.buffer);
                }
            }
            is_alive
        });
    }

    pub(super) fn count(&self) -> usize {
        self.by_address.len()
    }

    pub(super) fn into_buffers(self) -> impl Iterator<Item = B> {
        let parts = self
            .by_address
            .into_values()
            .flat_map(|uploaded| uploaded.parts);
        parts.map(|part| part.buffer)
    }
}
