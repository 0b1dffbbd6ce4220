//! Bodies that make room for each other.

use crate::{Body, Boxes, BroadPhase, Fixed, LengthMismatch, Moves, TileSource};
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// Bodies are parted by this many units more than they need, so that a packed crowd comes to rest.
const SLACK: i32 = 16;

/// What the bodies that overlap one body ask of it.
#[derive(Clone, Copy, Debug, Default)]
struct Push {
    sum: [i64; 2],
    neighbours: u32,
}

/// Moves a crowd, and pushes its bodies apart without pushing any into a wall.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let map = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.x < 0);
/// let mut x = [0, 2].map(Fixed::from_pixels);
/// let mut y = [Fixed::ZERO; 2];
/// let still = &[Fixed::ZERO; 2];
/// let sizes = Sizes::Same(FixedVec::from_pixels(8, 8));
///
/// let mut crowd = Crowd::new();
/// for _ in 0..20 {
///     let contacts = &mut [Contacts::NONE; 2];
///     let (x, y) = (&mut x, &mut y);
///     crowd.slide_batch(&map, Moves { x, y, dx: still, dy: still, sizes, filter: Filter::ALL, contacts })?;
/// }
/// assert_eq!(x.map(|x| x.to_f32().round()), [0.0, 8.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// It holds the bodies as they were before the last move.
    pub broad_phase: BroadPhase,
    pushes: Vec<Push>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
}

impl Crowd {
    /// With no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`TileSource::slide_batch`], with a push added to the step of each body that overlaps
    /// others.
    ///
    /// Two bodies in the open are parted in one call, along the axis on which they overlap least. A
    /// packed crowd spreads over several calls, and one with too little room stays overlapped
    /// rather than enter a wall.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    pub fn slide_batch(
        &mut self,
        map: &(impl TileSource + ?Sized),
        moves: Moves<'_>,
    ) -> Result<(), LengthMismatch> {
        self.pushes.clear();
        self.pushes.resize(moves.checked_len()?, Push::default());
        let boxes = Boxes {
            x: moves.x,
            y: moves.y,
            sizes: moves.sizes,
            filter: moves.filter,
        };
        self.broad_phase.for_each_pair(boxes, |a, b| {
            let way = way_out(boxes.get(a), boxes.get(b), a + b);
            for (index, way) in [(a, way), (b, -way)] {
                let push = &mut self.pushes[index];
                push.sum[0] += i64::from(way.x);
                push.sum[1] += i64::from(way.y);
                push.neighbours += 1;
            }
        })?;

        for (axis, pushed, steps) in [(0, &mut self.dx, moves.dx), (1, &mut self.dy, moves.dy)] {
            pushed.clear();
            pushed.extend(
                steps
                    .iter()
                    .zip(&self.pushes)
                    .map(|(&step, push)| step + push.share(axis)),
            );
        }
        map.slide_batch(Moves {
            dx: &self.dx,
            dy: &self.dy,
            ..moves
        })
    }
}

impl Push {
    /// With one neighbour, each of the two goes half of the way. With more, the whole sum would
    /// overshoot.
    fn share(&self, axis: usize) -> Fixed {
        let sum = self.sum[axis];
        Fixed((sum / (i64::from(self.neighbours) + 1)) as i32)
    }
}

/// The shortest move along an axis that takes `body` out of `other`, with a little to the side.
///
/// Without that, a row of bodies between two walls would stay squeezed beside free room. Where
/// there is a tie, `seed` chooses, so that bodies that start on one spot spread in all directions.
fn way_out(body: Body, other: Body, seed: usize) -> IVec2 {
    let forward = (other.position + other.size - body.position).units();
    let back = (body.position + body.size - other.position).units();
    let shorter_way = |axis: usize| {
        let breaks_tie_forward = seed >> axis & 1 == 1;
        if forward[axis] < back[axis] + i32::from(breaks_tie_forward) {
            forward[axis]
        } else {
            -back[axis]
        }
    };
    let ways = IVec2::new(shorter_way(0), shorter_way(1));
    let depth = ways.abs().min_element();
    let aside = usize::from(ways.x.abs() == depth);
    let mut way = ways + ways.signum() * SLACK;
    way[aside] = ways[aside].signum() * ((depth + 3) / 4);
    way
}
