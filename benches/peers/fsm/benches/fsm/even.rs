//! Random events into eight leaf states with entry and exit hooks: flat against a `match` and a table, and
//! three deep against statig.
//!
//! A leaf takes `Near` and goes to its sibling. Its parent takes `Far`, and its grandparent `Away`.
//! Nobody takes `Noise`.
//!
//! Our flat chart is timed three ways. `kelapa` is written as `hand-table` is, with a table and no
//! room for timers. `kelapa-room` is the same with the default room. `kelapa-match` has that room
//! too, and is written as `hand-match` is.

use crate::{Hooks, duel, random};
use criterion::Criterion;
use kelapa_fsm::{Agenda, Chart, Machine, Reaction, states};
use statig::prelude::*;

#[derive(Clone, Copy)]
pub enum Event {
    Near,
    Far,
    Away,
    Noise,
}

#[rustfmt::skip]
macro_rules! flat_states {
    ($name:ident) => {
        states! {
            #[derive(Clone, Copy, PartialEq)]
            enum $name { A, B, C, D, E, F, G, H }
        }

        impl $name {
            #[inline]
            const fn next(self, event: Event) -> Option<Self> {
                use {Event::*, $name::*};
                Some(match (self, event) {
                    (A, Near) => B, (B, Near) => A, (C, Near) => D, (D, Near) => C,
                    (E, Near) => F, (F, Near) => E, (G, Near) => H, (H, Near) => G,
                    (A | B, Far) => C, (C | D, Far) => A, (E | F, Far) => G, (G | H, Far) => E,
                    (A | B | C | D, Away) => E, (E | F | G | H, Away) => A,
                    (_, Noise) => return None,
                })
            }
        }
    };
}

flat_states!(Flat);
flat_states!(Tabled);

const TABLE: [[Option<Tabled>; 4]; 8] = {
    use {Event::*, Tabled::*};
    const fn row(it: Tabled) -> [Option<Tabled>; 4] {
        [it.next(Near), it.next(Far), it.next(Away), it.next(Noise)]
    }
    [
        row(A),
        row(B),
        row(C),
        row(D),
        row(E),
        row(F),
        row(G),
        row(H),
    ]
};

states! {
    #[derive(Clone, Copy, PartialEq)]
    enum Nested {
        Low { Ab { A, B }, Cd { C, D } },
        High { Ef { E, F }, Gh { G, H } },
    }
}

macro_rules! hooks {
    () => {
        type Event = Event;
        type Context = Hooks;

        fn enter(self, hooks: &mut Hooks, _: &mut Agenda<Self>) {
            hooks.entered(self as u8);
        }

        fn exit(self, hooks: &mut Hooks, _: &mut Agenda<Self>) {
            hooks.exited(self as u8);
        }
    };
}

impl Chart for Flat {
    hooks!();

    fn handle(self, event: &Event, _: &mut Hooks, _: &mut Agenda<Self>) -> Reaction<Self> {
        self.next(*event).map_or(Reaction::Bubble, Reaction::Go)
    }
}

impl Chart for Tabled {
    hooks!();

    fn handle(self, event: &Event, _: &mut Hooks, _: &mut Agenda<Self>) -> Reaction<Self> {
        TABLE[self as usize][*event as usize].map_or(Reaction::Bubble, Reaction::Go)
    }
}

#[rustfmt::skip]
impl Chart for Nested {
    hooks!();

    fn handle(self, event: &Event, _: &mut Hooks, _: &mut Agenda<Self>) -> Reaction<Self> {
        use {Event::*, Nested::*};
        Reaction::Go(match event {
            Near => match self { A => B, B => A, C => D, D => C, E => F, F => E, G => H, H => G, _ => return Reaction::Bubble },
            Far => match self { Ab => C, Cd => A, Ef => G, Gh => E, _ => return Reaction::Bubble },
            Away => match self { Low => E, High => A, _ => return Reaction::Bubble },
            Noise => return Reaction::Bubble,
        })
    }
}

/// statig's chart, through its traits and matching on the event first, as ours does.
mod rival {
    use super::{Event, Hooks, Nested};
    use statig::blocking::{IntoStateMachine, State, Superstate};
    use statig::prelude::{Outcome, Super, Transition};

    #[derive(Clone, Copy)]
    #[rustfmt::skip]
    pub enum Leaf { A, B, C, D, E, F, G, H }

