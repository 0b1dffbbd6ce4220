//! Arguments and results.

use alloc::boxed::Box;
use core::any::Any;

/// What a screen is opened or closed with: a value of any type, or nothing.
///
/// ```
/// use kelapa_gui_registry::Value;
///
/// let price = Value::new(25u32);
/// assert_eq!(price.get::<u32>(), Some(&25));
/// assert_eq!(price.take::<String>(), None);
/// ```
#[derive(Debug, Default)]
pub struct Value(Option<Box<dyn Any + Send + Sync>>);

impl Value {
    /// Nothing.
    pub const NONE: Self = Self(None);

    /// Wraps a value.
    pub fn new(value: impl Any + Send + Sync) -> Self {
        Self(Some(Box::new(value)))
    }

    /// Whether it holds nothing.
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// The value, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    /// Unwraps the value, if it is a `T`.
    pub fn take<T: Any>(self) -> Option<T> {
        Some(*self.0?.downcast().ok()?)
    }
}
