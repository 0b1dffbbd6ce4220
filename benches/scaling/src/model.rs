//! Models and their listeners.

use crate::inputs::scatter;
use crate::{Row, time};
use kelapa::model::{ListWatch, Listeners, Tracked, model};
use std::hint::black_box;

model! {
    #[model(events = u32)]
    pub(crate) struct Counter { count: u32, next: u32 = |&count| count + 1 }
}

fn tracked(count: usize) -> (Vec<Counter>, Listeners<Vec<Counter>>, Vec<Tracked<Counter>>) {
    let mut models = vec![Counter::new(); count];
    let mut listeners = Listeners::<Vec<Counter>>::new();
    let handles = (0..count)
        .map(|at| listeners.track(&mut models, move |models| &mut models[at]))
        .collect();
    (models, listeners, handles)
}

pub(crate) const ROWS: &[Row] = &[
    ("track and untrack, models", 1000, |count| {
        time(|| {
            let (_, mut listeners, handles) = tracked(count);
            handles
                .into_iter()
                .for_each(|model| listeners.untrack(model));
        })
    }),
    ("100 flushes, changed models", 300, |count| {
        let (mut models, mut listeners, handles) = tracked(count);
        for model in handles {
            listeners.on(model, Counter::NEXT, |_, _, _| {});
        }
        time(|| {
            for frame in 1..=100 {
                for model in &mut models {
                    model.set_count(frame);
                }
                listeners.flush(&mut models).unwrap();
            }
        })
    }),
    ("flush a chain, models", 300, |count| {
        let (mut models, mut listeners, handles) = tracked(count);
        for (at, &model) in handles[..count - 1].iter().enumerate() {
            listeners.on(model, Counter::COUNT, move |models, _, _| {
                models[at + 1].set_count(1);
            });
        }
        models[0].set_count(1);
        time(|| listeners.flush(&mut models).unwrap())
    }),
    ("on, flush and off, listeners", 2000, |count| {
        let (mut models, mut listeners, handles) = tracked(1);
        time(|| {
            let subscriptions: Vec<_> = (0..count)
                .map(|_| listeners.on(handles[0], Counter::COUNT, |_, _, _| {}))
                .collect();
            models[0].set_count(1);
            listeners.flush(&mut models).unwrap();
            subscriptions
                .into_iter()
                .for_each(|subscription| assert!(listeners.off(subscription)));
        })
    }),
    ("watch a shuffled list, items", 10_000, |count| {
        let mut watch = ListWatch::new();
        let mut list = Vec::from_iter(0..count);
        watch.changes(&list, |_| {});
        list.sort_by_key(|&item| scatter(item, count));
        time(|| watch.changes(&list, |change| _ = black_box(change)))
    }),
];
