//! A map as checked data, the same for every dialect of its files.

mod absent;
mod area;
mod basis;
mod cells;
mod grid;
mod image;
mod layer;
mod map;
mod object;
mod placement;
mod properties;
mod revision;
mod tileset;
mod wang;

pub use area::Area;
pub(crate) use basis::Basis;
pub use cells::{Edit, EditError, Gid, TileLayer};
pub use grid::{Axis, Grid, Orientation, RenderOrder, Stagger};
pub use image::{Image, ImageId, ImageSource};
pub use layer::{Appearance, ImageLayer, Layer, LayerId, LayerKind, ObjectLayer};
pub use map::{Counts, Map, UnknownLayer};
pub use object::{Align, Object, Shape, Text};
pub use properties::{Properties, Value};
pub use revision::Revision;
pub(crate) use revision::Token;
pub use tileset::{AnimationFrame, Fit, Tile, TileData, Tileset};
pub use wang::{WangColor, WangSet};
