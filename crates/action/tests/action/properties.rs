//! Actions beside a reference that lays every part out in time, and then goes tick by tick.

use crate::{CURVES, calls};
use kelapa_action::{Action, Actions, Easing, Pose};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// Ticks in a second.
const RATE: f32 = 128.0;

#[derive(Clone, Copy, Debug)]
struct Part {
    kind: u8,
    ticks: u32,
    amount: f32,
    easing: Easing,
}

#[derive(Clone, Debug)]
enum Plan {
    Part(Part),
    Sequence(Vec<Self>),
    Parallel(Vec<Self>),
    Repeat(Box<Self>, u32),
}

impl Part {
    const CALL: u8 = 8;

    fn action(self) -> Action<f32> {
        let seconds = self.ticks as f32 / RATE;
        let amount = self.amount;
        let action = match self.kind {
            0 => Action::move_to(seconds, [amount; 2]),
            1 => Action::rotate_to(seconds, amount),
            2 => Action::scale_to(seconds, [amount; 2]),
            3 => Action::fade_to(seconds, amount),
            4 => Action::tint_to(seconds, [amount; 3]),
            5 => Action::move_by(seconds, [amount; 2]),
            6 => Action::rotate_by(seconds, amount),
            7 => Action::wait(seconds),
            _ => Action::call(amount),
        };
        action.eased(self.easing)
    }
}

impl Plan {
    fn action(&self) -> Action<f32> {
        match self {
            Self::Part(part) => part.action(),
            Self::Sequence(plans) => Action::sequence(plans.iter().map(Self::action)),
            Self::Parallel(plans) => Action::parallel(plans.iter().map(Self::action)),
            Self::Repeat(body, times) => body.action().repeat(*times),
        }
    }

    /// Lists each part with its first tick, and gives the last tick of all.
    fn lay_out(&self, start: u32, parts: &mut Vec<(u32, Part)>) -> u32 {
        match self {
            Self::Part(part) => start + parts.push_mut((start, *part)).1.ticks,
            Self::Sequence(plans) => plans
                .iter()
                .fold(start, |start, plan| plan.lay_out(start, parts)),
            Self::Parallel(plans) => plans
                .iter()
                .map(|plan| plan.lay_out(start, parts))
                .fold(start, u32::max),
            Self::Repeat(body, times) => {
                (0..*times).fold(start, |start, _| body.lay_out(start, parts))
            }
        }
    }
}

/// The five values and the calls after so many ticks.
fn reference(parts: &[(u32, Part)], ticks: u32) -> ([f32; 5], Vec<f32>) {
    let mut values = [0.0, 0.0, 1.0, 1.0, 1.0];
    let mut added = [0.0; 5];
    let mut calls = Vec::new();
    // What each part found: its value, and all that had been added to that.
    let mut found = vec![(0.0, 0.0); parts.len()];
    for tick in 0..=ticks {
        let progress = |start: u32, part: Part, tick: u32| {
            part.easing.apply((tick - start) as f32 / part.ticks as f32)
        };
        for &(start, part) in parts
            .iter()
            .filter(|(start, part)| (start + 1..=start + part.ticks).contains(&tick))
        {
            if let 5 | 6 = part.kind {
                let gain =
                    part.amount * (progress(start, part, tick) - progress(start, part, tick - 1));
                values[usize::from(part.kind - 5)] += gain;
                added[usize::from(part.kind - 5)] += gain;
            }
        }
        let show =
            |values: &mut [f32; 5], added: [f32; 5], found: &[(f32, f32)], is_starting: u32| {
                for (&(start, part), (from, added_before)) in parts.iter().zip(found) {
                    if part.kind < 5
                        && start < tick + is_starting
                        && tick + is_starting <= start + part.ticks
                    {
                        let at = usize::from(part.kind);
                        values[at] =
                            from + (part.amount - from) * progress(start, part, tick) + added[at]
                                - added_before;
                    }
                }
            };
        show(&mut values, added, &found, 0);
        for (index, &(_, part)) in parts
            .iter()
            .enumerate()
            .filter(|(_, (start, _))| *start == tick)
        {
            let at = usize::from(part.kind % 5);
            match (part.kind, part.ticks) {
                (..5, 0) => values[at] = part.amount,
                (..5, _) => found[index] = (values[at], added[at]),
                (5 | 6, 0) => {
                    (values[at], added[at]) = (values[at] + part.amount, added[at] + part.amount)
                }
                (Part::CALL, _) => calls.push(part.amount),
                _ => {}
            }
        }
        show(&mut values, added, &found, 1);
    }
    (values, calls)
}

