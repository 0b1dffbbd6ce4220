//! Axis-aligned rectangles.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

/// An axis-aligned rectangle. It holds its top and left edges, but not its bottom and right ones.
///
/// ```
/// use kelapa_core::{Rect, Vec2};
///
/// let button = Rect::new(10.0, 10.0, 80.0, 20.0);
/// assert!(button.contains(Vec2::new(10.0, 10.0)));
/// assert!(!button.contains(Vec2::new(90.0, 10.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// The empty rectangle at the origin.
    pub const ZERO: Self = Self {
        min: Vec2::ZERO,
        max: Vec2::ZERO,
    };

    /// A rectangle from its left, top, width and height.
    #[inline]
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self {
            min: Vec2::new(left, top),
            max: Vec2::new(left + width, top + height),
        }
    }

    /// A rectangle from its top-left corner and its size.
    #[inline]
    pub const fn at(min: Vec2, size: Vec2) -> Self {
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// A rectangle of this size at the origin.
    #[inline]
    pub const fn from_size(size: Vec2) -> Self {
        Self {
            min: Vec2::ZERO,
            max: size,
        }
    }

    /// The smallest rectangle round these points, or [`Rect::ZERO`] for none.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .map(|point| Self {
                min: point,
                max: point,
            })
            .reduce(Self::union)
            .unwrap_or_default()
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            Vec2::new(self.max.x, self.min.y),
            self.max,
            Vec2::new(self.min.x, self.max.y),
        ]
    }

    /// The corners after a transform, in the order of [`Rect::corners`].
    #[inline]
    pub fn transformed(self, transform: Affine2) -> [Vec2; 4] {
        // Two corners to a vector. Each gets the same sums as it would alone, so neighbours stay
        // watertight.
        let twice = |pair: Vec2| Vec4::new(pair.x, pair.y, pair.x, pair.y);
        let across = twice(transform.matrix2.x_axis)
            * Vec4::new(self.min.x, self.min.x, self.max.x, self.max.x);
        let edge =
            |y: f32| across + twice(transform.matrix2.y_axis) * y + twice(transform.translation);
        let top = edge(self.min.y);
        let bottom = edge(self.max.y);
        [top.xy(), top.zw(), bottom.zw(), bottom.xy()]
    }

    /// The bounding box after a transform.
    #[inline]
    pub fn bounds(self, transform: Affine2) -> Self {
        Self::around(self.transformed(transform))
    }

    /// Whether it has no area. A rectangle with a NaN in it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the point is inside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share some area. Touching is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        };
        // `min` and `max` pass over a NaN, so each rectangle is checked too.
        let has_area = !self.is_empty() && !other.is_empty() && !shared.is_empty();
        has_area.then_some(shared)
    }

    /// The smallest rectangle round both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The same size, moved.
    #[inline]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// What is left inside the insets. Insets that cross leave a size of zero.
    #[inline]
    pub fn inset(self, insets: Insets) -> Self {
        let min = self.min + Vec2::new(insets.left, insets.top);
        Self {
            min,
            max: min.max(self.max - Vec2::new(insets.right, insets.bottom)),
        }
    }
}

/// Distances inwards from the four edges of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Insets {
    /// From the left edge.
    pub left: f32,
    /// From the top edge.
    pub top: f32,
    /// From the right edge.
    pub right: f32,
    /// From the bottom edge.
    pub bottom: f32,
}

impl Insets {
    /// No inset.
    pub const ZERO: Self = Self::all(0.0);

    /// The same distance on every side.
    pub const fn all(distance: f32) -> Self {
        Self {
            left: distance,
            top: distance,
            right: distance,
            bottom: distance,
        }
    }

    /// How far `inner` lies inside `outer` on each side.
    pub fn between(outer: Rect, inner: Rect) -> Self {
        let near = inner.min - outer.min;
        let far = outer.max - inner.max;
        Self {
            left: near.x,
            top: near.y,
            right: far.x,
            bottom: far.y,
        }
    }
}
