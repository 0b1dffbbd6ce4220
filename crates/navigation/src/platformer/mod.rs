//! Routes for a character that walks, drops and jumps.

mod follower;
mod jumper;
mod places;
mod survey;

pub use follower::RouteFollower;
pub use jumper::Jumper;
pub use survey::{Link, LinkKind};

use crate::NavigationError;
use crate::error::check_inside;
use crate::space::{Tracker, bounds_of};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use jumper::Manoeuvre;
use kelapa_tilemap_collision::{
    Body, CellRect, Character, CharacterSettings, Filter, Fixed, FixedVec, IVec2, TileSize,
    TileSource,
};
use places::Places;
use survey::Survey;

/// Finds routes for one kind of platformer character. Keep it, and use it for all of that kind.
///
/// A character stands in the middle of a column. The links from such a place are found by running
/// the real [`Character`] when a search first gets there, and are kept until the map is edited near
/// them. Moving platforms play no part.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// let mut grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(6, 6), Outside::Solid)?;
/// grid.set(IVec2::new(3, 5), SOLID)?;
/// let body = Body::new(FixedVec::from_pixels(2, 82), FixedVec::from_pixels(12, 14));
/// let mut hero = Character::platformer(body);
/// let mut routes = Routes::new(Jumper {
///     speed: Fixed::from_pixels(2),
///     jump: Fixed::from_pixels(5),
///     gravity: Fixed::from_f32(0.4),
///     max_fall: Fixed::from_pixels(8),
/// });
/// let on_the_box = IVec2::new(3, 4);
/// let route = routes.find(&grid, &hero, on_the_box)?.expect("it can jump that high");
/// assert!(route.iter().any(|link| link.kind == LinkKind::Jump));
///
/// let mut follower = RouteFollower::new();
/// follower.go_to(on_the_box);
/// while follower.is_on_its_way() {
///     follower.step(&mut routes, &grid, &mut hero)?;
/// }
/// assert_eq!(hero.body.position, FixedVec::from_pixels(50, 66));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    jumper: Jumper,
    within: Option<CellRect>,
    tracker: Tracker,
    basis: Option<Basis>,
    places: Places,
    /// By place.
    visits: Vec<Visit>,
    search: u64,
    queue: BinaryHeap<Reverse<Queued>>,
    route: Vec<Link>,
}

/// What links depend on, besides the tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Basis {
    size: FixedVec,
    filter: Filter,
    settings: CharacterSettings,
    tile_size: TileSize,
    bounds: CellRect,
}

/// What the latest search to reach a place knows of it.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u64,
    cost: u64,
    /// The link that leads here, and the place that it leaves.
    arrival: Option<(Link, usize)>,
}

/// A place to visit. Ties go by position, since a place's number depends on earlier searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    least_total: u64,
    cost: u64,
    position: FixedVec,
    place: usize,
}

impl Routes {
    /// Routes for characters that move like this.
    pub fn new(jumper: Jumper) -> Self {
        Self {
            jumper,
            within: None,
            tracker: Tracker::default(),
            basis: None,
            places: Places::default(),
            visits: Vec::new(),
            search: 0,
            queue: BinaryHeap::new(),
            route: Vec::new(),
        }
    }

    /// The same, keeping within `bounds`. A map that does not know its own bounds needs this.
    pub fn within(self, bounds: CellRect) -> Self {
        Self {
            within: Some(bounds),
            ..self
        }
    }

