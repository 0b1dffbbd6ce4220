//! A chart of uneven depth that `states!` declares, beside the same one written by hand.

use core::time::Duration;
use kelapa_fsm::{Agenda, Chart, History, Machine, Nesting, Reaction};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

kelapa_fsm::states! {
    /// Attributes pass through, and a state may share its name with a variant of `Option`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
    enum Hero {
        Alive: Deep {
            /// On a first child too.
            Grounded: Shallow { Idle, Moving { Walking, Running } },
            Airborne { Rising, Falling { Gliding, Diving } }
        },
        #[default]
        #[serde(rename = "nothing")]
        None,
    }
}

use Hero::{
    Airborne, Alive, Diving, Falling, Gliding, Grounded, Idle, Moving, Rising, Running, Walking,
};

const ALL: &[Hero] = &[
    Alive,
    Grounded,
    Idle,
    Moving,
    Walking,
    Running,
    Airborne,
    Rising,
    Falling,
    Gliding,
    Diving,
    Hero::None,
];

const CHILDREN: [(Hero, [Hero; 2]); 5] = [
    (Alive, [Grounded, Airborne]),
    (Grounded, [Idle, Moving]),
    (Moving, [Walking, Running]),
    (Airborne, [Rising, Falling]),
    (Falling, [Gliding, Diving]),
];

#[derive(Clone, Copy, PartialEq)]
struct ByHand(Hero);

impl Nesting for ByHand {
    const HISTORY: &[(Self, History)] = &[
        (Self(Alive), History::Deep),
        (Self(Grounded), History::Shallow),
    ];

    fn parent(self) -> Option<Self> {
        CHILDREN
            .iter()
            .find(|(_, children)| children.contains(&self.0))
            .map(|(parent, _)| Self(*parent))
    }

    fn initial(self) -> Option<Self> {
        CHILDREN
            .iter()
            .find(|(parent, _)| *parent == self.0)
            .map(|(_, children)| Self(children[0]))
    }
}

#[derive(Debug, PartialEq)]
enum Call {
    Asked(Hero),
    Entered(Hero),
    Exited(Hero),
}

macro_rules! chart {
    ($chart:ty, $wrap:expr, $unwrap:expr) => {
        impl Chart for $chart {
            /// The state that takes it, and the target.
            type Event = (Hero, Hero);
            type Context = Vec<Call>;

            fn handle(
                self,
                &(by, to): &(Hero, Hero),
                calls: &mut Vec<Call>,
                _: &mut Agenda<Self>,
            ) -> Reaction<Self> {
                calls.push(Call::Asked($unwrap(self)));
                if $unwrap(self) == by {
                    Reaction::Go($wrap(to))
                } else {
                    Reaction::Bubble
                }
            }

            fn enter(self, calls: &mut Vec<Call>, _: &mut Agenda<Self>) {
                calls.push(Call::Entered($unwrap(self)));
            }

            fn exit(self, calls: &mut Vec<Call>, _: &mut Agenda<Self>) {
                calls.push(Call::Exited($unwrap(self)));
            }
        }
    };
}

chart!(Hero, Hero::from, Hero::from);
chart!(ByHand, ByHand, |ByHand(state)| state);

fn calls<S: Chart<Event = (Hero, Hero), Context = Vec<Call>>>(
    first: S,
    events: &[(Hero, Hero)],
) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut machine = Machine::<S>::start(first, &mut calls).unwrap();
    events
        .iter()
        .for_each(|event| machine.send(event, &mut calls).unwrap());
    calls
}

#[test]
fn a_machine_with_no_room_runs_its_hooks_and_refuses_posts_and_timers() {
    kelapa_fsm::states! {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Lamp { Off, On }
    }

    impl Chart for Lamp {
        type Event = u8;
        type Context = Vec<(Self, u8, usize)>;

        fn handle(self, _: &u8, _: &mut Self::Context, _: &mut Agenda<Self>) -> Reaction<Self> {
            Reaction::Go(Self::On)
        }

        fn exit(self, refusals: &mut Self::Context, agenda: &mut Agenda<Self>) {
            let post = agenda.post(1).unwrap_err();
            let timer = agenda.after(self, Duration::ZERO, 2).unwrap_err();
            refusals.extend([post, timer].map(|full| (self, full.refused, full.room)));
        }
    }

    let mut refusals = Vec::new();
    let mut lamp: Machine<Lamp, 0> = Machine::start(Lamp::Off, &mut refusals).unwrap();
    lamp.send(&0, &mut refusals).unwrap();
    assert_eq!(lamp.state(), Lamp::On);
    assert_eq!(refusals, [(Lamp::Off, 1, 0), (Lamp::Off, 2, 0)]);
}

#[test]
fn attributes_reach_the_enum() {
    assert_eq!(
        serde_json::to_string(&Hero::default()).unwrap(),
        r#""nothing""#
    );
}

#[test]
fn an_event_bubbles_from_any_depth() {
    use Call::{Asked, Entered, Exited};
    let expected = [
        Asked(Idle),
        Asked(Grounded),
        Exited(Idle),
        Entered(Moving),
        Entered(Walking),
    ];
    assert_eq!(calls(Alive, &[(Grounded, Moving)])[3..], expected);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn it_runs_as_the_chart_written_by_hand(events in prop::collection::vec((select(ALL), select(ALL)), 0..80)) {
        prop_assert_eq!(calls(Alive, &events), calls(ByHand(Alive), &events));
    }
}
