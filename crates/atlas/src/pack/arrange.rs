//! Rectangles onto as little area as a quick search finds.

use super::skyline::{Order, Placed, Queue, Skyline};
use alloc::{collections::VecDeque, vec::Vec};
use core::{cmp::Reverse, fmt};
use kelapa_core::{UVec2, glam::Vec2Swizzles};

const ORDERS: [Order; 4] = [
    Order::Tallest,
    Order::Largest,
    Order::Longest,
    Order::Widest,
];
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

/// Where rectangles lie.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// The size of each page.
    pub pages: Vec<UVec2>,
    /// A place for each rectangle, in the order given.
    pub places: Vec<Place>,
}

/// Where one rectangle lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// An index into [`Arrangement::pages`].
    pub page: usize,
    /// Its top-left corner.
    pub position: UVec2,
    /// Whether its width and height are swapped.
    pub is_rotated: bool,
}

/// A rectangle is larger than a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    /// Which one.
    pub index: usize,
    /// Its size.
    pub size: UVec2,
    /// The most that a side may have.
    pub max_side: u32,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            index,
            size,
            max_side,
        } = self;
        write!(
            f,
            "rectangle {index} is {} x {}, but a page's side is at most {max_side}",
            size.x, size.y
        )
    }
}

impl core::error::Error for TooLarge {}

