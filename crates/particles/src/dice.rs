//! Random numbers that are the same on every target.

use crate::{ColorSpread, Spread};
use kelapa_core::Color;

/// SplitMix64, which gives unrelated sequences even for neighbouring seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// From 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 40) as f32 / (1 << 24) as f32
    }

    pub(crate) fn roll(&mut self, Spread { min, max }: Spread) -> f32 {
        if min == max {
            return min;
        }
        min + (max - min) * self.fraction()
    }

    pub(crate) fn roll_color(&mut self, spread: ColorSpread) -> Color {
        // The cast clamps.
        let channels = spread
            .0
            .map(|channel| (self.roll(channel) * 255.0 + 0.5) as u8);
        channels.into()
    }
}
