//! Values that each particle draws by chance.

use core::ops::Range;
use kelapa_core::Color;

/// A number between two others, each as likely as any. It comes from a number or a range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    /// One end.
    pub min: f32,
    /// The other end.
    pub max: f32,
}

impl Spread {
    /// From `variance` below `middle` to as much above it.
    pub fn around(middle: f32, variance: f32) -> Self {
        (middle - variance.abs()..middle + variance.abs()).into()
    }

    /// Both ends times a factor.
    pub fn scaled(self, factor: f32) -> Self {
        (self.min * factor..self.max * factor).into()
    }
}

impl From<f32> for Spread {
    fn from(value: f32) -> Self {
        (value..value).into()
    }
}

impl From<Range<f32>> for Spread {
    fn from(range: Range<f32>) -> Self {
        Self {
            min: range.start,
            max: range.end,
        }
    }
}

/// Red, green, blue and opacity, each drawn by itself and then held between 0 and 1. It comes from
/// a colour or a range of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorSpread(pub [Spread; 4]);

impl From<Color> for ColorSpread {
    fn from(color: Color) -> Self {
        (color..color).into()
    }
}

impl From<Range<Color>> for ColorSpread {
    fn from(range: Range<Color>) -> Self {
        let channel = |color: Color, at: usize| f32::from(color.to_array()[at]) / 255.0;
        Self([0, 1, 2, 3].map(|at| (channel(range.start, at)..channel(range.end, at)).into()))
    }
}

/// A value that changes evenly over a particle's life. Both ends are drawn at its birth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change<T = Spread> {
    /// At its birth.
    pub start: T,
    /// At its death, or `None` to stay as it was born.
    pub end: Option<T>,
}

impl<T> Change<T> {
    /// From one value to another.
    pub fn new(start: impl Into<T>, end: impl Into<T>) -> Self {
        Self {
            start: start.into(),
            end: Some(end.into()),
        }
    }

    /// A value that stays.
    pub fn steady(value: impl Into<T>) -> Self {
        Self {
            start: value.into(),
            end: None,
        }
    }

    /// The two ends, each through `roll`.
    pub(crate) fn ends<V: Copy>(self, mut roll: impl FnMut(T) -> V) -> [V; 2] {
        let start = roll(self.start);
        [start, self.end.map_or(start, roll)]
    }
}
