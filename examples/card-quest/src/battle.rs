//! The rules of a fight, which runs in real time.

use crate::items::{Effect, Item};
use crate::progress::{Bag, FULL_HEALTH, Hero};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub(crate) const HAND: usize = 4;
pub(crate) const MOST_ENERGY: f32 = 5.0;
const ENERGY_A_SECOND: f32 = 0.9;
/// The last blow is seen before the battle ends.
const SECONDS_TO_FALL: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Foe {
    Pincher,
    Bat,
    King,
}

pub(crate) struct Stats {
    /// Its name in scripts, and its picture.
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    pub(crate) health: u32,
    damage: u32,
    pub(crate) seconds_a_blow: f32,
}

impl Foe {
    pub(crate) fn named(id: &str) -> Result<Self, String> {
        [Self::Pincher, Self::Bat, Self::King]
            .into_iter()
            .find(|foe| foe.stats().id == id)
            .ok_or_else(|| format!("there is no foe `{id}`"))
    }

    pub(crate) fn stats(self) -> Stats {
        match self {
            Self::Pincher => Stats {
                id: "pincher",
                name: "Pincher",
                health: 40,
                damage: 4,
                seconds_a_blow: 3.2,
            },
            Self::Bat => Stats {
                id: "bat",
                name: "Bat",
                health: 60,
                damage: 3,
                seconds_a_blow: 2.2,
            },
            Self::King => Stats {
                id: "king",
                name: "King Crab",
                health: 90,
                damage: 6,
                seconds_a_blow: 4.0,
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub(crate) foe: Foe,
    pub(crate) foe_health: u32,
    /// Seconds since the foe's last blow.
    pub(crate) wind_up: f32,
    pub(crate) blows: u32,
    pub(crate) energy: f32,
    pub(crate) block: u32,
    pub(crate) hand: [Option<Item>; HAND],
    /// A played card goes to the back.
    pile: VecDeque<Item>,
    seconds_fallen: f32,
}

impl Battle {
    pub(crate) fn new(foe: Foe, bag: &Bag) -> Self {
        // One of each kind in turn, so that every hand is mixed.
        let cards = |round: u32| {
            bag.iter()
                .filter(move |(item, count)| item.facts().card.is_some() && *count > round)
                .map(|(item, _)| item)
        };
        let mut pile: VecDeque<Item> = (0..bag.iter().map(|(_, count)| count).max().unwrap_or(0))
            .flat_map(cards)
            .collect();
        let hand = [(); HAND].map(|()| pile.pop_front());
        Self {
            foe,
            foe_health: foe.stats().health,
            wind_up: 0.0,
            blows: 0,
            energy: 3.0,
            block: 0,
            hand,
            pile,
            seconds_fallen: 0.0,
        }
    }

    fn is_decided(&self, hero: &Hero) -> bool {
        self.foe_health == 0 || hero.health() == 0
    }

    /// Once it is over, says whether the hero won.
    pub(crate) fn step(&mut self, dt: f32, hero: &mut Hero) -> Option<bool> {
        if self.is_decided(hero) {
            self.seconds_fallen += dt;
            return (self.seconds_fallen >= SECONDS_TO_FALL).then_some(self.foe_health == 0);
        }
        let Stats {
            damage,
            seconds_a_blow,
            ..
        } = self.foe.stats();
        self.energy = (self.energy + ENERGY_A_SECOND * dt).min(MOST_ENERGY);
        self.wind_up += dt;
        if self.wind_up >= seconds_a_blow {
            let blocked = damage.min(self.block);
            self.wind_up -= seconds_a_blow;
            self.blows += 1;
            self.block -= blocked;
            hero.set_health(hero.health().saturating_sub(damage - blocked));
        }
        None
    }

    /// Why a card cannot be played now, in English, if it cannot.
    pub(crate) fn refusal(&self, slot: usize, hero: &Hero) -> Option<&'static str> {
        match self.hand[slot].and_then(|item| item.facts().card) {
            Some((_, Effect::Heal(_))) if hero.health() == FULL_HEALTH => {
                Some("You are in full health.")
            }
            Some((cost, _)) if cost as f32 <= self.energy => None,
            _ => Some("Not enough energy."),
        }
    }

    pub(crate) fn can_play(&self, slot: usize, hero: &Hero) -> bool {
        self.refusal(slot, hero).is_none()
    }

    pub(crate) fn play(&mut self, slot: usize, hero: &mut Hero, bag: &mut Bag) -> Option<Effect> {
        let item =
            self.hand[slot].filter(|_| self.can_play(slot, hero) && !self.is_decided(hero))?;
        let (cost, effect) = item.facts().card?;
        self.energy -= cost as f32;
        match effect {
            Effect::Damage(damage) => self.foe_health = self.foe_health.saturating_sub(damage),
            Effect::Block(block) => self.block += block,
            Effect::Heal(health) => hero.heal(health),
        }
        match effect {
            Effect::Heal(_) => bag.take(item, 1),
            _ => self.pile.push_back(item),
        }
        self.hand[slot] = self.pile.pop_front();
        Some(effect)
    }
}
