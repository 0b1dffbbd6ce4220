//! Finding the skyline of one body, and those of a block.

use super::column::{Column, Point, Site};
use super::skyline::{Skyline, Turn};
use super::tops::MAX_HEADROOM;
use super::{Scale, Tops};
use crate::grid::simd::block::Block;
use crate::grid::simd::frame::Frame;
use crate::grid::simd::lanes::{
    BLOCK, Int, IntLanes, Lanes, load, splat, splat_float, store, vectors,
};
use crate::query::quick::Arrival;
use crate::{Contacts, Fixed, Level, TileSize};
use fearless_simd::{dispatch, prelude::*};
use kelapa_core::IVec2;

/// The longest side, in tiles, of a body that has a skyline.
const MAX_SPAN: i32 = MAX_HEADROOM - 1;

/// The longest step on each axis, up to which a skyline's quotients are rounded exactly.
const MAX_STEP: i32 = 16 * Fixed::PIXEL.0;

#[inline(always)]
fn skyline<S: Simd, const N: usize>(
    scale: Scale,
    site: Site<S>,
    cells: [Int<S>; N],
) -> Skyline<S, N> {
    let simd = site.left.token();
    let tile = (scale.run * scale.grain) as f32;
    let index = Int::<S>::from_fn(simd, |lane| if N == 1 { lane as i32 % 4 } else { 0 });
    let mut border = index.float() * tile - site.left;
    let mut columns = [Column::new(scale, cells[0], border, &site); N];
    for (column, &cell) in columns[1..].iter_mut().zip(&cells[1..]) {
        border += tile;
        *column = Column::new(scale, cell, border, &site);
    }
    Skyline {
        simd,
        columns,
        run: scale.run as f32,
        least: [-site.left, site.highest],
        rightmost: splat_float(simd, 4.0 * tile) - site.width - site.left,
    }
}

/// The same vector in every lane.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, vector: IVec2) -> Point<S> {
    [splat(simd, vector.x).float(), splat(simd, vector.y).float()]
}

/// The vector in the first lane.
#[inline(always)]
pub(super) fn first_lane<S: Simd>(_: S, [x, y]: Point<S>) -> IVec2 {
    IVec2::new(x.to_int::<Int<S>>()[0], y.to_int::<Int<S>>()[0])
}

/// One body's four cells of the tops, and where it is from their corner, as in a [`Site`].
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) cells: u64,
    /// Those of the four that have the body's left and right edges.
    pub(super) columns: [i32; 2],
    pub(super) left: i32,
    pub(super) width: i32,
    pub(super) feet: i32,
    pub(super) rows_above: i32,
    highest: i32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn skyline<S: Simd>(&self, simd: S, scale: Scale) -> Skyline<S, 1> {
        let halves = [self.cells as i32, (self.cells >> 32) as i32];
        let pairs = Int::<S>::from_fn(simd, |lane| halves[lane / 2 % 2]);
        let is_high = Int::<S>::from_fn(simd, |lane| lane as i32 % 2).simd_gt(0);
        let site = Site {
            left: splat(simd, self.left).float(),
            width: splat(simd, self.width).float(),
            feet: splat(simd, self.feet).float(),
            rows_above: splat(simd, self.rows_above),
            highest: splat(simd, self.highest).float(),
        };
        skyline(scale, site, [is_high.select(pairs >> 16, pairs)])
    }

    /// How far the body slides, and what it meets.
    #[inline(never)]
    fn slide_on_skyline(&self, level: Level, scale: Scale, delta: IVec2) -> Option<Arrival> {
        dispatch!(level, simd => {
            let any_fall = splat_float(simd, f32::MAX);
            let ending = self.skyline(simd, scale).travel(spread(simd, delta), Turn::Slide, any_fall);
            let contacts = if ending.is_met.all_true() { Contacts::BOTTOM } else { Contacts::NONE };
            ending.is_sure.all_true().then_some((first_lane(simd, ending.position), contacts))
        })
    }
}

