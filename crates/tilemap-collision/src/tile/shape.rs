//! Convex shapes within a cell.

use crate::fixed::{cross, dot};
use crate::{Contacts, Fixed, FixedVec, Side, TileSize};
use core::fmt;
use core::hash::{Hash, Hasher};
use kelapa_core::IVec2;

/// A half-plane. A point `p` is behind it when `normal · p < offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Face {
    /// Points outwards, in lowest terms, so that parallel faces have equal normals.
    pub(crate) normal: FixedVec,
    pub(crate) offset: i64,
}

impl Face {
    /// A face whose normal is one step along an axis.
    #[inline]
    pub(crate) fn square(normal: IVec2, offset: i32) -> Self {
        Self {
            normal: FixedVec::from_units(normal),
            offset: offset.into(),
        }
    }

    /// How far `point` is in front, times the normal's length.
    #[inline]
    pub(crate) fn clearance(self, point: IVec2) -> i64 {
        dot(self.normal.units(), point) - self.offset
    }
}

/// A convex part of a cell, measured from the cell's top-left corner.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let tile = TileSize::new(16, 16)?;
/// let ramp = Shape::slope(tile, Side::Bottom, Fixed::ZERO, Fixed::from_pixels(16))?;
/// assert_eq!(ramp.corners(tile).count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// Zero means the whole cell, whatever its size.
    corner_count: u8,
    slope_count: u8,
    /// The sides on which a piece of an outline was cut from another piece, as the bits of
    /// [`Contacts`]. They are not surfaces, so a one-way collider stops nothing there.
    joints: u8,
    pub(crate) min: FixedVec,
    pub(crate) max: FixedVec,
    corners: [FixedVec; Self::MAX_CORNERS],
    slopes: [Face; Self::MAX_CORNERS],
}

impl Shape {
    /// The most corners that one shape has.
    pub const MAX_CORNERS: usize = 8;

    /// The whole cell.
    pub const FULL: Self = Self {
        corner_count: 0,
        slope_count: 0,
        joints: 0,
        min: FixedVec::ZERO,
        max: FixedVec::new(Fixed::LIMIT, Fixed::LIMIT),
        corners: [FixedVec::ZERO; Self::MAX_CORNERS],
        slopes: [Face {
            normal: FixedVec::ZERO,
            offset: 0,
        }; Self::MAX_CORNERS],
    };

    /// The smallest convex shape round `points`, which come in any order. Two points make a thin
    /// wall.
    ///
    /// # Errors
    /// Fails if a point is outside the cell, if there are not two different points, or if the shape
    /// would have more than [`Shape::MAX_CORNERS`] corners.
    pub fn convex(tile_size: TileSize, points: &[FixedVec]) -> Result<Self, ShapeError> {
        let size = tile_size.size();
        let is_outside =
            |point: &&FixedVec| point.units() != point.units().clamp(IVec2::ZERO, size.units());
        if let Some(&point) = points.iter().find(is_outside) {
            return Err(ShapeError::OutsideCell { point, size });
        }
        // Wrap the points as with a string, from the leftmost, which is sure to be a corner.
        let first = *points.iter().min().ok_or(ShapeError::TooFewPoints)?;
        let mut shape = Self {
            min: first,
            max: first,
            ..Self::FULL
        };
        let mut corner = first;
        loop {
            let next = next_hull_corner(corner.units(), points).ok_or(ShapeError::TooFewPoints)?;
            shape.push_edge(corner.units(), next)?;
            corner = FixedVec::from_units(next);
            if corner == first {
                let is_full =
                    shape.slope_count == 0 && shape.min == FixedVec::ZERO && shape.max == size;
                return Ok(if is_full { Self::FULL } else { shape });
            }
        }
    }

    /// A rectangle from its top-left to its bottom-right corner.
    ///
    /// # Errors
    /// Fails if a corner is outside the cell, or the two are the same point.
    pub fn rect(tile_size: TileSize, min: FixedVec, max: FixedVec) -> Result<Self, ShapeError> {
        let top_right = FixedVec::new(max.x, min.y);
        let bottom_left = FixedVec::new(min.x, max.y);
        Self::convex(tile_size, &[min, top_right, max, bottom_left])
    }

    /// A slope that rests on the cell's `base` side, and is `start` and `end` thick at the two ends
    /// of that side (left then right, or top then bottom). `Side::Bottom` makes a floor, and
    /// `Side::Top` a ceiling.
    ///
    /// # Errors
    /// Fails if a thickness is negative, or more than the cell has room for.
    pub fn slope(
        tile_size: TileSize,
        base: Side,
        start: Fixed,
        end: Fixed,
    ) -> Result<Self, ShapeError> {
        let size = tile_size.size();
        let point = |far: bool, depth: Fixed| {
            let along = if far { size } else { FixedVec::ZERO };
            match base {
                Side::Left => FixedVec::new(depth, along.y),
                Side::Right => FixedVec::new(size.x - depth, along.y),
                Side::Top => FixedVec::new(along.x, depth),
                Side::Bottom => FixedVec::new(along.x, size.y - depth),
            }
        };
        let points = [
            point(false, Fixed::ZERO),
            point(true, Fixed::ZERO),
            point(false, start),
            point(true, end),
        ];
        Self::convex(tile_size, &points)
    }

