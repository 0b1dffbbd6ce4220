//! Edits, errors and allocation.

use crate::{movement::JUMPER, worlds::*};
use kelapa_navigation::{tilemap_collision::*, *};
use std::cell::Cell;

/// A caller's own map, which counts the tiles that are read.
struct Counted(Grid, Cell<usize>);

impl TileSource for Counted {
    fn tile_size(&self) -> TileSize {
        tile_size()
    }

    fn tile(&self, cell: IVec2) -> &[Collider] {
        self.1.update(|count| count + 1);
        self.0.tile(cell)
    }

    fn journal(&self) -> Option<&Journal> {
        self.0.journal()
    }
}

#[test]
fn an_edit_redoes_only_what_is_near_it() {
    let row = ".".repeat(100);
    let mut map = Counted(drawn(&[&row, &row, &row]), Cell::new(0));
    let mut finder = Pathfinder::new(Agent::ONE_CELL.within(map.0.bounds()));
    let mut routes = Routes::new(JUMPER).within(map.0.bounds());
    let hero = Character::platformer(Body::new(FixedVec::ZERO, FixedVec::from_pixels(12, 14)));
    let goal = IVec2::new(99, 2);
    let mut reads = |map: &Counted| {
        assert!(
            finder
                .find(map, IVec2::ZERO, goal)
                .unwrap()
                .path()
                .is_some()
        );
        let for_path = map.1.take();
        assert!(routes.find(map, &hero, goal).unwrap().is_some());
        [for_path, map.1.take()]
    };
    let first = reads(&map);
    put(&mut map.0, IVec2::new(50, 2), '#');
    let second = reads(&map);
    assert_eq!(second[0], 1);
    assert!(second[1] < first[1] / 3, "{first:?} {second:?}");
}

#[test]
fn a_map_with_no_journal_is_never_stale() {
    let is_shut = Cell::new(false);
    let map = SolidFn::new(tile_size(), |cell: IVec2| cell.x == 2 && is_shut.get());
    let bounds = CellRect::from_size(5, 5);
    let mut finder = Pathfinder::new(Agent::ONE_CELL.within(bounds));
    let mut field = FlowField::new(Agent::ONE_CELL.within(bounds));
    let mut sight = Sight::new(Layers::ALL).within(bounds);
    let [from, to] = [IVec2::ZERO, IVec2::splat(4)];
    for is_open in [true, false, true] {
        is_shut.set(!is_open);
        assert_eq!(
            finder.find(&map, from, to).unwrap().path().is_some(),
            is_open
        );
        assert_eq!(
            field.toward(&map, &[to]).unwrap().cost(from).is_some(),
            is_open
        );
        assert_eq!(sight.look(&map, from, 9).unwrap().contains(to), is_open);
    }
    let unbounded = Pathfinder::new(Agent::ONE_CELL).find(&map, from, to).err();
    assert_eq!(unbounded, Some(NavigationError::NoBounds));
}

#[test]
fn a_follower_waits_at_a_wall_and_goes_on_when_it_is_dug() {
    let mut grid = drawn(&["...#..", "...#.."]);
    let mut body = Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8));
    let mut finder = Pathfinder::new(Agent::of(body));
    let mut follower = Follower::new();
    follower.go_to(FixedVec::from_pixels(90, 6));
    for (status, x) in [(Status::Blocked, 44.0), (Status::Arrived, 90.0)] {
        for _ in 0..200 {
            let step = follower.step(&mut finder, &grid, body.position, Fixed::PIXEL);
            body = grid.slide(body, step.unwrap()).body();
        }
        assert_eq!((follower.status(), body.rect().center().x), (status, x));
        put(&mut grid, IVec2::new(3, 1), '.');
    }
}

#[test]
fn a_cell_outside_the_map_is_an_error() {
    let grid = drawn(&["..", ".."]);
    let hero = Character::platformer(Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8)));
    for cell in [IVec2::MIN, IVec2::MAX, IVec2::new(2, 0), IVec2::NEG_Y] {
        let error = Some(NavigationError::OutsideMap {
            cell,
            bounds: grid.bounds(),
        });
        let mut finder = Pathfinder::new(Agent::ONE_CELL);
        assert_eq!(finder.find(&grid, cell, IVec2::ZERO).err(), error);
        assert_eq!(finder.find(&grid, IVec2::ZERO, cell).err(), error);
        assert_eq!(
            FlowField::new(Agent::ONE_CELL).toward(&grid, &[cell]).err(),
            error
        );
        assert_eq!(Sight::new(Layers::ALL).look(&grid, cell, 3).err(), error);
        assert_eq!(Routes::new(JUMPER).find(&grid, &hero, cell).err(), error);
    }
}

#[test]
fn warm_searchers_allocate_nothing() {
    let mut grid = drawn(&["......", "..#.~.", "..#...", "......"]);
    let agents = [Agent::ONE_CELL, Agent::ONE_CELL.with_cost(MUD, 30)];
    let mut finders = agents.map(Pathfinder::new);
    let mut fields = agents.map(FlowField::new);
    let mut sight = Sight::new(Layers::ALL);
    let mut run = || {
        for tile in [SOLID, EMPTY] {
            grid.set(IVec2::new(2, 0), tile).unwrap();
            for goal in grid.bounds().cells() {
                for (finder, field) in finders.iter_mut().zip(&mut fields) {
                    _ = finder
                        .search(&grid, Search::new(IVec2::Y, &[goal]).or_nearest())
                        .unwrap();
                    field.toward(&grid, &[goal]).unwrap();
                }
                sight.look(&grid, goal, 5).unwrap();
            }
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}
