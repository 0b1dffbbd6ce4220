//! The name of a texture.

/// Names a texture. Ids are never reused, so a shape with a released one draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct TextureId(pub(crate) u32);

impl TextureId {
    /// One white texel that every renderer has, for plain colours.
    pub const WHITE: Self = Self(0);

    /// The number behind the id, for a renderer's tables.
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}
