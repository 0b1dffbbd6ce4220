//! Cuts a run of shapes into draw calls.

use kelapa_core::{Quad, Rect, TextureId, Triangle, Vertex};

/// Textures a draw call: the fewest that WebGL1 promises.
pub(crate) const SLOTS: usize = 8;
/// Shapes a draw call.
pub(crate) const CAPACITY: usize = 16_384;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Quad,
    Triangle,
}

pub(crate) trait Shape {
    const KIND: Kind;

    fn texture(&self) -> TextureId;
}

impl Shape for Quad {
    const KIND: Kind = Kind::Quad;

    fn texture(&self) -> TextureId {
        self.texture
    }
}

impl Shape for Triangle {
    const KIND: Kind = Kind::Triangle;

    fn texture(&self) -> TextureId {
        self.texture
    }
}

/// A corner of a triangle, as the GPU reads it. A whole triangle would take nine attributes, and
/// WebGL1 promises eight.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Corner {
    vertex: Vertex,
    source: Rect,
    texture: TextureId,
}

impl Corner {
    pub(crate) fn of(triangle: &Triangle) -> [Self; 3] {
        triangle.vertices.map(|vertex| Self {
            vertex,
            source: triangle.source,
            texture: triangle.texture,
        })
    }
}

/// What one draw call holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) kind: Kind,
    pub(crate) count: usize,
    /// Spare slots repeat the first texture.
    pub(crate) textures: [TextureId; SLOTS],
}

/// The longest runs that fit a draw call, in order.
pub(crate) fn batches<S: Shape>(mut shapes: &[S]) -> impl Iterator<Item = (Batch, &[S])> {
    std::iter::from_fn(move || {
        let batch = first_batch(shapes)?;
        let (taken, rest) = shapes.split_at(batch.count);
        shapes = rest;
        Some((batch, taken))
    })
}

fn first_batch<S: Shape>(shapes: &[S]) -> Option<Batch> {
    let shapes = &shapes[..shapes.len().min(CAPACITY)];
    let mut textures = [shapes.first()?.texture(); SLOTS];
    let mut slots_used = 1;
    let mut count = 0;
    while let Some(texture) = shapes.get(count).map(S::texture) {
        if !textures.contains(&texture) {
            if slots_used == SLOTS {
                break;
            }
            textures[slots_used] = texture;
            slots_used += 1;
        }
        // Neighbours mostly share a texture, and then need no search of the slots.
        let run = shapes[count..]
            .iter()
            .take_while(|shape| shape.texture() == texture);
        count += run.count();
    }
    Some(Batch {
        kind: S::KIND,
        count,
        textures,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use kelapa_core::{Color, DrawList, UVec2, Vec2};

    fn counts(textures: usize, quads: usize) -> Vec<usize> {
        let mut issuer = DrawList::new().textures;
        let ids: Vec<_> = (0..textures)
            .map(|_| issuer.create_blank(UVec2::ONE))
            .collect();
        let plain = Quad::solid([Vec2::ZERO; 4], Color::WHITE);
        let quads: Vec<_> = (0..quads)
            .map(|at| Quad {
                texture: ids[at % textures],
                ..plain
            })
            .collect();
        batches(&quads).map(|(batch, _)| batch.count).collect()
    }

    #[test]
    fn a_batch_ends_at_its_ninth_texture_or_when_full() {
        assert_eq!(counts(8, 1000), [1000]);
        assert_eq!(counts(9, 20), [8, 8, 4]);
        assert_eq!(counts(1, CAPACITY + 1), [CAPACITY, 1]);
        assert!(counts(1, 0).is_empty());
    }
}
