//! The rival: what a careful programmer writes for one game.
//!
//! It has a byte a cell, fixed point and a tile size that is known at compile time. It relies on
//! the wall round the map, and does less than Kelapa: it checks no input, and does not notice a
//! body that starts inside a solid.

use kelapa_benches::collision::Map;
use kelapa_tilemap_collision::{Body, Contacts, FixedVec, IVec2, RayHit};
use std::hint::select_unpredictable as select;

const SIDES: [[Contacts; 2]; 2] = [
    [Contacts::LEFT, Contacts::RIGHT],
    [Contacts::TOP, Contacts::BOTTOM],
];

/// `TILE` is in 1/256 pixel. With `HAS_FLAGS`, it knows of layers and one-way tiles.
#[derive(Clone, Copy)]
pub(crate) struct HandLoop<'a, const TILE: i32, const HAS_FLAGS: bool = false> {
    cells: &'a [u8],
    side: i32,
    /// The bits of a cell that stop a body, and those that stop one which enters a row from above.
    masks: [u8; 2],
}

impl<'a, const TILE: i32, const HAS_FLAGS: bool> HandLoop<'a, TILE, HAS_FLAGS> {
    pub(crate) fn new(map: &'a Map) -> Self {
        assert_eq!(map.tile * 256, TILE);
        let layers = map.filter.mask.0 as u8 & 0x0F;
        Self {
            cells: &map.cells,
            side: map.side,
            masks: [layers, layers | layers << 4],
        }
    }

    #[inline(always)]
    fn line(at: i32) -> i32 {
        (at as u32 / TILE as u32) as i32
    }

    /// Whether `line` of `AXIS` is solid in any line of the other axis from `first` to `last`.
    #[inline(always)]
    fn is_blocked<const AXIS: usize>(
        self,
        line: i32,
        first: i32,
        last: i32,
        is_forward: bool,
    ) -> bool {
        let mask = if HAS_FLAGS {
            select(AXIS == 1 && is_forward, self.masks[1], self.masks[0])
        } else {
            u8::MAX
        };
        let index = |other: i32| {
            if AXIS == 0 {
                other * self.side + line
            } else {
                line * self.side + other
            }
        };
        (first..last + 1).any(|other| self.cells[index(other) as usize] & mask != 0)
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, body: Body) -> bool {
        let (min, max) = (
            body.position.units(),
            body.position.units() + body.size.units() - 1,
        );
        (Self::line(min.y)..Self::line(max.y) + 1)
            .any(|row| self.is_blocked::<1>(row, Self::line(min.x), Self::line(max.x), false))
    }

    /// The last unit of the body in the direction that it moves.
    #[inline(always)]
    fn leading(at: IVec2, size: IVec2, delta: IVec2) -> IVec2 {
        IVec2::new(
            at.x + select(delta.x > 0, size.x - 1, 0),
            at.y + select(delta.y > 0, size.y - 1, 0),
        )
    }

    #[inline(always)]
    fn crosses_no_border(edge: IVec2, delta: IVec2) -> bool {
        (Self::line(edge.x) == Self::line(edge.x + delta.x))
            & (Self::line(edge.y) == Self::line(edge.y + delta.y))
    }

    #[inline(always)]
    fn advance<const AXIS: usize>(self, at: &mut IVec2, size: IVec2, delta: i32) -> Contacts {
        let (first, last) = (
            Self::line(at[1 - AXIS]),
            Self::line(at[1 - AXIS] + size[1 - AXIS] - 1),
        );
        if delta > 0 {
            let edge = at[AXIS] + size[AXIS] - 1;
            for line in Self::line(edge) + 1..Self::line(edge + delta) + 1 {
                if self.is_blocked::<AXIS>(line, first, last, true) {
                    at[AXIS] = line * TILE - size[AXIS];
                    return SIDES[AXIS][1];
                }
            }
        } else {
            for line in (Self::line((at[AXIS] + delta).max(0))..Self::line(at[AXIS])).rev() {
                if self.is_blocked::<AXIS>(line, first, last, false) {
                    at[AXIS] = (line + 1) * TILE;
                    return SIDES[AXIS][0];
                }
            }
        }
        at[AXIS] += delta;
        Contacts::NONE
    }

    #[inline(always)]
    pub(crate) fn move_axes(self, body: Body, delta: FixedVec) -> (FixedVec, Contacts) {
        let (mut at, size, delta) = (body.position.units(), body.size.units(), delta.units());
        if Self::crosses_no_border(Self::leading(at, size, delta), delta) {
            return (FixedVec::from_units(at + delta), Contacts::NONE);
        }
        let contacts =
            self.advance::<0>(&mut at, size, delta.x) | self.advance::<1>(&mut at, size, delta.y);
        (FixedVec::from_units(at), contacts)
    }

