//! Cuts a run of shapes where it has more textures or shapes than a draw call takes.

use super::Corner;
use crate::{Quad, TextureId};

/// Textures a draw call: the fewest that WebGL1 promises.
pub const SLOTS: usize = 8;
/// The slot of a material's extra texture.
pub const EXTRA_SLOT: usize = SLOTS - 1;

/// So many quads stay in the processor's nearest cache between two readings.
const PIECE: usize = 256;

pub(super) type Slots = [TextureId; SLOTS];

pub(super) trait Textured {
    fn texture(&self) -> TextureId;
}

impl Textured for Quad {
    #[inline]
    fn texture(&self) -> TextureId {
        self.texture
    }
}

impl Textured for [Corner; 3] {
    #[inline]
    fn texture(&self) -> TextureId {
        self[0].texture
    }
}

/// The longest runs that have at most `capacity` shapes and fit the first `free_slots`, in order.
pub(super) fn batches<S: Textured>(
    mut shapes: &[S],
    capacity: usize,
    free_slots: usize,
) -> impl Iterator<Item = (Slots, &[S])> {
    core::iter::from_fn(move || {
        if shapes.is_empty() {
            return None;
        }
        let within_capacity = &shapes[..shapes.len().min(capacity)];
        let (textures, count) = first_batch(within_capacity, free_slots, |_| {});
        let (taken, rest) = shapes.split_at(count);
        shapes = rest;
        Some((textures, taken))
    })
}

/// The textures and the length of the longest first run that fits the `free_slots`. The shapes are
/// read a piece at a time, and `before_reading` is told where each piece ends.
pub(super) fn first_batch<S: Textured>(
    shapes: &[S],
    free_slots: usize,
    mut before_reading: impl FnMut(usize),
) -> (Slots, usize) {
    let mut textures = [TextureId::WHITE; SLOTS];
    let mut slots_used = 0;
    let mut count = 0;
    while count < shapes.len() {
        let end = shapes.len().min(count + PIECE);
        before_reading(end);
        while count < end {
            let texture = shapes[count].texture();
            if !textures[..slots_used].contains(&texture) {
                if slots_used == free_slots {
                    return (textures, count);
                }
                textures[slots_used] = texture;
                slots_used += 1;
            }
            count += leading(&shapes[count..end], texture);
        }
    }
    (textures, count)
}

/// How many shapes from the first on have this texture.
fn leading<S: Textured>(shapes: &[S], texture: TextureId) -> usize {
    // Neighbours mostly share a texture, so they are tested eight at a time, with one branch.
    let differences = |group: &[S; 8]| {
        let difference = |shape: &S| shape.texture().to_bits() ^ texture.to_bits();
        group.iter().fold(0, |all, shape| all | difference(shape))
    };
    let groups = shapes.as_chunks().0.iter();
    let in_groups = 8 * groups.take_while(|group| differences(group) == 0).count();
    let rest = shapes[in_groups..].iter();
    in_groups + rest.take_while(|shape| shape.texture() == texture).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Vec2};
    use alloc::vec::Vec;

    const CAPACITY: usize = 2000;

    fn counts(textures: usize, quads: usize, free_slots: usize) -> Vec<usize> {
        let plain = Quad::solid([Vec2::ZERO; 4], Color::WHITE);
        let quad = |at: usize| Quad {
            texture: TextureId((at % textures) as u32),
            ..plain
        };
        let quads: Vec<_> = (0..quads).map(quad).collect();
        batches(&quads, CAPACITY, free_slots)
            .map(|(_, run)| run.len())
            .collect()
    }

    #[test]
    fn a_batch_ends_when_it_has_no_slot_left_or_is_full() {
        assert_eq!(counts(8, 1000, SLOTS), [1000]);
        assert_eq!(counts(9, 20, SLOTS), [8, 8, 4]);
        assert_eq!(counts(8, 10, EXTRA_SLOT), [7, 3]);
        assert_eq!(counts(1, CAPACITY + 1, SLOTS), [CAPACITY, 1]);
        assert!(counts(1, 0, SLOTS).is_empty());
    }
}
