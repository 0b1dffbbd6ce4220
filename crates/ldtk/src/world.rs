//! Where levels lie, which is known before they are loaded.

use crate::Properties;
use alloc::{string::String, vec::Vec};
use core::ops::Range;
use kelapa_core::{Rect, UVec2};

/// An index into [`Project::levels`](crate::Project::levels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LevelId(pub usize);

/// Levels that share one space. A project without multi-worlds has one, named `World`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// The name.
    pub name: String,
    /// Its unique id, or nothing before LDtk 1.0.
    pub iid: String,
    /// How the editor arranges its levels.
    pub layout: WorldLayout,
    pub(crate) levels: Range<usize>,
}

impl World {
    /// Its levels, in the editor's order.
    pub fn levels(&self) -> impl Iterator<Item = LevelId> + use<> {
        self.levels.clone().map(LevelId)
    }
}

/// How the editor arranges the levels of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldLayout {
    /// Anywhere.
    Free,
    /// On a grid whose cells have this size in pixels.
    GridVania(UVec2),
    /// In a row.
    LinearHorizontal,
    /// In a column.
    LinearVertical,
}

/// What a project says of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelInfo {
    /// The name.
    pub name: String,
    /// Its unique id, or nothing before LDtk 1.0.
    pub iid: String,
    /// An index into [`Project::worlds`](crate::Project::worlds).
    pub world: usize,
    /// Its box in the world's pixels. A linear world has 48 pixels between levels, as in the editor.
    pub bounds: Rect,
    /// Levels that overlap have different depths, and a higher one lies on top.
    pub depth: i32,
    /// The levels that touch or overlap it.
    pub neighbours: Vec<Neighbour>,
    /// Its fields.
    pub properties: Properties,
    /// The file that holds its layers, if the project does not.
    pub path: Option<String>,
}

/// A level that touches or overlaps another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// The level.
    pub level: LevelId,
    /// Where it lies, seen from the other.
    pub direction: Direction,
}

/// Where a neighbour lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Along the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// At a lower depth.
    Below,
    /// At a higher depth.
    Above,
    /// Overlapping, at the same depth.
    Overlap,
}
