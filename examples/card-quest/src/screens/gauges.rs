//! The hero's health and gold, on whichever screen has a node of that name.

use crate::progress::{FULL_HEALTH, Hero};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Controls, Ui};

pub(super) struct Gauges {
    health: Option<NodeId>,
    gold: Option<NodeId>,
    shown_gold: Option<u32>,
}

impl Gauges {
    pub(super) fn of(controls: &Controls<'_>) -> Self {
        Self { health: controls.progress("health").ok(), gold: controls.label("gold").ok(), shown_gold: None }
    }

    pub(super) fn show(&mut self, hero: &Hero, ui: &mut Ui) {
        self.health.into_iter().for_each(|bar| ui.set_value(bar, hero.health() as f32 / FULL_HEALTH as f32));
        if let Some(label) = self.gold.filter(|_| self.shown_gold.replace(hero.gold()) != Some(hero.gold())) {
            ui.set_text(label, &hero.gold().to_string());
        }
    }
}
