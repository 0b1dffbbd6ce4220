//! How a shape is put onto its target.

use crate::{Color, Material};

/// How a shape's colours combine with what is beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Blend {
    /// Covers it, as far as the shape is opaque.
    #[default]
    Normal,
    /// Adds light.
    Add,
    /// Darkens. Where nothing is beneath, the shape shows as it is.
    Multiply,
    /// Lightens.
    Screen,
    /// Overwrites it, opacity included.
    Replace,
}

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Filter {
    /// A mix of the four nearest texels.
    #[default]
    Smooth,
    /// The nearest texel, for pixel art.
    Nearest,
}

/// The settings that the shapes of one draw command share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// How colours combine with what is beneath.
    pub blend: Blend,
    /// How textures are read.
    pub filter: Filter,
    /// A change to the colours.
    pub material: Material,
}

impl From<Filter> for Style {
    #[inline]
    fn from(filter: Filter) -> Self {
        Self {
            filter,
            ..Self::default()
        }
    }
}

/// A tint and a style. The default draws a picture as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    /// Multiplies the picture's colours and opacity.
    pub color: Color,
    /// Blend, filter and material.
    pub style: Style,
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self {
            color,
            style: Style::default(),
        }
    }
}

impl From<Filter> for Paint {
    #[inline]
    fn from(filter: Filter) -> Self {
        Self {
            color: Color::WHITE,
            style: filter.into(),
        }
    }
}

impl From<Style> for Paint {
    #[inline]
    fn from(style: Style) -> Self {
        Self {
            color: Color::WHITE,
            style,
        }
    }
}

impl From<Material> for Paint {
    #[inline]
    fn from(material: Material) -> Self {
        Self::from(Style {
            material,
            ..Style::default()
        })
    }
}
