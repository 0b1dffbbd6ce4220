#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod policy;
mod resolution;
mod screen;
mod view;

pub use kelapa_core::{Affine2, Insets, Rect, Vec2};
pub use policy::{ParsePolicyError, Policy};
pub use resolution::Resolution;
pub use screen::{Orientation, Screen};
pub use view::View;
