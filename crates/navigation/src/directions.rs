//! Which cells are neighbours, and what a step costs.
//!
//! Every layout numbers eight directions round a cell. The even ones cross a side, and each odd one
//! lies between two of those. A set of directions is a byte.

use kelapa_tilemap_collision::{IVec2, StaggerAxis, StaggerIndex};

/// The cost of a step across a cell's side, on plain ground.
pub const STRAIGHT: u32 = 2378;

/// The cost of a step across a cell's corner: √2 times [`STRAIGHT`], to seven digits.
pub const DIAGONAL: u32 = 3363;

/// The most that a way may cost: over 1,350,000 straight steps.
pub const MAX_COST: u32 = 3 << 30;

/// The directions of a square cell, clockwise from the right.
pub(crate) const COMPASS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

/// The directions of a cell in staggered rows, with x in half cells.
const STAGGERED_COMPASS: [IVec2; 8] = [
    IVec2::new(1, 1),
    IVec2::new(0, 2),
    IVec2::new(-1, 1),
    IVec2::new(-2, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -2),
    IVec2::new(1, -1),
    IVec2::new(2, 0),
];

const SIDES: u8 = 0b0101_0101;

/// A hexagon has no neighbour two rows away.
const HEXAGON_SIDES: u8 = 0b1101_1101;

/// The steps that lead from a cell to its neighbours. None cuts a corner.
///
/// An isometric map is square in its grid space, so it takes `Four` or `Eight`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Directions {
    /// Across the four sides.
    Four,
    /// Across the sides and the corners.
    #[default]
    Eight,
    /// Across the six sides of a hexagon, as Tiled lays them out.
    Hexagonal(StaggerAxis, StaggerIndex),
    /// Across the sides and the corners of a staggered diamond, as Tiled lays them out.
    Staggered(StaggerAxis, StaggerIndex),
}

impl Directions {
    /// What the way between two cells would cost on plain ground with no walls, up to `u32::MAX`.
    #[inline]
    pub fn distance(self, from: IVec2, to: IVec2) -> u32 {
        let [from_x, from_y] = self.evened(from);
        let [to_x, to_y] = self.evened(to);
        let across = from_x.abs_diff(to_x);
        let down = from_y.abs_diff(to_y);
        let longer = across.max(down);
        let shorter = across.min(down);
        let (straight, diagonal) = match self {
            Self::Four => (across + down, 0),
            Self::Eight => (longer - shorter, shorter),
            // A step to another row also covers half a cell across.
            Self::Hexagonal(..) => (down + across.saturating_sub(down) / 2, 0),
            Self::Staggered(..) => (shorter, (longer - shorter) / 2),
        };
        let cost = straight * u64::from(STRAIGHT) + diagonal * u64::from(DIAGONAL);
        u32::try_from(cost).unwrap_or(u32::MAX)
    }

    pub(crate) fn is_square(self) -> bool {
        self.stagger().is_none()
    }

    /// The most that a step changes a coordinate by.
    pub(crate) fn reach(self) -> i32 {
        if self.is_square() { 1 } else { 2 }
    }

    /// Of the directions that lead to open cells, those that may be taken.
    #[inline]
    pub(crate) fn legal(self, open: u8) -> u8 {
        let between_open_sides = open.rotate_left(1) & open.rotate_right(1);
        match self {
            Self::Four => open & SIDES,
            Self::Hexagonal(..) => open & HEXAGON_SIDES,
            Self::Eight | Self::Staggered(..) => open & (SIDES | between_open_sides),
        }
    }

    #[inline]
    pub(crate) fn cost(self, direction: usize) -> u32 {
        let is_side = direction.is_multiple_of(2) || matches!(self, Self::Hexagonal(..));
        if is_side { STRAIGHT } else { DIAGONAL }
    }

    /// From `cell` to its neighbour in `direction`.
    #[inline]
    pub(crate) fn step(self, cell: IVec2, direction: usize) -> IVec2 {
        let Some((axis, index)) = self.stagger() else {
            return COMPASS[direction];
        };
        let row = upright(cell, axis).y;
        let step = STAGGERED_COMPASS[direction];
        let half_cells = step.x + shift(row, index) - shift(row + step.y, index);
        upright(IVec2::new(half_cells / 2, step.y), axis)
    }

    /// Coordinates in which a direction is the same step from every cell.
    #[inline]
    fn evened(self, cell: IVec2) -> [i64; 2] {
        let Some((axis, index)) = self.stagger() else {
            return cell.to_array().map(i64::from);
        };
        let IVec2 { x, y } = upright(cell, axis);
        [2 * i64::from(x) + i64::from(shift(y, index)), i64::from(y)]
    }

    #[inline]
    fn stagger(self) -> Option<(StaggerAxis, StaggerIndex)> {
        match self {
            Self::Four | Self::Eight => None,
            Self::Hexagonal(axis, index) | Self::Staggered(axis, index) => Some((axis, index)),
        }
    }
}

/// Swaps the axes, if need be, so that rows are what is staggered.
fn upright(vector: IVec2, axis: StaggerAxis) -> IVec2 {
    match axis {
        StaggerAxis::X => IVec2::new(vector.y, vector.x),
        StaggerAxis::Y => vector,
    }
}

/// How many half cells a row is moved by: 0 or 1.
fn shift(row: i32, index: StaggerIndex) -> i32 {
    (row & 1) ^ i32::from(index == StaggerIndex::Even)
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = bits.into();
    core::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let lowest = left.trailing_zeros() as usize;
        left &= left - 1;
        Some(lowest)
    })
}

/// The sideways directions that open on a step in the straight `direction`.
///
/// A turn is forced where a wall beside the path ends, since no diagonal could get behind it:
///
/// ```text
/// # # ^ /
/// - - x -
/// ```
///
/// `before` and `here` are the legal directions of the last two cells.
#[inline]
pub(crate) fn forced_turns(before: u8, here: u8, direction: usize) -> u8 {
    let sideways = 0b0100_0100_u8.rotate_left(direction as u32);
    here & !before & sideways
}

/// The directions in which a shortest path may leave a cell that it entered in the straight
/// `direction`: ahead, by each forced turn, and by the diagonal between the two.
#[inline]
pub(crate) fn onward(before: u8, here: u8, direction: usize) -> u8 {
    let ahead = 1_u8 << direction;
    let turns = forced_turns(before, here, direction);
    let with_neighbours = |set: u8| set.rotate_left(1) | set.rotate_right(1);
    let diagonals = with_neighbours(ahead) & with_neighbours(turns);
    here & (ahead | turns | diagonals)
}