    /// A quick route that ends with `character` standing, and covering the cell `goal`. It is
    /// `None` if there is no such route. A character in the air falls first.
    ///
    /// # Errors
    /// Fails if the character or the goal is outside the map, the map has no bounds, or the
    /// character's size or a speed is out of range.
    pub fn find(
        &mut self,
        map: &(impl TileSource + ?Sized),
        character: &Character,
        goal: IVec2,
    ) -> Result<Option<&[Link]>, NavigationError> {
        self.jumper.check()?;
        if !character.body.at(FixedVec::ZERO).is_valid() {
            return Err(NavigationError::BadSize(character.body.size));
        }
        let bounds = bounds_of(map, self.within)?;
        check_inside(middle_cell(map, character.body), bounds)?;
        check_inside(goal, bounds)?;
        self.follow(map, character, bounds);

        // Even a character that reports ground takes this tick, since it may have been moved or
        // the ground dug away.
        let mut survey = Survey::new(map, &self.jumper, bounds, *character);
        let Some((fall, landed)) = survey.attempt(Manoeuvre::FALL) else {
            return Ok(None);
        };
        let start = self.places.number_of(landed, map.tile_size());
        let Some(mut place) = self.search(map, bounds, start, goal) else {
            return Ok(None);
        };

        self.route.clear();
        while let Some((link, before)) = self.visits[place].arrival {
            self.route.push(link);
            place = before;
        }
        let was_standing = landed.state().ground == character.state().ground;
        if fall.from != fall.to || !was_standing {
            self.route.push(fall);
        }
        self.route.reverse();
        Ok(Some(&self.route))
    }

    /// Forgets the links that no longer hold.
    fn follow(
        &mut self,
        map: &(impl TileSource + ?Sized),
        character: &Character,
        bounds: CellRect,
    ) {
        let tile_size = map.tile_size();
        let basis = Some(Basis {
            size: character.body.size,
            filter: character.body.filter,
            settings: character.settings,
            tile_size,
            bounds,
        });
        match self.tracker.edits(map) {
            Some(edits) if self.basis == basis => {
                for cell in edits {
                    self.places.edited(cell, tile_size);
                }
            }
            _ => self.places.clear(),
        }
        self.basis = basis;
    }

    /// A*. Returns the place that covers the goal.
    fn search(
        &mut self,
        map: &(impl TileSource + ?Sized),
        bounds: CellRect,
        start: usize,
        goal: IVec2,
    ) -> Option<usize> {
        let tile_size = map.tile_size();
        self.search += 1;
        self.visits.resize(self.places.list.len(), Visit::default());
        self.visits[start] = Visit {
            search: self.search,
            ..Visit::default()
        };
        self.queue.clear();
        self.queue.push(Reverse(Queued {
            place: start,
            ..Queued::default()
        }));
        while let Some(Reverse(queued)) = self.queue.pop() {
            let place = queued.place;
            let is_outdone = queued.cost != self.visits[place].cost;
            if is_outdone {
                continue;
            }
            let body = self.places.list[place].character.body;
            if tile_size.cells_under(body).contains(goal) {
                return Some(place);
            }
            self.places.survey(map, &self.jumper, bounds, place);
            self.visits.resize(self.places.list.len(), Visit::default());
            for &(link, end) in &self.places.list[place].links {
                let cost = queued.cost + link.cost();
                let visit = &mut self.visits[end];
                if visit.search != self.search || cost < visit.cost {
                    *visit = Visit {
                        search: self.search,
                        cost,
                        arrival: Some((link, place)),
                    };
                    let gap = gap_to(body.at(link.to), goal, tile_size);
                    let ticks_left = (gap.0 / self.jumper.speed.0) as u64;
                    self.queue.push(Reverse(Queued {
                        least_total: cost + ticks_left,
                        cost,
                        position: link.to,
                        place: end,
                    }));
                }
            }
        }
        None
    }
}

/// How far `body` has to run to reach the column of `cell`.
fn gap_to(body: Body, cell: IVec2, tile_size: TileSize) -> Fixed {
    let left = tile_size.corner(cell).x;
    let right = left + tile_size.size().x;
    let to_the_right = left - (body.position.x + body.size.x);
    let to_the_left = body.position.x - right;
    to_the_right.max(to_the_left).max(Fixed::ZERO)
}

fn middle_cell(map: &(impl TileSource + ?Sized), body: Body) -> IVec2 {
    let half = FixedVec::from_units(body.size.units() / 2);
    map.tile_size().cell_at(body.position + half)
}