/// Lays rectangles out on as few and as small pages as it finds. The same input always gives the same result.
///
/// A side of 0 counts as 1.
pub fn arrange(sizes: &[UVec2], rules: PageRules) -> Result<Arrangement, TooLarge> {
    let max_side = rules.largest_side();
    if let Some(index) = sizes
        .iter()
        .position(|size| size.max_element().max(1) > max_side)
    {
        return Err(TooLarge {
            index,
            size: sizes[index],
            max_side,
        });
    }
    // Each rectangle carries the padding on its right and below it, and so does the page.
    let rules = PageRules {
        max_side,
        padding: rules.padding.min(SIDE_LIMIT),
        ..rules
    };
    let padded = |index: usize| sizes[index].max(UVec2::ONE) + rules.padding;
    let page_area = area(UVec2::splat(max_side + rules.padding));
    let mut waiting: Vec<usize> = (0..sizes.len()).collect();
    waiting.sort_by_key(|&index| Reverse(area(padded(index))));
    let mut waiting = VecDeque::from(waiting);

    let mut arrangement = Arrangement {
        pages: Vec::new(),
        places: alloc::vec![Place::default(); sizes.len()],
    };
    while !waiting.is_empty() {
        // A page is filled from the largest and the smallest that are left, so that its cost does not grow with the rest.
        let enough = |indexes: &mut dyn Iterator<Item = &usize>| {
            let totals = indexes.scan(0, |total, &index| {
                Some(core::mem::replace(total, *total + area(padded(index))))
            });
            totals.take_while(|&before| before < 2 * page_area).count()
        };
        let large = enough(&mut waiting.iter());
        let small = enough(&mut waiting.iter().skip(large).rev());
        let mut batch: Vec<usize> = waiting.drain(..large).collect();
        batch.extend(waiting.drain(waiting.len() - small..));

        let page = Search::new(batch.iter().map(|&index| padded(index)).collect(), rules).page();
        let mut is_placed = alloc::vec![false; batch.len()];
        for Placed {
            index,
            position,
            is_turned,
        } in page.placed
        {
            is_placed[index] = true;
            arrangement.places[batch[index]] = Place {
                page: arrangement.pages.len(),
                position,
                is_rotated: is_turned,
            };
        }
        arrangement.pages.push(page.size);
        (0..large)
            .rev()
            .filter(|&at| !is_placed[at])
            .for_each(|at| waiting.push_front(batch[at]));
        waiting.extend(
            (large..batch.len())
                .filter(|&at| !is_placed[at])
                .map(|at| batch[at]),
        );
    }
    Ok(arrangement)
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

#[derive(Default)]
struct Page {
    size: UVec2,
    placed: Vec<Placed>,
}

/// One way to go about a page.
struct Strategy {
    queue: Queue,
    /// Whether the skyline grows to the right and not down.
    is_sideways: bool,
    /// No narrower page can hold every rectangle.
    least_width: u32,
}

/// The search for one page.
struct Search {
    sizes: Vec<UVec2>,
    total: u64,
    rules: PageRules,
    skyline: Skyline,
}

impl Search {
    fn new(sizes: Vec<UVec2>, rules: PageRules) -> Self {
        Self {
            total: sizes.iter().copied().map(area).sum(),
            sizes,
            rules,
            skyline: Skyline::default(),
        }
    }

    /// The smallest page that holds everything or, failing that, the fullest one.
    fn page(mut self) -> Page {
        let mut strategies = Vec::new();
        for (is_sideways, may_turn) in [(false, false), (true, false), (false, true)] {
            let sizes = || {
                self.sizes
                    .iter()
                    .map(move |&size| if is_sideways { size.yx() } else { size })
            };
            let least_width = sizes()
                .map(|size| if may_turn { size.min_element() } else { size.x })
                .max()
                .unwrap_or(1);
            let strategy = |order: Order| Strategy {
                queue: Queue::new(sizes(), order, may_turn),
                is_sideways,
                least_width,
            };
            if self.rules.rotate || !may_turn {
                strategies.extend(ORDERS.map(strategy));
            }
        }
        self.smallest(&strategies)
            .unwrap_or_else(|| self.fullest(&strategies))
    }

    fn smallest(&mut self, strategies: &[Strategy]) -> Option<Page> {
        let (padding, side) = (self.rules.padding, self.rules.max_side + self.rules.padding);
        if self.total > area(UVec2::splat(side)) {
            return None;
        }
        // Few rectangles pack well only at a lucky width, and many pack well at any.
        let rounds = if self.rules.power_of_two {
            4
        } else {
            (250 / (self.sizes.len() as u64).isqrt().max(5)).max(3)
        };
        let mut best: Option<Page> = None;
        for round in 0..rounds {
            for (turn, strategy) in (0..).zip(strategies) {
                let width = self.width(strategy, round, turn);
                // To beat the best page it has to be smaller, or as large and squarer.
                let most = best
                    .as_ref()
                    .map_or(area(UVec2::splat(side)), |best| area(best.size + padding));
                let least = if self.rules.power_of_two || round == 0 {
                    strategy.least_width
                } else {
                    width
                };
                let height = (most / u64::from(least)).min(side.into()) as u32;
                let Some(used) = self.skyline.pack(
                    &strategy.queue,
                    UVec2::new(width, height),
                    Some(most - self.total),
                ) else {
                    continue;
                };
                let size = self.page_size(used, strategy);
                let score = |size: UVec2| (area(size), size.max_element());
                if best
                    .as_ref()
                    .is_none_or(|best| score(size) < score(best.size))
                {
                    best = Some(self.keep(size, strategy));
                }
            }
        }
        best
    }

    /// The width to try. They spread evenly from 0.7 to 1.4 times a square's side, however many are tried.
    fn width(&self, strategy: &Strategy, round: u64, turn: u64) -> u32 {
        let (padding, side) = (
            self.rules.padding,
            u64::from(self.rules.max_side + self.rules.padding),
        );
        let (square, least) = (self.total.isqrt(), u64::from(strategy.least_width));
        let low = (square * 7 / 10).max(least).max(self.total / side);
        if self.rules.power_of_two {
            let first = (low as u32).saturating_sub(padding).next_power_of_two();
            return (first << round).min(self.rules.max_side) + padding;
        }
        let high = (square * 14 / 10)
            .max(least * 5 / 4)
            .clamp(low.min(side), side);
        // The narrowest page is often exactly one rectangle wide. After it, steps of the golden ratio never bunch up.
        let fraction = if round == 0 && turn.is_multiple_of(2) {
            0
        } else {
            (round * 40_503 + turn * 8191) & 0xffff
        };
        (low + (((high - low + 1) * fraction) >> 16)) as u32
    }

    fn fullest(&mut self, strategies: &[Strategy]) -> Page {
        let full = UVec2::splat(self.rules.max_side + self.rules.padding);
        let (mut best, mut best_area) = (Page::default(), 0);
        for strategy in strategies {
            let used = self
                .skyline
                .pack(&strategy.queue, full, None)
                .unwrap_or_default();
            let filled = self
                .skyline
                .placed
                .iter()
                .map(|placed| area(self.sizes[placed.index]))
                .sum();
            if filled > best_area {
                (best, best_area) = (self.keep(self.page_size(used, strategy), strategy), filled);
            }
        }
        best
    }

    fn page_size(&self, used: UVec2, strategy: &Strategy) -> UVec2 {
        let size = if strategy.is_sideways {
            used.yx()
        } else {
            used
        } - self.rules.padding;
        if self.rules.power_of_two {
            size.map(u32::next_power_of_two)
        } else {
            size
        }
    }

    /// The last attempt, as a page.
    fn keep(&self, size: UVec2, strategy: &Strategy) -> Page {
        let upright = |placed: &Placed| Placed {
            position: if strategy.is_sideways {
                placed.position.yx()
            } else {
                placed.position
            },
            ..*placed
        };
        Page {
            size,
            placed: self.skyline.placed.iter().map(upright).collect(),
        }
    }
}
