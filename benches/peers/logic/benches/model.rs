//! One write and its notifications, flush included, beside alien-signals.
//!
//! The rival does more: it finds dependencies at run time, so its graph can change. Ours are
//! declared.

use alien_signals::{computed, effect, signal};
use criterion::Criterion;
use kelapa_benches::{Rng, criterion, is_selected};
use kelapa_model::{Field, Listeners, Model, model};
use std::{cell::Cell, hint::black_box};

/// One to one, so that every write changes every value, and of a kind that the compiler cannot fold
/// along a chain.
fn mix(value: u64) -> u64 {
    value.wrapping_mul(3).rotate_left(5)
}

model! {
    struct Single { source: u64 }
}

model! {
    struct Diamond {
        source: u64,
        left: u64 = |&source| mix(source),
        right: u64 = |&source| mix(!source),
        joined: u64 = |&left, &right| left.wrapping_sub(right),
    }
}

/// Declares `Chain`, in which each name is computed from the one before it.
macro_rules! chain {
    ([$($fields:tt)*] $last:ident) => { model! { struct Chain { source: u64, $($fields)* } } };
    ([$($fields:tt)*] $input:ident $name:ident $($rest:ident)*) => {
        chain!([$($fields)* $name: u64 = |&$input| mix($input),] $name $($rest)*);
    };
}

chain!([] source
    v1 v2 v3 v4 v5 v6 v7 v8 v9 v10 v11 v12 v13 v14 v15 v16 v17 v18 v19 v20
    v21 v22 v23 v24 v25 v26 v27 v28 v29 v30 v31 v32 v33 v34 v35 v36 v37 v38 v39 v40
    v41 v42 v43 v44 v45 v46 v47 v48 v49 v50 v51 v52 v53 v54 v55 v56 v57 v58 v59 v60
    v61 v62 v63 v64 v65 v66 v67 v68 v69 v70 v71 v72 v73 v74 v75 v76 v77 v78 v79 v80
    v81 v82 v83 v84 v85 v86 v87 v88 v89 v90 v91 v92 v93 v94 v95 v96 v97 v98 v99 v100
);

/// Writes a value, and gives the sum of all that the listeners have heard so far.
trait Write: FnMut(u64) -> u64 {}

impl<F: FnMut(u64) -> u64> Write for F {}

struct World<M> {
    model: M,
    heard: u64,
}

fn ours<M: Model, S: Copy>(
    set: impl Fn(&mut M, u64) -> bool,
    (field, get): (
        Field<M, u64, S>,
        impl Fn(&M) -> u64 + Copy + Send + Sync + 'static,
    ),
    audience: usize,
) -> impl Write {
    let mut world = World {
        model: M::default(),
        heard: 0,
    };
    let mut listeners = Listeners::<World<M>>::new();
    let model = listeners.track(&mut world, |world| &mut world.model);
    for _ in 0..audience {
        listeners.on(model, field, move |world, _, _| {
            world.heard = world.heard.wrapping_add(get(&world.model))
        });
    }
    move |value| {
        set(&mut black_box(&mut world).model, value);
        listeners.flush(&mut world).expect("no listener writes");
        world.heard
    }
}

fn theirs<G: Fn() -> u64 + Copy + 'static>(
    graph: impl Fn(alien_signals::Signal<u64>) -> G,
    audience: usize,
) -> impl Write {
    let (source, heard): (_, &Cell<u64>) = (signal(0), Box::leak(Box::default()));
    let get = graph(source);
    for _ in 0..audience {
        effect(move || heard.set(heard.get().wrapping_add(get())));
    }
    // An effect runs once when it is made.
    heard.set(0);
    move |value| {
        black_box(source).set(value);
        heard.get()
    }
}

fn compare<A: Write, B: Write>(
    criterion: &mut Criterion,
    group: &str,
    case: &str,
    make: impl Fn() -> (A, B),
) {
    if !is_selected(group) {
        return;
    }
    let (mut ours, mut theirs) = make();
    let mut rng = Rng::seeded(0);
    let values: [u64; 256] = std::array::from_fn(|_| rng.bits());
    values
        .iter()
        .for_each(|&value| assert_eq!(ours(value), theirs(value)));
    let mut group = criterion.benchmark_group(group);
    let mut turn = 0u8;
    let mut next = || {
        turn = turn.wrapping_add(1);
        values[usize::from(turn)]
    };
    group.bench_function(criterion::BenchmarkId::new("kelapa", case), |timer| {
        timer.iter(|| ours(next()))
    });
    group.bench_function(
        criterion::BenchmarkId::new("alien-signals", case),
        |timer| timer.iter(|| theirs(next())),
    );
}

fn main() {
    let mut criterion = criterion();
    for (group, audience) in [("model-notify", 1), ("model-fan-out", 1000)] {
        compare(&mut criterion, group, &audience.to_string(), || {
            let ours = ours(
                Single::set_source,
                (Single::SOURCE, Single::source),
                audience,
            );
            (ours, theirs(|source| move || source.get(), audience))
        });
    }
    compare(&mut criterion, "model-chain", "100", || {
        let graph = |source: alien_signals::Signal<u64>| {
            let first = computed(move |_| mix(source.get()));
            let last = (1..100).fold(first, |input, _| computed(move |_| mix(input.get())));
            move || last.get()
        };
        (
            ours(Chain::set_source, (Chain::V100, Chain::v100), 1),
            theirs(graph, 1),
        )
    });
    compare(&mut criterion, "model-diamond", "4", || {
        let graph = |source: alien_signals::Signal<u64>| {
            let left = computed(move |_| mix(source.get()));
            let right = computed(move |_| mix(!source.get()));
            let joined = computed(move |_| left.get().wrapping_sub(right.get()));
            move || joined.get()
        };
        (
            ours(Diamond::set_source, (Diamond::JOINED, Diamond::joined), 1),
            theirs(graph, 1),
        )
    });
    criterion.final_summary();
}
