//! Bodies that follow what they are told arrive.

use crate::worlds::*;
use kelapa_navigation::{tilemap_collision::*, *};
use proptest::prelude::*;

pub(crate) const JUMPER: Jumper = Jumper {
    speed: Fixed::from_pixels(2),
    jump: Fixed::from_pixels(6),
    gravity: Fixed(128),
    max_fall: Fixed::from_pixels(8),
};

/// A body at the top left of a random cell, if it fits there.
fn body(dice: &mut Dice, grid: &Grid) -> Option<(IVec2, Body)> {
    let sides = [5, 12, 16, 16, 21, 32];
    let size = FixedVec::from_pixels(dice.pick(&sides), dice.pick(&sides));
    let cell = dice.cell(grid);
    let body = Body::new(tile_size().corner(cell), size);
    (!grid.overlaps(body)).then_some((cell, body))
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_follower_and_a_crowd_arrive(seed: u64) {
        let dice = &mut Dice(seed);
        let grid = dice.grid([24, 24], &['#', '#', '~']);
        let Some((from, start)) = body(dice, &grid) else { return Ok(()) };
        let agent = Agent::of(start);
        let agent = dice.pick(&[agent, agent, agent.with_cost(MUD, 40)]);
        let to = dice.cell(&grid);
        let mut finder = Pathfinder::new(agent);
        let is_reachable = finder.find(&grid, from, to).unwrap().path().is_some();
        let speed = Fixed(dice.pick(&[300, 777, 5000]));

        let destination = tile_size().corner(to);
        let middle = destination + FixedVec::from_units(start.size.units() / 2);
        if !is_reachable {
            return Ok(());
        }
        let mut follower = Follower::with_budget(dice.pick(&[5, u32::MAX]));
        follower.go_to(middle);
        let mut body = start;
        for _ in 0..3000 {
            let step = follower.step(&mut finder, &grid, body.position, speed).unwrap();
            assert!(step.to_vec2().length() < speed.to_f32() + 0.01);
            body = grid.slide(body, step).body();
        }
        assert_eq!((follower.status(), body.position), (Status::Arrived, destination));

        let mut field = FlowField::new(agent);
        let mut flow = field.toward(&grid, &[to]).unwrap();
        let mut body = start;
        for _ in 0..3000 {
            let FixedVec { x, y } = body.position;
            let [mut dx, mut dy] = [[Fixed::ZERO]; 2];
            flow.steer(Steering { x: &[x], y: &[y], speed, dx: &mut dx, dy: &mut dy }).unwrap();
            if [dx, dy] == [[Fixed::ZERO]; 2] {
                break;
            }
            body = grid.slide(body, FixedVec::new(dx[0], dy[0])).body();
        }
        assert_eq!(tile_size().cell_at(body.position), to);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_character_follows_its_route_exactly(seed: u64) {
        let symbols = &['#', '#', '/', '-', '.'];
        let dice = &mut Dice(seed);
        let mut grid = dice.grid([12, 8], symbols);
        let Some((_, body)) = body(dice, &grid) else { return Ok(()) };
        let mut hero = Character::platformer(body);
        let mut routes = Routes::new(JUMPER);
        for _ in 0..4 {
            let mut goal = dice.cell(&grid);
            while grid.tile(goal + IVec2::Y).is_empty() {
                goal.y += 1;
            }
            let route = routes.find(&grid, &hero, goal).unwrap().map(Vec::from);
            assert_eq!(route.as_deref(), Routes::new(JUMPER).find(&grid, &hero, goal).unwrap());
            if let Some(route) = route {
                let mut follower = RouteFollower::new();
                follower.go_to(goal);
                for link in &route {
                    (0..link.ticks).for_each(|_| follower.step(&mut routes, &grid, &mut hero).unwrap());
                    assert_eq!(hero.body.position, link.to);
                }
                assert!(route.is_empty() || follower.status() == Status::Arrived);
                assert!(tile_size().cells_under(hero.body).contains(goal));
            }
            dice.edit(&mut grid, symbols);
        }
    }
}
