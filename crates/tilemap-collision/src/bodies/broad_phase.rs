//! Which bodies overlap each other, a box or a ray.

use super::buckets::{Buckets, Extent, Item};
use super::pairs;
use crate::query::exact::Obstacle;
use crate::{Body, Boxes, FixedVec, Kind, LengthMismatch, Ray, RayHit, Sizes};
use alloc::vec::Vec;
use fearless_simd::{Level, dispatch};
use kelapa_core::{IVec2, Vec2};

/// A box that is more than this many times the usual size on an axis gets coarser buckets.
const OVERSIZE: i32 = 4;

/// The first body that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyHit {
    /// The body's place in the arrays.
    pub index: usize,
    /// Where the ray enters it.
    pub point: FixedVec,
    /// The unit vector out of the body, or zero if the ray starts inside it.
    pub normal: Vec2,
    /// How much of the ray comes before the point, from 0 to 1. Compare it with that of a
    /// [`RayHit`] on the map.
    pub fraction: f32,
}

/// Finds the bodies that overlap each other, a box or a ray, without testing them all.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let x = [0, 100, 4].map(Fixed::from_pixels);
/// let sizes = Sizes::Same(FixedVec::from_pixels(8, 8));
/// let boxes = Boxes { x: &x, y: &[Fixed::ZERO; 3], sizes, filter: Filter::ALL };
/// let mut bodies = BroadPhase::new();
/// let mut pairs = Vec::new();
/// bodies.for_each_pair(boxes, |a, b| pairs.push((a, b)))?;
/// assert_eq!(pairs, [(0, 2)]);
///
/// let shot = Ray::between(FixedVec::from_pixels(50, 4), FixedVec::from_pixels(200, 4));
/// assert_eq!(bodies.cast_ray(shot, |_| true).map(|hit| hit.index), Some(1));
/// # Ok::<(), LengthMismatch>(())
/// ```
///
/// It sorts the bodies afresh on each update, so they may come, go and jump about. Bodies out of
/// range overlap nothing, and filters play no part.
#[derive(Clone, Debug)]
pub struct BroadPhase {
    /// From the smallest boxes to the largest. Those past `levels_used` are spare room.
    levels: Vec<Buckets>,
    levels_used: usize,
    unsorted: Vec<Item>,
    oversized: Vec<Item>,
    level: Level,
}

impl Default for BroadPhase {
    fn default() -> Self {
        Self {
            levels: Vec::new(),
            levels_used: 0,
            unsorted: Vec::new(),
            oversized: Vec::new(),
            level: Level::try_detect().unwrap_or(Level::baseline()),
        }
    }
}

impl BroadPhase {
    /// With no bodies yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the SIMD level. Every level gives the same results.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Takes note of where the bodies are now, for the queries that follow.
    ///
    /// # Errors
    /// Fails if the arrays of `boxes` differ in length.
    pub fn update(&mut self, boxes: Boxes<'_>) -> Result<(), LengthMismatch> {
        boxes.checked_len()?;
        dispatch!(self.level, _simd => self.sort(boxes));
        Ok(())
    }

