//! A character's usual step: through the air, along ground that may slope, or down onto it.

use super::column::Point;
use super::sites::{first_lane, points, spread};
use super::skyline::{Ending, Skyline, Turn};
use super::{Scale, Sites, Tops};
use crate::character::{Gait, ROUNDING_GAP, Stance};
use crate::grid::simd::frame::Frame;
use crate::grid::simd::lanes::{
    BLOCK, Float, Int, IntLanes, Lanes, load, splat, splat_float, vectors,
};
use crate::grid::strips::prefetch_bytes;
use crate::{Character, Filter, Fixed, FixedVec, TileSize};
use fearless_simd::prelude::*;
use kelapa_core::IVec2;

/// A [`Gait`] in lanes.
struct Gaits<S: Simd> {
    ground: Point<S>,
    max_slope: Float<S>,
    snap: Float<S>,
    step_up: Float<S>,
}

impl<S: Simd, const N: usize> Skyline<S, N> {
    /// The rules of `Walker::step`, for a step that meets only ground. The ending `is_met` if the
    /// character then stands on a top, whose fall comes with it.
    #[inline(always)]
    fn walk(&self, [dx, dy]: Point<S>, gait: &Gaits<S>) -> (Ending<S>, Float<S>) {
        let zero = splat_float(self.simd, 0.0);
        let pixel = Fixed::PIXEL.0 as f32;
        let rise = gait.ground[0];
        let run = -gait.ground[1];
        let max_slope = gait.max_slope / pixel;
        let is_usual = rise.abs().simd_le(run)
            & run.simd_le(Scale::MAX_GRAINS as f32)
            & max_slope.simd_ge(0.0)
            & max_slope.simd_le(16.0)
            & gait.snap.simd_ge(0.0);

        // Ground takes the fall out of a step, so a walker sets off along it.
        let is_walking = run.simd_gt(0.0) & dy.simd_ge(0.0) & rise.abs().simd_le(max_slope * run);
        let first_leg = [dx, is_walking.select((rise * dx / run).floor(), dy)];
        let steepest = max_slope * self.run;
        let progress = self.travel(first_leg, Turn::Walk, steepest);

        let descent = (progress.position[0].abs() * max_slope).floor();
        let rounding_gap = splat_float(self.simd, ROUNDING_GAP as f32);
        let on_ground = gait
            .snap
            .simd_eq(0.0)
            .select(rounding_gap, gait.snap + descent);
        let in_air = dy.simd_ge(0.0).select(zero + 1.0, zero);
        let reach = (is_walking | progress.is_met).select(on_ground, in_air);

        let (gap, fall, is_known) = self.ground(progress.position);
        let lands = gap.simd_lt(reach);
        // A longer drop may be off a ledge, and so may a walker that finds no ground.
        let small_step = gait.snap.max(gait.step_up).max(rounding_gap);
        let is_clean = is_known & fall.abs().simd_le(steepest) & gap.simd_le(small_step);
        let starts_to_fall = is_walking & dy.simd_gt(0.0);
        let [x, y] = progress.position;
        let ending = Ending {
            position: [x, y + lands.select(gap, zero)],
            is_met: lands,
            is_sure: is_usual & progress.is_sure & (lands & is_clean | !lands & !starts_to_fall),
        };
        (ending, fall)
    }
}

impl Tops {
    /// One character's step, in local coordinates.
    #[inline(always)]
    pub(in crate::grid) fn walk<S: Simd>(
        &self,
        simd: S,
        tile_size: &TileSize,
        (from, size): (IVec2, IVec2),
        delta: IVec2,
        gait: &Gait,
    ) -> Option<(IVec2, &Stance)> {
        let skyline = self
            .spot(tile_size, from, size, delta)?
            .skyline(simd, self.scale);
        let gaits = Gaits {
            ground: spread(simd, gait.ground),
            max_slope: splat(simd, gait.max_slope.0).float(),
            snap: splat(simd, gait.snap.0).float(),
            step_up: splat(simd, gait.step_up.0).float(),
        };
        let (ending, fall) = skyline.walk(spread(simd, delta), &gaits);
        if !ending.is_sure.all_true() {
            return None;
        }
        let stance = &self.stances[stance_index::<S>(&ending, fall)[0] as usize];
        Some((from + first_lane(simd, ending.position), stance))
    }
}

/// The stance on each fall of a top, and after those the one in the air.
pub(super) fn stances(scale: Scale) -> [Stance; 64] {
    core::array::from_fn(|index| {
        let fall = index as i32 - Scale::MAX_GRAINS;
        if fall > Scale::MAX_GRAINS {
            return Stance::AIR;
        }
        let common = crate::tile::greatest_common_divisor(fall.abs(), scale.run);
        Stance::on(IVec2::new(fall, -scale.run) / common)
    })
}