    /// Whether this is the whole cell.
    #[inline]
    pub const fn is_full(&self) -> bool {
        self.corner_count == 0
    }

    /// The corners, clockwise.
    pub fn corners(&self, tile_size: TileSize) -> impl Iterator<Item = FixedVec> + Clone + use<> {
        let mut corners = self.corners;
        let mut count = usize::from(self.corner_count);
        if self.is_full() {
            count = 4;
            let unit_square = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
            corners[..count].copy_from_slice(&unit_square.map(|corner| tile_size.corner(corner)));
        }
        corners.into_iter().take(count)
    }

    /// Whether it was cut from another piece of its outline on this side.
    #[inline]
    pub(crate) const fn is_joined_on(&self, side: Side) -> bool {
        self.joints & Contacts::of(side).0 != 0
    }

    /// The same shape, joined to other pieces on exactly these sides.
    pub(super) const fn joined_on(self, sides: Contacts) -> Self {
        Self {
            joints: sides.0,
            ..self
        }
    }

    /// The corner that reaches furthest towards `side`, unless a whole edge does.
    pub(crate) fn tip(&self, side: Side) -> Option<IVec2> {
        let corners = self.own_corners().iter().map(|corner| corner.units());
        let reach = |corner: &IVec2| corner.dot(side.outward());
        let tip = corners.clone().max_by_key(reach)?;
        let level_with_it = corners.filter(|corner| reach(corner) == reach(&tip));
        (level_with_it.count() == 1).then_some(tip)
    }

    /// The faces that are neither upright nor level.
    #[inline]
    pub(crate) fn slopes(&self) -> &[Face] {
        &self.slopes[..usize::from(self.slope_count)]
    }

    /// The corners that it was made with, from which all else follows. The whole cell has none.
    fn own_corners(&self) -> &[FixedVec] {
        &self.corners[..usize::from(self.corner_count)]
    }
    fn push_edge(&mut self, from: IVec2, to: IVec2) -> Result<(), ShapeError> {
        let slot = self
            .corners
            .get_mut(usize::from(self.corner_count))
            .ok_or(ShapeError::TooManyCorners)?;
        *slot = FixedVec::from_units(from);
        self.corner_count += 1;
        self.min = FixedVec::from_units(self.min.units().min(from));
        self.max = FixedVec::from_units(self.max.units().max(from));
        let edge = to - from;
        if edge.x != 0 && edge.y != 0 {
            let normal = -edge.perp() / greatest_common_divisor(edge.x.abs(), edge.y.abs());
            self.slopes[usize::from(self.slope_count)] = Face {
                normal: FixedVec::from_units(normal),
                offset: dot(normal, from),
            };
            self.slope_count += 1;
        }
        Ok(())
    }
}

/// The farthest point that has every other point on its clockwise side, as seen from `corner`.
fn next_hull_corner(corner: IVec2, points: &[FixedVec]) -> Option<IVec2> {
    let edges = points
        .iter()
        .map(|point| point.units() - corner)
        .filter(|&edge| edge != IVec2::ZERO);
    edges
        .max_by(|&a, &b| cross(a, b).cmp(&0).then(dot(a, a).cmp(&dot(b, b))))
        .map(|edge| corner + edge)
}

pub(crate) fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.own_corners(), self.joints).hash(hasher);
    }
}

#[cfg(all(feature = "serde", feature = "alloc"))]
impl serde::Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.own_corners(), self.joints).serialize(serializer)
    }
}

#[cfg(all(feature = "serde", feature = "alloc"))]
impl<'de> serde::Deserialize<'de> for Shape {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let (corners, joints) = <(alloc::vec::Vec<FixedVec>, u8)>::deserialize(deserializer)?;
        if corners.is_empty() {
            return Ok(Self::FULL.joined_on(Contacts(joints)));
        }
        // A shape does not know its tile size, so it only has to fit the largest.
        let largest =
            TileSize::new(TileSize::MAX_SIDE, TileSize::MAX_SIDE).map_err(Error::custom)?;
        let shape = Self::convex(largest, &corners).map_err(Error::custom)?;
        Ok(shape.joined_on(Contacts(joints)))
    }
}
impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_full() {
            f.write_str("FULL")
        } else {
            self.own_corners().fmt(f)
        }
    }
}

/// Why a shape could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A point is not in the cell. `Shape::cut` shares a larger outline among cells.
    OutsideCell {
        /// The point.
        point: FixedVec,
        /// The cell's size.
        size: FixedVec,
    },
    /// There are not two different points.
    TooFewPoints,
    /// The shape has more than [`Shape::MAX_CORNERS`] corners. `Shape::cut` splits such an outline.
    TooManyCorners,
    /// An outline is out of range, or would take too many pieces.
    TooLarge {
        /// The most pieces that one outline may make.
        max_pieces: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutsideCell { point, size } => {
                write!(f, "the point {point:?} is outside a cell of {size:?}")
            }
            Self::TooFewPoints => f.write_str("a shape needs at least two different points"),
            Self::TooManyCorners => write!(
                f,
                "a convex shape has at most {} corners",
                Shape::MAX_CORNERS
            ),
            Self::TooLarge { max_pieces } => {
                write!(
                    f,
                    "an outline must lie within {:?} and make at most {max_pieces} pieces",
                    Fixed::LIMIT
                )
            }
        }
    }
}

impl core::error::Error for ShapeError {}