fn plan() -> impl Strategy<Value = Plan> {
    let kind = prop_oneof![0..=Part::CALL, Just(0), Just(5)];
    let part = (kind, 0..6u32, -50.0f32..50.0, 0..CURVES.len()).prop_map(
        |(kind, eighths, amount, curve)| {
            let ticks = if kind == Part::CALL { 0 } else { 16 * eighths };
            Plan::Part(Part {
                kind,
                ticks,
                amount,
                easing: Easing::InOut(CURVES[curve]),
            })
        },
    );
    part.prop_recursive(3, 20, 4, |plan| {
        prop_oneof![
            vec(plan.clone(), 0..4).prop_map(Plan::Sequence),
            vec(plan.clone(), 0..4).prop_map(Plan::Parallel),
            (plan, 0..4u32).prop_map(|(body, times)| Plan::Repeat(Box::new(body), times)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_steps_and_a_skip_equal_the_reference(
        plans in vec((plan(), any::<bool>()), 1..5),
        steps in vec(prop_oneof![0..40u32, Just(16), 0..400u32], 1..20),
    ) {
        let mut pose = Pose::default();
        let mut actions = Actions::new();
        let mut parts = Vec::new();
        let mut end = 0;
        let mut last_end = 0;
        for (plan, is_queued) in &plans {
            if *is_queued { actions.enqueue((), plan.action()) } else { actions.run((), plan.action()) };
            end = plan.lay_out(if *is_queued { end } else { 0 }, &mut parts);
            last_end = last_end.max(end);
        }
        steps.iter().for_each(|&ticks| actions.update(ticks as f32 / RATE, &mut pose));
        let mut made = Vec::new();
        for ticks in [steps.iter().sum(), last_end] {
            let (values, expected_calls) = reference(&parts, ticks);
            let found = [pose.position[1], pose.rotation, pose.scale[1], pose.opacity, pose.tint[2]];
            prop_assert!(found.iter().zip(values).all(|(a, b)| (a - b).abs() < 0.01), "{found:?} {values:?}");
            made.extend(calls(&mut actions));
            prop_assert_eq!((&made, actions.is_empty()), (&expected_calls, ticks >= last_end));
            actions.skip_all(&(), &mut pose);
        }
    }

    #[cfg(feature = "serde")]
    #[test]
    fn storing_between_any_two_updates_changes_nothing(
        steps in vec((plan(), any::<bool>(), 0..60u32), 1..8),
    ) {
        let mut kept = (Actions::new(), Pose::default());
        let mut restored = kept.clone();
        for (plan, is_queued, ticks) in steps {
            for (actions, pose) in [&mut kept, &mut restored] {
                let start = if is_queued { Actions::enqueue } else { Actions::run };
                start(actions, (), plan.action());
                actions.update(ticks as f32 / RATE, pose);
            }
            restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
            prop_assert_eq!(&restored, &kept);
        }
        prop_assert_eq!(calls(&mut restored.0), calls(&mut kept.0));
    }

    #[test]
    fn queues_behave_as_lists(steps in vec((0..6u8, any::<prop::sample::Index>()), 1..60)) {
        let mut pose = Pose::default();
        let mut actions = Actions::new();
        let mut ids = Vec::new();
        let mut queues = Vec::<Vec<usize>>::new();
        for (step, choice) in steps {
            let action = Action::wait(1.0).then(Action::call(ids.len()));
            let chosen = choice.index(ids.len().max(1));
            let place = queues.iter_mut().find_map(|queue| Some((queue.iter().position(|&at| at == chosen)?, queue)));
            let mut expected = Vec::new();
            match (step, ids.get(chosen)) {
                (0, Some(&id)) => prop_assert_eq!(actions.cancel(&(), id), place.map(|(at, queue)| queue.remove(at)).is_some()),
                (1, Some(&id)) => {
                    expected.extend(place.into_iter().flat_map(|(at, queue)| queue.drain(..=at)));
                    prop_assert_eq!(actions.skip(&(), id, &mut pose), !expected.is_empty());
                }
                (2, _) => {
                    actions.update(1.0, &mut pose);
                    expected.extend(queues.iter_mut().map(|queue| queue.remove(0)));
                }
                (3 | 4, _) if let Some(queue) = queues.last_mut() => {
                    queue.push(ids.len());
                    ids.push(actions.enqueue((), action));
                }
                _ => {
                    queues.push(vec![ids.len()]);
                    ids.push(actions.run((), action));
                }
            }
            queues.retain(|queue| !queue.is_empty());
            prop_assert_eq!((calls(&mut actions), actions.is_busy(&())), (expected, !queues.is_empty()));
            prop_assert_eq!(Vec::from_iter((0..ids.len()).filter(|&at| actions.is_active(&(), ids[at]))), queues.concat());
        }
    }
}
