//! What can be seen from a cell.

mod cast;
mod seen;
mod window;

pub use seen::Seen;

use crate::NavigationError;
use crate::directions::set_bits;
use crate::error::check_inside;
use crate::heap::bytes_of;
use crate::space::{Frame, Tracker, Walls, around, bounds_of};
use alloc::vec::Vec;
use cast::{Caster, Wedge};
use kelapa_tilemap_collision::{CellRect, IVec2, Kind, Layers, TileSource};
use window::Window;

/// Finds fields of view. Keep it, and use it for every eye that the same layers block.
///
/// Sight is symmetric: a floor cell sees every floor cell that sees it. The walls that bound a view
/// are part of it.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// let mut grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(9, 9), Outside::Solid)?;
/// grid.set(IVec2::new(2, 0), SOLID)?;
/// let mut sight = Sight::new(Layers::ALL);
/// let mut explored = Seen::new();
///
/// let visible = sight.look(&grid, IVec2::ZERO, 6)?;
/// assert!(visible.contains(IVec2::new(2, 0)) && !visible.contains(IVec2::new(3, 0)));
/// explored.add(visible);
/// assert!(explored.contains(IVec2::new(0, 6)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sight {
    mask: Layers,
    within: Option<CellRect>,
    frame: Option<Frame>,
    tracker: Tracker,
    walls: Walls,
    /// The radius that `half_widths` is for.
    radius: u32,
    half_widths: Vec<u16>,
    wedges: Vec<Wedge>,
    /// What is seen to the left and the right, with a line for each column.
    columns: Window,
    visible: Visible,
}

/// The cells that an eye sees.
#[derive(Clone, Debug, Default)]
pub struct Visible {
    rows: Window,
    /// The window's top-left cell.
    corner: IVec2,
    /// The cells of the window that are in the map.
    area: CellRect,
}

impl Sight {
    /// The largest radius, in cells.
    pub const MAX_RADIUS: u32 = 4096;

    /// Sight that is stopped by each cell with a solid collider on any layer of `mask`.
    pub fn new(mask: Layers) -> Self {
        Self {
            mask,
            within: None,
            frame: None,
            tracker: Tracker::default(),
            walls: Walls::default(),
            radius: 0,
            half_widths: Vec::new(),
            wedges: Vec::new(),
            columns: Window::default(),
            visible: Visible::default(),
        }
    }

    /// The same, keeping within `bounds`. A map that does not know its own bounds needs this.
    pub fn within(self, bounds: CellRect) -> Self {
        Self {
            within: Some(bounds),
            ..self
        }
    }

    /// The cells that are seen from `eye`, and whose middles are at most `radius` cells from it.
    ///
    /// # Errors
    /// Fails if the eye is outside the map, the map has no bounds or is too large, or the radius is
    /// over [`Sight::MAX_RADIUS`].
    pub fn look(
        &mut self,
        map: &(impl TileSource + ?Sized),
        eye: IVec2,
        radius: u32,
    ) -> Result<&Visible, NavigationError> {
        if radius > Self::MAX_RADIUS {
            return Err(NavigationError::RadiusTooLarge(radius));
        }
        let bounds = bounds_of(map, self.within)?;
        check_inside(eye, bounds)?;
        let frame = match self.frame {
            Some(frame) if frame.bounds == bounds => frame,
            _ => self.lay_out(Frame::new(bounds, map.tile_size())?)?,
        };
        match self.tracker.edits(map) {
            Some(edits) => self.read(map, &frame, edits.filter(|cell| bounds.contains(*cell))),
            None if map.journal().is_some() => self.read(map, &frame, bounds.cells()),
            // Nothing that is read now can be trusted later, so only what is needed is read.
            None => {
                let in_reach = around(eye, radius as i32).intersection(bounds);
                self.read(map, &frame, in_reach.cells());
            }
        }
        self.cast(&frame, eye, radius)?;
        Ok(&self.visible)
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        let windows = self.columns.heap_bytes() + self.visible.rows.heap_bytes();
        self.walls.heap_bytes() + windows + bytes_of(&self.half_widths) + bytes_of(&self.wedges)
    }

    #[cold]
    fn lay_out(&mut self, frame: Frame) -> Result<Frame, NavigationError> {
        self.frame = None;
        self.tracker = Tracker::default();
        self.walls.reset(frame.size)?;
        self.frame = Some(frame);
        Ok(frame)
    }

    fn read(
        &mut self,
        map: &(impl TileSource + ?Sized),
        frame: &Frame,
        cells: impl Iterator<Item = IVec2>,
    ) {
        cells.for_each(|cell| {
            let mut colliders = map.tile(cell).iter();
            let is_wall =
                colliders.any(|it| it.kind == Kind::Solid && self.mask.intersects(it.layers));
            self.walls.set(cell - frame.origin, is_wall);
        });
    }

    fn cast(&mut self, frame: &Frame, eye: IVec2, radius: u32) -> Result<(), NavigationError> {
        let reach = radius.min(frame.bounds.size().max_element() as u32);
        if self.radius != radius || self.half_widths.len() != reach as usize + 1 {
            let half_width = |depth: u32| (radius.pow(2) - depth.pow(2)).isqrt().min(reach) as u16;
            self.radius = radius;
            self.half_widths.clear();
            self.half_widths.extend((0..=reach).map(half_width));
        }
        let middle = reach as usize;
        let rows = &mut self.visible.rows;
        for (axis, window) in [rows, &mut self.columns].into_iter().enumerate() {
            window.clear(2 * middle + 1)?;
            let (walls, eye) = self.walls.along(axis, eye - frame.origin);
            let mut caster = Caster {
                walls,
                eye,
                half_widths: &self.half_widths,
                window,
                wedges: &mut self.wedges,
            };
            caster.cast(1);
            caster.cast(-1);
        }
        self.visible.rows.add_transposed(&mut self.columns);
        self.visible.rows.mark(middle, middle, 1);
        self.visible.corner = eye - reach as i32;
        self.visible.area = around(eye, reach as i32).intersection(frame.bounds);
        Ok(())
    }
}

impl Visible {
    /// Whether `cell` is seen.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        if !self.area.contains(cell) {
            return false;
        }
        let place = (cell - self.corner).as_uvec2();
        let word = self.rows.word(place.x as usize / 64, place.y as usize);
        word >> (place.x % 64) & 1 != 0
    }

    /// Each cell that is seen, once, row by row. Its `for_each` is the way to have a callback.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.bits().flat_map(|(first, bits)| {
            set_bits(bits).map(move |bit| first + IVec2::new(bit as i32, 0))
        })
    }

    /// The same cells as words of bits. Each item is a cell, and a bit for each of the 64 cells
    /// from there to the right, the lowest first. Empty words are left out.
    pub fn bits(&self) -> impl Iterator<Item = (IVec2, u64)> {
        let CellRect { min, max } = self.area;
        let words = (min.y..max.y).flat_map(move |y| {
            (0..self.rows.blocks).map(move |block| {
                let x = self.corner.x + 64 * block as i32;
                // The edge of the map is cast as a wall, but is not there to be seen.
                let bits_before = |end: i32| !u64::MAX.unbounded_shl((end - x).max(0) as u32);
                let in_map = bits_before(max.x) & !bits_before(min.x);
                let word = self.rows.word(block, (y - self.corner.y) as usize);
                (IVec2::new(x, y), word & in_map)
            })
        });
        words.filter(|&(_, bits)| bits != 0)
    }
}