    /// Takes the border crossings in order, and tests the leading edge at each.
    #[inline(always)]
    pub(crate) fn slide(self, body: Body, delta: FixedVec) -> (FixedVec, Contacts) {
        let (from, size, delta) = (body.position.units(), body.size.units(), delta.units());
        let edge = Self::leading(from, size, delta);
        if Self::crosses_no_border(edge, delta) {
            return (FixedVec::from_units(from + delta), Contacts::NONE);
        }
        let (mut lead, length) = (edge.map(Self::line), delta.abs());
        let inset = edge - lead * TILE;
        let mut gap = IVec2::new(
            select(delta.x > 0, TILE - 1 - inset.x, inset.x),
            select(delta.y > 0, TILE - 1 - inset.y, inset.y),
        );
        while gap.x < length.x || gap.y < length.y {
            let x_is_next =
                i64::from(gap.x) * i64::from(length.y) <= i64::from(gap.y) * i64::from(length.x);
            let stop = if gap.y >= length.y || gap.x < length.x && x_is_next {
                self.cross::<0, 1>(from, size, delta, &mut lead, &mut gap)
            } else {
                self.cross::<1, 0>(from, size, delta, &mut lead, &mut gap)
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
        (FixedVec::from_units(from + delta), Contacts::NONE)
    }

    /// Enters the next line of `AXIS`, or ends the move by sliding along it.
    #[inline(always)]
    fn cross<const AXIS: usize, const OTHER: usize>(
        self,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
        lead: &mut IVec2,
        gap: &mut IVec2,
    ) -> Option<(FixedVec, Contacts)> {
        let (mut at, sign) = (from, select(delta[AXIS] > 0, 1, -1));
        at[AXIS] += gap[AXIS] * sign;
        at[OTHER] +=
            (i64::from(gap[AXIS]) * i64::from(delta[OTHER]) / i64::from(delta[AXIS].abs())) as i32;
        lead[AXIS] += sign;
        gap[AXIS] += TILE;
        let ahead = (Self::line(at[OTHER]), lead[OTHER]);
        let (first, last) = select(
            delta[OTHER] > 0,
            ahead,
            (lead[OTHER], Self::line(at[OTHER] + size[OTHER] - 1)),
        );
        self.is_blocked::<AXIS>(lead[AXIS], first, last, sign > 0)
            .then(|| {
                let rest = from[OTHER] + delta[OTHER] - at[OTHER];
                let contacts =
                    SIDES[AXIS][usize::from(sign > 0)] | self.advance::<OTHER>(&mut at, size, rest);
                (FixedVec::from_units(at), contacts)
            })
    }

    /// An integer DDA whose only branches end the walk.
    #[inline(always)]
    pub(crate) fn cast_ray(self, origin: FixedVec, delta: FixedVec) -> Option<RayHit> {
        let (from, delta) = (origin.units(), delta.units());
        let (cell, length) = (from.map(Self::line), delta.abs());
        let inset = from - cell * TILE;
        let gap = IVec2::new(
            select(delta.x > 0, TILE - inset.x, inset.x),
            select(delta.y > 0, TILE - inset.y, inset.y),
        );
        let sign = IVec2::new(select(delta.x > 0, 1, -1), select(delta.y > 0, 1, -1));
        let crossings = (length - gap + TILE - 1).map(Self::line).element_sum();
        let (wide, tall) = (i64::from(length.x), i64::from(length.y));
        let mut error = select(
            tall == 0,
            -1,
            i64::from(gap.x) * tall - i64::from(gap.y) * wide,
        );
        let (mut index, mut column) = (cell.y * self.side + cell.x, cell.x);
        for step in 1..crossings + 1 {
            let is_across = error < 0;
            error += select(is_across, tall, -wide) * i64::from(TILE);
            index += select(is_across, sign.x, sign.y * self.side);
            column += select(is_across, sign.x, 0);
            if self.cells[index as usize] != 0 {
                let columns = (column - cell.x).abs();
                let (steps, axis) = (
                    IVec2::new(columns, step - columns),
                    select(is_across, IVec2::X, IVec2::Y),
                );
                let fraction =
                    (gap + (steps - 1) * TILE).dot(axis) as f32 / length.dot(axis) as f32;
                return Some(RayHit {
                    cell: cell + steps * sign,
                    point: FixedVec::from_units(from + (delta.as_vec2() * fraction).as_ivec2()),
                    normal: (-sign * axis).as_vec2(),
                    distance: delta.as_vec2().length() * fraction / 256.0,
                    fraction,
                });
            }
        }
        None
    }
}
