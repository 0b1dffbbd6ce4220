//! The rules that choose a scale and a game size.

use crate::Surface;
use core::{fmt, str::FromStr};
use kelapa_core::Vec2;

/// How a design meets a screen of another shape. It parses from the names in the crate's table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Policy {
    /// Stretches each axis to the screen.
    ExactFit,
    /// Shows the whole design as large as fits, between bars.
    #[default]
    ShowAll,
    /// Fills the screen, and cuts off what sticks out.
    NoBorder,
    /// Fits the height. The game's width follows the screen.
    FixedHeight,
    /// Fits the width. The game's height follows the screen.
    FixedWidth,
    /// Shows the whole design, and lets the game grow into what would be bars.
    Expand {
        /// The widest that the game gets, in design units. At the design's width or less, it never
        /// widens.
        max_width: Option<f32>,
        /// The same for its height.
        max_height: Option<f32>,
    },
    /// Scales between fitting the width and fitting the height. The game's size follows the screen.
    Blend {
        /// 0 fits the width and 1 the height. At 0.5 the game keeps the design's area on every
        /// screen.
        height_weight: f32,
    },
    /// Scales by a whole number, so that pixel art stays even. On a screen smaller than the design
    /// it divides by one.
    Integer,
    /// Keeps things the same size to the eye. The game's size follows the screen.
    Physical {
        /// Design units an inch.
        units_per_inch: f32,
    },
}

impl Policy {
    /// [`Policy::Expand`] with no maximum.
    pub const EXPAND: Self = Self::Expand {
        max_width: None,
        max_height: None,
    };

    /// Pixels a design unit, and the game's size in design units.
    pub(crate) fn fit(self, design: Vec2, screen: &Surface) -> (Vec2, Vec2) {
        let ratio = screen.size / design;
        let keep_design = |scale: f32| (Vec2::splat(scale), design);
        let follow_screen = |scale: f32| (Vec2::splat(scale), screen.size / scale);
        // The game's length on one axis when the other just fits.
        // In f64, so that a whole quotient stays whole and is not rounded up.
        let length = |axis: usize, fixed: usize| {
            (f64::from(screen.size[axis]) * f64::from(design[fixed])
                / f64::from(screen.size[fixed])) as f32
        };
        match self {
            Self::ExactFit => (ratio, design),
            Self::ShowAll => keep_design(ratio.min_element()),
            Self::NoBorder => keep_design(ratio.max_element()),
            Self::FixedHeight => (
                Vec2::splat(ratio.y),
                design.with_x(libm::ceilf(length(0, 1))),
            ),
            Self::FixedWidth => (
                Vec2::splat(ratio.x),
                design.with_y(libm::ceilf(length(1, 0))),
            ),
            Self::Expand {
                max_width,
                max_height,
            } => {
                let grow = |axis: usize, max: Option<f32>| {
                    length(axis, 1 - axis)
                        .min(max.unwrap_or(f32::INFINITY))
                        .max(design[axis])
                };
                (
                    Vec2::splat(ratio.min_element()),
                    Vec2::new(grow(0, max_width), grow(1, max_height)),
                )
            }
            Self::Blend { height_weight } => {
                // A weighted geometric mean of the two scales.
                let weight = height_weight.clamp(0.0, 1.0);
                follow_screen(ratio.x * libm::powf(ratio.y / ratio.x, weight))
            }
            Self::Integer if ratio.min_element() >= 1.0 => keep_design(ratio.floor().min_element()),
            Self::Integer => keep_design((design / screen.size).ceil().max_element().recip()),
            Self::Physical { units_per_inch } => follow_screen(screen.dpi / units_per_inch),
        }
    }
}

const NAMES: [(&str, Policy); 7] = [
    ("exact-fit", Policy::ExactFit),
    ("show-all", Policy::ShowAll),
    ("no-border", Policy::NoBorder),
    ("fixed-height", Policy::FixedHeight),
    ("fixed-width", Policy::FixedWidth),
    ("expand", Policy::EXPAND),
    ("integer", Policy::Integer),
];

/// Letter case and separators count for nothing, so `SHOW_ALL` and `Show all` are `show-all`.
impl FromStr for Policy {
    type Err = ParsePolicyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars()
                .filter(|letter| !" -_".contains(*letter))
                .map(|letter| letter.to_ascii_lowercase())
        }
        let Some((name, number)) = text.split_once(':') else {
            let found = NAMES
                .iter()
                .find(|(name, _)| letters(name).eq(letters(text)));
            return found.map(|(_, policy)| *policy).ok_or(ParsePolicyError);
        };
        let is = |wanted: &str| letters(name).eq(wanted.chars());
        match number.trim().parse::<f32>() {
            Ok(height_weight @ 0.0..=1.0) if is("blend") => Ok(Self::Blend { height_weight }),
            Ok(units_per_inch @ f32::MIN_POSITIVE..=f32::MAX) if is("physical") => {
                Ok(Self::Physical { units_per_inch })
            }
            _ => Err(ParsePolicyError),
        }
    }
}

/// The text names no policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsePolicyError;

impl fmt::Display for ParsePolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected ")?;
        NAMES
            .iter()
            .try_for_each(|(name, _)| write!(f, "{name}, "))?;
        f.write_str("blend:WEIGHT (0 to 1) or physical:UNITS_PER_INCH")
    }
}

impl core::error::Error for ParsePolicyError {}
