//! `fsm`: the hero's mind, with nesting, history and timers.

use crate::digest::Digest;
use core::time::Duration;
use kelapa_core::Vec2;
use kelapa_fsm::{Agenda, Chart, Reaction};

kelapa_fsm::states! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) enum Mind {
        Able: Shallow { Running, Jumping },
        Stunned,
    }
}

#[derive(Debug)]
pub(crate) enum Sense {
    Wall,
    Ground,
    Urge,
    Sting,
    Recovered,
}

pub(crate) struct Legs {
    pub(crate) digest: Digest,
    /// In pixels a second.
    pub(crate) velocity: Vec2,
}

impl Chart for Mind {
    type Event = Sense;
    type Context = Legs;

    fn handle(self, sense: &Sense, legs: &mut Legs, _: &mut Agenda<Self>) -> Reaction<Self> {
        legs.digest.add((self, sense));
        match (self, sense) {
            (Self::Running, Sense::Urge) => Reaction::Go(Self::Jumping),
            (Self::Jumping, Sense::Ground) => Reaction::Go(Self::Running),
            (Self::Running, Sense::Sting) => Reaction::Go(Self::Stunned),
            (Self::Stunned, Sense::Recovered) => Reaction::Go(Self::Able),
            (Self::Able, Sense::Wall) => {
                legs.velocity.x = -legs.velocity.x;
                Reaction::Go(Self::Running)
            }
            _ => Reaction::Bubble,
        }
    }

    fn enter(self, legs: &mut Legs, agenda: &mut Agenda<Self>) {
        legs.digest.add(self);
        let (milliseconds, sense) = match self {
            Self::Able => return,
            Self::Jumping => {
                legs.velocity.y = -330.0;
                return;
            }
            Self::Running => (370, Sense::Urge),
            Self::Stunned => (90, Sense::Recovered),
        };
        agenda
            .after(self, Duration::from_millis(milliseconds), sense)
            .expect("there is room for a timer");
    }
}
