//! A node's own position and size.

use crate::{Align, NodeId};
use core::ops::{Index, IndexMut};
use kelapa_core::Vec2;

/// A direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// To the right.
    X,
    /// Downwards.
    Y,
}

impl Axis {
    /// x, then y.
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];
}

/// A part of the parent's length, plus some units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    /// The part: 1 is all of it.
    pub fraction: f32,
    /// Design units.
    pub units: f32,
}

impl Length {
    /// So many design units.
    pub const fn units(units: f32) -> Self {
        Self {
            fraction: 0.0,
            units,
        }
    }

    /// A part of the parent's length.
    pub const fn fraction(fraction: f32) -> Self {
        Self {
            fraction,
            units: 0.0,
        }
    }

    /// The same place, counted from the far end.
    pub const fn mirrored(self) -> Self {
        Self {
            fraction: 1.0 - self.fraction,
            // Negating would turn 0 into -0, and a written file would show that.
            units: 0.0 - self.units,
        }
    }

    /// The length in a parent that is `whole` long.
    #[inline]
    pub fn of(self, whole: f32) -> f32 {
        self.fraction * whole + self.units
    }
}

/// How long a node is on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Size {
    /// As long as its picture, its text or its children.
    #[default]
    Auto,
    /// This long.
    Length(Length),
    /// As long as the screen, whatever the parent is.
    Screen,
}

impl Size {
    /// All of the parent's length.
    pub const FULL: Self = Self::Length(Length::fraction(1.0));

    /// So many design units.
    pub const fn units(units: f32) -> Self {
        Self::Length(Length::units(units))
    }
}

/// Where a node is on one axis: a point of its own box sits on a point of its parent's box, or of a
/// sibling's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// The point of the other box, from its left or top.
    pub at: Length,
    /// The point of the node's own box, from 0 at the left or top to 1. `None` is its anchor.
    pub own: Option<f32>,
    /// The sibling whose box is meant. The parent stands in for one that is gone, or that waits on
    /// this node.
    pub of: Option<NodeId>,
}

impl Position {
    /// In the middle of the parent.
    pub const CENTER: Self = Self {
        at: Length::fraction(0.5),
        own: Some(0.5),
        of: None,
    };

    /// The anchor is at this length.
    pub const fn at(at: Length) -> Self {
        Self {
            at,
            own: None,
            of: None,
        }
    }

    /// The anchor is so many units from the parent's left or top.
    pub const fn units(units: f32) -> Self {
        Self::at(Length::units(units))
    }

    /// The left or top edge is this far inside the parent's.
    pub const fn from_start(distance: Length) -> Self {
        Self {
            at: distance,
            own: Some(0.0),
            of: None,
        }
    }

    /// The right or bottom edge is this far inside the parent's.
    pub const fn from_end(distance: Length) -> Self {
        Self {
            at: distance.mirrored(),
            own: Some(1.0),
            of: None,
        }
    }
}

/// A node's rules on one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Where it is, unless its parent's flow places it.
    pub position: Position,
    /// How long it is.
    pub size: Size,
    /// The point that it turns and scales about, from 0 at the left or top to 1.
    pub anchor: f32,
    /// The least length. It wins over `max`.
    pub min: f32,
    /// The greatest length.
    pub max: f32,
    /// Room kept before and after it.
    pub margin: [f32; 2],
    /// Its share of the room that a row, column or grid has left over, or lacks.
    pub grow: f32,
    /// Replaces the alignment of the parent's flow.
    pub align: Option<Align>,
    /// The length for [`Size::Auto`] when its picture or font is not there to be measured.
    pub fallback: f32,
    /// Replaces `position` once the tree has been given a screen. Cocos Studio's pinning works so.
    pub resized_position: Option<Position>,
    /// Replaces `size` once the tree has been given a screen.
    pub resized_size: Option<Size>,
}

impl Span {
    /// Sets the position on every screen.
    pub fn set_position(&mut self, position: Position) {
        self.position = position;
        self.resized_position = None;
    }

    /// Sets the size on every screen.
    pub fn set_size(&mut self, size: Size) {
        self.size = size;
        self.resized_size = None;
    }

    /// The siblings that its positions name.
    pub(crate) fn siblings_mut(&mut self) -> impl Iterator<Item = &mut Option<NodeId>> {
        [&mut self.position]
            .into_iter()
            .chain(&mut self.resized_position)
            .map(|position| &mut position.of)
    }
}

impl Default for Span {
    fn default() -> Self {
        Self {
            position: Position::default(),
            size: Size::Auto,
            anchor: 0.0,
            min: 0.0,
            max: f32::INFINITY,
            margin: [0.0; 2],
            grow: 0.0,
            align: None,
            fallback: 0.0,
            resized_position: None,
            resized_size: None,
        }
    }
}

/// Everything about a node that its parent looks at to place it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Left to right.
    pub x: Span,
    /// Top to bottom.
    pub y: Span,
    /// Siblings are drawn from the lowest up, and those below 0 go behind their parent's content.
    pub z: i32,
    /// Whether it and its descendants are shown.
    pub visible: bool,
    /// Leaves its parent's flow, and goes by its own position.
    pub floating: bool,
    /// Adds the screen's unsafe edges to its margins. It is meant for a child of a node that fills
    /// the screen.
    pub safe_area: bool,
}

impl Layout {
    /// Puts the anchor so many units from the parent's top left, on every screen.
    pub fn set_position(&mut self, position: Vec2) {
        self.x.set_position(Position::units(position.x));
        self.y.set_position(Position::units(position.y));
    }

    /// Sets the size in units, on every screen.
    pub fn set_size(&mut self, size: Vec2) {
        self.x.set_size(Size::units(size.x));
        self.y.set_size(Size::units(size.y));
    }

    /// The anchor on both axes.
    pub fn anchor(&self) -> Vec2 {
        Vec2::new(self.x.anchor, self.y.anchor)
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            x: Span::default(),
            y: Span::default(),
            z: 0,
            visible: true,
            floating: false,
            safe_area: false,
        }
    }
}

impl Index<Axis> for Layout {
    type Output = Span;

    #[inline]
    fn index(&self, axis: Axis) -> &Span {
        if axis == Axis::X { &self.x } else { &self.y }
    }
}

impl IndexMut<Axis> for Layout {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut Span {
        if axis == Axis::X {
            &mut self.x
        } else {
            &mut self.y
        }
    }
}
