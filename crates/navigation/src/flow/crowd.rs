//! The steps of many bodies along a flow.

use super::{Flow, FlowField};
use crate::NavigationError;
use crate::directions::COMPASS;
use crate::heap::refill;
use crate::space::Standing;
use kelapa_tilemap_collision::{Fixed, FixedVec, IVec2, LengthMismatch, TileSource};

/// Bodies to steer, in the arrays that `slide_batch` takes.
#[derive(Debug)]
pub struct Steering<'a> {
    /// Left edges.
    pub x: &'a [Fixed],
    /// Top edges.
    pub y: &'a [Fixed],
    /// The longest step. No step goes past the middle of the next cell.
    pub speed: Fixed,
    /// Receives the steps to the right.
    pub dx: &'a mut [Fixed],
    /// Receives the steps down.
    pub dy: &'a mut [Fixed],
}

/// Where the bodies at a cell go.
#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    Unknown,
    /// To the next cell, or at a goal to the cell itself.
    By([i8; 2]),
    /// There is no way to a goal.
    Nowhere,
    /// The cell counts as a wall, so each body has to find its own way out.
    Out,
}

impl<M: TileSource + ?Sized> Flow<'_, M> {
    /// Gives each body its step towards a goal. A body that is at one, or has no way to one, gets
    /// no step.
    ///
    /// # Errors
    /// Fails if the arrays differ in length, or the cells are staggered or hexagonal.
    pub fn steer(&mut self, crowd: Steering<'_>) -> Result<(), NavigationError> {
        crowd.check_lengths()?;
        let field = &mut *self.field;
        let standing = field.space.standing(self.map)?;
        if field.headings.is_empty() {
            refill(&mut field.headings, field.costs.len(), Heading::Unknown)?;
        }
        let pace = Pace::new(crowd.speed);
        let positions = crowd.x.iter().zip(crowd.y);
        let steps = crowd.dx.iter_mut().zip(crowd.dy);
        for ((&x, &y), (dx, dy)) in positions.zip(steps) {
            let position = FixedVec::new(x, y);
            let cell = standing.cell(position);
            let target = match field.heading(cell) {
                Heading::By(step) => aim(&standing, position, cell, step),
                Heading::Out => {
                    let way_in = field.space.way_in(self.map, &standing, position);
                    way_in.map_or(position, |cell| standing.position(cell))
                }
                Heading::Nowhere | Heading::Unknown => position,
            };
            let step = pace.limit((target - position).units());
            *dx = Fixed(step.x);
            *dy = Fixed(step.y);
        }
        Ok(())
    }
}

impl Steering<'_> {
    fn check_lengths(&self) -> Result<(), NavigationError> {
        let expected = self.x.len();
        let others = [
            ("y", self.y.len()),
            ("dx", self.dx.len()),
            ("dy", self.dy.len()),
        ];
        match others.into_iter().find(|&(_, found)| found != expected) {
            None => Ok(()),
            Some((array, found)) => Err(NavigationError::Lengths(LengthMismatch {
                array,
                expected,
                found,
            })),
        }
    }
}

impl FlowField {
    #[inline(always)]
    fn heading(&mut self, cell: IVec2) -> Heading {
        if !self.space.frame.bounds.contains(cell) {
            return Heading::Out;
        }
        let index = self.space.frame.index(cell);
        if let Heading::Unknown = self.headings[index] {
            self.headings[index] = self.find_heading(cell);
        }
        self.headings[index]
    }

    #[cold]
    fn find_heading(&self, cell: IVec2) -> Heading {
        match self.direction(cell) {
            Some(direction) => Heading::By(COMPASS[direction].to_array().map(|it| it as i8)),
            None if self.cost(cell).is_some() => Heading::By([0, 0]),
            None if self.space.is_open(cell) => Heading::Nowhere,
            None => Heading::Out,
        }
    }
}

/// The position that a body makes for. Along its step that is the middle of the next cell. Across
/// it, the body moves only enough to clear the walls, so a crowd keeps its width.
#[inline(always)]
fn aim(standing: &Standing, position: FixedVec, cell: IVec2, step: [i8; 2]) -> FixedVec {
    let step = IVec2::from_array(step.map(i32::from));
    let middle = standing.position(cell + step).units();
    let nearest = standing.clamp(position, cell + step).units();
    FixedVec::from_units(IVec2::select(step.cmpeq(IVec2::ZERO), nearest, middle))
}

/// The most that a step moves on each axis.
struct Pace {
    along_one_axis: i32,
    along_both: i32,
}

impl Pace {
    fn new(speed: Fixed) -> Self {
        let speed = speed.0.max(0);
        let over_root_two = ((speed as u64).pow(2) / 2).isqrt() as i32;
        Self {
            along_one_axis: speed,
            along_both: over_root_two.max(speed.min(1)),
        }
    }

    /// Each axis is limited by itself. A body that has a little way to go sideways, to line up with
    /// a gap, then gets there at once instead of creeping along the corner.
    #[inline(always)]
    fn limit(&self, way: IVec2) -> IVec2 {
        let is_on_one_axis = way.x == 0 || way.y == 0;
        let most = match is_on_one_axis {
            true => self.along_one_axis,
            false => self.along_both,
        };
        way.min(IVec2::splat(most)).max(IVec2::splat(-most))
    }
}