impl Tops {
    /// The spot of one body at a local position, if it suits a skyline.
    #[inline(always)]
    pub(super) fn spot(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Spot> {
        let tile = tile_size.units();
        let longest = tile.min(IVec2::splat(MAX_STEP));
        let is_short = delta.abs().cmple(longest).all();
        if !is_short || size.cmpgt(tile * MAX_SPAN).any() {
            return None;
        }
        // A slope can turn a fall into a step to the left, and a step into a climb.
        let back = IVec2::new(delta.x.min(-delta.y).min(0), delta.y.min(-delta.x.abs())).max(-tile);
        let column_of = |x| tile_size.line_of_positive(0, x);
        let row_of = |y| tile_size.line_of_positive(1, y);
        let highest = from.y + back.y;
        let cell = IVec2::new(column_of(from.x + back.x), row_of(highest + size.y - 1));
        Some(Spot {
            // The body may reach past the stored rows, where there are no cells to read.
            cells: self.four(cell)?,
            columns: [
                column_of(from.x) - cell.x,
                column_of(from.x + size.x - 1) - cell.x,
            ],
            left: from.x - cell.x * tile.x,
            width: size.x,
            feet: from.y + size.y - cell.y * tile.y,
            rows_above: cell.y - row_of(highest),
            highest: back.y,
        })
    }

    /// One body's short slide, in local coordinates.
    #[inline(always)]
    pub(in crate::grid) fn slide(
        &self,
        level: Level,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let spot = self.spot(tile_size, from, size, delta)?;
        let (travel, contacts) = match spot.slide_on_plane(self.scale, delta) {
            Some(arrival) => arrival,
            None => spot.slide_on_skyline(level, self.scale, delta)?,
        };
        Some((from + travel, contacts))
    }
}

/// What a skyline is made from, for each body of a block.
#[derive(Default)]
pub(in crate::grid) struct Sites {
    /// The fields of a [`Site`], with the left edge and the feet by axis.
    position: [Lanes; 2],
    rows_above: Lanes,
    highest: Lanes,
    /// Two cells in each.
    tops: [Lanes; 2],
    /// Negative where the body does not suit a skyline.
    pub(super) unfit: Lanes,
    offsets: Lanes,
}

impl Sites {
    /// Does for a block what [`Tops::spot`] does for one body. Each argument is by axis.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &mut self,
        simd: S,
        (frame, tops): (&Frame<'_>, &Tops),
        position: [&[Fixed; BLOCK]; 2],
        size: [&[Fixed; BLOCK]; 2],
        delta: [&[Fixed; BLOCK]; 2],
    ) {
        let rulers = frame.rulers;
        for at in vectors(simd) {
            let dx = load(simd, delta[0], at);
            let dy = load(simd, delta[1], at);
            let back = [dx.min(-dy).min(0), dy.min(-dx.abs())];
            let mut unfit = splat(simd, 0);
            let mut cell = [unfit; 2];
            for (axis, ruler) in rulers.iter().enumerate() {
                let local = load(simd, position[axis], at) - ruler.origin;
                let size = load(simd, size[axis], at);
                let longest = splat(simd, ruler.tile.min(MAX_STEP));
                unfit |= ruler.outside::<S>(local)
                    | (size - 1)
                    | (splat(simd, MAX_SPAN * ruler.tile) - size)
                    | (longest - [dx, dy][axis].abs());
                let back = back[axis].max(-ruler.tile);
                // Cells are read at the left edge, and at the last unit above the feet.
                let reach = if axis == 0 { back } else { back + size - 1 };
                let (line, inset) = ruler.place::<S>(local + reach, splat(simd, 0));
                cell[axis] = line;
                self.position[axis].set(at, inset - back + axis as i32);
                if axis == 1 {
                    self.rows_above
                        .set(at, line - ruler.line::<S>(local + back));
                    self.highest.set(at, back);
                    unfit |= ruler.outside::<S>(local + size - 1);
                }
            }
            let index = cell[1] * tops.columns as i32 + cell[0];
            self.offsets.set(at, (index << 1) & !(unfit >> 31));
            self.unfit.set(at, unfit);
        }
        self.tops[0].gather(simd, tops.bytes(), &self.offsets);
        self.tops[1].gather(simd, &tops.bytes()[4..], &self.offsets);
    }

    /// The skylines of one vector of bodies.
    #[inline(always)]
    pub(super) fn skylines<S: Simd>(
        &self,
        simd: S,
        scale: Scale,
        size: [&[Fixed; BLOCK]; 2],
        at: usize,
    ) -> Skyline<S, 4> {
        let site = Site {
            left: self.position[0].get(simd, at).float(),
            width: load(simd, size[0], at).float(),
            feet: self.position[1].get(simd, at).float(),
            rows_above: self.rows_above.get(simd, at),
            highest: self.highest.get(simd, at).float(),
        };
        let first = self.tops[0].get(simd, at);
        let second = self.tops[1].get(simd, at);
        skyline(scale, site, [first, first >> 16, second, second >> 16])
    }

    /// Makes a block of slides, and returns the lanes that it left as they were.
    #[inline(always)]
    pub(in crate::grid) fn slide<S: Simd>(
        &mut self,
        simd: S,
        (frame, tops): (&Frame<'_>, &Tops),
        block: &mut Block<'_>,
        size: [&[Fixed; BLOCK]; 2],
    ) -> u64 {
        let position = [&*block.position[0], &*block.position[1]];
        self.locate(simd, (frame, tops), position, size, block.delta);
        let mut unsure = 0;
        for at in vectors(simd) {
            let skylines = self.skylines(simd, tops.scale, size, at);
            let step = points(simd, block.delta, at);
            let ending = skylines.travel(step, Turn::Slide, splat_float(simd, f32::MAX));
            let is_sure = ending.is_sure & !self.unfit.get(simd, at).is_negative();
            for (axis, travel) in ending.position.into_iter().enumerate() {
                let travel = is_sure.select(travel.to_int(), splat(simd, 0));
                store::<S>(
                    load(simd, block.position[axis], at) + travel,
                    block.position[axis],
                    at,
                );
            }
            self.offsets.set(
                at,
                ending.is_met.to_vector() & i32::from(Contacts::BOTTOM.0),
            );
            unsure |= (!is_sure).to_bitmask() << at;
        }
        *block.contacts = self.offsets.narrowed(simd).map(|bits| Contacts(bits as u8));
        unsure
    }
}

/// One vector of a block's points.
#[inline(always)]
pub(super) fn points<S: Simd>(simd: S, by_axis: [&[Fixed; BLOCK]; 2], at: usize) -> Point<S> {
    [
        load(simd, by_axis[0], at).float(),
        load(simd, by_axis[1], at).float(),
    ]
}
