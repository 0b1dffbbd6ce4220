//! Looks that many nodes share, and that can be switched.

mod palette;
mod style;

pub use palette::Palette;
pub use style::{Coat, Style};

use alloc::{collections::BTreeMap, string::String};
use kelapa_core::Color;

/// The styles that nodes name in [`Extras::theme`](crate::Extras::theme), and what all controls
/// share. The default is made of [`Palette::DARK`], and needs no pictures.
///
/// ```
/// use kelapa_layout::{Palette, Theme};
///
/// let mut theme = Theme::from(Palette::LIGHT);
/// theme.styles.entry("button".into()).or_default().pressed.scale = Some(0.95);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// By name.
    pub styles: BTreeMap<String, Style>,
    /// The ring round the focus.
    pub focus_ring: Ring,
    /// A wider band under that ring, which lets it show on any background.
    pub focus_backing: Ring,
    /// How much a held button grows, if it has no style and no picture for that: 0.1.
    pub button_growth: f32,
    /// How much a held label that `grows_on_touch` grows: 0.5.
    pub label_growth: f32,
    /// The selection in a text field whose style has no accent.
    pub selection: Color,
    /// Multiplies the colour of a text field's placeholder.
    pub placeholder: Color,
    /// The width of a text field's caret.
    pub caret_width: f32,
    /// The seconds for which the caret is lit, and then dark.
    pub caret_blink: f32,
}

/// A band round a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// Its colour.
    pub color: Color,
    /// How far it is from the node's box.
    pub gap: f32,
    /// Its width.
    pub width: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Palette::DARK.into()
    }
}
