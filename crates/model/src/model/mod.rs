//! What every model has, and the macro that declares one.

mod field;
mod outbox;
#[cfg(feature = "alloc")]
mod stamp;

use core::{any::Any, fmt::Debug};
pub use field::{Computed, Field, Fields};
pub use outbox::{News, Outbox, QueueFull};
#[cfg(feature = "alloc")]
pub(crate) use stamp::Stamp;

/// Declares a model: a struct whose fields are `name: Type`, `name: Type = default`, or, for a
/// computed value, `name: Type = |inputs| formula`.
///
/// A formula's parameters name the fields and computed values that it depends on, in any order of
/// declaration. Each is a reference; `&hp` copies. A type must be `Clone`, `Debug` and `PartialEq`,
/// and a model has at most 128 of them.
///
/// | For `hp: i32` | |
/// |---|---|
/// | `hp()` | The value. Numbers, `bool` and `char` come by value, and all else by reference |
/// | `set_hp(value)` | Returns whether it changed. NaN is unequal to itself, so it always does |
/// | `with_hp(value)` | Overrides the default at construction |
/// | `edit_hp(closure)` | Changes it in place, as for a list, and always reports a change |
/// | `HP` | A [`Field`](crate::Field). A computed value has only its getter and a [`Computed`](crate::Computed) |
///
/// | In `#[model(..)]` | |
/// |---|---|
/// | `events = Type` | Gives the model `emit` |
/// | `queue = 32` | How many events may wait for a flush |
/// | `update = Self::method` | A `fn(&mut self, dt: f32)` that a controller calls on each frame |
/// | `serde` | Needs the `serde` feature. Text formats get the computed values too. Loading works those out anew, and gives a missing field its default; `#[serde(alias = "old")]` reads a renamed one |
///
/// The model is `Clone`, `Debug`, `Default` and `PartialEq`, and it is `Send` and `Sync` if its
/// fields and events are. A clone has the data, but no waiting events.
///
/// # Mistakes do not compile
/// ```
/// kelapa_model::model! { struct Hero { hp: i32, low: bool = |&hp| hp < 3 } }
/// Hero::HP.set(&mut Hero::new(), 1);
/// ```
/// A formula can read only what it declares:
/// ```compile_fail,E0425
/// kelapa_model::model! { struct Hero { hp: i32, least: i32, low: bool = |&hp| hp < least } }
/// ```
/// A default has the field's type:
/// ```compile_fail,E0308
/// kelapa_model::model! { struct Hero { hp: i32 = "ten" } }
/// ```
/// Nothing writes past a setter, or to a computed value:
/// ```compile_fail,E0615
/// kelapa_model::model! { struct Hero { hp: i32 } }
/// Hero::new().hp = 1;
/// ```
/// ```compile_fail,E0599
/// kelapa_model::model! { struct Hero { hp: i32, low: bool = |&hp| hp < 3 } }
/// Hero::LOW.set(&mut Hero::new(), true);
/// ```
#[macro_export]
macro_rules! model {
    ($($declaration:tt)*) => {
        $crate::__private::declare! { $crate; $($declaration)* }
    };
}

/// A struct that [`model!`](crate::model!) declared. Its `Default` holds the declared defaults.
pub trait Model: Clone + Default + 'static {
    /// What it emits.
    type Event: 'static;

    /// The names of its fields and computed values, as declared.
    const NAMES: &'static [&'static str];

    /// A field or computed value by its name.
    fn by_name(&self, name: &str) -> Option<&dyn Data>;

    /// What has changed since the last call: for a new, cloned or loaded model, everything.
    ///
    /// This and [`next_event`](Self::next_event) are what a flush calls. Call them yourself only
    /// without listeners.
    fn take_changes(&mut self) -> Fields<Self>;

    /// Takes the oldest event that waits.
    fn next_event(&mut self) -> Option<Self::Event>;

    /// Calls the model's `update` method, if it declares one. `dt` is in seconds.
    fn update(&mut self, _dt: f32) {}

    #[doc(hidden)]
    fn __news(&mut self) -> &mut News;

    /// How many events wait, and one more if anything has changed.
    #[doc(hidden)]
    fn __waiting(&self) -> usize;

    /// Makes `copy` equal to this, and returns a bit for each value that differed.
    #[doc(hidden)]
    fn __catch_up(&self, copy: &mut Self) -> u128;
}

/// A value that was found by name. It can be printed, or taken as its own type.
pub trait Data: Any + Debug {}

impl<T: Any + Debug> Data for T {}

impl dyn Data {
    /// The value, if it is a `T`.
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}
