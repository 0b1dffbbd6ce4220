//! Shows a battle, and plays the cards that are dragged onto the field or picked.

use super::sprite;
use crate::battle::{Battle, HAND, MOST_ENERGY};
use crate::items::{Effect, Item};
use crate::progress::{Hero, Progress};
use crate::world::{World, complain};
use kelapa::Color;
use kelapa::action::{Action, Curve, Easing};
use kelapa::gui_registry::{Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};

const DIGITS: [&str; 6] = ["0", "1", "2", "3", "4", "5"];
const UNAFFORDABLE: Color = Color::rgb(165, 160, 175);

struct Card {
    node: NodeId,
    icon: NodeId,
    name: NodeId,
    about: NodeId,
    cost: NodeId,
    shown: Option<Item>,
}

pub(super) struct BattleView {
    foe: NodeId,
    foe_name: NodeId,
    foe_health: NodeId,
    foe_timer: NodeId,
    foe_damage: NodeId,
    hero: NodeId,
    hero_damage: NodeId,
    block: NodeId,
    energy: NodeId,
    energy_count: NodeId,
    cards: Vec<Card>,
    /// The foe's blows, the hero's health and the block, as last shown.
    seen: (u32, u32, Option<u32>),
}

fn flash(ui: &mut Ui, node: NodeId, label: NodeId, damage: u32) {
    let shake = Action::sequence([6.0, -5.0, 3.0, 0.0].map(|x| Action::move_to(0.04, [x, 0.0])));
    ui.actions.run(
        node,
        Action::parallel([
            shake,
            Action::tint_to(0.0, [1.0, 0.35, 0.3]).then(Action::tint_to(0.3, [1.0; 3])),
        ]),
    );
    ui.set_text(label, &format!("-{damage}"));
    ui.actions.cancel_all(&label);
    let rise = Action::move_to(0.0, [0.0; 2])
        .then(Action::move_to(0.7, [0.0, -16.0]).eased(Easing::Out(Curve::Cubic)));
    ui.actions.run(
        label,
        Action::parallel([
            rise,
            Action::sequence([
                Action::fade_to(0.0, 1.0),
                Action::wait(0.4),
                Action::fade_to(0.3, 0.0),
            ]),
        ]),
    );
}

impl Card {
    fn bind(controls: &mut Controls<'_>, slot: usize) -> Result<Self, Diagnostic> {
        let part = |name: &str| controls.node(&format!("card{slot}/{name}"));
        let card = Self {
            node: controls.button(&format!("card{slot}"))?,
            icon: part("icon")?,
            name: part("name")?,
            about: part("about")?,
            cost: part("cost")?,
            shown: None,
        };
        if let Some(options) = controls.ui.options_mut(card.node) {
            options.draggable = true;
        }
        Ok(card)
    }

    fn show(&mut self, ui: &mut Ui, item: Option<Item>, is_playable: bool) {
        ui.set_visible(self.node, item.is_some());
        ui.set_tint(
            self.node,
            if is_playable {
                Color::WHITE
            } else {
                UNAFFORDABLE
            },
        );
        let Some(facts) = item
            .filter(|item| self.shown.replace(*item) != Some(*item))
            .map(Item::facts)
        else {
            return;
        };
        ui.set_picture(self.icon, sprite(facts.id));
        ui.set_text_key(self.name, facts.name);
        ui.set_text_key(self.about, facts.about);
        ui.set_text(
            self.cost,
            DIGITS[facts.card.map_or(0, |(cost, _)| cost as usize)],
        );
        ui.actions.run(
            self.node,
            Action::move_to(0.0, [0.0, 70.0])
                .then(Action::move_to(0.25, [0.0; 2]).eased(Easing::Out(Curve::Back))),
        );
    }
}

