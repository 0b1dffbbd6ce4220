//! A chart as games have them: of uneven depth, with initial states and few hooks. Both sides use
//! their macros.

use crate::{EVENTS, Hooks, duel, random};
use Event::{Heal, Hit, Jump, Land, Move, Peak, Stop, Tick};
use criterion::Criterion;

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Event { Move, Stop, Jump, Peak, Land, Hit, Heal, Tick }

mod ours {
    use super::*;
    use Hero::*;
    use kelapa_fsm::{Agenda, Chart, Machine, Reaction};

    kelapa_fsm::states! {
        #[derive(Clone, Copy, PartialEq)]
        enum Hero {
            Alive { Grounded { Idle, Running }, Airborne { Rising, Falling } },
            Hurt,
        }
    }

    impl Chart for Hero {
        type Event = Event;
        type Context = Hooks;

        fn handle(self, event: &Event, hooks: &mut Hooks, _: &mut Agenda<Self>) -> Reaction<Self> {
            Reaction::Go(match (self, event) {
                (Idle, Move) => Running,
                (Running, Stop) => Idle,
                (Grounded, Jump) => Airborne,
                (Rising, Peak) => Falling,
                (Airborne, Land) => Grounded,
                (Alive, Hit) => Hurt,
                (Hurt, Heal) => Alive,
                (Alive, Tick) => {
                    hooks.entered(0);
                    return Reaction::Handled;
                }
                _ => return Reaction::Bubble,
            })
        }

        fn enter(self, hooks: &mut Hooks, _: &mut Agenda<Self>) {
            match self {
                Running => hooks.entered(1),
                Airborne => hooks.entered(2),
                Hurt => hooks.entered(3),
                _ => {}
            }
        }

        fn exit(self, hooks: &mut Hooks, _: &mut Agenda<Self>) {
            match self {
                Running => hooks.exited(1),
                Airborne => hooks.exited(2),
                _ => {}
            }
        }
    }

    pub(super) fn run(events: &[Event]) -> Hooks {
        let mut hooks = Hooks::default();
        let mut machine = Machine::<Hero>::start(Alive, &mut hooks).unwrap();
        events
            .iter()
            .for_each(|event| machine.send(event, &mut hooks).unwrap());
        hooks
    }
}

#[rustfmt::skip]
mod rival {
    use super::*;
    use statig::prelude::*;

    #[derive(Default)]
    pub struct Hero(Hooks);

    #[state_machine(initial = "State::idle()")]
    impl Hero {
        #[state(superstate = "grounded")]
        fn idle(event: &Event) -> Outcome<State> {
            match event { Move => Transition(State::running()), _ => Super }
        }

        #[state(superstate = "grounded", entry_action = "enter_running", exit_action = "exit_running")]
        fn running(event: &Event) -> Outcome<State> {
            match event { Stop => Transition(State::idle()), _ => Super }
        }

        #[state(superstate = "airborne")]
        fn rising(event: &Event) -> Outcome<State> {
            match event { Peak => Transition(State::falling()), _ => Super }
        }

        #[state(superstate = "airborne")]
        fn falling() -> Outcome<State> { Super }

        #[state(entry_action = "enter_hurt")]
        fn hurt(event: &Event) -> Outcome<State> {
            match event { Heal => Transition(State::idle()), _ => Super }
        }

        #[superstate(superstate = "alive")]
        fn grounded(event: &Event) -> Outcome<State> {
            match event { Jump => Transition(State::rising()), _ => Super }
        }

        #[superstate(superstate = "alive", entry_action = "enter_airborne", exit_action = "exit_airborne")]
        fn airborne(event: &Event) -> Outcome<State> {
            match event { Land => Transition(State::idle()), _ => Super }
        }

        #[superstate]
        fn alive(&mut self, event: &Event) -> Outcome<State> {
            match event {
                Hit => Transition(State::hurt()),
                Tick => { self.0.entered(0); Handled }
                _ => Super,
            }
        }

        #[action] fn enter_running(&mut self) { self.0.entered(1) }
        #[action] fn enter_airborne(&mut self) { self.0.entered(2) }
        #[action] fn enter_hurt(&mut self) { self.0.entered(3) }
        #[action] fn exit_running(&mut self) { self.0.exited(1) }
        #[action] fn exit_airborne(&mut self) { self.0.exited(2) }
    }

    pub(super) fn run(events: &[Event]) -> Hooks {
        let mut machine = Hero::default().uninitialized_state_machine().init();
        events.iter().for_each(|event| machine.handle(event));
        machine.0
    }
}

pub(crate) fn bench(criterion: &mut Criterion) {
    let kinds = [Move, Stop, Jump, Peak, Land, Hit, Heal, Tick];
    let cases = [
        ("random", random(&kinds)),
        ("in-turn", kinds.into_iter().cycle().take(EVENTS).collect()),
        ("mostly-ticks", random(&[&kinds[..], &[Tick; 72]].concat())),
    ];
    for (case, events) in cases {
        duel(
            criterion,
            "fsm-hero",
            case,
            &events,
            ours::run,
            &[("statig", rival::run)],
        );
    }
}
