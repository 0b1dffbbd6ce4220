//! Sequences of edits and searches. Nothing may panic, a path must cost what the flow field says,
//! and a searcher that has followed the edits must agree with a new one.

#![no_main]

use arbitrary::Arbitrary;
use kelapa_navigation::{tilemap_collision::*, *};
use libfuzzer_sys::fuzz_target;

#[derive(Arbitrary, Debug)]
enum Action {
    Edit([u8; 2], u8),
    Find([u8; 2], [u8; 2], u8),
    Look([u8; 2], u8),
    Walk([i32; 2], [i32; 2], i32, u8),
    Route([u8; 2], [u8; 2]),
}

#[derive(Arbitrary, Debug)]
struct Script {
    cells: [u8; 2],
    size: [u8; 2],
    rules: u8,
    actions: Vec<Action>,
}

fuzz_target!(|script: Script| {
    let mud = Layers::only(1);
    let bounds = CellRect::new(
        IVec2::splat(-3),
        u32::from(script.cells[0] % 70),
        u32::from(script.cells[1] % 12),
    );
    let tile_size = TileSize::new(16, 12).unwrap();
    let mut grid = Grid::new(tile_size, bounds, Outside::Solid).unwrap();
    // Some of these are just outside the map.
    let cell =
        |at: [u8; 2]| IVec2::from_array(at.map(i32::from)) % (bounds.size() + 1) + bounds.min;
    let size = FixedVec::from_units(IVec2::from_array(script.size.map(i32::from)) * 32);
    let agent = Agent::new(size);
    let agent = match script.rules % 8 {
        0 => agent.with_directions(Directions::Four),
        1 => agent.with_directions(Directions::Hexagonal(StaggerAxis::X, StaggerIndex::Odd)),
        2 => agent.with_directions(Directions::Staggered(StaggerAxis::Y, StaggerIndex::Even)),
        3 => agent.with_cost(mud, script.rules),
        _ => agent,
    };
    let jumper = Jumper {
        speed: Fixed(900),
        jump: Fixed(1800),
        gravity: Fixed(400),
        max_fall: Fixed(3000),
    };
    let mut finder = Pathfinder::new(agent);
    let mut field = FlowField::new(agent);
    let mut sight = Sight::new(Layers::ALL);
    let mut routes = Routes::new(jumper);
    for action in script.actions.into_iter().take(200) {
        match action {
            Action::Edit(at, tile) => {
                let tiles = [
                    EMPTY,
                    SOLID,
                    SOLID,
                    &[Collider::trigger(Shape::FULL).on(mud)],
                ];
                _ = grid.set(cell(at), tiles[usize::from(tile % 4)]);
            }
            Action::Find(from, to, budget) => {
                let goals = [cell(to)];
                let search = Search::new(cell(from), &goals).or_nearest();
                _ = finder.search(&grid, search.with_budget(budget.into()));
                let outcome = finder.search(&grid, search);
                assert_eq!(outcome, Pathfinder::new(agent).search(&grid, search));
                let cost = match outcome {
                    Ok(Outcome::Found(path)) => Some(path.cost()),
                    _ => None,
                };
                let flow = field.toward(&grid, &goals).ok();
                assert_eq!(cost, flow.and_then(|flow| flow.cost(cell(from))));
            }
            Action::Look(eye, radius) => {
                let look = |sight: &mut Sight| {
                    let visible = sight.look(&grid, cell(eye), radius.into());
                    visible.map(|visible| Vec::from_iter(visible.bits()))
                };
                assert_eq!(look(&mut sight), look(&mut Sight::new(Layers::ALL)));
            }
            Action::Walk(from, to, speed, shift) => {
                let [from, to] = [from, to]
                    .map(|at| FixedVec::from_units(IVec2::from_array(at) >> (shift % 32)));
                let speed = Fixed(speed);
                let mut follower = Follower::new();
                follower.go_to(to);
                _ = follower.step(&mut finder, &grid, from, speed);
                if let Ok(mut flow) = field.toward(&grid, &[bounds.min]) {
                    let [dx, dy] = &mut [[Fixed::ZERO]; 2];
                    flow.steer(Steering {
                        x: &[from.x],
                        y: &[from.y],
                        speed,
                        dx,
                        dy,
                    })
                    .ok();
                }
            }
            Action::Route(from, to) => {
                let hero = Character::platformer(Body::new(tile_size.corner(cell(from)), size));
                let route = routes.find(&grid, &hero, cell(to));
                assert_eq!(route, Routes::new(jumper).find(&grid, &hero, cell(to)));
            }
        }
    }
});