#[inline(always)]
fn stance_index<S: Simd>(ending: &Ending<S>, fall: Float<S>) -> Int<S> {
    let on_top = fall.to_int::<Int<S>>() + Scale::MAX_GRAINS;
    ending.is_met.select(on_top, splat(fall.token(), 63)) & 63
}

/// A block of characters, taken apart into an array for each number.
pub(in crate::grid) struct Walkers {
    position: [[Fixed; BLOCK]; 2],
    size: [[Fixed; BLOCK]; 2],
    delta: [[Fixed; BLOCK]; 2],
    ground: [[Fixed; BLOCK]; 2],
    max_slope: [Fixed; BLOCK],
    snap: [Fixed; BLOCK],
    step_up: [Fixed; BLOCK],
    sites: Sites,
    end: [Lanes; 2],
    stance: Lanes,
}

impl Walkers {
    pub(in crate::grid) fn new() -> Self {
        let zeros = [Fixed::ZERO; BLOCK];
        Self {
            position: [zeros; 2],
            size: [zeros; 2],
            delta: [zeros; 2],
            ground: [zeros; 2],
            max_slope: zeros,
            snap: zeros,
            step_up: zeros,
            sites: Sites::default(),
            end: Default::default(),
            stance: Lanes::default(),
        }
    }

    /// Steps those of a block that have this `filter`, and returns the lanes that it left as they
    /// were.
    #[inline(always)]
    pub(in crate::grid) fn step<S: Simd>(
        &mut self,
        simd: S,
        (frame, tops): (&Frame<'_>, &Tops),
        filter: Filter,
        characters: &mut [Character; BLOCK],
        deltas: &[FixedVec; BLOCK],
    ) -> u64 {
        self.take_apart(filter, characters, deltas);
        let size = self.size.each_ref();
        self.sites.locate(
            simd,
            (frame, tops),
            self.position.each_ref(),
            size,
            self.delta.each_ref(),
        );
        let mut unsure = 0;
        for at in vectors(simd) {
            // A character takes two cache lines, which can be on their way for the next block.
            let bytes = size_of::<Character>();
            for offset in (0..Int::<S>::LEN * bytes).step_by(64) {
                prefetch_bytes(&characters[..], (BLOCK + at) * bytes + offset);
            }
            let gaits = Gaits {
                ground: points(simd, self.ground.each_ref(), at),
                max_slope: load(simd, &self.max_slope, at).float(),
                snap: load(simd, &self.snap, at).float(),
                step_up: load(simd, &self.step_up, at).float(),
            };
            let skylines = self.sites.skylines(simd, tops.scale, size, at);
            let (ending, fall) = skylines.walk(points(simd, self.delta.each_ref(), at), &gaits);
            for axis in 0..2 {
                let travel = ending.position[axis].to_int::<Int<S>>();
                self.end[axis].set(at, load(simd, &self.position[axis], at) + travel);
            }
            self.stance.set(at, stance_index::<S>(&ending, fall));
            unsure |=
                (!ending.is_sure).to_bitmask() << at | self.sites.unfit.get(simd, at).signs(at);
        }
        for (lane, character) in characters.iter_mut().enumerate() {
            if unsure >> lane & 1 == 0 {
                let end = IVec2::new(self.end[0].0[lane], self.end[1].0[lane]);
                character.arrive(end, &tops.stances[self.stance.0[lane] as usize % 64]);
            }
        }
        unsure
    }

    #[inline(always)]
    fn take_apart(
        &mut self,
        filter: Filter,
        characters: &[Character; BLOCK],
        deltas: &[FixedVec; BLOCK],
    ) {
        for (lane, (character, delta)) in characters.iter().zip(deltas).enumerate() {
            let put = |by_axis: &mut [[Fixed; BLOCK]; 2], vector: FixedVec| {
                by_axis[0][lane] = vector.x;
                by_axis[1][lane] = vector.y;
            };
            let Some(gait) = character.gait().filter(|_| character.body.filter == filter) else {
                // No skyline takes a body of no size.
                put(&mut self.size, FixedVec::ZERO);
                continue;
            };
            put(&mut self.position, character.body.position);
            put(&mut self.size, character.body.size);
            put(&mut self.delta, *delta);
            put(&mut self.ground, FixedVec::from_units(gait.ground));
            self.max_slope[lane] = gait.max_slope;
            self.snap[lane] = gait.snap;
            self.step_up[lane] = gait.step_up;
        }
    }
}
