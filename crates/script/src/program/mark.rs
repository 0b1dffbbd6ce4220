//! What a save remembers of a line, to know it again in an edited script.
//!
//! Saves hold marks and fingerprints, so the way that they are worked out must never change.

use super::Op;

const FNV_PRIME: u32 = 0x0100_0193;
/// Multiplying by this undoes a multiplication by the prime.
const FNV_PRIME_INVERSE: u32 = 0x359c_449b;

/// FNV-1a's steps, going on from `hash`.
pub(crate) fn hash_on(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(hash, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME)
    })
}

/// The hash from which [`hash_on`] gets to `hash` with these bytes.
pub(crate) fn hash_back(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().rfold(hash, |hash, &byte| {
        hash.wrapping_mul(FNV_PRIME_INVERSE) ^ u32::from(byte)
    })
}

/// What a line does. Rewording it does not change that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub(crate) enum Kind {
    Say,
    Prompt,
    Offer,
    Branch,
    End,
    Leave,
    Notice,
    Battle,
    Give,
    Take,
    Background,
    Music,
    Scene,
    Open,
    Command,
    Set,
    Call,
}

impl Kind {
    fn of(op: &Op) -> Self {
        match op {
            Op::Say(_) => Self::Say,
            Op::Prompt(_) => Self::Prompt,
            Op::Offer(_) => Self::Offer,
            Op::Branch { .. } => Self::Branch,
            Op::EndIf => Self::End,
            Op::Jump(..) | Op::Return | Op::Stop => Self::Leave,
            Op::Notice(_) => Self::Notice,
            Op::Battle(_) => Self::Battle,
            Op::Give(_) => Self::Give,
            Op::Take(_) => Self::Take,
            Op::Background(_) => Self::Background,
            Op::Music(_) => Self::Music,
            Op::Scene(..) => Self::Scene,
            Op::Open(_) => Self::Open,
            Op::Command(..) => Self::Command,
            Op::Set(..) => Self::Set,
            Op::Call(_) => Self::Call,
        }
    }

    pub(crate) fn is_in_choice(self) -> bool {
        matches!(self, Self::Prompt | Self::Offer)
    }

    /// Whether it decides which line comes next.
    pub(crate) fn steers(self) -> bool {
        self.is_in_choice() || matches!(self, Self::Branch | Self::End | Self::Leave)
    }

    /// Whether it does something that must not be done twice.
    pub(crate) fn is_command(self) -> bool {
        self != Self::Say && !self.steers()
    }
}

/// A line, without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mark {
    pub(crate) kind: Kind,
    pub(crate) hash: u32,
    /// Sixteen samples of the text, of four bits each. Texts that are alike have many in common.
    samples: [u32; 2],
}

impl Mark {
    pub(crate) const SAMPLES: u32 = 16;

    pub(crate) fn of(op: &Op, written: &str) -> Self {
        // MinHash: each run of three bytes is hashed into a bin, and the least hash in a bin is its
        // sample.
        let mut bins = [u32::MAX; Self::SAMPLES as usize];
        for run in written.as_bytes().windows(3) {
            let hash = hash_on(1, run).wrapping_mul(0x9e37_79b1);
            let bin = &mut bins[(hash >> 28) as usize];
            *bin = hash.min(*bin);
        }
        // Zero is kept for an empty bin.
        let sample = |bin: u32| {
            if bin == u32::MAX {
                0
            } else {
                1 + (bin >> 8) % 15
            }
        };
        let packed = |bins: &[u32]| {
            bins.iter()
                .fold(0, |packed, &bin| packed << 4 | sample(bin))
        };
        let samples = [packed(&bins[..8]), packed(&bins[8..])];
        Self {
            kind: Kind::of(op),
            hash: hash_on(0, written.as_bytes()),
            samples,
        }
    }

    fn sample(self, index: u32) -> u32 {
        let word = self.samples[index as usize / 8];
        (word >> (index % 8 * 4)) & 15
    }
    /// How much text the two share, from 0 to [`SAMPLES`](Self::SAMPLES). Lines of different kinds
    /// have no likeness.
    pub(crate) fn likeness(self, other: Self) -> Option<u32> {
        let mut shared = 0;
        let mut filled = 0;
        for index in 0..Self::SAMPLES {
            let own = self.sample(index);
            let others = other.sample(index);
            filled += u32::from(own != 0 || others != 0);
            shared += u32::from(own != 0 && own == others);
        }
        (self.kind == other.kind).then(|| shared * Self::SAMPLES / filled.max(1))
    }
}
