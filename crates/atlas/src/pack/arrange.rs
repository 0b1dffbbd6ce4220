//! Rectangles onto as little area as a quick search finds.

use super::rules::{PageRules, SIDE_LIMIT};
use super::search::{Search, area};
use alloc::{collections::VecDeque, vec::Vec};
use core::{cmp::Reverse, fmt};
use kelapa_core::UVec2;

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

/// Lays rectangles out on as few and as small pages as it finds. The same input always gives the
/// same result.
///
/// A side of 0 counts as 1.
///
/// # Errors
/// Fails if a rectangle is larger than a page.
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
        // A page is filled from the largest and the smallest that are left, so that its cost does
        // not grow with the rest.
        let area_of = |&index: &usize| area(padded(index));
        let large = count_to_reach(2 * page_area, waiting.iter().map(area_of));
        let small = count_to_reach(2 * page_area, waiting.iter().skip(large).rev().map(area_of));
        let mut batch: Vec<usize> = waiting.drain(..large).collect();
        batch.extend(waiting.drain(waiting.len() - small..));

        let page = Search::new(batch.iter().map(|&index| padded(index)).collect(), rules).page();
        let mut is_placed = alloc::vec![false; batch.len()];
        for placed in page.placed {
            is_placed[placed.index] = true;
            arrangement.places[batch[placed.index]] = Place {
                page: arrangement.pages.len(),
                position: placed.position,
                is_rotated: placed.is_turned,
            };
        }
        arrangement.pages.push(page.size);

        // What did not fit goes back to the end that it came from, which keeps the queue sorted.
        for at in (0..large).rev().filter(|&at| !is_placed[at]) {
            waiting.push_front(batch[at]);
        }
        for at in (large..batch.len()).filter(|&at| !is_placed[at]) {
            waiting.push_back(batch[at]);
        }
    }
    Ok(arrangement)
}

/// How many of the areas it takes to add up to `goal`, or all of them if they fall short.
fn count_to_reach(goal: u64, areas: impl Iterator<Item = u64>) -> usize {
    let mut total = 0;
    let mut count = 0;
    for area in areas {
        if total >= goal {
            break;
        }
        total += area;
        count += 1;
    }
    count
}
