//! How a node arranges and scrolls its children.

use kelapa_core::{Insets, Vec2};

/// The ways to arrange children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlowKind {
    /// Each goes by its own position.
    #[default]
    Free,
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Row after row. A column is as wide as its widest cell, and a row as tall as its tallest.
    Grid,
    /// Left to right, each as large as the parent.
    Pages,
}

/// Where a child goes across a row or column, or within its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// Over all the room, if its size is automatic; otherwise at the start.
    Stretch,
}

/// Where the room goes that is left over along a row, column or grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Justify {
    /// After the children.
    #[default]
    Start,
    /// Half before them and half after.
    Center,
    /// Before them.
    End,
    /// Between them.
    Between,
    /// Before, between and after them, in equal parts.
    Evenly,
}

/// The side from which a row, column or grid is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// That of the language, which [`Tree::set_right_to_left`](crate::Tree::set_right_to_left)
    /// gives.
    #[default]
    Auto,
    /// From the left in every language.
    LeftToRight,
    /// From the right in every language.
    RightToLeft,
}

impl Direction {
    /// Whether it runs from the right, in a language that does or does not.
    #[inline]
    pub fn is_mirrored(self, is_language_mirrored: bool) -> bool {
        match self {
            Self::Auto => is_language_mirrored,
            Self::LeftToRight => false,
            Self::RightToLeft => true,
        }
    }
}

/// How a node arranges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// The arrangement.
    pub kind: FlowKind,
    /// How many columns a grid has; 0 acts as 1.
    pub columns: u8,
    /// The alignment on x and on y. A row uses only y's, and a column only x's.
    pub align: [Align; 2],
    /// Where left-over room goes.
    pub justify: Justify,
    /// The side that it starts from.
    pub direction: Direction,
    /// Children take their places in the order of z, not of the file.
    pub by_z: bool,
    /// Hidden children still take room.
    pub keep_hidden: bool,
    /// Room between columns and between rows.
    pub gap: Vec2,
    /// Room between the node's edges and its children or text.
    pub padding: Insets,
}

impl From<FlowKind> for Flow {
    fn from(kind: FlowKind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }
}

/// How a node scrolls its children. With [`FlowKind::Pages`] it is a page view, and with a row or
/// column a list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scroll {
    /// Whether the player can scroll along x, and along y.
    pub axes: [bool; 2],
    /// Whether the content can be pulled past its ends.
    pub bounce: bool,
    /// The box that the children are placed in, if it is larger than the node. With `None` they are
    /// placed in the node's own box, and the content reaches as far as they do.
    pub content: Option<Vec2>,
}