    #[derive(Clone, Copy)]
    #[rustfmt::skip]
    pub enum Group { Ab = Nested::Ab as isize, Cd, Ef, Gh, Low, High }

    impl IntoStateMachine for Hooks {
        type State = Leaf;
        type Superstate<'a> = Group;
        type Event<'a> = Event;
        type Context<'a> = ();

        fn initial() -> Leaf {
            Leaf::A
        }
    }

    macro_rules! actions {
        () => {
            fn call_entry_action(&mut self, hooks: &mut Hooks, _: &mut ()) {
                hooks.entered(*self as u8);
            }

            fn call_exit_action(&mut self, hooks: &mut Hooks, _: &mut ()) {
                hooks.exited(*self as u8);
            }
        };
    }

    #[rustfmt::skip]
    impl State<Hooks> for Leaf {
        actions!();

        fn call_handler(&mut self, _: &mut Hooks, event: &Event, _: &mut ()) -> Outcome<Self> {
            use Leaf::*;
            match event {
                Event::Near => Transition(match self { A => B, B => A, C => D, D => C, E => F, F => E, G => H, H => G }),
                _ => Super,
            }
        }

        fn superstate(&mut self) -> Option<Group> {
            use {Group::*, Leaf::*};
            Some(match self { A | B => Ab, C | D => Cd, E | F => Ef, G | H => Gh })
        }
    }

    #[rustfmt::skip]
    impl Superstate<Hooks> for Group {
        actions!();

        fn call_handler(&mut self, _: &mut Hooks, event: &Event, _: &mut ()) -> Outcome<Leaf> {
            use {Event::*, Group::*, Leaf::*};
            Transition(match event {
                Far => match self { Ab => C, Cd => A, Ef => G, Gh => E, _ => return Super },
                Away => match self { Low => E, High => A, _ => return Super },
                _ => return Super,
            })
        }

        fn superstate(&mut self) -> Option<Group> {
            use Group::*;
            match self { Ab | Cd => Some(Low), Ef | Gh => Some(High), Low | High => None }
        }
    }
}

fn kelapa<S, const ROOM: usize>(first: S, events: &[Event]) -> Hooks
where
    S: Chart<Event = Event, Context = Hooks>,
{
    let mut hooks = Hooks::default();
    let mut machine = Machine::<S, ROOM>::start(first, &mut hooks).unwrap();
    events
        .iter()
        .for_each(|event| machine.send(event, &mut hooks).unwrap());
    hooks
}

fn hand_match(events: &[Event]) -> Hooks {
    let mut state = Flat::A;
    let mut hooks = Hooks::default();
    hooks.entered(state as u8);
    for event in events {
        if let Some(next) = state.next(*event) {
            hooks.exited(state as u8);
            hooks.entered(next as u8);
            state = next;
        }
    }
    hooks
}

fn hand_table(events: &[Event]) -> Hooks {
    use {Event::*, Flat::*};
    let table = [A, B, C, D, E, F, G, H]
        .map(|state| [Near, Far, Away, Noise].map(|event| state.next(event)));
    let mut state = A;
    let mut hooks = Hooks::default();
    hooks.entered(state as u8);
    for event in events {
        if let Some(next) = table[state as usize][*event as usize] {
            hooks.exited(state as u8);
            hooks.entered(next as u8);
            state = next;
        }
    }
    hooks
}

fn statig(events: &[Event]) -> Hooks {
    let mut machine = Hooks::default().uninitialized_state_machine().init();
    events.iter().for_each(|event| machine.handle(event));
    *machine
}

pub(crate) fn bench(criterion: &mut Criterion) {
    let events = random(&[Event::Near, Event::Far, Event::Away, Event::Noise]);
    duel(
        criterion,
        "fsm-flat",
        "random",
        &events,
        |events| kelapa::<_, 0>(Tabled::A, events),
        &[
            ("kelapa-room", |events| kelapa::<_, 8>(Tabled::A, events)),
            ("kelapa-match", |events| kelapa::<_, 8>(Flat::A, events)),
            ("hand-match", hand_match),
            ("hand-table", hand_table),
        ],
    );
    duel(
        criterion,
        "fsm-nested",
        "random",
        &events,
        |events| kelapa::<_, 8>(Nested::A, events),
        &[("statig", statig)],
    );
}