impl BattleView {
    fn play(&mut self, slot: usize, ui: &mut Ui, scope: &mut Scope<'_, World>) {
        let World {
            assets,
            progress:
                Progress {
                    battle: Some(battle),
                    hero,
                    bag,
                    ..
                },
            ..
        } = &mut *scope.context
        else {
            return;
        };
        if let Some(refusal) = battle.refusal(slot, hero) {
            let words = scope.context.words(refusal);
            return complain(scope, words);
        }
        match battle.play(slot, hero, bag) {
            None => return,
            Some(Effect::Damage(damage)) => {
                flash(ui, self.foe, self.foe_damage, damage);
                assets.play_effect("sounds/hit.ogg");
            }
            Some(Effect::Block(_) | Effect::Heal(_)) => assets.play_effect("sounds/coin.ogg"),
        }
        self.cards[slot].shown = None;
        if battle.foe_health == 0 {
            ui.actions.run(
                self.foe,
                Action::parallel([Action::fade_to(0.6, 0.0), Action::scale_to(0.6, [1.3, 0.2])]),
            );
        }
    }

    fn show(&mut self, battle: &Battle, hero: &Hero, ui: &mut Ui) {
        let stats = battle.foe.stats();
        ui.set_value(
            self.foe_health,
            battle.foe_health as f32 / stats.health as f32,
        );
        ui.set_value(self.foe_timer, battle.wind_up / stats.seconds_a_blow);
        ui.set_value(self.energy, battle.energy / MOST_ENERGY);
        ui.set_text(
            self.energy_count,
            DIGITS[(battle.energy as usize).min(DIGITS.len() - 1)],
        );
        if self.seen.2.replace(battle.block) != Some(battle.block) {
            ui.set_text(self.block, &battle.block.to_string());
        }
        for (slot, card) in self.cards.iter_mut().enumerate() {
            card.show(ui, battle.hand[slot], battle.can_play(slot, hero));
        }
    }
}

impl Behaviour<World> for BattleView {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.show_value("health", World::hero, Hero::HEALTH_BAR)?;
        let field = controls.node("field")?;
        if let Some(options) = controls.ui.options_mut(field) {
            options.drop_target = true;
        }
        Ok(Self {
            cards: (0..HAND)
                .map(|slot| Card::bind(controls, slot))
                .collect::<Result<_, _>>()?,
            foe: controls.image("foe")?,
            foe_name: controls.label("foe_name")?,
            foe_health: controls.progress("foe_health")?,
            foe_timer: controls.progress("foe_timer")?,
            foe_damage: controls.label("foe_damage")?,
            hero: controls.node("hero")?,
            hero_damage: controls.label("hero_damage")?,
            block: controls.label("block")?,
            energy: controls.progress("energy")?,
            energy_count: controls.label("energy_count")?,
            seen: (0, 0, None),
        })
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        let Progress {
            battle: Some(battle),
            hero,
            ..
        } = &scope.context.progress
        else {
            return Ok(());
        };
        ui.set_picture(self.foe, sprite(battle.foe.stats().id));
        ui.set_text_key(self.foe_name, battle.foe.stats().name);
        self.seen = (battle.blows, hero.health(), None);
        self.show(battle, hero, ui);
        Ok(())
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        let is_played = matches!(
            event.kind,
            EventKind::Clicked | EventKind::Dropped { target: Some(_) }
        );
        if let Some(slot) = self
            .cards
            .iter()
            .position(|card| card.node == event.node)
            .filter(|_| is_played)
        {
            self.play(slot, ui, scope);
        }
        Ok(())
    }

    fn update(&mut self, _: f32, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        let World {
            assets,
            progress:
                Progress {
                    battle: Some(battle),
                    hero,
                    ..
                },
            ..
        } = &mut *scope.context
        else {
            return Ok(());
        };
        if battle.blows != self.seen.0 {
            ui.actions.run(
                self.foe,
                Action::scale_to(0.08, [1.3; 2]).then(Action::scale_to(0.25, [1.0; 2])),
            );
            flash(
                ui,
                self.hero,
                self.hero_damage,
                self.seen.1.saturating_sub(hero.health()),
            );
            assets.play_effect("sounds/hurt.ogg");
        }
        self.seen.0 = battle.blows;
        self.seen.1 = hero.health();
        self.show(battle, hero, ui);
        Ok(())
    }
}
