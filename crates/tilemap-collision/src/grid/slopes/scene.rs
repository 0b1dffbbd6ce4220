//! The shafts as one body's obstacles, for the exact rules to move it among.
//!
//! A path can meet only two things in each column: the top and the ceiling of the shaft that it
//! enters. That spares the rules every cell inside the ground.

use super::Shafts;
use super::shafts::bits;
use crate::fixed::dot;
use crate::query::exact::{Block, Entry, Impact, Obstacles, Time, enter, floor_divide};
use crate::query::quick::Arrival;
use crate::tile::Face;
use crate::{Character, Contacts, FixedVec, TileSize};
use core::cell::Cell;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// The bits of fraction in a path's slope.
const FRACTION: u32 = 32;

/// The depths along a path are less than this many units out.
const DEPTH_ERROR: i32 = 2;

/// Further than any path goes.
const FAR: i32 = 1 << 28;

impl Shafts {
    /// A slide of any length that is in range, in local coordinates.
    #[inline(never)]
    pub(in crate::grid) fn slide(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let scene = ShaftScene::new(self, tile_size, from, size, i32::MAX)?;
        let mut contacts = Contacts::NONE;
        let end = scene.slide(from, delta, |stop| contacts |= stop.side.into());
        // With no step there is no probe, which would show whether the body is stuck.
        let is_sure = !scene.has_given_up.get() && delta != IVec2::ZERO;
        is_sure.then_some((end, contacts))
    }

    /// A character's step, if it has a [`gait`](Character::gait).
    #[inline(never)]
    pub(in crate::grid) fn step(
        &self,
        tile_size: &TileSize,
        character: &mut Character,
        delta: IVec2,
    ) -> Option<()> {
        character.gait()?;
        let origin = IVec2::new(self.rulers[0].origin, self.rulers[1].origin);
        let from = character.body.position.units() - origin;
        let size = character.body.size.units();
        let scene = ShaftScene::new(self, tile_size, from, size, character.reach(delta))?;
        character.walk_among(&scene, origin, delta, || scene.has_given_up.get())
    }
}

/// Positions are local. Once it has given up, its answers are nonsense.
struct ShaftScene<'a> {
    shafts: &'a Shafts,
    tile_size: &'a TileSize,
    size: IVec2,
    start: IVec2,
    /// It gives up on a path that ends further than this from the start.
    reach: i32,
    has_given_up: Cell<bool>,
}

/// Why a path has no impact to tell.
enum Doubt {
    /// It starts in a solid.
    Inside,
    /// It starts in something that the shafts do not describe, or first meets such a thing.
    Unknown,
}

impl Doubt {
    /// For a path that starts beyond a shaft, some of whose `unknowns` may be set.
    fn beyond(shaft: i32, unknowns: i32) -> Self {
        if shaft & unknowns == 0 {
            Self::Inside
        } else {
            Self::Unknown
        }
    }
}

/// A column's shaft, grown by the body's size and measured from where a path starts.
#[derive(Clone, Copy)]
struct Opening {
    shaft: i32,
    left: i32,
    right: i32,
    /// The depth of its top's higher end.
    level: i32,
    ceiling: i32,
}

impl Opening {
    /// Whether the feet of a body at this depth are in it, and both of its ends are known.
    #[inline(always)]
    fn surely_holds_feet(&self, depth: i32, size: IVec2) -> bool {
        let is_known = self.shaft & (bits::UNKNOWN_TOP | bits::UNKNOWN_CEILING) == 0;
        is_known & (self.ceiling < depth + size.y) & (depth <= self.level)
    }
}

/// What a path from the origin has met so far.
struct Probe<'a> {
    delta: IVec2,
    impact: &'a mut Impact,
    is_unknown: bool,
}

