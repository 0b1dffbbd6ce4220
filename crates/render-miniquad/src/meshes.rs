//! Retained meshes on the GPU.

use crate::Stats;
use crate::batch::{Batch, batches};
use kelapa_core::{Mesh, Quad, Rect};
use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

#[derive(Debug)]
pub(crate) struct Uploaded {
    /// Tells when the mesh is dropped, and until then keeps its address from being reused.
    mesh: Weak<[Quad]>,
    pub(crate) bounds: Rect,
    pub(crate) draws: Vec<(Batch, BufferId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Meshes {
    by_address: HashMap<usize, Uploaded>,
}

impl Meshes {
    /// Uploads a mesh if it is new.
    pub(crate) fn get(
        &mut self,
        context: &mut dyn RenderingBackend,
        mesh: &Mesh,
        stats: &mut Stats,
    ) -> &Uploaded {
        self.by_address
            .entry(Arc::as_ptr(mesh).addr())
            .or_insert_with(|| {
                stats.bytes_uploaded += size_of_val(&**mesh);
                let draws = batches(mesh).map(|(batch, quads)| {
                    (
                        batch,
                        context.new_buffer(
                            BufferType::VertexBuffer,
                            BufferUsage::Immutable,
                            BufferSource::slice(quads),
                        ),
                    )
                });
                let bounds = Rect::around(
                    mesh.iter()
                        .flat_map(|quad| quad.corners)
                        .filter(|corner| corner.is_finite()),
                );
                Uploaded {
                    mesh: Arc::downgrade(mesh),
                    bounds,
                    draws: draws.collect(),
                }
            })
    }

    pub(crate) fn free_dropped(&mut self, context: &mut dyn RenderingBackend) {
        for (_, uploaded) in self
            .by_address
            .extract_if(|_, uploaded| uploaded.mesh.strong_count() == 0)
        {
            uploaded.delete(context);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.by_address.len()
    }

    pub(crate) fn delete(self, context: &mut dyn RenderingBackend) {
        for uploaded in self.by_address.into_values() {
            uploaded.delete(context);
        }
    }
}

impl Uploaded {
    fn delete(self, context: &mut dyn RenderingBackend) {
        for (_, buffer) in self.draws {
            context.delete_buffer(buffer);
        }
    }
}
