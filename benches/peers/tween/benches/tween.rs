//! One frame of 10,000 eased moves in two dimensions, beside the tween crate.
//!
//! The rival's easing is a type, which the compiler sees through, so all the tweens in
//! its list have the same one. So do those of our `Tweens`, in `list`. In `plain` each is a `Tween`
//! that holds its easing as a value. `Actions` also keeps a queue for each target, and mixes what
//! runs on it.

use criterion::{BenchmarkId, Criterion};
use kelapa_action::{Action, Actions, Curve, Easing, Pose, Tween, Tweens};
use kelapa_benches::{Rng, criterion, is_selected};
use kelapa_core::Vec2;
use std::hint::black_box;
use std::time::{Duration, Instant};
use tween::{TweenValue, Tweener};

const MOVES: usize = 10_000;
const DT: f32 = 1.0 / 60.0;
/// The moves start anew after so many frames, before the shortest of them ends.
const FRAMES: u64 = 110;

struct Move {
    from: Vec2,
    to: Vec2,
    seconds: f32,
}

#[derive(Clone, Copy, Debug)]
struct Point(Vec2);

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl TweenValue for Point {
    fn scale(self, scale: f32) -> Self {
        Self(self.0 * scale)
    }
}

trait Mover: Clone {
    fn frame(&mut self);
    fn position(&self, at: usize) -> Vec2;
}

#[derive(Clone)]
struct Plain(Vec<Tween<Vec2>>, Vec<Vec2>);

impl Plain {
    fn new(moves: &[Move], easing: Easing) -> Self {
        let tween = |one: &Move| Tween::new(one.from, one.to, one.seconds).eased(easing);
        Self(moves.iter().map(tween).collect(), vec![Vec2::ZERO; MOVES])
    }
}

impl Mover for Plain {
    fn frame(&mut self) {
        for (tween, position) in self.0.iter_mut().zip(&mut self.1) {
            *position = tween.advance(DT);
        }
    }

    fn position(&self, at: usize) -> Vec2 {
        self.1[at]
    }
}

#[derive(Clone)]
struct Listed(Tweens<Vec2>);

impl Listed {
    fn new(moves: &[Move], easing: Easing) -> Self {
        let mut tweens = Tweens::new(easing);
        for one in moves {
            tweens.push(one.from, one.to, one.seconds);
        }
        Self(tweens)
    }
}

impl Mover for Listed {
    fn frame(&mut self) {
        self.0.advance(DT);
    }

    fn position(&self, at: usize) -> Vec2 {
        self.0.values()[at]
    }
}

#[derive(Clone)]
struct Queued(Actions<usize>, Vec<Pose>);

impl Queued {
    fn new(moves: &[Move], easing: Easing) -> Self {
        let mut actions = Actions::new();
        for (target, one) in moves.iter().enumerate() {
            actions.run(target, Action::move_to(one.seconds, one.to).eased(easing));
        }
        let pose = |one: &Move| Pose {
            position: one.from.into(),
            ..Pose::default()
        };
        Self(actions, moves.iter().map(pose).collect())
    }
}

impl Mover for Queued {
    fn frame(&mut self) {
        self.0.update(DT, self.1.as_mut_slice());
    }

    fn position(&self, at: usize) -> Vec2 {
        self.1[at].position.into()
    }
}

#[derive(Clone)]
struct Theirs<T>(Vec<Tweener<Point, f32, T>>, Vec<Point>);

impl<T: tween::Tween<Point> + Copy> Theirs<T> {
    fn new(moves: &[Move], easing: T) -> Self {
        let tweener =
            |one: &Move| Tweener::new(Point(one.from), Point(one.to), one.seconds, easing);
        Self(
            moves.iter().map(tweener).collect(),
            vec![Point(Vec2::ZERO); MOVES],
        )
    }
}

impl<T: tween::Tween<Point> + Copy> Mover for Theirs<T> {
    fn frame(&mut self) {
        for (tweener, position) in self.0.iter_mut().zip(&mut self.1) {
            *position = tweener.move_by(DT);
        }
    }

    fn position(&self, at: usize) -> Vec2 {
        self.1[at].0
    }
}

/// Gives the time of one frame, as the mean over the life of the moves.
fn time(start: &impl Mover, count: u64) -> Duration {
    let lives = count.div_ceil(FRAMES);
    let mut spent = Duration::ZERO;
    for _ in 0..lives {
        let mut mover = start.clone();
        let began = Instant::now();
        for _ in 0..FRAMES {
            black_box(&mut mover).frame();
        }
        spent += began.elapsed();
    }
    spent.mul_f64(count as f64 / (lives * FRAMES) as f64)
}

fn assert_same_places(mut ours: impl Mover, mut theirs: impl Mover) {
    for _ in 0..FRAMES {
        ours.frame();
        theirs.frame();
    }
    for at in 0..MOVES {
        assert!(ours.position(at).abs_diff_eq(theirs.position(at), 0.05));
    }
}

fn duel(
    criterion: &mut Criterion,
    group: &str,
    case: &str,
    ours: &impl Mover,
    theirs: &impl Mover,
) {
    if !is_selected(group) {
        return;
    }
    assert_same_places(ours.clone(), theirs.clone());
    let mut group = criterion.benchmark_group(group);
    group.bench_function(BenchmarkId::new("kelapa", case), |bencher| {
        bencher.iter_custom(|count| time(ours, count));
    });
    group.bench_function(BenchmarkId::new("tween", case), |bencher| {
        bencher.iter_custom(|count| time(theirs, count));
    });
}

fn race(
    criterion: &mut Criterion,
    case: &str,
    ours: Easing,
    theirs: impl tween::Tween<Point> + Copy,
) {
    let mut rng = Rng::seeded(87);
    let mut random_move = |_| Move {
        from: Vec2::new(rng.fraction(), rng.fraction()) * 1000.0,
        to: Vec2::new(rng.fraction(), rng.fraction()) * 1000.0,
        seconds: 2.0 + rng.fraction() * 2.0,
    };
    let moves: Vec<Move> = (0..MOVES).map(&mut random_move).collect();
    let theirs = Theirs::new(&moves, theirs);
    duel(
        criterion,
        "tween-plain",
        case,
        &Plain::new(&moves, ours),
        &theirs,
    );
    duel(
        criterion,
        "tween-list",
        case,
        &Listed::new(&moves, ours),
        &theirs,
    );
    duel(
        criterion,
        "tween-actions",
        case,
        &Queued::new(&moves, ours),
        &theirs,
    );
}

fn main() {
    let mut criterion = criterion();
    race(
        &mut criterion,
        "quad-out",
        Easing::Out(Curve::Quad),
        tween::QuadOut,
    );
    race(
        &mut criterion,
        "cubic-in-out",
        Easing::InOut(Curve::Cubic),
        tween::CubicInOut,
    );
    race(
        &mut criterion,
        "sine-in-out",
        Easing::InOut(Curve::Sine),
        tween::SineInOut,
    );
    criterion.final_summary();
}
