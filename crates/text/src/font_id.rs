//! The name of a font.

/// Names a font of a [`Fonts`](crate::Fonts). Ids are never reused: text in a removed font has no
/// glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(pub(crate) u32);
