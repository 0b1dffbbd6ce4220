//! What the pages of a sheet may be like.

/// The most pixels that a side or the padding may have.
pub(super) const SIDE_LIMIT: u32 = 16_384;

/// What the pages may be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageRules {
    /// The most pixels that a page's side may have, up to 16,384. The default is 4,096.
    pub max_side: u32,
    /// Whether each side is a power of two. The default is no.
    pub power_of_two: bool,
    /// Whether a rectangle may be turned to fit better. The default is yes.
    pub rotate: bool,
    /// The pixels between rectangles. The default is 2.
    pub padding: u32,
}

impl Default for PageRules {
    fn default() -> Self {
        Self {
            max_side: 4096,
            power_of_two: false,
            rotate: true,
            padding: 2,
        }
    }
}

impl PageRules {
    /// The largest side that meets the rules.
    pub fn largest_side(&self) -> u32 {
        let side = self.max_side.min(SIDE_LIMIT);
        if self.power_of_two {
            side.checked_ilog2().map_or(0, |power| 1 << power)
        } else {
            side
        }
    }
}
