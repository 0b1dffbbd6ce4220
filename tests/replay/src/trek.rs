//! Navigation on a map that is edited: a path, a flow and a view after each edit, and a route.

use crate::{Error, digest::Digest};
use kelapa_navigation::{tilemap_collision::*, *};

pub(crate) fn explore(seed: u32) -> Result<Digest, Error> {
    let is_rock = |cell: IVec2| {
        cell.x > 0 && (cell.x * cell.x * 7 + cell.y * cell.y * 3 + cell.x * cell.y) % 11 == 1
    };
    let rocks = SolidFn::new(TileSize::new(16, 16)?, is_rock);
    let mut grid = Grid::from_source(&rocks, CellRect::from_size(70, 12), Outside::Solid)?;
    let body = Body::new(FixedVec::ZERO, FixedVec::from_pixels(11, 14));
    let mut finder = Pathfinder::new(Agent::of(body));
    let mut field = FlowField::new(Agent::of(body));
    let mut sight = Sight::new(Layers::ALL);
    let mut digest = Digest::default();
    for turn in 0..8 {
        let goal = IVec2::new(69 - turn, (seed as i32 + 5 * turn) % 12);
        grid.set(goal - IVec2::new(turn, 0), SOLID)?;
        digest.add(finder.search(&grid, Search::new(IVec2::ZERO, &[goal]).or_nearest())?);
        let flow = field.toward(&grid, &[goal])?;
        digest.add((flow.cost(IVec2::ZERO), flow.next(IVec2::ZERO)));
        sight
            .look(&grid, goal, 40)?
            .bits()
            .for_each(|word| digest.add(word));
    }
    let mut routes = Routes::new(Jumper {
        speed: Fixed(400),
        jump: Fixed(1500),
        gravity: Fixed(130),
        max_fall: Fixed(2000),
    });
    digest.add(routes.find(&grid, &Character::platformer(body), IVec2::new(0, 11))?);
    digest.add(routes.find(&grid, &Character::platformer(body), IVec2::new(4, 11))?);
    Ok(digest)
}