    /// Calls [`update`](Self::update), and then `visit` once for each two bodies that share area,
    /// with the smaller index first. The order of the pairs depends only on the input.
    ///
    /// # Errors
    /// Fails if the arrays of `boxes` differ in length.
    pub fn for_each_pair(
        &mut self,
        boxes: Boxes<'_>,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), LengthMismatch> {
        self.update(boxes)?;
        let mut in_order = |a: u32, b: u32| visit(a.min(b) as usize, a.max(b) as usize);
        let levels = self.levels();
        for (number, buckets) in levels.iter().enumerate() {
            dispatch!(self.level, simd => pairs::for_each_pair(simd, buckets, &mut in_order));
            for smaller in &levels[..number] {
                for large in (0..buckets.count).map(|place| buckets.item(place)) {
                    smaller.for_each_within(large.min(), large.max(), |small| {
                        in_order(large.index, small.index)
                    });
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` once with the index of each body that shares area with `area`.
    pub fn for_each_overlapping(&self, area: Body, mut visit: impl FnMut(usize)) {
        if !area.is_valid() {
            return;
        }
        let min = area.position.units();
        for buckets in self.levels() {
            buckets.for_each_within(min, min + area.size.units(), |item| {
                visit(item.index as usize)
            });
        }
    }

    /// The first body that `ray` enters, among those whose index `is_target` accepts. Of two that
    /// it meets at once, it is the one with the smaller index. A ray that only grazes a body, or
    /// ends on one, passes.
    pub fn cast_ray(&self, ray: Ray, mut is_target: impl FnMut(usize) -> bool) -> Option<BodyHit> {
        if !ray.is_valid() {
            return None;
        }
        let from = ray.origin.units();
        let delta = ray.delta.units();
        let mut first: Option<Meeting> = None;
        for buckets in self.levels() {
            // A long ray is searched a piece at a time, so that it looks at the boxes along it and
            // stops early.
            let by_length = delta.abs().max_element() / buckets.largest().min_element() / 4;
            let pieces = i64::from(by_length).min(buckets.count.isqrt() as i64) + 1;
            let point =
                |piece: i64| from + delta.map(|length| (i64::from(length) * piece / pieces) as i32);
            for piece in 0..pieces {
                if first.is_some_and(|first| first.gap * pieces < piece * first.length) {
                    break;
                }
                let start = point(piece);
                let end = point(piece + 1);
                buckets.for_each_within(start.min(end) - 1, start.max(end) + 1, |item| {
                    let Some(meeting) = Meeting::of(from, delta, item) else {
                        return;
                    };
                    if first.is_none_or(|first| meeting.is_before(first))
                        && is_target(item.index as usize)
                    {
                        first = Some(meeting);
                    }
                });
            }
        }
        first.map(|meeting| meeting.hit(ray))
    }

    fn levels(&self) -> &[Buckets] {
        &self.levels[..self.levels_used]
    }

    /// Each level takes the boxes of about the usual size among those that are left.
    #[inline(always)]
    fn sort(&mut self, boxes: Boxes<'_>) {
        self.gather(boxes);
        self.levels_used = 0;
        while !self.unsorted.is_empty() {
            let mut extent = Extent::of(&self.unsorted);
            self.oversized.clear();
            let limit = usual_size(&self.unsorted) * OVERSIZE;
            if extent.largest.cmpgt(limit).any() {
                let is_oversized = |item: &mut Item| item.size().cmpgt(limit).any();
                self.oversized
                    .extend(self.unsorted.extract_if(.., is_oversized));
                extent = Extent::of(&self.unsorted);
            }
            if self.levels.len() == self.levels_used {
                self.levels.push(Buckets::default());
            }
            self.levels[self.levels_used].sort(&self.unsorted, extent);
            self.levels_used += 1;
            self.unsorted.clear();
            self.unsorted.append(&mut self.oversized);
        }
    }

    #[inline(always)]
    fn gather(&mut self, boxes: Boxes<'_>) {
        let corners = boxes
            .x
            .iter()
            .zip(boxes.y)
            .map(|(&x, &y)| FixedVec::new(x, y));
        // Bodies out of range are rare, so all are taken at first, in a loop with no branch.
        let mut are_valid = true;
        let mut item = |index: usize, corner: FixedVec, size: FixedVec| {
            are_valid &= Body::new(corner, size).is_valid();
            let max = corner.units().wrapping_add(size.units()).max(-IVec2::MAX);
            Item::new(corner.units(), max, index as u32)
        };
        self.unsorted.clear();
        match boxes.sizes {
            Sizes::Same(size) => {
                let items = corners
                    .enumerate()
                    .map(|(index, corner)| item(index, corner, size));
                self.unsorted.extend(items);
            }
            Sizes::Each(sizes) => {
                let items = corners.zip(sizes).enumerate();
                self.unsorted
                    .extend(items.map(|(index, (corner, &size))| item(index, corner, size)));
            }
        }
        if !are_valid {
            self.unsorted
                .retain(|item| boxes.get(item.index as usize).is_valid());
        }
    }
}

/// The size of a middling box, from a few spread over the list. It is a real box's, so at least
/// that one is not oversized.
fn usual_size(items: &[Item]) -> IVec2 {
    const SAMPLES: usize = 15;
    let mut sizes: [IVec2; SAMPLES] =
        core::array::from_fn(|sample| items[sample * items.len() / SAMPLES].size());
    sizes.sort_unstable_by_key(|size| (size.max_element(), size.x, size.y));
    sizes[SAMPLES / 2]
}

/// A ray enters a body after `gap / length` of its way.
#[derive(Clone, Copy)]
struct Meeting {
    index: u32,
    gap: i64,
    length: i64,
    normal: IVec2,
}

impl Meeting {
    fn of(from: IVec2, delta: IVec2, item: Item) -> Option<Self> {
        let index = item.index;
        let obstacle = Obstacle::of_box(item.min(), item.size(), Kind::Solid, IVec2::ZERO);
        if obstacle.holds(from) {
            return Some(Self {
                index,
                gap: 0,
                length: 1,
                normal: IVec2::ZERO,
            });
        }
        let normal = obstacle.entry(from, delta)?.normals[1];
        let face = IVec2::select(normal.cmplt(IVec2::ZERO), item.min(), item.max());
        Some(Self {
            index,
            gap: (from - face).dot(normal).into(),
            length: (-delta.dot(normal)).into(),
            normal,
        })
    }

    fn is_before(self, other: Self) -> bool {
        (self.gap * other.length, self.index) < (other.gap * self.length, other.index)
    }

    fn hit(self, ray: Ray) -> BodyHit {
        let index = self.index as usize;
        if self.normal == IVec2::ZERO {
            return BodyHit {
                index,
                point: ray.origin,
                normal: Vec2::ZERO,
                fraction: 0.0,
            };
        }
        let RayHit {
            point,
            normal,
            fraction,
            ..
        } = RayHit::on_face(ray, self.gap as i32, IVec2::ZERO, self.normal);
        BodyHit {
            index,
            point,
            normal,
            fraction,
        }
    }
}
