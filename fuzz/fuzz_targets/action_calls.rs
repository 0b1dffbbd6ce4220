//! Any actions with any numbers, started, cancelled, skipped and updated in any order.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_action::{Action, Actions, Curve, Easing, Pose};

/// Builds actions on a stack.
#[derive(Arbitrary, Debug)]
enum Step {
    Part { kind: u8, seconds: f32, amount: f32 },
    Ease([f32; 4], bool),
    Sequence(u8),
    Parallel(u8),
    Repeat(u32),
    Forever,
    Start { target: u8, is_queued: bool },
    Cancel(u8),
    Skip(u8),
    SkipAll(u8),
    Update(f32),
}

fn part(kind: u8, seconds: f32, amount: f32) -> Action<Option<usize>> {
    match kind % 7 {
        0 => Action::move_to(seconds, [amount; 2]),
        1 => Action::move_by(seconds, [amount; 2]),
        2 => Action::rotate_to(seconds, amount),
        3 => Action::rotate_by(seconds, amount),
        4 => Action::fade_to(seconds, amount),
        5 => Action::wait(seconds),
        _ => Action::call(None),
    }
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    // The third target is gone.
    let poses = &mut [Pose::default(); 2][..];
    let mut actions = Actions::new();
    let mut stack = Vec::new();
    let mut started = Vec::new();
    let mut ended = Vec::new();
    actions.lap_limit = 20;
    for step in steps.into_iter().take(100) {
        let mut top = |count: u8| stack.split_off(stack.len().saturating_sub(count.into()));
        let built = match step {
            Step::Part {
                kind,
                seconds,
                amount,
            } => Some(part(kind, seconds, amount)),
            Step::Ease(numbers, true) => top(1)
                .pop()
                .map(|action: Action<_>| action.eased(Easing::Bezier(numbers))),
            Step::Ease([period, ..], false) => top(1)
                .pop()
                .map(|action| action.eased(Easing::Out(Curve::Elastic { period }))),
            Step::Sequence(count) => Some(Action::sequence(top(count % 5))),
            Step::Parallel(count) => Some(Action::parallel(top(count % 5))),
            Step::Repeat(times) => top(1).pop().map(|action| action.repeat(times)),
            Step::Forever => top(1).pop().map(Action::forever),
            _ => None,
        };
        stack.extend(built);
        match step {
            Step::Start { target, is_queued } => {
                let action = Action::sequence(stack.pop()).then(Action::call(Some(started.len())));
                let target = usize::from(target % 3);
                let start = if is_queued {
                    Actions::enqueue
                } else {
                    Actions::run
                };
                started.push((target, start(&mut actions, target, action)));
            }
            Step::Cancel(choice) | Step::Skip(choice) if !started.is_empty() => {
                let (target, id) = started[usize::from(choice) % started.len()];
                let was_active = actions.is_active(&target, id);
                let is_skip = matches!(step, Step::Skip(_));
                let found = if is_skip {
                    actions.skip(&target, id, poses)
                } else {
                    actions.cancel(&target, id)
                };
                assert!(found == was_active && !actions.is_active(&target, id));
            }
            Step::SkipAll(target) => actions.skip_all(&usize::from(target % 3), poses),
            Step::Update(dt) => actions.update(dt, poses),
            _ => {}
        }
        // An action makes its last call once, and is then over.
        while let Some((target, call)) = actions.next_call() {
            if let Some(at) = call {
                assert!(
                    started[at].0 == target
                        && !actions.is_active(&target, started[at].1)
                        && !ended.contains(&at)
                );
                ended.push(at);
            }
        }
        assert_eq!(
            actions.is_empty(),
            !started
                .iter()
                .any(|(target, id)| actions.is_active(target, *id))
        );
    }
});
