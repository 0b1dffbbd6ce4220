//! A map as checked data, the same for every format of its files.

mod area;
mod basis;
mod cells;
mod checks;
mod edit;
mod gid;
mod grid;
mod image;
mod layer;
mod map;
mod object;
mod orientation;
mod placement;
mod properties;
mod revision;
mod text;
mod tileset;
mod wang;

pub use area::Area;
pub(crate) use basis::Basis;
pub use cells::TileLayer;
pub use edit::{Edit, EditError};
pub use gid::Gid;
pub use grid::Grid;
pub use image::{Image, ImageId, ImageSource};
pub use layer::{Appearance, ImageLayer, Layer, LayerId, LayerKind, ObjectLayer};
pub use map::{Counts, Map, UnknownLayer};
pub use object::{Object, Shape};
pub use orientation::{Axis, Orientation, RenderOrder, Stagger};
pub use properties::{Properties, Value};
pub use revision::Revision;
pub(crate) use revision::Token;
pub use text::Text;
pub use tileset::{AnimationFrame, Fit, Tile, TileData, Tileset};
pub use wang::{WangColor, WangSet};
