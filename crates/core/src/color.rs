//! Colours.

use core::ops::Mul;

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// ```
/// use kelapa_core::Color;
///
/// let orange = Color::from_hex("#f80").unwrap();
/// assert_eq!(orange * Color::rgb(128, 128, 128), Color::rgb(128, 68, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible.
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Nothing.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`. The `#` is optional.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let number = digits.chars().try_fold(0u32, |number, digit| {
            Some(number << 4 | digit.to_digit(16)?)
        })?;
        // Times 17 writes a hexadecimal digit twice, as `f` becomes `ff`.
        let doubled = |shift: u32| (number >> shift & 15) as u8 * 17;
        match digits.len() {
            3 => Some(Self::rgb(doubled(8), doubled(4), doubled(0))),
            6 => Some((number << 8 | 255).to_be_bytes().into()),
            8 => Some(number.to_be_bytes().into()),
            _ => None,
        }
    }

    /// The same colour with another opacity.
    #[inline]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same colour with its opacity multiplied by a number from 0 to 1.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        self.with_alpha((f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// The colour at `t` (clamped to 0..=1) on the way to `other`.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = t.clamp(0.0, 1.0);
        let from = self.to_array().map(f32::from);
        let to = other.to_array().map(f32::from);
        let mix = |channel: usize| from[channel] + (to[channel] - from[channel]) * t;
        core::array::from_fn(|channel| (mix(channel) + 0.5) as u8).into()
    }

    /// Red, green, blue and opacity.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels multiplied by the opacity, as renderers blend them.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        (self * Self::rgba(self.a, self.a, self.a, 255)).to_array()
    }

    /// Undoes [`Color::premultiplied`].
    #[inline]
    pub fn from_premultiplied([r, g, b, a]: [u8; 4]) -> Self {
        let restore = |channel: u8| match u32::from(a) {
            0 | 255 => channel,
            a => ((u32::from(channel) * 255 + a / 2) / a).min(255) as u8,
        };
        Self::rgba(restore(r), restore(g), restore(b), a)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// Tints: each channel is multiplied, with 255 as one.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, tint: Self) -> Self {
        let scale = |one: u8, other: u8| ((u16::from(one) * u16::from(other) + 127) / 255) as u8;
        Self::rgba(
            scale(self.r, tint.r),
            scale(self.g, tint.g),
            scale(self.b, tint.b),
            scale(self.a, tint.a),
        )
    }
}
