//! How a part of a text is set.

use kelapa_core::Color;
use kelapa_core::sync::Arc;

/// Which face of a font is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Emphasis {
    /// Heavier.
    pub bold: bool,
    /// Slanted.
    pub italic: bool,
}

impl Emphasis {
    /// Neither.
    pub const REGULAR: Self = Self::new(false, false);
    /// Heavier and upright.
    pub const BOLD: Self = Self::new(true, false);
    /// Slanted.
    pub const ITALIC: Self = Self::new(false, true);
    /// Both.
    pub const BOLD_ITALIC: Self = Self::new(true, true);

    const fn new(bold: bool, italic: bool) -> Self {
        Self { bold, italic }
    }

    /// What is left to do when a face already has `other`.
    pub(crate) const fn without(self, other: Self) -> Self {
        Self::new(self.bold && !other.bold, self.italic && !other.italic)
    }
}

/// What the tags of markup choose. What is `None` comes from the [`Format`](crate::Format) or the
/// [`Ink`](crate::Ink).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextStyle {
    /// The colour.
    pub color: Option<Color>,
    /// The font's name: see [`RichText::find_fonts`](crate::RichText::find_fonts).
    pub font: Option<Arc<str>>,
    /// The em size.
    pub size: Option<f32>,
    /// Bold and italic.
    pub emphasis: Emphasis,
    /// A line under the text.
    pub underline: bool,
    /// A line through the text.
    pub strikeout: bool,
    /// What [`RichText::link_at`](crate::RichText::link_at) gives. A link is underlined.
    pub link: Option<Arc<str>>,
}
