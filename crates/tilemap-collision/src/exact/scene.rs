//! The obstacles that one body can meet, and the order to visit them in.

use super::{Obstacle, Time};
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
        Self { is_of_triggers: true, ..self }
    }

    #[inline]
    fn has(&self, collider: &Collider) -> bool {
        if self.is_of_triggers {
            collider.kind == Kind::Trigger && self.filter.mask.intersects(collider.layers)
        } else {
            self.filter.is_blocked_by(collider)
        }
    }

    #[inline]
    fn visit_cells(&self, cells: CellRect, visit: &mut impl FnMut(&Obstacle<'_>)) {
        for y in cells.min.y..cells.max.y {
            for x in cells.min.x..cells.max.x {
                let cell = IVec2::new(x, y);
                for collider in self.map.tile(cell).iter().filter(|collider| self.has(collider)) {
                    visit(&Obstacle::of_tile(cell, collider, self.tile_size, self.size));
                }
            }
        }
    }

    #[inline]
    fn visit_extra(&self, visit: &mut impl FnMut(&Obstacle<'_>)) {
        if let Some(extra) = self.extra {
            extra(&mut |corner, size, kind| visit(&Obstacle::of_box(corner, size, kind, self.size)));
        }
    }

    /// Visits at least every obstacle that comes within `margin` of `position`.
    #[inline]
    pub(crate) fn visit_near(&self, position: IVec2, margin: i32, mut visit: impl FnMut(&Obstacle<'_>)) {
        self.visit_extra(&mut visit);
        self.visit_cells(self.tile_size.cells_of(position - margin, self.size + 2 * margin), &mut visit);
    }

    /// Visits at least every obstacle on a path, nearer ones first, until the time that `visit` last returned.
    /// The first `clear` units along the path's longer axis are known to be free.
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
        let (from, size) = if self.size == IVec2::ZERO { (from - 1, IVec2::splat(2)) } else { (from, self.size) };
        let (length, tile) = (delta.abs(), self.tile_size.units());
        let swept = self.tile_size.cells_of(from.min(from + delta), size + length);
        if length.cmple(tile).all() {
            return self.visit_cells(swept, &mut |obstacle| until = visit(obstacle));
        }
        let (along, across) = if length.x >= length.y { (0, 1) } else { (1, 0) };
        let (sign, span) = (delta[along].signum(), tile[along] + size[along]);
        let trailing = if sign > 0 { from[along] + clear } else { from[along] + size[along] - 1 - clear };
        let mut line = self.tile_size.line_of(along, trailing);
        let mut gap = sign * (line * tile[along] - from[along]) - if sign > 0 { size[along] } else { tile[along] };
        let after =
            |distance: i32| Time { distance: distance.clamp(0, length[along]).into(), speed: length[along].into() };
        while gap < length[along] && after(gap) <= until {
            let [enters, leaves] = [gap, gap + span].map(|distance| from[across] + after(distance).of(delta[across]).0);
            let mut cells = swept;
            (cells.min[along], cells.max[along]) = (line, line + 1);
            cells.min[across] = self.tile_size.line_of(across, enters.min(leaves) - 1);
            cells.max[across] = self.tile_size.line_of(across, enters.max(leaves) + size[across]) + 1;
            self.visit_cells(cells.intersection(swept), &mut |obstacle| until = visit(obstacle));
            (line, gap) = (line + sign, gap + tile[along]);
        }
    }

    /// The cell of a solid that the body overlaps at `position`.
    pub(crate) fn solid_at(&self, position: IVec2) -> Option<IVec2> {
        let mut found = None;
        let cells = self.tile_size.cells_of(position, self.size);
        let test = |found: &mut Option<IVec2>, obstacle: &Obstacle<'_>| {
            if obstacle.kind == Kind::Solid && obstacle.holds(position) {
                found.get_or_insert(obstacle.cell);
            }
        };
        self.visit_extra(&mut |obstacle| test(&mut found, obstacle));
        for y in cells.min.y..cells.max.y {
            let row = CellRect { min: cells.min.with_y(y), max: cells.max.with_y(y + 1) };
            self.visit_cells(row, &mut |obstacle| test(&mut found, obstacle));
            if found.is_some() {
                break;
            }
        }
        found
    }
}
