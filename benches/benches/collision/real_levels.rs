//! Slides as games make them: among one-way tiles, layers and slopes, with nothing prepared, and on
//! the game's own map.

use crate::duels::{duel, for_tile_of};
use crate::hand_loop::HandLoop;
use crate::hand_platformer::{HandPlatformer, Hero};
use criterion::Criterion;
use kelapa_benches::collision::{
    BODIES, Build, Case, Crowd, FRAMES, Group, Level, Pace, Replay, Terrain, Walkers,
};
use kelapa_tilemap_collision::*;
use std::hint::black_box;

const PACES: [(Pace, &str); 2] = [(Pace::Slow, "slow"), (Pace::Fast, "fast")];

pub(crate) fn run(criterion: &mut Criterion) {
    let mut run = |name: &str, benchmarks: fn(&mut Group<'_>)| {
        let name = format!("collision-{name}");
        if let Some(group) = &mut Group::selected(criterion, &name, BODIES * FRAMES) {
            benchmarks(group);
        }
    };
    run("oneway-batch", one_way_and_layers);
    run("level-batch", level_in_batches);
    run("level-one", level_one_by_one);
    run("level-characters", characters);
    run("unprepared-batch", |group| {
        Case::all().for_each(|case| for_tile_of!(case.map, unprepared(group, &case)));
    });
    run("own-source", |group| {
        Case::all().for_each(|case| for_tile_of!(case.map, own_source(group, &case)));
    });
}

/// Times `ours` beside the hand loop at each pace. The two must give the same results.
fn at_each_pace<const TILE: i32, const HAS_FLAGS: bool>(
    group: &mut Group<'_>,
    case: &Case,
    ours: impl Fn(&Replay, &mut Crowd),
) {
    let hand = HandLoop::<TILE, HAS_FLAGS>::new(&case.map);
    for (pace, speed) in PACES {
        let replay = Replay::record(&case.map, pace, |_| case.size);
        let ours = |crowd: &mut Crowd| ours(&replay, crowd);
        let theirs = |crowd: &mut Crowd| {
            replay.play_each(crowd, case.size, |body, step| hand.slide(body, step));
        };
        let name = format!("{}-{speed}", case.name);
        duel(group, &name, Crowd::default(), [&ours, &theirs], Crowd::eq);
    }
}

fn one_way_and_layers(group: &mut Group<'_>) {
    let platforms = || Case::new(Terrain::Platforms, 1024, 16, Build::Small);
    let size = platforms().size;
    for (name, map) in [
        ("one-way", platforms().map.one_way()),
        ("layers", platforms().map.layered()),
    ] {
        let grid = map.prepared(size);
        let case = Case {
            name: name.into(),
            map,
            size,
        };
        at_each_pace::<{ 16 * 256 }, true>(group, &case, |replay, crowd| {
            replay.play(crowd, Sizes::Same(size), |moves| grid.slide_batch(moves));
        });
    }
}

fn unprepared<const TILE: i32>(group: &mut Group<'_>, case: &Case) {
    at_each_pace::<TILE, false>(group, case, |replay, crowd| {
        replay.play(crowd, Sizes::Same(case.size), |moves| {
            case.map.grid.slide_batch(moves)
        });
    });
}

/// The hand loop's own bytes, as a source that has only the two required methods.
struct Bytes<'a, const TILE: i32> {
    cells: &'a [u8],
    side: i32,
}

impl<const TILE: i32> TileSource for Bytes<'_, TILE> {
    #[inline]
    fn tile_size(&self) -> TileSize {
        const {
            match TileSize::new(TILE as u32 / 256, TILE as u32 / 256) {
                Ok(size) => size,
                Err(_) => panic!("not a tile size"),
            }
        }
    }

    #[inline]
    fn tile(&self, cell: IVec2) -> &[Collider] {
        match self.cells.get((cell.y * self.side + cell.x) as usize) {
            Some(0) => EMPTY,
            _ => SOLID,
        }
    }
}

fn own_source<const TILE: i32>(group: &mut Group<'_>, case: &Case) {
    let source = Bytes::<TILE> {
        cells: &case.map.cells,
        side: case.map.side,
    };
    at_each_pace::<TILE, false>(group, case, |replay, crowd| {
        replay.play_each(crowd, case.size, |body, step| {
            let moved = source.slide(body, step);
            (moved.position, moved.contacts)
        });
    });
}

fn level_in_batches(group: &mut Group<'_>) {
    let level = Level::generate();
    let walkers = level.bodies();
    let mut grid = level.grid.clone();
    for &size in &walkers.sizes {
        grid.prepare(size).expect("memory");
    }
    let ours = |crowd: &mut Crowd| {
        let sizes = Sizes::Each(&walkers.sizes);
        walkers
            .replay
            .play(crowd, sizes, |moves| grid.slide_batch(moves));
    };
    duel_on_level(group, &level, &walkers, &ours);
}

