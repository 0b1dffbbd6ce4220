//! Splits one batch over threads. A grid is `Sync`, and each thread takes its own part of the
//! arrays.

use kelapa_tilemap_collision::*;
use std::num::NonZero;

const BODIES: usize = 100_000;
const SIZE: FixedVec = FixedVec::from_pixels(12, 12);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pillars = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| {
        cell.x % 4 == 3 && cell.y % 4 == 3
    });
    let mut grid = Grid::from_source(&pillars, CellRect::from_size(1024, 1024), Outside::Solid)?;
    grid.prepare(SIZE)?;

    let column = |value: fn(i32) -> i32| {
        (0..BODIES as i32)
            .map(value)
            .map(Fixed::from_pixels)
            .collect::<Vec<_>>()
    };
    let mut x = column(|index| index % 1000 * 16);
    let mut y = column(|index| index / 1000 * 64);
    let dx = column(|index| index % 41 - 20);
    let dy = column(|index| index % 97);
    let mut contacts = vec![Contacts::NONE; BODIES];

    // A game would use a pool of threads that it keeps. Parts that are multiples of 64 fill the
    // kernels' blocks.
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
    let part = BODIES.div_ceil(threads).next_multiple_of(64);
    std::thread::scope(|scope| {
        let positions = x.chunks_mut(part).zip(y.chunks_mut(part));
        let steps = dx.chunks(part).zip(dy.chunks(part));
        let mut workers = Vec::new();
        for (((x, y), (dx, dy)), contacts) in positions.zip(steps).zip(contacts.chunks_mut(part)) {
            let moves = Moves {
                x,
                y,
                dx,
                dy,
                sizes: Sizes::Same(SIZE),
                filter: Filter::ALL,
                contacts,
            };
            workers.push(scope.spawn(|| grid.slide_batch(moves)));
        }
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().expect("a batch does not panic"))
    })?;

    let blocked = contacts
        .iter()
        .filter(|contacts| !contacts.is_empty())
        .count();
    println!("{threads} threads moved {BODIES} bodies, and {blocked} met a wall");
    Ok(())
}
