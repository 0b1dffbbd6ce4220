//! The shop and the bag: two lists of items, each with a number and a button.

use super::sprite;
use crate::items::{Effect, Item, WARES};
use crate::progress::{FULL_HEALTH, Hero, Progress};
use crate::world::{World, complain};
use kelapa::gui_registry::{Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind, List};
use std::marker::PhantomData;

/// What tells the two apart.
pub(super) trait Counter: Send + Sync + 'static {
    fn stock(progress: &Progress) -> Vec<(Item, u32)>;

    fn number(count: u32) -> String;

    /// The title of an item's button, if it has one.
    fn verb(item: Item) -> Option<&'static str>;

    /// A refusal is the English for a toast.
    fn act(item: Item, number: u32, progress: &mut Progress) -> Result<(), &'static str>;
}

pub(super) struct Shop;

impl Counter for Shop {
    fn stock(_: &Progress) -> Vec<(Item, u32)> {
        WARES.into()
    }

    fn number(price: u32) -> String {
        price.to_string()
    }

    fn verb(_: Item) -> Option<&'static str> {
        Some("Buy")
    }

    fn act(
        item: Item,
        price: u32,
        Progress { hero, bag, .. }: &mut Progress,
    ) -> Result<(), &'static str> {
        if item.facts().card.is_none() && bag.count(item) > 0 {
            return Err("You already have one.");
        }
        hero.set_gold(hero.gold().checked_sub(price).ok_or("Not enough gold.")?);
        bag.add(item, 1);
        Ok(())
    }
}

pub(super) struct Belongings;

impl Counter for Belongings {
    fn stock(progress: &Progress) -> Vec<(Item, u32)> {
        progress.bag.iter().collect()
    }

    fn number(count: u32) -> String {
        format!("× {count}")
    }

    fn verb(item: Item) -> Option<&'static str> {
        matches!(item.facts().card, Some((_, Effect::Heal(_)))).then_some("Use")
    }

    fn act(
        item: Item,
        _: u32,
        Progress { hero, bag, .. }: &mut Progress,
    ) -> Result<(), &'static str> {
        let Some((_, Effect::Heal(health))) =
            item.facts().card.filter(|_| hero.health() < FULL_HEALTH)
        else {
            return Err("You are in full health.");
        };
        hero.heal(health);
        bag.take(item, 1);
        Ok(())
    }
}

pub(super) struct Goods<C> {
    list: List<Item>,
    stock: Vec<(Item, u32)>,
    counter: PhantomData<C>,
}

fn fill<C: Counter>(ui: &mut Ui, row: NodeId, (item, number): (Item, u32)) -> Option<()> {
    let [icon, name, about, amount, button] =
        ["icon", "name", "about", "number", "act"].map(|part| ui.tree.find_under(row, part));
    ui.set_picture(icon?, sprite(item.facts().id));
    ui.set_text_key(name?, item.facts().name);
    ui.set_text_key(about?, item.facts().about);
    ui.set_text(amount?, &C::number(number));
    ui.set_visible(button?, C::verb(item).is_some());
    ui.set_text_key(button?, C::verb(item)?);
    Some(())
}

impl<C: Counter> Behaviour<World> for Goods<C> {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.show("gold", World::hero, Hero::GOLD)?;
        // A player who taps Enter through a dialogue must not buy anything.
        let done = controls.button("close")?;
        if let Some(options) = controls.ui.options_mut(done) {
            options.is_first_focus = true;
        }
        Ok(Self {
            list: controls.list("ware")?,
            stock: Vec::new(),
            counter: PhantomData,
        })
    }

    fn enter(&mut self, _: Value, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        self.stock = C::stock(&scope.context.progress);
        Ok(())
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        if event.kind != EventKind::Clicked {
            return Ok(());
        }
        let Some(&(item, number)) = self
            .stock
            .iter()
            .find(|(item, _)| Some(item) == self.list.key_of(ui, event.node))
        else {
            return Ok(());
        };
        match C::act(item, number, &mut scope.context.progress)
            .map_err(|refusal| scope.context.words(refusal))
        {
            Ok(()) => scope.context.assets.play_effect("sounds/coin.ogg"),
            Err(words) => complain(scope, words),
        }
        self.stock = C::stock(&scope.context.progress);
        self.list.refill();
        Ok(())
    }

    fn update(&mut self, _: f32, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        let stock = &self.stock;
        self.list.show(
            ui,
            &mut scope.context.assets,
            stock.len(),
            |at| stock[at].0,
            |ui, row, at| _ = fill::<C>(ui, row, stock[at]),
        )?;
        Ok(())
    }
}
