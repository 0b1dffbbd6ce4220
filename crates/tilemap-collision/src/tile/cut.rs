//! Any outline, cut into convex pieces that each lie in one cell.

use crate::fixed::cross;
use crate::{Contacts, FixedVec, Shape, ShapeError, TileSize};
use alloc::{collections::BTreeSet, vec::Vec};
use kelapa_core::IVec2;

const MAX_PIECES: usize = 1 << 16;
const TOO_LARGE: ShapeError = ShapeError::TooLarge {
    max_pieces: MAX_PIECES,
};

/// A straight line between two points.
#[derive(Clone, Copy)]
struct Edge(IVec2, IVec2);

impl Edge {
    /// The point whose coordinate on `axis` is `at`, or the nearest end. Neighbouring pieces both
    /// get their shared corner from here, so they meet exactly.
    fn point_at(self, axis: usize, at: i32) -> IVec2 {
        let (from, to) = if self.0[axis] <= self.1[axis] {
            (self.0, self.1)
        } else {
            (self.1, self.0)
        };
        let length = i64::from(to[axis] - from[axis]);
        let rise = i64::from(to[1 - axis] - from[1 - axis]);
        let mut point = from;
        point[axis] = at.clamp(from[axis], to[axis]);
        let along = i64::from(point[axis] - from[axis]);
        // This is `rise * along / length`, rounded to the nearest unit.
        point[1 - axis] += (2 * rise * along + length).div_euclid(2 * length.max(1)) as i32;
        point
    }
}

impl Shape {
    /// Cuts a closed outline into convex pieces, each with the cell that it lies in.
    ///
    /// The outline may be concave, and may span cells, as a long slope or a tall tile does. Its
    /// points are measured from the top-left corner of cell (0, 0). Two points make a thin wall.
    /// The pieces know where they were cut, so one-way colliders of them block only at the outline.
    /// The limit is 65,536 pieces.
    ///
    /// # Errors
    /// Fails if the outline lacks two different points, is out of range, or makes too many pieces.
    pub fn cut(
        tile_size: TileSize,
        outline: &[FixedVec],
    ) -> Result<Vec<(IVec2, Self)>, ShapeError> {
        if outline.len() > MAX_PIECES || !outline.iter().all(|point| point.is_in_range()) {
            return Err(TOO_LARGE);
        }
        let ends = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut edges: Vec<_> = ends
            .filter(|(a, b)| a != b)
            .map(|(a, b)| Edge(a.units(), b.units()))
            .collect();
        if edges.is_empty() {
            return Err(ShapeError::TooFewPoints);
        }
        if is_convex(&edges)
            && let Ok(shape) = Self::convex(tile_size, outline)
        {
            return Ok([(IVec2::ZERO, shape)].into());
        }
        let uprights = edges.iter().filter(|edge| edge.0.x == edge.1.x);
        let mut cutter = Cutter {
            tile_size,
            uprights: uprights.map(|edge| edge.0.x).collect(),
            pieces: Vec::new(),
            budget: MAX_PIECES,
        };
        let mut stops: Vec<i32> = outline.iter().map(|point| point.x.0).collect();
        stops.sort_unstable();
        stops.dedup();
        if let [x] = stops[..] {
            // The whole outline lies on one upright line.
            let heights = edges.iter().map(|edge| edge.0.y);
            let top = IVec2::new(x, heights.clone().min().unwrap_or_default());
            let bottom = IVec2::new(x, heights.max().unwrap_or_default());
            cutter.cut_column(x, x, Edge(top, top), Edge(bottom, bottom))?;
        }
        // Between two neighbouring corners the inside is a stack of trapezoids, bounded by pairs of
        // edges.
        edges.sort_unstable_by_key(|edge| -edge.0.x.min(edge.1.x));
        let mut spanning = Vec::new();
        for (&left, &right) in stops.iter().zip(&stops[1..]) {
            while let Some(edge) = edges.pop_if(|edge| edge.0.x.min(edge.1.x) <= left) {
                spanning.push(edge);
            }
            spanning.retain(|edge| edge.0.x.max(edge.1.x) >= right);
            spanning.sort_by_key(|edge| edge.point_at(0, left).y + edge.point_at(0, right).y);
            for &[top, bottom] in spanning.as_chunks().0 {
                let mut from = left;
                while from < right {
                    let to = right.min((tile_size.line_of(0, from) + 1) * tile_size.units().x);
                    cutter.cut_column(from, to, top, bottom)?;
                    from = to;
                }
            }
        }
        Ok(cutter.pieces)
    }
}

fn is_convex(edges: &[Edge]) -> bool {
    let turns = edges
        .iter()
        .zip(edges.iter().cycle().skip(1))
        .map(|(a, b)| cross(a.1 - a.0, b.1 - b.0));
    turns.clone().all(|turn| turn >= 0) || turns.clone().all(|turn| turn <= 0)
}

struct Cutter {
    tile_size: TileSize,
    /// The x of each upright edge of the outline.
    uprights: BTreeSet<i32>,
    pieces: Vec<(IVec2, Shape)>,
    budget: usize,
}

impl Cutter {
    /// Shares among rows the trapezoid between two edges, from `left` to `right` within one column.
    fn cut_column(
        &mut self,
        left: i32,
        right: i32,
        top: Edge,
        bottom: Edge,
    ) -> Result<(), ShapeError> {
        let corners = [
            top.point_at(0, left),
            top.point_at(0, right),
            bottom.point_at(0, right),
            bottom.point_at(0, left),
        ];
        let min = corners.into_iter().fold(IVec2::MAX, IVec2::min);
        let max = corners.into_iter().fold(IVec2::MIN, IVec2::max);
        let size = (max - min).max(IVec2::ONE);
        for cell in self.tile_size.cells_of(min, size).cells() {
            self.budget = self.budget.checked_sub(1).ok_or(TOO_LARGE)?;
            let origin = self.tile_size.corner(cell).units();
            let upper = origin.y;
            let lower = origin.y + self.tile_size.units().y;
            // Clip each side of the trapezoid to this row. The piece is the hull of their ends.
            let mut points = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if from.y.max(to.y) >= upper && from.y.min(to.y) <= lower {
                    let ends = [from, to].map(|end| match end.y.clamp(upper, lower) {
                        y if y == end.y => end,
                        y => Edge(from, to).point_at(1, y),
                    });
                    points.extend(ends.map(|end| FixedVec::from_units(end - origin)));
                }
            }
            let piece = match Shape::convex(self.tile_size, &points) {
                // The trapezoid only touches this cell.
                Err(ShapeError::TooFewPoints) => continue,
                piece => piece?,
            };
            let spans = |x: i32| points.iter().any(|point| point.x.0 + origin.x == x);
            let is_cut_at = |upper: IVec2, lower: IVec2| {
                upper != lower && spans(upper.x) && !self.uprights.contains(&upper.x)
            };
            let sides = [
                (Contacts::LEFT, is_cut_at(corners[0], corners[3])),
                (Contacts::RIGHT, is_cut_at(corners[1], corners[2])),
                (Contacts::TOP, min.y < upper),
                (Contacts::BOTTOM, max.y > lower),
            ];
            let mut joints = Contacts::NONE;
            for (side, is_joint) in sides {
                if is_joint {
                    joints |= side;
                }
            }
            self.pieces.push((cell, piece.joined_on(joints)));
        }
        Ok(())
    }
}
