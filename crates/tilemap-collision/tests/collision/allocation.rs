//! No query touches the heap.

use crate::drawn::*;
use crate::worlds::Dice;
use kelapa_tilemap_collision::*;
use std::hint::black_box;

#[test]
fn no_query_allocates() {
    const COUNT: usize = 150;
    let mut grid = map(&["#..!....^^..", "...../#\\..~.", "############"]);
    let dice = &mut Dice(1);
    let size = px(6, 9);
    grid.prepare(size).unwrap();
    let bodies = [(); COUNT].map(|()| dice.body(&grid, size));
    let filter = Filter::ALL;
    let mut triggers = Triggers::new();
    let mut broad_phase = BroadPhase::new();
    let mut crowd = Crowd::new();
    for cells in [1, 9] {
        let deltas = [(); COUNT].map(|()| dice.delta(&grid, cells));
        let mut run = || {
            for map in [&grid as &dyn TileSource, &Plain(&grid)] {
                for (body, delta) in bodies.into_iter().zip(deltas) {
                    map.slide(body, delta)
                        .for_each_hit(map, |hit| _ = black_box(hit));
                    black_box((map.move_axes(body, delta).position, map.sweep(body, delta)));
                    black_box((
                        map.cast_ray(Ray::new(body.position, delta)),
                        map.push_out(body, Fixed::LIMIT),
                    ));
                    black_box((
                        grid.overlapped(body).count(),
                        grid.touching(body, Side::Bottom).count(),
                    ));
                    black_box(Character::platformer(body).step(
                        map,
                        &[Platform::new(px(0, 20), size)],
                        delta,
                    ));
                    black_box(triggers.update(map, body));
                    black_box(Bounce::new(0.5).step(map, body, delta));
                    let ball = Circle::new(body.position, size.x);
                    black_box((ball.slide(map, delta), ball.overlaps(map)));
                }
                let x = &mut bodies.map(|body| body.position.x);
                let y = &mut bodies.map(|body| body.position.y);
                let dx = &deltas.map(|delta| delta.x);
                let dy = &deltas.map(|delta| delta.y);
                let sizes = Sizes::Same(size);
                let contacts = &mut [Contacts::NONE; COUNT];
                map.slide_batch(Moves {
                    x,
                    y,
                    dx,
                    dy,
                    sizes,
                    filter,
                    contacts,
                })
                .unwrap();
                map.move_axes_batch(Moves {
                    x,
                    y,
                    dx,
                    dy,
                    sizes,
                    filter,
                    contacts,
                })
                .unwrap();
                let moves = Moves {
                    x,
                    y,
                    dx,
                    dy,
                    sizes,
                    filter,
                    contacts,
                };
                crowd.slide_batch(map, moves).unwrap();
                map.overlaps_batch(
                    Boxes {
                        x,
                        y,
                        sizes,
                        filter,
                    },
                    &mut [false; COUNT],
                )
                .unwrap();
                map.cast_ray_batch(
                    Rays {
                        x,
                        y,
                        dx,
                        dy,
                        filter,
                    },
                    &mut [None; COUNT],
                )
                .unwrap();
                broad_phase
                    .for_each_pair(
                        Boxes {
                            x,
                            y,
                            sizes,
                            filter,
                        },
                        |a, b| _ = black_box((a, b)),
                    )
                    .unwrap();
            }
        };
        // The trigger lists and the broad phase grow to their working size first.
        run();
        assert_eq!(allocation_counter::measure(run).count_total, 0);
    }
}
