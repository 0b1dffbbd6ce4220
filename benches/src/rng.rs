//! Seeded random inputs.

/// A SplitMix64 generator, so that inputs are the same on every machine and release.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// Starts from `KELAPA_SEED` (default 1). Each `stream` gives a different sequence.
    pub fn seeded(stream: u64) -> Self {
        let seed: u64 = std::env::var("KELAPA_SEED").map_or(1, |text| {
            text.parse().expect("KELAPA_SEED is a whole number")
        });
        Self(Self(seed).bits() ^ stream)
    }

    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..end`.
    pub fn below(&mut self, end: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(end)) >> 32) as u32
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }
}
