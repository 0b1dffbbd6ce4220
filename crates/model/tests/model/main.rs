//! Models, as a game uses them.

mod controller;
mod declaring;
mod listening;
mod properties;
mod replacing;

use kelapa_model::{Listeners, Tracked, model};

#[derive(Clone, Debug, PartialEq)]
enum Event {
    Hit(u8),
    Died { killer: &'static str, level: u32 },
}

model! {
    #[model(events = Event, queue = 4, update = Self::age)]
    struct Hero {
        sum: i32 = |a, b| a + b,
        b: i32 = |&a, &y| a / 4 + y,
        a: i32 = |x| x * 2,
        x: i32 = 1,
        y: i32,
        is_far: bool = |&sum| sum > 20,
        time_alive: f32,
        name: String = "Ayu".into(),
        bag: Vec<u8>,
        load: usize = |bag| bag.len(),
    }
}

impl Hero {
    fn age(&mut self, dt: f32) {
        self.set_time_alive(self.time_alive() + dt);
    }
}

#[derive(Default)]
struct World {
    hero: Hero,
    enemy: Option<Hero>,
    log: Vec<String>,
}

/// These are `Send` and `Sync` even beside a context that is neither.
const _: () = {
    use kelapa_model::{
        Computed, Controller, Field, FieldWatch, Fields, ListWatch, Requests, Watch,
    };
    type Local = std::rc::Rc<()>;
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Listeners<Local>, Controller<Local>, Requests<Local>)>();
    is_shareable::<(
        Hero,
        Tracked<Hero>,
        Field<Hero, i32>,
        Computed<Hero, i32>,
        Fields<Hero>,
    )>();
    is_shareable::<(Watch<Hero>, FieldWatch<Hero, i32>, ListWatch<i32>)>();
};
fn tracked() -> (World, Listeners<World>, Tracked<Hero>) {
    let mut world = World::default();
    let mut listeners = Listeners::<World>::new();
    let hero = listeners.track(&mut world, |world| &mut world.hero);
    (world, listeners, hero)
}
