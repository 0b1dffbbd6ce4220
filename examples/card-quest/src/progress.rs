//! All that a save holds.

use crate::battle::Battle;
use crate::items::Item;
use kelapa::Vec2;
use kelapa::model::model;
use kelapa::script::{Runner, Variables};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) const FULL_HEALTH: u32 = 30;

model! {
    #[model(serde)]
    pub(crate) struct Hero {
        health: u32 = FULL_HEALTH,
        gold: u32,
        health_bar: f32 = |&health| health as f32 / FULL_HEALTH as f32,
    }
}

impl Hero {
    pub(crate) fn heal(&mut self, health: u32) {
        self.set_health(self.health().saturating_add(health).min(FULL_HEALTH));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bag(BTreeMap<Item, u32>);

impl Bag {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Item, u32)> {
        self.0.iter().map(|(item, count)| (*item, *count))
    }

    pub(crate) fn count(&self, item: Item) -> u32 {
        self.0.get(&item).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, item: Item, count: u32) {
        self.0.insert(item, self.count(item).saturating_add(count));
    }

    pub(crate) fn take(&mut self, item: Item, count: u32) {
        match self.count(item).saturating_sub(count) {
            0 => self.0.remove(&item),
            left => self.0.insert(item, left),
        };
    }
}

impl Default for Bag {
    fn default() -> Self {
        Self([(Item::Coconut, 3), (Item::Shield, 2), (Item::Wave, 1)].into())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) hero: Hero,
    pub(crate) bag: Bag,
    pub(crate) variables: Variables,
    /// The picture and the music that a script has put in place of the scene's.
    pub(crate) backdrop: Option<String>,
    pub(crate) music: Option<String>,
    pub(crate) script: Option<Runner>,
    pub(crate) battle: Option<Battle>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) scene: String,
    pub(crate) feet: Vec2,
    pub(crate) progress: Progress,
}
