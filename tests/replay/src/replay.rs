//! The game's loop. Each part feeds the next, and keeps a hash of its own so that a difference can
//! be traced.

use crate::hero::{Legs, Mind, Sense};
use crate::score::{self, Board, Stung};
use crate::{Error, arena::Arena, digest::Digest, field, hud::Hud, trek};
use core::{fmt, time::Duration};
use kelapa_core::Vec2;
use kelapa_fsm::Machine;

const FRAMES: u16 = 240;
const DT: f32 = 1.0 / 30.0;
const GRAVITY: f32 = 900.0;

#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    hashes: [(&'static str, Digest); 5],
    coins: u32,
    stings: u32,
}

pub(crate) fn play(seed: u32) -> Result<Outcome, Error> {
    let mut arena = Arena::new(seed)?;
    let mut hud = Hud::new()?;
    let mut board = Board::default();
    let mut listeners = score::listen(&mut board);
    let mut legs = Legs {
        digest: Digest::default(),
        velocity: Vec2::X * 130.0,
    };
    let mut mind: Machine<Mind> = Machine::start(Mind::Able, &mut legs)?;
    let mut all_stings = 0;
    for frame in 0..FRAMES {
        let time = f32::from(frame) * DT;
        legs.velocity.y += GRAVITY * DT;
        let step = legs.velocity * Vec2::new(f32::from(mind.is_in(Mind::Able)), 1.0) * DT;
        let (footing, coins) = arena.move_hero(time, step)?;
        let stings = arena.move_crowd()?;
        if footing.is_grounded() || footing.hit_ceiling {
            legs.velocity.y = 0.0;
        }

        let senses = [
            (footing.is_grounded(), Sense::Ground),
            (footing.wall.is_some(), Sense::Wall),
            (stings > 0, Sense::Sting),
        ];
        senses
            .iter()
            .filter(|(is_felt, _)| *is_felt)
            .try_for_each(|(_, sense)| mind.send(sense, &mut legs))?;
        mind.advance(Duration::from_secs_f32(DT), &mut legs)?;

        board.score.set_coins(board.score.coins() + coins);
        board.score.set_sight(arena.look(time * 11.0));
        board.score.emit(Stung(stings))?;
        listeners.flush(&mut board)?;
        all_stings += stings;

        hud.show(&board.score, DT)?;
    }
    field::cross(seed, &mut arena.digest)?;
    crate::sparks::fly(seed, &mut arena.digest)?;
    let hashes = [
        ("collision", arena.digest),
        ("navigation", trek::explore(seed)?),
        ("fsm", legs.digest),
        ("model", board.digest),
        ("layout", hud.digest),
    ];
    Ok(Outcome {
        hashes,
        coins: board.score.coins(),
        stings: all_stings,
    })
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hashes
            .iter()
            .try_for_each(|(part, hash)| write!(f, "{part} {hash}, "))?;
        write!(f, "{} coins, {} stings", self.coins, self.stings)
    }
}

#[test]
fn a_seed_gives_one_eventful_game_and_another_changes_every_hash() {
    let [first, again, other] = [1, 1, 2].map(|seed| play(seed).unwrap());
    assert_eq!(first, again);
    assert!(first.coins > 1 && first.stings > 10, "{first}");
    assert!(
        first
            .hashes
            .iter()
            .zip(other.hashes)
            .all(|(one, other)| *one != other),
        "{first}\n{other}"
    );
}
