//! Handles to what an atlas holds.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

/// A sheet or a loose picture in an [`Atlas`](crate::Atlas). Ids are never reused, so that of a
/// removed one finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SheetId(pub(crate) u64);

impl SheetId {
    /// The id that no sheet has.
    pub(crate) const fn none() -> Self {
        Self(0)
    }
}

/// A picture in an [`Atlas`](crate::Atlas). Once its sheet is removed it finds nothing.
///
/// An id is saved, compared and hashed by the path of its sheet and the name of its frame. So one
/// that comes from a save finds the same picture in any run, whatever the order in which the sheets
/// were loaded.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameId {
    #[cfg_attr(feature = "serde", serde(skip, default = "SheetId::none"))]
    pub(crate) sheet: SheetId,
    pub(crate) index: usize,
    pub(crate) fingerprint: Fingerprint,
}

impl FrameId {
    /// The sheet that it is in. An id from a save has a sheet that finds nothing.
    pub fn sheet(self) -> SheetId {
        self.sheet
    }

    /// Its place in [`Sheet::frames`](crate::Sheet::frames). Slices come after the frames. An id
    /// from a save has the place that it had then.
    pub fn index(self) -> usize {
        self.index
    }
}

impl PartialEq for FrameId {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for FrameId {}

impl PartialOrd for FrameId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for FrameId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.fingerprint.cmp(&other.fingerprint)
    }
}

impl Hash for FrameId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

/// A 64-bit FNV-1a hash. Saves hold it, so the way it is computed must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
    const PRIME: u64 = 0x100_0000_01b3;

    /// The fingerprint with one more part. A part ends with a byte that no text has, so `ab`, `c`
    /// is not `a`, `bc`.
    pub(crate) fn and(self, part: impl AsRef<[u8]>) -> Self {
        let mut hash = self.0;
        for &byte in part.as_ref().iter().chain(&[0xff]) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
        Self(hash)
    }
}
