//! One body's slide on a single straight surface, in whole numbers.
//!
//! A skyline is one long chain of vector steps, which a lone body has to wait for. Most steps need
//! less: if every column nearby lies behind one surface or below the body, only that surface
//! counts.
//!
//! ```text
//!           . /######
//!   [body] ./########
//!   [____]./#########
//! ######. ###########
//! ```

use super::sites::Spot;
use super::{Scale, Top, Tops};
use crate::Contacts;
use crate::query::quick::Arrival;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

impl Spot {
    /// How far the body goes, and what it meets.
    #[inline(always)]
    pub(super) fn slide_on_plane(&self, scale: Scale, delta: IVec2) -> Option<Arrival> {
        // A body meets a slope with the corner that is further uphill.
        let [left, right] = self.columns;
        let rises = self.top(right).fall < 0;
        let column = select(rises, right, left);
        let top = self.top(column);
        if rises || (1..=Scale::MAX_GRAINS).contains(&top.fall) {
            self.slide_on_slope(scale, column, top, delta)
        } else {
            self.slide_on_level(scale, delta)
        }
    }

    #[inline(always)]
    fn top(&self, column: i32) -> Top {
        Tops::top_in(self.cell(column))
    }

    #[inline(always)]
    fn cell(&self, column: i32) -> u16 {
        (self.cells >> (16 * (column & 3))) as u16
    }

    /// Whether the body stays within the four columns from `least` to `most` along x, and each that
    /// it is then over has room for it and passes `test`. That takes the column, and the depths of
    /// its top's two ends in units.
    #[inline(always)]
    fn all_passed(
        &self,
        scale: Scale,
        [least, most]: [i32; 2],
        mut test: impl FnMut(i32, [i32; 2]) -> bool,
    ) -> bool {
        let tile = scale.run * scale.grain;
        let start = self.left + least;
        let end = self.left + self.width + most;
        let mut all = (start >= 0) & (end <= 4 * tile);
        for column in 0..4 {
            let Top { depth, fall } = self.top(column);
            let fall = select(fall == Top::UNKNOWN.fall, 0, fall);
            let is_aside = (end <= column * tile) | (start >= (column + 1) * tile);
            let has_room = Tops::headroom_in(self.cell(column)) >= self.rows_above;
            all &= is_aside
                | has_room & test(column, [depth * scale.grain, (depth + fall) * scale.grain]);
        }
        all
    }

    /// A body that clears every top, or rests on the highest: a crest, with a slope under its rear.
    #[inline(always)]
    fn slide_on_level(&self, scale: Scale, delta: IVec2) -> Option<Arrival> {
        let is_level_with_feet = |column: i32| {
            let top = self.top(column);
            (top.fall == 0) & (top.depth * scale.grain == self.feet)
        };
        let [left, right] = self.columns;
        let is_resting = (delta.y > 0) & (is_level_with_feet(left) | is_level_with_feet(right));
        // Exactly over the end of a slope, the body would follow that.
        let tile = scale.run * scale.grain;
        let is_on_seam =
            (self.left == left * tile) | (self.left + self.width == (right + 1) * tile);
        let step = delta.with_y(select(is_resting, 0, delta.y));
        let lowest = self.feet + step.y.max(0);
        let reach = [delta.x.min(0), delta.x.max(0)];
        let is_free = self.all_passed(
            scale,
            reach,
            #[inline(always)]
            |_, [left, right]| left.min(right) >= lowest,
        );
        (is_free & !is_on_seam)
            .then_some((step, select(is_resting, Contacts::BOTTOM, Contacts::NONE)))
    }

    /// The same steps as [`Skyline::travel`](super::skyline::Skyline::travel) takes for one leg.
    #[inline(always)]
    fn slide_on_slope(&self, scale: Scale, column: i32, top: Top, delta: IVec2) -> Option<Arrival> {
        let Scale { run, grain, .. } = scale;
        let tile = run * grain;
        let fall = top.fall;
        let inset = self.left + select(fall < 0, self.width, 0) - column * tile;
        let distance = (top.depth * grain - self.feet) * run + fall * inset;
        if distance < 0 {
            return None;
        }
        let speed = run * delta.y - fall * delta.x;
        let is_met = distance < speed;
        let (time, whole_time) = select(is_met, (distance, speed), (1, 1));
        let mut stop = delta * time / whole_time;
        // Going downhill that can be inside the slope, and the unit after it is then taken.
        let room = distance - run * stop.y + fall * stop.x;
        let further = select(
            (room < 0) & (delta.x * time % whole_time != 0),
            delta.x.signum(),
            0,
        );
        stop.x += further;

        let tangent = IVec2::new(run, fall);
        let along = (delta - stop).dot(tangent) * run / tangent.length_squared();
        let step = IVec2::new(along, (along * fall).div_euclid(run));
        let end = stop + step * i32::from(step.dot(delta) > 0);

        let is_on_top =
            (0 < inset + stop.x) & (inset + stop.x < tile) & (room + fall * further >= 0);
        let lowest = self.feet + delta.y.max(end.y).max(0);
        let reach = [delta.x.min(end.x).min(0), delta.x.max(end.x).max(0)];
        let is_alone = self.all_passed(
            scale,
            reach,
            #[inline(always)]
            |other, [left, right]| {
                let plane = (top.depth + (other - column) * fall) * grain;
                let is_behind = (left >= plane) & (right >= plane + fall * grain);
                is_behind | (left.min(right) >= lowest)
            },
        );
        (is_alone & (is_on_top | !is_met))
            .then_some((end, select(is_met, Contacts::BOTTOM, Contacts::NONE)))
    }
}
