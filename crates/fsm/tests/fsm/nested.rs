//! A chart whose states are the nodes of a binary tree: 2 and 3 are outermost, and the children of
//! n are 2n and 2n + 1.

use core::time::Duration;
use kelapa_fsm::{
    Agenda, Chart, Diagram, History, Machine, Nesting, Reaction, Runaway, Transition,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Node(u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Go {
        by: u8,
        to: u8,
    },
    Post(Vec<Self>),
    After {
        owner: u8,
        ms: u64,
        event: Box<Self>,
    },
    Echo(u32),
    Tick(u64),
    Say(String),
}

#[derive(Default)]
struct World {
    /// An entry is positive, and an exit negative.
    log: Vec<i16>,
    refused: Vec<Event>,
    ticks: u32,
    diagram: Diagram<Node, Event>,
}

impl Nesting for Node {
    const HISTORY: &[(Self, History)] = &[
        (Self(2), History::Deep),
        (Self(3), History::Shallow),
        (Self(6), History::Shallow),
    ];

    fn parent(self) -> Option<Self> {
        (self.0 > 3).then_some(Self(self.0 / 2))
    }

    fn initial(self) -> Option<Self> {
        (self.0 < 8).then_some(Self(self.0 * 2))
    }
}

impl Chart for Node {
    type Event = Event;
    type Context = World;

    fn handle(self, event: &Event, world: &mut World, agenda: &mut Agenda<Self>) -> Reaction<Self> {
        match event {
            Event::Go { by, to } if *by == self.0 => return Reaction::Go(Self(*to)),
            Event::Go { .. } => return Reaction::Bubble,
            Event::Say(_) => return Reaction::Go(self),
            Event::Post(events) => world.refused.extend(
                events
                    .iter()
                    .filter_map(|event| agenda.post(event.clone()).err().map(|full| full.refused)),
            ),
            Event::After { owner, ms, event } => {
                _ = agenda.after(Self(*owner), Duration::from_millis(*ms), (**event).clone())
            }
            Event::Echo(0) => {}
            Event::Echo(times) => agenda.post(Event::Echo(times - 1)).unwrap(),
            Event::Tick(ms) => {
                world.ticks += 1;
                agenda
                    .after(self, Duration::from_millis(*ms), event.clone())
                    .unwrap();
            }
        }
        Reaction::Handled
    }

    fn enter(self, world: &mut World, _: &mut Agenda<Self>) {
        world.log.push(self.0.into());
    }

    fn exit(self, world: &mut World, _: &mut Agenda<Self>) {
        world.log.push(-i16::from(self.0));
    }

    fn trace(transition: Transition<Self, &Event>, world: &mut World) {
        _ = world.diagram.add(transition);
    }
}

fn started() -> (Machine<Node>, World) {
    let mut world = World::default();
    let machine = Machine::start(Node(2), &mut world).unwrap();
    assert_eq!(std::mem::take(&mut world.log), [2, 4, 8]);
    (machine, world)
}

fn go(by: u8, to: u8) -> Event {
    Event::Go { by, to }
}

#[test]
fn hooks_run_outwards_and_then_inwards() {
    let (mut machine, mut world) = started();
    let mut hooks = |event| {
        machine.send(&event, &mut world).unwrap();
        std::mem::take(&mut world.log)
    };
    assert_eq!(hooks(go(8, 8)), [-8, 8]);
    assert_eq!(hooks(go(4, 11)), [-8, -4, 5, 11]);
    assert_eq!(hooks(go(4, 8)), [0; 0], "4 is not active");
    assert_eq!(hooks(go(2, 15)), [-11, -5, -2, 3, 7, 15]);
    assert_eq!(hooks(go(3, 2)), [-15, -7, -3, 2, 5, 11], "deep history");
    assert_eq!(hooks(go(2, 3)), [-11, -5, -2, 3, 7, 14], "shallow history");
    assert!(machine.is_in(Node(7)) && !machine.is_in(Node(6)));
    machine.stop(&mut world);
    assert_eq!(world.log, [-14, -7, -3]);
}

#[test]
fn posted_events_run_in_order_and_a_full_queue_hands_one_back() {
    let (mut machine, mut world) = started();
    machine
        .send(
            &Event::Post(vec![Event::Post(vec![go(2, 10)]), go(2, 9)]),
            &mut world,
        )
        .unwrap();
    assert_eq!(world.log, [-8, 9, -9, -4, 5, 10]);
    machine
        .send(
            &Event::Post([vec![go(2, 8); 8], vec![go(2, 3)]].concat()),
            &mut world,
        )
        .unwrap();
    assert_eq!((machine.state(), world.refused), (Node(8), vec![go(2, 3)]));
}

#[test]
fn events_that_cause_each_other_meet_the_limit() {
    let (mut machine, mut world) = started();
    assert_eq!(machine.send(&Event::Echo(10_000), &mut world), Ok(()));
    assert_eq!(
        machine.send(&Event::Echo(10_001), &mut world),
        Err(Runaway { limit: 10_000 })
    );
    assert_eq!(machine.send(&Event::Tick(0), &mut world), Ok(()));
    assert_eq!(
        machine.advance(Duration::ZERO, &mut world),
        Err(Runaway { limit: 10_000 })
    );
}

#[test]
fn a_timer_keeps_time_at_any_frame_rate_and_ends_with_its_owner() {
    for frames in [1, 7, 30_000] {
        let (mut machine, mut world) = started();
        machine.send(&Event::Tick(10), &mut world).unwrap();
        (0..frames).for_each(|_| {
            machine
                .advance(Duration::from_secs(210) / frames, &mut world)
                .unwrap()
        });
        machine.send(&go(8, 9), &mut world).unwrap();
        machine.advance(Duration::MAX, &mut world).unwrap();
        assert_eq!(world.ticks, 21_001);
    }
}

#[test]
fn the_diagram_nests_states_and_keeps_names_as_text() {
    let (mut machine, mut world) = started();
    (0..2).for_each(|_| machine.send(&Event::Say("}".into()), &mut world).unwrap());
    let expected = r#"stateDiagram-v2
    state "Node#40;2#41;" as s2 {
        state "Node#40;4#41;" as s1 {
            state "Node#40;8#41;" as s0
        }
    }
    s0 --> s0 : Say#40;#34;#125;#34;#41;
"#;
    assert_eq!(world.diagram.to_string(), expected);
}

#[test]
fn saved_history_that_the_chart_has_outgrown_is_ignored() {
    let mut machine: Machine<Node> =
        serde_json::from_str(r#"{"state":15,"timers":[],"left_at":[[2,14]]}"#).unwrap();
    machine.send(&go(3, 2), &mut World::default()).unwrap();
    assert_eq!(machine.state(), Node(8));
}

#[test]
fn an_event_allocates_nothing() {
    let (mut machine, mut world) = started();
    world.log.reserve(100);
    let events = [go(2, 13), Event::Echo(5), Event::Tick(1), go(3, 2)];
    assert_eq!(
        allocation_counter::measure(|| events
            .iter()
            .for_each(|event| machine.send(event, &mut world).unwrap()))
        .count_total,
        0
    );
}

/// The active states as a list, outermost first.
#[derive(Default)]
struct Reference {
    path: Vec<u8>,
    left_with: BTreeMap<u8, Vec<u8>>,
    log: Vec<i16>,
}

impl Reference {
    fn go(&mut self, to: u8) {
        let mut goal: Vec<u8> = (0..3)
            .rev()
            .map(|up| to >> up)
            .filter(|node| *node > 1)
            .collect();
        let old = self.path.clone();
        let kept = self
            .path
            .iter()
            .zip(&goal)
            .take_while(|(a, b)| a == b && **b != to)
            .count();
        for depth in (kept..old.len()).rev() {
            self.log.push(-i16::from(old[depth]));
            self.left_with.insert(old[depth], old[depth + 1..].to_vec());
        }
        while let Some(&last) = goal.last().filter(|last| **last < 8) {
            match (last, self.left_with.get(&last)) {
                (2, Some(inside)) => goal.extend(inside),
                (3 | 6, Some(inside)) => goal.push(inside[0]),
                _ => goal.push(last * 2),
            }
        }
        self.log
            .extend(goal[kept..].iter().map(|node| i16::from(*node)));
        self.path = goal;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn hooks_match_the_reference_and_balance(moves in prop::collection::vec((2..8u8, 2..16u8), 0..60)) {
        let (mut machine, mut world) = started();
        let mut reference = Reference { path: vec![2, 4, 8], ..Reference::default() };
        for (by, to) in moves {
            machine.send(&go(by, to), &mut world).unwrap();
            if reference.path.contains(&by) {
                reference.go(to);
            }
        }
        prop_assert_eq!(&world.log, &reference.log);
        machine.stop(&mut world);
        for node in 2..16 {
            let count = |hook| world.log.iter().chain(&[2, 4, 8]).filter(|logged| **logged == hook).count();
            prop_assert_eq!(count(node), count(-node));
        }
    }

    #[test]
    fn saving_and_restoring_at_every_step_changes_nothing(steps in prop::collection::vec((2..8u8, 2..16u8, 0..50u64, 0..20u64), 0..60)) {
        let [kept, restored] = [false, true].map(|restores| {
            let (mut machine, mut world) = started();
            for &(by, to, ms, passed) in &steps {
                machine.send(&Event::After { owner: by, ms, event: go(by, to).into() }, &mut world).unwrap();
                if restores {
                    machine = serde_json::from_str(&serde_json::to_string(&machine).unwrap()).unwrap();
                }
                machine.advance(Duration::from_millis(passed), &mut world).unwrap();
            }
            world.log
        });
        prop_assert_eq!(kept, restored);
    }
}