fn level_one_by_one(group: &mut Group<'_>) {
    let level = Level::generate();
    let walkers = level.bodies();
    let ours = |crowd: &mut Crowd| {
        play_each(&walkers, crowd, |body, step| {
            let moved = level.grid.slide(body, step);
            (moved.position, moved.contacts)
        });
    };
    duel_on_level(group, &level, &walkers, &ours);
}

#[inline(never)]
fn play_each(
    walkers: &Walkers,
    crowd: &mut Crowd,
    step: impl Fn(Body, FixedVec) -> (FixedVec, Contacts),
) {
    let sizes = &walkers.sizes[..BODIES];
    walkers.replay.play(crowd, Sizes::Each(sizes), |moves| {
        let x = &mut moves.x[..BODIES];
        let y = &mut moves.y[..BODIES];
        let contacts = &mut moves.contacts[..BODIES];
        let [dx, dy] = [&moves.dx[..BODIES], &moves.dy[..BODIES]];
        for index in 0..BODIES {
            let body = Body::new(FixedVec::new(x[index], y[index]), sizes[index]);
            let (end, met) = step(body, FixedVec::new(dx[index], dy[index]));
            x[index] = end.x;
            y[index] = end.y;
            contacts[index] = met;
        }
        Ok(())
    });
}

fn duel_on_level(
    group: &mut Group<'_>,
    level: &Level,
    walkers: &Walkers,
    ours: &dyn Fn(&mut Crowd),
) {
    let hand = HandPlatformer::new(level);
    let theirs = |crowd: &mut Crowd| play_each(walkers, crowd, |body, step| hand.slide(body, step));
    let bodies = |crowd: &Crowd| -> Vec<Body> {
        let position = |index: usize| FixedVec::new(crowd.x[index], crowd.y[index]);
        (0..BODIES)
            .map(|index| Body::new(position(index), walkers.sizes[index]))
            .collect()
    };
    let start = bodies(&walkers.replay.start);
    let agree =
        |ours: &Crowd, theirs: &Crowd| are_alike(level, &start, [bodies(ours), bodies(theirs)]);
    duel(group, "level", Crowd::default(), [ours, &theirs], agree);
}

/// The rules differ, so this asks only that nothing ends in a solid, and that the two crowds go
/// about as far.
fn are_alike(level: &Level, start: &[Body], ends: [Vec<Body>; 2]) -> bool {
    // The hand loop rounds a slope's height its own way, by a unit at most.
    let is_inside = |body: &Body| {
        let size = body.size - FixedVec::new(Fixed(0), Fixed(1));
        level.grid.overlaps(Body { size, ..*body })
    };
    let distance = |(from, to): (&Body, &Body)| (to.position - from.position).to_vec2().length();
    let travel = |end: &Vec<Body>| start.iter().zip(end).map(distance).sum::<f32>();
    let ratio = travel(&ends[0]) / travel(&ends[1]);
    let inside = ends.iter().flatten().filter(|body| is_inside(body)).count();
    println!("Kelapa's bodies go {ratio:.2} times as far, and {inside} of all end in a solid");
    inside == 0 && (0.8..1.25).contains(&ratio)
}

fn characters(group: &mut Group<'_>) {
    let level = Level::generate();
    let (characters, steps) = level.characters();
    let hand = HandPlatformer::new(&level);
    let hero_of = |character: &Character| Hero {
        position: character.body.position.units(),
        size: character.body.size.units(),
        contacts: if character.state().is_grounded() {
            Contacts::BOTTOM
        } else {
            Contacts::NONE
        },
    };
    let heroes: Vec<_> = characters.iter().map(hero_of).collect();

    let ours = |crowd: &mut Vec<Character>| {
        crowd.clone_from(&characters);
        for steps in steps.chunks(BODIES) {
            level
                .grid
                .step_batch(crowd, &[], black_box(steps))
                .expect("equal lengths");
        }
    };
    let theirs = |crowd: &mut Vec<Hero>| {
        crowd.clone_from(&heroes);
        for steps in steps.chunks(BODIES) {
            for (hero, step) in crowd.iter_mut().zip(black_box(steps)) {
                hand.walk(hero, step.units());
            }
        }
    };
    let mut our_crowd = Vec::new();
    let mut their_crowd = Vec::new();
    ours(&mut our_crowd);
    theirs(&mut their_crowd);
    let bodies = |crowd: &[Character]| -> Vec<Body> { crowd.iter().map(|it| it.body).collect() };
    let body_of = |hero: &Hero| {
        Body::new(
            FixedVec::from_units(hero.position),
            FixedVec::from_units(hero.size),
        )
    };
    let ends = [
        bodies(&our_crowd),
        their_crowd.iter().map(body_of).collect(),
    ];
    assert!(are_alike(&level, &bodies(&characters), ends));
    group.time("kelapa", "level", || ours(&mut our_crowd));
    group.time("hand-loop", "level", || theirs(&mut their_crowd));
}
