//! The CPU's share of a frame: one update and the filling of the draw list.
#![allow(missing_docs, clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../tests/play/bot.rs"]
mod bot;

use bot::{Bot, Device};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

type Reach = fn(&mut Bot);

/// Each sample is a second of a new game, since a battle does not last.
fn frame(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("card-quest-60-frames");
    group.sample_size(10);
    let places: [(&str, Reach); 3] = [
        ("dialogue", |bot| bot.press("title", "play")),
        ("map", |bot| {
            bot.press("title", "play");
            bot.read();
        }),
        ("battle", Bot::play_to_first_battle),
    ];
    for (name, reach) in places {
        let start = || {
            let mut bot = Bot::new(Device::Keyboard);
            reach(&mut bot);
            bot.frame();
            bot
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                start,
                |bot| (0..60).for_each(|_| bot.frame()),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(std::time::Duration::from_millis(100)).measurement_time(std::time::Duration::from_secs(1));
    targets = frame
}
criterion_main!(benches);
