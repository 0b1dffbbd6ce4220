//! What decides how placed glyphs look.

use core::ops::Range;
use kelapa_core::{Color, Outline, Paint, Shadow};

/// A colour for part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The bytes of the text.
    pub range: Range<usize>,
    /// Their colour.
    pub color: Color,
}

/// The look of a text. Changing it needs no new layout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink<'a> {
    /// The glyphs' colour, outside the spans.
    pub color: Color,
    /// Other colours, in order and not overlapping.
    pub spans: &'a [Span],
    /// A line round the glyphs.
    pub outline: Option<Outline>,
    /// A copy beneath them.
    pub shadow: Option<Shadow>,
    /// How many characters a typewriter has revealed, or `None` for all.
    pub revealed: Option<usize>,
    /// A tint over all of it, and the style.
    pub paint: Paint,
}

impl Ink<'_> {
    pub(crate) fn color_at(&self, byte: usize) -> Color {
        let span = self
            .spans
            .get(self.spans.partition_point(|span| span.range.end <= byte));
        span.filter(|span| span.range.contains(&byte))
            .map_or(self.color, |span| span.color)
    }
}

impl From<Color> for Ink<'_> {
    fn from(color: Color) -> Self {
        Self {
            color,
            ..Self::default()
        }
    }
}
