//! Each query beside the hand loop. Single calls use a grid with no size prepared, and batches one
//! that is.

use crate::hand_loop::HandLoop;
use criterion::Criterion;
use kelapa_benches::collision::{
    BODIES, Case, Crowd, FRAMES, Group, Map, Pace, Probes, Replay, ray_cases,
};
use kelapa_tilemap_collision::{Body, Boxes, Moved, Ray, RayHit, Rays, Sizes, TileSource};
use std::hint::black_box;

#[derive(Clone, Copy)]
enum Call {
    One,
    Batch,
}

#[derive(Clone, Copy)]
enum Stride {
    Axes,
    Slide,
}

/// Calls a function that is generic over the hand loop's tile size.
macro_rules! for_tile_of {
    ($map:expr, $duel:ident($($argument:expr),*)) => {
        if $map.tile == 16 { $duel::<{ 16 * 256 }>($($argument),*) } else { $duel::<{ 24 * 256 }>($($argument),*) }
    };
}
pub(crate) use for_tile_of;

pub(crate) fn run(criterion: &mut Criterion) {
    for (call, how) in [(Call::Batch, "batch"), (Call::One, "one")] {
        for (stride, what) in [(Stride::Axes, "axes"), (Stride::Slide, "slide")] {
            for (pace, speed) in [(Pace::Slow, "slow"), (Pace::Fast, "fast")] {
                let name = format!("collision-{what}-{how}-{speed}");
                if let Some(group) = &mut Group::selected(criterion, &name, BODIES * FRAMES) {
                    Case::all().for_each(|case| {
                        for_tile_of!(case.map, moves(group, &case, stride, pace, call))
                    });
                }
            }
        }
        if let Some(group) = &mut Group::selected(
            criterion,
            &format!("collision-overlap-{how}"),
            BODIES * FRAMES,
        ) {
            Case::all().for_each(|case| for_tile_of!(case.map, overlaps(group, &case, call)));
        }
        if let Some(group) =
            &mut Group::selected(criterion, &format!("collision-ray-{how}"), BODIES * FRAMES)
        {
            ray_cases().for_each(|(name, map, probes)| {
                for_tile_of!(map, rays(group, &name, &map, &probes, call))
            });
        }
    }
}

/// Checks that the two give the same results, and then times each.
pub(crate) fn duel<T: Clone>(
    group: &mut Group<'_>,
    case: &str,
    mut results: T,
    [ours, theirs]: [&dyn Fn(&mut T); 2],
    agree: impl Fn(&T, &T) -> bool,
) {
    let mut their_results = results.clone();
    ours(&mut results);
    theirs(&mut their_results);
    assert!(
        agree(&results, &their_results),
        "the hand loop gives other results on {case}"
    );
    group.time("kelapa", case, || ours(&mut results));
    group.time("hand-loop", case, || theirs(&mut results));
}

fn moves<const TILE: i32>(
    group: &mut Group<'_>,
    case: &Case,
    stride: Stride,
    pace: Pace,
    call: Call,
) {
    let (grid, prepared, hand) = (
        &case.map.grid,
        case.map.prepared(case.size),
        HandLoop::<TILE>::new(&case.map),
    );
    let (replay, size, sizes) = (
        Replay::record(&case.map, pace, |_| case.size),
        case.size,
        Sizes::Same(case.size),
    );
    let outcome = |moved: Moved| (moved.position, moved.contacts);
    let ours = |crowd: &mut Crowd| match (stride, call) {
        (Stride::Axes, Call::One) => replay.play_each(crowd, size, |body, step| {
            outcome(grid.move_axes(body, step))
        }),
        (Stride::Slide, Call::One) => {
            replay.play_each(crowd, size, |body, step| outcome(grid.slide(body, step)))
        }
        (Stride::Axes, Call::Batch) => {
            replay.play(crowd, sizes, |moves| prepared.move_axes_batch(moves))
        }
        (Stride::Slide, Call::Batch) => {
            replay.play(crowd, sizes, |moves| prepared.slide_batch(moves))
        }
    };
    let theirs = |crowd: &mut Crowd| match stride {
        Stride::Axes => replay.play_each(crowd, size, |body, step| hand.move_axes(body, step)),
        Stride::Slide => replay.play_each(crowd, size, |body, step| hand.slide(body, step)),
    };
    duel(
        group,
        &case.name,
        Crowd::default(),
        [&ours, &theirs],
        Crowd::eq,
    );
}

fn overlaps<const TILE: i32>(group: &mut Group<'_>, case: &Case, call: Call) {
    let (grid, prepared, hand) = (
        &case.map.grid,
        case.map.prepared(case.size),
        HandLoop::<TILE>::new(&case.map),
    );
    let (probes, size) = (Probes::boxes(&case.map, case.size), black_box(case.size));
    let ours = |results: &mut Vec<bool>| match call {
        Call::One => probes.ask_each(results, |at, _| grid.overlaps(Body::new(at, size))),
        Call::Batch => probes.frames().for_each(|Rays { x, y, filter, .. }| {
            prepared
                .overlaps_batch(
                    Boxes {
                        x,
                        y,
                        sizes: Sizes::Same(size),
                        filter,
                    },
                    results,
                )
                .expect("equal lengths");
        }),
    };
    let theirs = |results: &mut Vec<bool>| {
        probes.ask_each(results, |at, _| hand.overlaps(Body::new(at, size)))
    };
    duel(
        group,
        &case.name,
        vec![false; BODIES],
        [&ours, &theirs],
        Vec::eq,
    );
}

fn rays<const TILE: i32>(
    group: &mut Group<'_>,
    name: &str,
    map: &Map,
    probes: &Probes,
    call: Call,
) {
    type Hits = Vec<Option<RayHit>>;
    let hand = HandLoop::<TILE>::new(map);
    let ours = |hits: &mut Hits| match call {
        Call::One => probes.ask_each(hits, |origin, delta| {
            map.grid.cast_ray(Ray::new(origin, delta))
        }),
        Call::Batch => probes
            .frames()
            .for_each(|rays| map.grid.cast_ray_batch(rays, hits).expect("equal lengths")),
    };
    let theirs =
        |hits: &mut Hits| probes.ask_each(hits, |origin, delta| hand.cast_ray(origin, delta));
    // The rules differ for a ray that passes exactly through a corner.
    let agree = |ours: &Hits, theirs: &Hits| {
        let gist = |hit: &Option<RayHit>| hit.map(|hit| (hit.cell, hit.normal, hit.distance));
        ours.iter()
            .zip(theirs)
            .filter(|(ours, theirs)| gist(ours) != gist(theirs))
            .count()
            < BODIES / 1000
    };
    duel(group, name, vec![None; BODIES], [&ours, &theirs], agree);
}
