#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
pub mod batch;
#[cfg(feature = "alloc")]
mod bitmap;
#[cfg(feature = "alloc")]
pub mod canvas;
mod color;
#[cfg(feature = "alloc")]
mod draw;
mod flip;
mod input;
mod lettering;
mod material;
#[cfg(feature = "alloc")]
mod picture;
mod rect;
#[cfg(feature = "alloc")]
mod sort;
mod style;
#[cfg(feature = "alloc")]
pub mod sync;
mod texture_id;

pub use color::Color;
pub use flip::Flip;
pub use glam::{self, Affine2, IVec2, UVec2, Vec2};
pub use input::{
    Button, Composition, InputEvent, Key, KeyEvent, KeyState, Modifiers, Navigation, PadAxis,
    PadButton, PadChange, PadEvent, PadId, Phase, PointerEvent, PointerId, Presence, Response,
};
pub use lettering::{Align, Outline, Shadow};
pub use material::{Material, MaterialId};
pub use rect::{Insets, Rect};
pub use style::{Blend, Filter, Paint, Style};
pub use texture_id::TextureId;
#[cfg(feature = "alloc")]
pub use {
    bitmap::{Bitmap, BitmapError},
    canvas::{Canvas, Curtain, Snap, Transition},
    draw::{
        Callback, ClipStack, Command, DrawList, Mesh, Pass, Quad, Shapes, TextureChange, Textures,
        Triangle, Vertex,
    },
    picture::{OutlinePoint, Picture, Rotation},
    sort::sort_by,
};
