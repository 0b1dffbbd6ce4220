//! The order of the hooks.

use kelapa_fsm::{Next, Stack, State};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Named(u8);

type Log = Vec<String>;

impl State<Log> for Named {
    type Outcome = u8;

    fn run(&mut self, _: &mut Log) -> Next<Self, u8> {
        Next::Pop(self.0)
    }

    fn enter(&mut self, log: &mut Log) {
        log.push(format!("enter {}", self.0));
    }

    fn exit(&mut self, log: &mut Log) {
        log.push(format!("exit {}", self.0));
    }

    fn pause(&mut self, log: &mut Log) {
        log.push(format!("pause {}", self.0));
    }

    fn resume(&mut self, outcome: u8, log: &mut Log) {
        log.push(format!("resume {} with {outcome}", self.0));
    }
}

#[test]
fn hooks_run_in_the_documented_order() {
    let mut log = Log::new();
    let mut stack: Stack<Named> = Stack::start(Named(1), &mut log);
    stack.apply(Next::Push(Named(2)), &mut log).unwrap();
    stack.apply(Next::Switch(Named(3)), &mut log).unwrap();
    stack.step(&mut log).unwrap();
    stack.apply(Next::Push(Named(4)), &mut log).unwrap();
    stack.apply(Next::Quit, &mut log).unwrap();
    assert_eq!(
        log.join(", "),
        "enter 1, pause 1, enter 2, exit 2, enter 3, exit 3, resume 1 with 3, pause 1, enter 4, exit 4, exit 1"
    );
    assert!(stack.has_ended());
}

#[test]
fn a_restored_stack_goes_on_without_entering_again() {
    let mut log = Log::new();
    let mut stack: Stack<Named> = Stack::start(Named(1), &mut log);
    stack.apply(Next::Push(Named(2)), &mut log).unwrap();
    let saved = serde_json::to_string(&stack).unwrap();
    assert!(serde_json::from_str::<Stack<Named, 1>>(&saved).is_err());

    let mut restored = serde_json::from_str::<Stack<Named>>(&saved).unwrap();
    let mut restored_log = log.clone();
    stack.run(&mut log).unwrap();
    restored.run(&mut restored_log).unwrap();
    assert_eq!(restored_log, log);
    assert_eq!(log.last().unwrap(), "exit 1");
}

#[test]
fn a_full_stack_changes_nothing() {
    let mut log = Log::new();
    let mut stack: Stack<Named, 1> = Stack::start(Named(1), &mut log);
    assert_eq!(
        stack
            .apply(Next::Push(Named(2)), &mut log)
            .unwrap_err()
            .state,
        Named(2)
    );
    assert_eq!((stack.states(), log.len()), (&[Named(1)][..], 1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_hooks_describe_the_stack(steps in prop::collection::vec((0..8usize, any::<u8>()), 0..40)) {
        let mut log = Log::new();
        let mut stack: Stack<Named, 3> = Stack::start(Named(0), &mut log);
        for (kind, name) in steps {
            let choices = [Next::Stay, Next::Switch(Named(name)), Next::Pop(name), Next::Quit];
            let next = choices.get(kind).copied().unwrap_or(Next::Push(Named(name)));
            let was_full = stack.states().len() == 3;
            prop_assert_eq!(stack.apply(next, &mut log).is_err(), was_full && kind > 3);
        }
        let mut open = Vec::new();
        for line in &log {
            match line.split_once(' ').unwrap() {
                ("enter", name) => open.push(Named(name.parse().unwrap())),
                ("exit", name) => prop_assert_eq!(open.pop(), Some(Named(name.parse().unwrap()))),
                _ => {}
            }
        }
        prop_assert_eq!(stack.states(), open);
    }
}

#[test]
fn the_trace_hears_of_each_transition_that_is_made() {
    struct Traced(u8);
    impl State<Log> for Traced {
        type Outcome = ();

        fn run(&mut self, _: &mut Log) -> Next<Self> {
            Next::Push(Self(self.0 + 1))
        }

        fn trace(&self, next: &Next<Self>, log: &mut Log) {
            log.push(if let Next::Push(pushed) = next {
                format!("{} pushes {}", self.0, pushed.0)
            } else {
                "other".into()
            });
        }
    }
    let mut log = Log::new();
    let mut stack = Stack::<_, 2>::start(Traced(0), &mut log);
    assert!(stack.run(&mut log).is_err());
    [Next::Stay, Next::Quit]
        .into_iter()
        .for_each(|next| stack.apply(next, &mut log).unwrap());
    assert_eq!(log, ["0 pushes 1", "other"]);
}
