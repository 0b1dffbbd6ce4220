//! State machines, beside a `match`, a table and statig.

mod even;
mod hero;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use kelapa_benches::Rng;

/// Too many for the branch predictor to learn.
const EVENTS: usize = 200_000;

/// A hash of the hooks that ran, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Hooks(u64);

impl Hooks {
    fn entered(&mut self, state: u8) {
        self.0 = self.0.rotate_left(5) ^ u64::from(state);
    }

    fn exited(&mut self, state: u8) {
        self.0 = self.0.rotate_left(7).wrapping_add(state.into());
    }
}

type Run<E> = fn(&[E]) -> Hooks;

fn random<E: Copy>(kinds: &[E]) -> Vec<E> {
    let mut rng = Rng::seeded(0);
    (0..EVENTS)
        .map(|_| kinds[rng.below(kinds.len() as u32) as usize])
        .collect()
}

fn duel<E>(
    criterion: &mut Criterion,
    group: &str,
    case: &str,
    events: &[E],
    ours: Run<E>,
    rivals: &[(&str, Run<E>)],
) {
    let mut group = criterion.benchmark_group(group);
    for &(name, run) in [("kelapa", ours)].iter().chain(rivals) {
        assert_eq!(ours(events), run(events));
        group.bench_with_input(BenchmarkId::new(name, case), events, |bencher, events| {
            bencher.iter(|| run(events))
        });
    }
}

criterion_group! { name = benches; config = kelapa_benches::criterion(); targets = even::bench, hero::bench }
criterion_main!(benches);
