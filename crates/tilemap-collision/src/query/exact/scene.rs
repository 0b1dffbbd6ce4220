//! The obstacles that one body can meet, and the order to visit them in.

use super::corridor::{Corridor, Slice};
use super::{Obstacle, Time};
use crate::query::quick::Track;
use crate::{Body, CellRect, Collider, Filter, Kind, TileSize, TileSource};
use kelapa_core::IVec2;

/// Solid boxes that are not tiles: each has a top-left corner, a size and a kind.
pub(crate) type ExtraBoxes<'a> = &'a dyn Fn(&mut dyn FnMut(IVec2, IVec2, Kind));

/// A map as one body sees it.
pub(crate) struct Scene<'a, S: ?Sized> {
    map: &'a S,
    pub(super) tile_size: TileSize,
    pub(super) size: IVec2,
    filter: Filter,
    extra: Option<ExtraBoxes<'a>>,
    /// Whether it holds the triggers in the filter's mask, in place of what blocks.
    is_of_triggers: bool,
}

impl<'a, S: TileSource + ?Sized> Scene<'a, S> {
    #[inline]
    pub(crate) fn new(map: &'a S, body: Body) -> Self {
        Self {
            map,
            tile_size: map.tile_size(),
            size: body.size.units(),
            filter: body.filter,
            extra: None,
            is_of_triggers: false,
        }
    }

