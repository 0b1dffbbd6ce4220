//! The number that a cell holds.

use kelapa_core::Flip;

/// What a cell holds: a tile's number among all the map's tilesets, with its flips in the top four
/// bits.
///
/// ```
/// use kelapa_tilemap::{Gid, kelapa_core::Flip};
///
/// let mirrored = Gid(7).turned(Flip { x: true, ..Flip::NONE }, false);
/// assert_eq!(mirrored, Gid(0x8000_0007));
/// assert_eq!(mirrored.number(), 7);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    const X: u32 = 1 << 31;
    const Y: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    const THIRD_TURN: u32 = 1 << 28;

    /// The number without the flags.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0 & (Self::THIRD_TURN - 1)
    }

    /// Whether there is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.number() == 0
    }

    /// How the tile is mirrored. On a hexagonal map `diagonal` instead turns it 60° clockwise.
    #[inline]
    pub const fn flip(self) -> Flip {
        Flip {
            diagonal: self.0 & Self::DIAGONAL != 0,
            x: self.0 & Self::X != 0,
            y: self.0 & Self::Y != 0,
        }
    }

    /// Whether a hexagonal map turns the tile 120° clockwise.
    #[inline]
    pub const fn third_turn(self) -> bool {
        self.0 & Self::THIRD_TURN != 0
    }

    /// The gids of layer data, four little-endian bytes each.
    #[inline]
    pub fn all_in(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let (gids, _) = bytes.as_chunks();
        gids.iter().map(|&gid| Self(u32::from_le_bytes(gid)))
    }

    /// The same tile with other flags.
    pub fn turned(self, flip: Flip, third_turn: bool) -> Self {
        let bit = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let mirrors = bit(flip.x, Self::X) | bit(flip.y, Self::Y);
        let turns = bit(flip.diagonal, Self::DIAGONAL) | bit(third_turn, Self::THIRD_TURN);
        Self(self.number() | mirrors | turns)
    }
}
