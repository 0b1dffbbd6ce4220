//! The arrays that batch queries read and write. Entry `i` of every array belongs to body or ray
//! `i`.

use crate::lengths::{LengthMismatch, same_length};
use crate::{Body, Contacts, Filter, Fixed, FixedVec, Moved, Ray};

/// The sizes of the bodies in a batch.
#[derive(Clone, Copy, Debug)]
pub enum Sizes<'a> {
    /// One size for all.
    Same(FixedVec),
    /// A size for each body.
    Each(&'a [FixedVec]),
}

impl Sizes<'_> {
    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> FixedVec {
        match self {
            Self::Same(size) => size,
            Self::Each(sizes) => sizes[index],
        }
    }

    pub(crate) fn len_or(self, any: usize) -> usize {
        match self {
            Self::Same(_) => any,
            Self::Each(sizes) => sizes.len(),
        }
    }
}

/// Bodies to move. Their positions are updated in place.
#[derive(Debug)]
pub struct Moves<'a> {
    /// Left edges.
    pub x: &'a mut [Fixed],
    /// Top edges.
    pub y: &'a mut [Fixed],
    /// Steps to the right.
    pub dx: &'a [Fixed],
    /// Steps down.
    pub dy: &'a [Fixed],
    /// Widths and heights.
    pub sizes: Sizes<'a>,
    /// What they all collide with.
    pub filter: Filter,
    /// Receives what each body met.
    pub contacts: &'a mut [Contacts],
}

impl Moves<'_> {
    pub(crate) fn checked_len(&self) -> Result<usize, LengthMismatch> {
        let len = self.x.len();
        let others = [
            ("y", self.y.len()),
            ("dx", self.dx.len()),
            ("dy", self.dy.len()),
            ("sizes", self.sizes.len_or(len)),
            ("contacts", self.contacts.len()),
        ];
        same_length(len, others)
    }

    /// Moves body `index` with a single-body move.
    #[inline(always)]
    pub(crate) fn apply(&mut self, index: usize, step: impl FnOnce(Body, FixedVec) -> Moved) {
        let position = FixedVec::new(self.x[index], self.y[index]);
        let body = Body {
            position,
            size: self.sizes.get(index),
            filter: self.filter,
        };
        let moved = step(body, FixedVec::new(self.dx[index], self.dy[index]));
        self.x[index] = moved.position.x;
        self.y[index] = moved.position.y;
        self.contacts[index] = moved.contacts;
    }
}

/// Bodies to ask about.
#[derive(Clone, Copy, Debug)]
pub struct Boxes<'a> {
    /// Left edges.
    pub x: &'a [Fixed],
    /// Top edges.
    pub y: &'a [Fixed],
    /// Widths and heights.
    pub sizes: Sizes<'a>,
    /// What they all collide with.
    pub filter: Filter,
}

impl Boxes<'_> {
    pub(crate) fn checked_len(&self) -> Result<usize, LengthMismatch> {
        same_length(
            self.x.len(),
            [
                ("y", self.y.len()),
                ("sizes", self.sizes.len_or(self.x.len())),
            ],
        )
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Body {
        Body {
            position: FixedVec::new(self.x[index], self.y[index]),
            size: self.sizes.get(index),
            filter: self.filter,
        }
    }
}

/// Rays to cast.
#[derive(Clone, Copy, Debug)]
pub struct Rays<'a> {
    /// The x of each origin.
    pub x: &'a [Fixed],
    /// The y of each origin.
    pub y: &'a [Fixed],
    /// From each origin to its end, rightwards.
    pub dx: &'a [Fixed],
    /// From each origin to its end, downwards.
    pub dy: &'a [Fixed],
    /// What they all hit.
    pub filter: Filter,
}

impl Rays<'_> {
    pub(crate) fn checked_len(&self) -> Result<usize, LengthMismatch> {
        same_length(
            self.x.len(),
            [
                ("y", self.y.len()),
                ("dx", self.dx.len()),
                ("dy", self.dy.len()),
            ],
        )
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Ray {
        let origin = FixedVec::new(self.x[index], self.y[index]);
        Ray {
            origin,
            delta: FixedVec::new(self.dx[index], self.dy[index]),
            filter: self.filter,
        }
    }
}