impl Probe<'_> {
    #[inline(always)]
    fn try_top(&mut self, opening: Opening, slope: Face) -> Result<(), Doubt> {
        let Opening {
            shaft,
            left,
            right,
            level,
            ..
        } = opening;
        let stays_above = slope
            .clearance(IVec2::ZERO)
            .min(slope.clearance(self.delta))
            >= 0;
        if stays_above {
            return Ok(());
        }
        if left < 0 && 0 < right && level < 0 && slope.offset > 0 {
            return Err(Doubt::beyond(shaft, bits::HOLLOW | bits::UNKNOWN_TOP));
        }
        let bounds = [IVec2::new(left, level), IVec2::new(right, FAR)];
        let slopes = (shaft & bits::SLOPED != 0).then_some(slope).into_iter();
        if let Some(entry) = enter(bounds, slopes, IVec2::ZERO, self.delta) {
            let is_from_side = entry.normals[0].y == 0;
            let may_pass_under = is_from_side && shaft & bits::HOLLOW != 0;
            self.offer(entry, may_pass_under || shaft & bits::UNKNOWN_TOP != 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn try_ceiling(&mut self, opening: Opening) -> Result<(), Doubt> {
        let Opening {
            shaft,
            left,
            right,
            ceiling,
            ..
        } = opening;
        if left < 0 && 0 < right && ceiling > 0 {
            return Err(Doubt::beyond(shaft, bits::UNKNOWN_CEILING));
        }
        let bounds = [IVec2::new(left, -FAR), IVec2::new(right, ceiling)];
        if let Some(entry) = enter(bounds, core::iter::empty(), IVec2::ZERO, self.delta) {
            self.offer(entry, shaft & bits::UNKNOWN_CEILING != 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, entry: Entry, is_unknown: bool) {
        if entry.time > self.impact.time {
            return;
        }
        let is_tie = entry.time == self.impact.time;
        self.is_unknown = is_unknown || is_tie && self.is_unknown;
        self.impact.meet(entry.time, Block::solid(entry.normals));
    }
}

impl<'a> ShaftScene<'a> {
    #[inline(always)]
    fn new(
        shafts: &'a Shafts,
        tile_size: &'a TileSize,
        start: IVec2,
        size: IVec2,
        reach: i32,
    ) -> Option<Self> {
        // A probe's error in depth must not put the feet above the head.
        let is_suited = shafts.holds(start, size) && size.y > DEPTH_ERROR;
        is_suited.then_some(Self {
            shafts,
            tile_size,
            size,
            start,
            reach,
            has_given_up: Cell::new(false),
        })
    }

    #[inline(always)]
    fn opening(&self, from: IVec2, column: i32, row: i32) -> Opening {
        let tile = self.tile_size.units();
        let shaft = self.shafts.at(column, row);
        let corner = IVec2::new(column, row) * tile - from;
        Opening {
            shaft,
            left: corner.x - self.size.x,
            right: corner.x + tile.x,
            level: corner.y - self.size.y + bits::depth(shaft) * self.shafts.scale.grain,
            ceiling: corner.y - (shaft & bits::HEADROOM) * tile.y,
        }
    }

    #[inline(always)]
    fn slope_of(&self, opening: Opening) -> Face {
        let normal = self.shafts.normals[bits::fall_index(opening.shaft)];
        let width = self.tile_size.units().x;
        // The body meets a slope with the corner that is further uphill.
        let peak = select(normal.x < 0, opening.left + width, opening.right - width);
        Face {
            normal: FixedVec::from_units(normal),
            offset: dot(normal, IVec2::new(peak, opening.level)),
        }
    }

    /// Takes the columns that a path crosses in order, until none can be met sooner.
    #[inline(always)]
    fn probe(&self, from: IVec2, delta: IVec2, impact: &mut Impact) -> Result<(), Doubt> {
        let Self { shafts, size, .. } = *self;
        let leaves_map = shafts.is_open && !shafts.holds(from + delta, size);
        let is_too_far = (from + delta - self.start).abs().max_element() > self.reach;
        // After a wrong answer the body may be anywhere.
        if leaves_map || is_too_far || self.has_given_up.get() {
            return Err(Doubt::Unknown);
        }
        let tile = self.tile_size.units();
        let is_back = delta.x < 0;
        let length = delta.x.abs();
        let rear = from.x + select(is_back, size.x - 1, 0);
        let mut column = self.tile_size.line_of_positive(0, rear);
        let offset = column * tile.x - from.x;
        // The distance along x before the body enters the column.
        let mut gap = select(is_back, -offset - tile.x, offset - size.x);
        // Depths are rounded upwards, so that the feet's row is never under a ledge that they are
        // over.
        let descent = floor_divide(i64::from(delta.y) << FRACTION, length.max(1) as u32);
        let depth_at = |distance: i32| ((i64::from(distance) * descent) >> FRACTION) as i32;
        let mut probe = Probe {
            delta,
            impact,
            is_unknown: false,
        };
        let soles = from.y + size.y - 1;
        let row_at = |depth: i32| self.tile_size.line_of_positive(1, soles + depth);
        // All the cells of a shaft tell the same, so keep to one row as long as that finds the
        // shafts that the feet are in. Each new row would miss the cache.
        let mut row = row_at(0);
        while gap < length {
            let exit = gap + tile.x + size.x;
            let first_depth = depth_at(gap.max(0));
            let last_depth = select(exit < length, depth_at(exit.min(length)), delta.y);
            let highest = first_depth.min(last_depth);
            let lowest = (first_depth.max(last_depth) + DEPTH_ERROR).min(delta.y.max(0));

            let mut opening = self.opening(from, column, row);
            if (opening.level < lowest) | (opening.ceiling > highest) {
                if !opening.surely_holds_feet(first_depth, size) {
                    row = row_at(first_depth);
                    opening = self.opening(from, column, row);
                }
                if opening.level < lowest {
                    probe.try_top(opening, self.slope_of(opening))?;
                }
                if opening.ceiling > highest {
                    probe.try_ceiling(opening)?;
                }
            }
            column += select(is_back, -1, 1);
            gap += tile.x;
            let is_later = || Time::new(gap.into(), length.into()) > probe.impact.time;
            if probe.impact.is_met() && gap >= 0 && is_later() {
                break;
            }
        }
        // Columns come in another order than cells do.
        if probe.is_unknown || probe.impact.depends_on_order() {
            return Err(Doubt::Unknown);
        }
        Ok(())
    }
}

impl Obstacles for ShaftScene<'_> {
    #[inline(always)]
    fn find_impact(&self, from: IVec2, delta: IVec2, impact: &mut Impact) -> bool {
        impact.reset(Time::END);
        if self.probe(from, delta, impact).is_err() {
            self.has_given_up.set(true);
            return false;
        }
        impact.is_met()
    }

    #[inline(always)]
    fn can_round_to(&self, _: IVec2, position: IVec2) -> bool {
        match self.probe(position, IVec2::ZERO, &mut Impact::default()) {
            Ok(()) => true,
            Err(Doubt::Inside) => false,
            Err(Doubt::Unknown) => {
                self.has_given_up.set(true);
                true
            }
        }
    }

    fn first_free_along(
        &self,
        _: IVec2,
        _: IVec2,
        _: i32,
        _: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        self.has_given_up.set(true);
        None
    }
}
