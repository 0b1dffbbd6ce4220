#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod policy;
mod resolution;
mod surface;
mod view;

pub use kelapa_core::{Affine2, Insets, Rect, Vec2};
pub use policy::{ParsePolicyError, Policy};
pub use resolution::Resolution;
pub use surface::{Orientation, Surface};
pub use view::View;
