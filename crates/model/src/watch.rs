//! Asking what has changed since the last look.
//!
//! A watch keeps a copy of what it saw and compares values. So any number of them work
//! independently, they cost the model nothing, and they stay right when the whole model is replaced
//! by a loaded one.

use crate::{Field, Fields, Model};
use core::fmt::Debug;

/// One view's memory of a whole model. It holds a copy of it.
///
/// ```
/// kelapa_model::model! { struct Hero { hp: i32, gold: u32 } }
///
/// let mut hero = Hero::new();
/// let mut watch = kelapa_model::Watch::new();
/// watch.changes(&hero);
/// hero.set_gold(5);
/// assert_eq!(watch.changes(&hero), Hero::GOLD.into());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Watch<M> {
    seen: Option<M>,
}

impl<M: Model> Watch<M> {
    /// A watch that has not looked yet.
    pub fn new() -> Self {
        Self { seen: None }
    }

    /// The values that differ from those at the last call. At the first, that is all of them.
    pub fn changes(&mut self, model: &M) -> Fields<M> {
        if let Some(seen) = &mut self.seen {
            return Fields::from_bits(model.__catch_up(seen));
        }
        self.seen = Some(model.clone());
        Fields::ALL
    }
}

/// One view's memory of one value, from [`Field::watch`](crate::Field::watch).
#[derive(Clone, Debug)]
pub struct FieldWatch<M, T> {
    get: fn(&M) -> &T,
    seen: Option<T>,
}

impl<M: Model, T, S> Field<M, T, S> {
    /// A watch of this value that has not looked yet.
    pub fn watch(&self) -> FieldWatch<M, T> {
        FieldWatch {
            get: self.get,
            seen: None,
        }
    }
}

impl<M, T> FieldWatch<M, T> {
    /// Has the next look report the value, whatever it is.
    pub fn forget(&mut self) {
        self.seen = None;
    }
}

impl<M, T: Clone + PartialEq> FieldWatch<M, T> {
    /// The value, if it differs from that at the last call, or if this is the first.
    pub fn changed<'a>(&mut self, model: &'a M) -> Option<&'a T> {
        let value = (self.get)(model);
        match &mut self.seen {
            Some(seen) if seen == value => return None,
            Some(seen) => seen.clone_from(value),
            None => self.seen = Some(value.clone()),
        }
        Some(value)
    }
}

/// Compares two values. Its bounds are all that a field's type needs, so that a missing one is
/// reported at the field.
#[inline]
pub fn same<T: Clone + Debug + PartialEq + 'static>(one: &T, other: &T) -> bool {
    one == other
}

/// Makes `copy` equal to `value`, and returns `bit` if it was not.
pub fn catch_up<T: Clone + PartialEq>(copy: &mut T, value: &T, bit: u128) -> u128 {
    if copy == value {
        return 0;
    }
    copy.clone_from(value);
    bit
}
