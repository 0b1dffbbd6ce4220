//! What rules leave to chance. All of it follows from a seed and a cell.

use kelapa_core::{IVec2, Vec2};

/// Finer octaves than this are far smaller than a cell.
const MOST_OCTAVES: u32 = 8;

/// A number from 0 up to `count`: the one that the editor gets.
pub(super) fn roll(seed: i64, cell: IVec2, count: i64) -> i64 {
    // The editor runs on JavaScript. There a product is a float, and is rounded before a shift or
    // an exclusive or takes its low 32 bits.
    let low_bits = |number: f64| number as i64 as i32;
    let across = f64::from(cell.x) * 374_761_393.0;
    let down = f64::from(cell.y) * 668_265_263.0;
    let sum = low_bits(seed as f64 + across + down);
    let mixed = low_bits(f64::from(sum ^ sum >> 13) * 1_274_126_177.0);
    // The shift copies the sign, so this is never negative.
    i64::from(mixed ^ mixed >> 16) % count.abs().max(1)
}

/// Perlin noise, which keeps a rule to patches. They are of the editor's size, but not in its
/// places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub(crate) seed: i32,
    /// Waves in a cell.
    pub(crate) scale: f32,
    pub(crate) octaves: u32,
}

impl Default for Noise {
    fn default() -> Self {
        Self {
            seed: 0,
            scale: 0.2,
            octaves: 2,
        }
    }
}

impl Noise {
    /// Whether a cell lies in a patch, as about half of them do.
    pub(super) fn is_high(self, layer_seed: i32, cell: IVec2) -> bool {
        let seed = i64::from(layer_seed) + i64::from(self.seed);
        let mut height = 0.0;
        for octave in 0..self.octaves.min(MOST_OCTAVES) {
            let frequency = (1 << octave) as f32;
            let point = cell.as_vec2() * self.scale * frequency;
            height += wave(seed + i64::from(octave), point) / frequency;
        }
        height >= 0.0
    }
}

/// Each corner of the unit square round a point has a slope of its own, and their heights at the
/// point are blended.
fn wave(seed: i64, point: Vec2) -> f32 {
    let square = point.floor();
    let within = point - square;
    let height = |corner: IVec2| {
        let rolled = roll(seed, square.as_ivec2().wrapping_add(corner), 1 << 16);
        let slope = Vec2::new((rolled & 255) as f32, (rolled >> 8) as f32) - 127.5;
        slope.dot(within - corner.as_vec2())
    };
    let weight = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let blend = |from: f32, to: f32, weight: f32| from + (to - from) * weight;
    let top = blend(height(IVec2::ZERO), height(IVec2::X), weight.x);
    let bottom = blend(height(IVec2::Y), height(IVec2::ONE), weight.x);
    blend(top, bottom, weight.y)
}
