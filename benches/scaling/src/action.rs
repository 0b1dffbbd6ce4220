//! Actions and keyframes.

use crate::inputs::{FRAME, fraction};
use crate::{Row, time};
use kelapa::action::{Action, Actions, Easing, Keyframe, Keyframes, Pose};
use std::time::Duration;

/// Starts actions on so many targets, and plays 60 frames.
fn second(targets: usize, start: impl FnOnce(&mut Actions<usize>)) -> Duration {
    let mut poses = vec![Pose::default(); targets];
    let mut actions = Actions::new();
    time(|| {
        start(&mut actions);
        for _ in 0..60 {
            actions.update(FRAME, poses.as_mut_slice());
            while actions.next_call().is_some() {}
        }
    })
}

fn step(at: usize) -> Action {
    Action::move_by(fraction(at), [1.0, 2.0])
}

pub(crate) const ROWS: &[Row] = &[
    ("60 frames, targets", 1000, |count| {
        second(count, |actions| {
            for at in 0..count {
                actions.run(at, step(at).then(Action::call(())).forever());
            }
        })
    }),
    ("60 frames, moves on one target", 1000, |count| {
        second(1, |actions| {
            for at in 0..count {
                actions.run(0, step(at));
            }
        })
    }),
    ("60 frames, delayed calls in parallel", 1000, |count| {
        let calls = (0..count).map(|at| Action::wait(fraction(at)).then(Action::call(())));
        second(1, |actions| {
            actions.run(0, Action::parallel(calls));
        })
    }),
    (
        "60 frames, delayed moves and fades on one target",
        1000,
        |count| {
            let delayed = |at| {
                Action::sequence([
                    Action::wait(fraction(at + count)),
                    step(at),
                    Action::fade_to(0.3, 0.5),
                ])
            };
            second(1, |actions| {
                for at in 0..count {
                    actions.run(0, delayed(at));
                }
            })
        },
    ),
    ("queue and skip", 10_000, |count| {
        let mut pose = Pose::default();
        let mut actions = Actions::new();
        time(|| {
            for at in 0..count {
                actions.enqueue((), step(at));
            }
            actions.skip_all(&(), &mut pose);
        })
    }),
    ("cancel each, queued and running", 1000, |count| {
        let mut actions = Actions::new();
        let start = |at| {
            if at < count / 2 {
                actions.enqueue((), step(at))
            } else {
                actions.run((), step(at))
            }
        };
        let mut ids: Vec<_> = (0..count).map(start).enumerate().collect();
        ids.sort_by(|one, other| fraction(one.0).total_cmp(&fraction(other.0)));
        time(|| {
            ids.iter()
                .for_each(|&(_, id)| assert!(actions.cancel(&(), id)))
        })
    }),
    ("sort and sample keyframes", 10_000, |count| {
        let key = |at| Keyframe {
            time: fraction(at),
            value: 1.0,
            easing: Easing::Linear,
        };
        time(|| {
            let keys: Keyframes<f32> = (0..count).map(key).collect();
            (0..count)
                .filter_map(|at| keys.sample(fraction(at + count)))
                .sum::<f32>()
        })
    }),
];
