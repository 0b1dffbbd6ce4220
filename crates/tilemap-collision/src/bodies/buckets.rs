//! Boxes of about one size, sorted by the cell that holds their top-left corner.
//!
//! A cell is at least as large as the largest box, so a box can only overlap those of its own cell
//! and the eight round it. Cell `(column, row)` goes to bucket `row * stride + column`, so the
//! cells of a row are neighbours in memory:
//!
//! ```text
//!            b     b+1          Looking only forwards finds each pair once, and needs two runs of
//!   b+s-1   b+s   b+s+1         the sorted boxes: the rest of `b` with `b+1`, and the three below.
//! ```
//!
//! The bucket's number wraps round at a power of two. A world with far-flung bodies therefore needs
//! no more buckets than a small one: distant cells merely share a bucket.

use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::IVec2;

/// Boxes that one vector comparison tests.
pub(super) const AT_ONCE: usize = 4;

/// A box as left, top, minus right and minus bottom. In this form, one comparison of all four tests
/// for an overlap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Item {
    pub(super) sides: [i32; 4],
    /// Its place in the caller's arrays.
    pub(super) index: u32,
}

impl Item {
    #[inline(always)]
    pub(super) fn new(min: IVec2, max: IVec2, index: u32) -> Self {
        Self {
            sides: [min.x, min.y, -max.x, -max.y],
            index,
        }
    }

    #[inline(always)]
    pub(super) fn min(&self) -> IVec2 {
        IVec2::new(self.sides[0], self.sides[1])
    }

    #[inline(always)]
    pub(super) fn max(&self) -> IVec2 {
        -IVec2::new(self.sides[2], self.sides[3])
    }

    #[inline(always)]
    pub(super) fn size(&self) -> IVec2 {
        self.max() - self.min()
    }
}

/// What is known of some boxes before they are sorted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The least and the greatest top-left corner.
    pub(super) first: IVec2,
    pub(super) last: IVec2,
    pub(super) largest: IVec2,
}

impl Extent {
    #[inline(always)]
    pub(super) fn of(items: &[Item]) -> Self {
        let mut extent = Self {
            first: IVec2::MAX,
            last: IVec2::MIN,
            largest: IVec2::ONE,
        };
        for item in items {
            extent.first = extent.first.min(item.min());
            extent.last = extent.last.max(item.min());
            extent.largest = extent.largest.max(item.size());
        }
        extent
    }
}

/// From a point to its cell, and from a cell to its bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    origin: IVec2,
    /// Cells a unit, times 2^32. It is rounded down, which only makes the cells a little larger.
    scale: [u32; 2],
    pub(super) stride: u32,
    /// One less than a power of two.
    wrap: u32,
}

impl Cells {
    /// Gives the cells, and how many buckets they use.
    fn new(extent: Extent, count: usize) -> (Self, usize) {
        let span = (extent.last - extent.first).as_uvec2();
        let height = extent.largest.y as u32;
        // Among few boxes, wider cells save buckets. Runs stay short at about two cells for each
        // box.
        let rows = span.y / height + 1;
        let roomy = u64::from(span.x) * u64::from(rows) / (2 * count as u64);
        let width = (extent.largest.x as u64).max(roomy.min(4 * extent.largest.x as u64)) as u32;
        // A spare column keeps the end of a row from being the neighbour of the next row's start.
        let columns = (span.x / width + 2).max(3);

        let wanted = u64::from(columns) * u64::from(rows);
        let most = (4 * count).next_power_of_two().max(16) as u32;
        let fits = wanted <= most.into();
        let cells = Self {
            origin: extent.first,
            scale: [u32::MAX / width, u32::MAX / height],
            // With wrapping, any stride below half of the buckets is right. An odd one spreads the
            // rows best.
            stride: if fits {
                columns
            } else {
                columns.min(most.isqrt() + 1) | 1
            },
            wrap: if fits { u32::MAX } else { most - 1 },
        };
        (cells, wanted.min(most.into()) as usize)
    }

    /// The column and row of a point that is not above or left of the origin.
    #[inline(always)]
    fn cell(&self, point: IVec2) -> [u32; 2] {
        let offset = (point - self.origin).as_uvec2().to_array();
        [0, 1].map(|axis| ((u64::from(offset[axis]) * u64::from(self.scale[axis])) >> 32) as u32)
    }

