//! The search for one page: many attempts with a skyline, of which the best is kept.

use super::PageRules;
use super::skyline::{Order, Placed, Queue, Skyline};
use alloc::vec::Vec;
use kelapa_core::{UVec2, glam::Vec2Swizzles};

const ORDERS: [Order; 4] = [
    Order::Tallest,
    Order::Largest,
    Order::Longest,
    Order::Widest,
];

pub(super) fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) size: UVec2,
    pub(super) placed: Vec<Placed>,
}

/// One way to go about a page.
struct Strategy {
    queue: Queue,
    /// Whether the skyline grows to the right and not down.
    is_sideways: bool,
    /// No narrower page can hold every rectangle.
    least_width: u32,
}

impl Strategy {
    /// Turns a size or a position of the skyline into one of the page.
    fn upright(&self, vector: UVec2) -> UVec2 {
        if self.is_sideways {
            vector.yx()
        } else {
            vector
        }
    }
}

/// Every size here includes the padding on its right and below it, but for that of a [`Page`].
pub(super) struct Search {
    sizes: Vec<UVec2>,
    /// The area of all the rectangles.
    total: u64,
    rules: PageRules,
    skyline: Skyline,
}

impl Search {
    pub(super) fn new(sizes: Vec<UVec2>, rules: PageRules) -> Self {
        Self {
            total: sizes.iter().copied().map(area).sum(),
            sizes,
            rules,
            skyline: Skyline::default(),
        }
    }

    /// The smallest page that holds everything or, failing that, the fullest one.
    pub(super) fn page(mut self) -> Page {
        let mut strategies = Vec::new();
        strategies.extend(self.strategies(false, false));
        strategies.extend(self.strategies(true, false));
        // With turning, a sideways skyline would be the same search again.
        if self.rules.rotate {
            strategies.extend(self.strategies(false, true));
        }
        self.smallest(&strategies)
            .unwrap_or_else(|| self.fullest(&strategies))
    }

    /// One strategy for each order of urgency.
    fn strategies(&self, is_sideways: bool, may_turn: bool) -> [Strategy; 4] {
        let lay = move |&size: &UVec2| if is_sideways { size.yx() } else { size };
        let sizes = self.sizes.iter().map(lay);
        let narrowest = |size: UVec2| if may_turn { size.min_element() } else { size.x };
        let least_width = sizes.clone().map(narrowest).max().unwrap_or(1);
        ORDERS.map(|order| Strategy {
            queue: Queue::new(sizes.clone(), order, may_turn),
            is_sideways,
            least_width,
        })
    }

    fn longest_side(&self) -> u32 {
        self.rules.max_side + self.rules.padding
    }

    fn smallest(&mut self, strategies: &[Strategy]) -> Option<Page> {
        let side = self.longest_side();
        // No attempt may take more area than this: at first a whole page's, and then the best
        // page's.
        let mut most = area(UVec2::splat(side));
        if self.total > most {
            return None;
        }
        // To beat the best page, another has to be smaller, or as large and squarer.
        let score = |size: UVec2| (area(size), size.max_element());
        let mut best: Option<Page> = None;
        for round in 0..self.rounds() {
            for (turn, strategy) in (0..).zip(strategies) {
                let width = self.width(strategy, round, turn);
                // An attempt may leave some of its width unused, and can then be taller.
                let may_shrink = self.rules.power_of_two || round == 0;
                let least_width = if may_shrink {
                    strategy.least_width
                } else {
                    width
                };
                let height = (most / u64::from(least_width)).min(side.into()) as u32;
                let room = UVec2::new(width, height);
                let most_waste = Some(most - self.total);
                let Some(used) = self.skyline.pack(&strategy.queue, room, most_waste) else {
                    continue;
                };
                let size = self.page_size(used, strategy);
                if best
                    .as_ref()
                    .is_none_or(|best| score(size) < score(best.size))
                {
                    most = area(size + self.rules.padding);
                    best = Some(self.keep(size, strategy));
                }
            }
        }
        best
    }

    /// How many widths each strategy tries. Few rectangles pack well only at a lucky width, and
    /// many pack well at any.
    fn rounds(&self) -> u64 {
        if self.rules.power_of_two {
            return 4;
        }
        let count = self.sizes.len() as u64;
        (250 / count.isqrt().max(5)).max(3)
    }

    /// The width to try. They spread evenly from 0.7 to 1.4 times a square's side, however many are
    /// tried.
    fn width(&self, strategy: &Strategy, round: u64, turn: u64) -> u32 {
        let padding = self.rules.padding;
        let side = u64::from(self.longest_side());
        let square = self.total.isqrt();
        let least = u64::from(strategy.least_width);
        let low = (square * 7 / 10).max(least).max(self.total / side);
        if self.rules.power_of_two {
            let first = (low as u32).saturating_sub(padding).next_power_of_two();
            return (first << round).min(self.rules.max_side) + padding;
        }
        let high = (square * 14 / 10)
            .max(least * 5 / 4)
            .clamp(low.min(side), side);
        // The narrowest page is often exactly one rectangle wide. After it, steps of the golden
        // ratio never bunch up. The fraction counts in 65,536ths, of which 40,503 is that ratio.
        let fraction = if round == 0 && turn.is_multiple_of(2) {
            0
        } else {
            (round * 40_503 + turn * 8191) & 0xffff
        };
        (low + (((high - low + 1) * fraction) >> 16)) as u32
    }

    fn fullest(&mut self, strategies: &[Strategy]) -> Page {
        let full = UVec2::splat(self.longest_side());
        let mut best = Page::default();
        let mut best_area = 0;
        for strategy in strategies {
            let used = self
                .skyline
                .pack(&strategy.queue, full, None)
                .unwrap_or_default();
            let placed = self.skyline.placed.iter();
            let filled = placed.map(|placed| area(self.sizes[placed.index])).sum();
            if filled > best_area {
                best = self.keep(self.page_size(used, strategy), strategy);
                best_area = filled;
            }
        }
        best
    }

    fn page_size(&self, used: UVec2, strategy: &Strategy) -> UVec2 {
        let size = strategy.upright(used) - self.rules.padding;
        if self.rules.power_of_two {
            size.map(u32::next_power_of_two)
        } else {
            size
        }
    }

    /// The last attempt, as a page.
    fn keep(&self, size: UVec2, strategy: &Strategy) -> Page {
        let upright = |placed: &Placed| Placed {
            position: strategy.upright(placed.position),
            ..*placed
        };
        Page {
            size,
            placed: self.skyline.placed.iter().map(upright).collect(),
        }
    }
}
