//! Retained meshes on the GPU.

use crate::batch::{Batch, batches};
use crate::{Context, Stats};
use kelapa_core::{Mesh, Quad};
use miniquad::{BufferId, BufferSource, BufferType, BufferUsage};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

#[derive(Debug)]
struct Uploaded {
    /// Tells when the mesh is dropped, and until then keeps its address from being reused.
    mesh: Weak<[Quad]>,
    draws: Vec<(Batch, BufferId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Meshes {
    by_address: HashMap<usize, Uploaded>,
}

impl Meshes {
    /// The draw calls of a mesh, which is uploaded if it is new.
    pub(crate) fn draws(&mut self, context: &mut Context, mesh: &Mesh, stats: &mut Stats) -> &[(Batch, BufferId)] {
        let uploaded = self.by_address.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| {
            stats.bytes_uploaded += size_of_val(&**mesh);
            let draws = batches(mesh).map(|(batch, quads)| {
                (
                    batch,
                    context.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(quads)),
                )
            });
            Uploaded { mesh: Arc::downgrade(mesh), draws: draws.collect() }
        });
        &uploaded.draws
    }

    pub(crate) fn free_dropped(&mut self, context: &mut Context) {
        for (_, uploaded) in self.by_address.extract_if(|_, uploaded| uploaded.mesh.strong_count() == 0) {
            uploaded.delete(context);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.by_address.len()
    }

    pub(crate) fn delete(self, context: &mut Context) {
        self.by_address.into_values().for_each(|uploaded| uploaded.delete(context));
    }
}

impl Uploaded {
    fn delete(self, context: &mut Context) {
        self.draws.into_iter().for_each(|(_, buffer)| context.delete_buffer(buffer));
    }
}
