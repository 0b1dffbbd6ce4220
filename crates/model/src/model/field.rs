//! Typed names for a model's fields, and sets of them.

use super::Model;
use core::{fmt, marker::PhantomData, ops::BitOr};

/// Names a field of type `T` in the model `M`, such as `Hero::HP`. `S` is its setter, or `()` if it
/// is computed.
pub struct Field<M, T, S = fn(&mut M, T) -> bool> {
    index: usize,
    pub(crate) get: fn(&M) -> &T,
    set: S,
}

/// Names a computed value: a [`Field`] that cannot be set.
pub type Computed<M, T> = Field<M, T, ()>;

impl<M: Model, T, S> Field<M, T, S> {
    #[doc(hidden)]
    pub const fn __new(index: usize, get: fn(&M) -> &T, set: S) -> Self {
        Self { index, get, set }
    }

    /// The name as declared.
    pub fn name(&self) -> &'static str {
        M::NAMES[self.index]
    }

    /// The value in a model.
    pub fn get<'a>(&self, model: &'a M) -> &'a T {
        (self.get)(model)
    }
}

impl<M, T> Field<M, T> {
    /// Sets the value in a model, and returns whether that changed it.
    pub fn set(&self, model: &mut M, value: T) -> bool {
        (self.set)(model, value)
    }
}

impl<M, T, S: Copy> Clone for Field<M, T, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, T, S: Copy> Copy for Field<M, T, S> {}

impl<M: Model, T, S> fmt::Debug for Field<M, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of one model's fields and computed values, such as `Hero::HP | Hero::GOLD`.
#[derive(Clone, PartialEq)]
pub struct Fields<M> {
    bits: u128,
    model: PhantomData<fn(M)>,
}

impl<M: Clone> Copy for Fields<M> {}

impl<M: Model> Fields<M> {
    /// The empty set.
    pub const NONE: Self = Self {
        bits: 0,
        model: PhantomData,
    };

    /// Every field and computed value.
    pub const ALL: Self = match u128::MAX.checked_shr(u128::BITS - M::NAMES.len() as u32) {
        // A bit for each name. With no names, the shift is too long to make.
        Some(bits) => Self {
            bits,
            model: PhantomData,
        },
        None => Self::NONE,
    };

    #[inline]
    pub(crate) fn from_bits(bits: u128) -> Self {
        Self {
            bits: bits & Self::ALL.bits,
            model: PhantomData,
        }
    }

    /// Whether any of `fields` is in the set.
    #[inline]
    pub fn contains(self, fields: impl Into<Self>) -> bool {
        self.bits & fields.into().bits & Self::ALL.bits != 0
    }

    /// Whether the set is empty.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// The names in the set, as declared.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let is_in_set = move |index: &usize| self.bits & (1 << index) != 0;
        (0..M::NAMES.len())
            .filter(is_in_set)
            .map(|index| M::NAMES[index])
    }
}

impl<M: Model> fmt::Debug for Fields<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

impl<M: Model, T, S> From<Field<M, T, S>> for Fields<M> {
    #[inline]
    fn from(field: Field<M, T, S>) -> Self {
        Self::from_bits(1 << field.index)
    }
}

impl<M: Model, Other: Into<Self>> BitOr<Other> for Fields<M> {
    type Output = Self;

    fn bitor(self, other: Other) -> Self {
        Self::from_bits(self.bits | other.into().bits)
    }
}

impl<M: Model, T, S, Other: Into<Fields<M>>> BitOr<Other> for Field<M, T, S> {
    type Output = Fields<M>;

    fn bitor(self, other: Other) -> Fields<M> {
        Fields::from(self) | other
    }
}