    #[inline]
    pub(crate) fn with_boxes(self, extra: Option<ExtraBoxes<'a>>) -> Self {
        Self { extra, ..self }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn of_triggers(self) -> Self {
        Self {
            is_of_triggers: true,
            ..self
        }
    }

    #[inline]
    fn has(&self, collider: &Collider) -> bool {
        if self.is_of_triggers {
            collider.kind == Kind::Trigger && self.filter.mask.intersects(collider.layers)
        } else {
            self.filter.is_blocked_by(collider)
        }
    }

    /// Visits up to 8 x 8 cells, and at least one.
    #[inline(always)]
    fn visit_block(&self, cells: CellRect, visit: &mut impl FnMut(&Obstacle<'_>)) {
        let wanted = block_bits(cells.max - cells.min);
        let mut left = if self.is_of_triggers {
            wanted
        } else {
            wanted & self.map.occupied(cells)
        };
        while left != 0 {
            // Take the lowest bit that is left. There are eight to a row.
            let bit = left.trailing_zeros() as i32;
            left &= left - 1;
            let cell = cells.min + IVec2::new(bit & 7, bit >> 3);
            for collider in self.map.tile(cell) {
                if self.has(collider) {
                    visit(&Obstacle::of_tile(
                        cell,
                        collider,
                        self.tile_size,
                        self.size,
                    ));
                }
            }
        }
    }

    /// Visits `cells` a block at a time, until `visit` has returned true.
    #[inline(always)]
    fn visit_cells(&self, cells: CellRect, visit: &mut impl FnMut(&Obstacle<'_>) -> bool) {
        let mut min = cells.min;
        let mut is_done = cells.min.x >= cells.max.x;
        while min.y < cells.max.y && !is_done {
            let max = cells.max.min(min + 8);
            self.visit_block(CellRect { min, max }, &mut |obstacle| {
                is_done |= visit(obstacle)
            });
            min = if min.x + 8 < cells.max.x {
                min.with_x(min.x + 8)
            } else {
                IVec2::new(cells.min.x, min.y + 8)
            };
        }
    }

    #[inline]
    fn visit_extra(&self, visit: &mut impl FnMut(&Obstacle<'_>)) {
        if let Some(extra) = self.extra {
            extra(&mut |corner, size, kind| {
                visit(&Obstacle::of_box(corner, size, kind, self.size))
            });
        }
    }

    /// Visits at least every obstacle that comes within `margin` of `position`.
    #[inline]
    pub(crate) fn visit_near(
        &self,
        position: IVec2,
        margin: i32,
        visit: impl FnMut(&Obstacle<'_>),
    ) {
        self.visit_between(position - margin, position + margin, visit);
    }

    /// Visits at least every obstacle that holds a position from `min` to `max`.
    #[inline(always)]
    pub(super) fn visit_between(
        &self,
        min: IVec2,
        max: IVec2,
        mut visit: impl FnMut(&Obstacle<'_>),
    ) {
        self.visit_extra(&mut visit);
        let cells = self.tile_size.cells_of(min, self.size + max - min);
        self.visit_cells(cells, &mut |obstacle| {
            visit(obstacle);
            false
        });
    }

    /// Visits what the body overlaps at `position`, a line of cells at a time from its front on a
    /// move towards `sign` along `axis`, until `visit` has returned true.
    pub(super) fn visit_from_front(
        &self,
        position: IVec2,
        axis: usize,
        sign: i32,
        mut visit: impl FnMut(&Obstacle<'_>) -> bool,
    ) {
        let mut is_done = false;
        self.visit_extra(&mut |obstacle| is_done |= visit(obstacle));
        let all = self.tile_size.cells_of(position, self.size);
        for back in 0..all.max[axis] - all.min[axis] {
            if is_done {
                return;
            }
            let line = if sign > 0 {
                all.max[axis] - 1 - back
            } else {
                all.min[axis] + back
            };
            let mut cells = all;
            cells.min[axis] = line;
            cells.max[axis] = line + 1;
            self.visit_cells(cells, &mut |obstacle| {
                is_done |= visit(obstacle);
                is_done
            });
        }
    }

    /// Visits at least every obstacle on a path, nearer ones first, until the time that `visit`
    /// last returned. The first `clear` units along the path's longer axis are known to be free.
    #[inline]
    pub(crate) fn visit_along(
        &self,
        from: IVec2,
        delta: IVec2,
        clear: i32,
        mut visit: impl FnMut(&Obstacle<'_>) -> Time,
    ) {
        let mut until = Time::END;
        self.visit_extra(&mut |obstacle| until = visit(obstacle));
        // A ray has no size, and must also see what it runs along.
        let (from, size) = if self.size == IVec2::ZERO {
            (from - 1, IVec2::splat(2))
        } else {
            (from, self.size)
        };
        let length = delta.abs();
        let tile = self.tile_size.units();
        if length.x <= tile.x && length.y <= tile.y {
            let swept = self
                .tile_size
                .cells_of(from.min(from + delta), size + length);
            self.visit_cells(swept, &mut |obstacle| {
                visit(obstacle);
                false
            });
        } else {
            self.visit_far((from, size), delta, (clear, until), &mut visit);
        }
    }

    /// Takes the lines across the path's longer axis in turn, and in each only the cells near the
    /// path.
    #[inline(never)]
    fn visit_far(
        &self,
        (from, size): (IVec2, IVec2),
        delta: IVec2,
        (clear, mut until): (i32, Time),
        visit: &mut impl FnMut(&Obstacle<'_>) -> Time,
    ) {
        let (along, across) = Track::longer_first(self.tile_size.units(), from, size, delta);
        let trailing = along.after(clear).rear_edge();
        let first_line = self.tile_size.line_of(along.axis, trailing);
        let mut corridor = Corridor::new(along, across, first_line);
        let mut cut = Time::END;
        loop {
            // Past the first contact lies mostly the inside of the ground, which costs the most.
            if until < cut {
                cut = until;
                let [along, across] =
                    [along.length, across.length].map(|length| cut.of(length).0 + 1);
                corridor.cut_at(along, across);
            }
            let Some(Slice { line, within }) = corridor.next() else {
                return;
            };
            let [first, last] = within.map(|at| self.tile_size.line_of(across.axis, at));
            let cell = |other| {
                if along.axis == 0 {
                    IVec2::new(line, other)
                } else {
                    IVec2::new(other, line)
                }
            };
            let cells = CellRect {
                min: cell(first),
                max: cell(last) + 1,
            };
            self.visit_cells(cells, &mut |obstacle| {
                until = visit(obstacle);
                false
            });
        }
    }

    /// Whether the body at `position` overlaps something one-way.
    pub(crate) fn is_in_one_way(&self, position: IVec2) -> bool {
        let mut is_in = false;
        self.visit_near(position, 0, |obstacle| {
            is_in |= matches!(obstacle.kind, Kind::OneWay(_)) && obstacle.holds(position);
        });
        is_in
    }

    /// The cell of a solid that the body overlaps at `position`.
    #[inline]
    pub(crate) fn solid_at(&self, position: IVec2) -> Option<IVec2> {
        let mut found = None;
        let mut test = |obstacle: &Obstacle<'_>| {
            if obstacle.kind == Kind::Solid && obstacle.holds(position) {
                found.get_or_insert(obstacle.cell);
            }
            found.is_some()
        };
        self.visit_extra(&mut |obstacle| {
            test(obstacle);
        });
        self.visit_cells(self.tile_size.cells_of(position, self.size), &mut test);
        found
    }
}

/// The bits of [`TileSource::occupied`] for a block of this size.
#[inline(always)]
pub(crate) fn block_bits(size: IVec2) -> u64 {
    // Multiplying copies one row's bits into each byte that holds a one.
    let first_column = 0x0101_0101_0101_0101 >> (64 - 8 * size.y);
    let first_row = (1 << size.x) - 1;
    first_column * first_row
}