    #[inline(always)]
    fn bucket(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.wrap
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    pub(super) cells: Cells,
    extent: Option<Extent>,
    /// How many boxes there are. The arrays below are longer.
    pub(super) count: usize,
    bucket_count: usize,
    /// Where each bucket starts. If the numbers wrap, the first buckets and their boxes follow the
    /// last again, so that a run never has to wrap. `sides` ends with room for a vector to read
    /// past the last box.
    pub(super) starts: Vec<u32>,
    pub(super) sides: Vec<[i32; 4]>,
    pub(super) indexes: Vec<u32>,
    pub(super) buckets: Vec<u32>,
    unsorted_buckets: Vec<u32>,
}

impl Buckets {
    /// A counting sort, which keeps the order of the boxes within a bucket.
    #[inline(always)]
    pub(super) fn sort(&mut self, items: &[Item], extent: Extent) {
        let (cells, bucket_count) = Cells::new(extent, items.len());
        self.cells = cells;
        self.extent = Some(extent);
        self.count = items.len();
        self.bucket_count = bucket_count;
        self.unsorted_buckets.clear();
        self.unsorted_buckets.extend(
            items
                .iter()
                .map(|item| cells.bucket(cells.cell(item.min()))),
        );

        // Count each bucket, and add the counts up to where each ends. Filling backwards leaves
        // where each starts.
        self.starts.clear();
        self.starts.resize(bucket_count + 1, 0);
        for &bucket in &self.unsorted_buckets {
            self.starts[bucket as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.sides.resize(items.len(), [0; 4]);
        self.indexes.resize(items.len(), 0);
        self.buckets.resize(items.len(), 0);
        for (item, &bucket) in items.iter().zip(&self.unsorted_buckets).rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            let place = *start as usize;
            self.sides[place] = item.sides;
            self.indexes[place] = item.index;
            self.buckets[place] = bucket;
        }
        self.pad();
    }

    /// Adds the buckets that a box of the last one looks forward to.
    fn pad(&mut self) {
        let count = self.count as u32;
        let ahead = self.cells.stride as usize + 2;
        if self.cells.wrap == u32::MAX {
            self.starts.resize(self.starts.len() + ahead, count);
        } else {
            for bucket in 1..=ahead {
                self.starts.push(count + self.starts[bucket]);
            }
            let repeated = ..self.starts[ahead] as usize;
            self.sides.extend_from_within(repeated);
            self.indexes.extend_from_within(repeated);
        }
        self.sides.extend([[0; 4]; AT_ONCE]);
    }

    pub(super) fn item(&self, place: usize) -> Item {
        Item {
            sides: self.sides[place],
            index: self.indexes[place],
        }
    }

    pub(super) fn largest(&self) -> IVec2 {
        self.extent.map_or(IVec2::ONE, |extent| extent.largest)
    }

    /// Visits each box that shares area with the one from `min` to `max`, once.
    pub(super) fn for_each_within(&self, min: IVec2, max: IVec2, mut visit: impl FnMut(Item)) {
        let Some(extent) = self.extent else { return };
        // The top-left corners of those boxes lie from `first` to `last`.
        let first = (min - extent.largest).max(extent.first);
        let last = max.min(extent.last);
        if first.cmpgt(last).any() {
            return;
        }
        let overlaps = |item: &Item| item.min().cmplt(max).all() && min.cmplt(item.max()).all();
        let [left, top] = self.cells.cell(first);
        let [right, bottom] = self.cells.cell(last);
        let columns = (right - left + 1) as usize;
        let area = columns as u64 * u64::from(bottom - top + 1);
        if area >= self.count as u64 {
            for item in (0..self.count)
                .map(|place| self.item(place))
                .filter(overlaps)
            {
                visit(item);
            }
            return;
        }
        for row in top..=bottom {
            for place in self
                .places(self.cells.bucket([left, row]), columns)
                .into_iter()
                .flatten()
            {
                let item = self.item(place);
                // A box of another row may share these buckets, and is visited with its own row.
                if overlaps(&item) && self.cells.cell(item.min())[1] == row {
                    visit(item);
                }
            }
        }
    }

    /// Where the boxes of a run of buckets are: before the numbers wrap, and after.
    fn places(&self, first: u32, length: usize) -> [Range<usize>; 2] {
        let start_of = |bucket: usize| self.starts[bucket] as usize;
        let end = first as usize + length;
        let wrapped = end.saturating_sub(self.bucket_count);
        [
            start_of(first as usize)..start_of(end - wrapped),
            0..start_of(wrapped),
        ]
    }
}
