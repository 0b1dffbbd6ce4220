use crate::{Hero, World, tracked};
use kelapa_model::{Controller, Plan, Setup, Updater};

struct Fight;

struct Walker;

impl Updater<World> for Walker {
    fn update(&mut self, _: f32, world: &mut World) {
        world.hero.edit_x(|x| *x += 1);
    }
}

impl Plan<World> for Fight {
    fn models(&mut self, setup: &mut Setup<'_, World>) {
        setup.context.log.push("models".into());
        setup.context.enemy = Some(Hero::new());
        setup.optional_model(|world| world.enemy.as_mut());
        // Named twice, it still ages once a frame.
        setup.optional_model(|world| world.enemy.as_mut());
    }

    fn views(&mut self, setup: &mut Setup<'_, World>) {
        setup.context.log.push("views".into());
        setup.view(|world| world.log.push("view".into()));
        let hero = setup.observe(|world| &mut world.hero);
        setup.on(hero, Hero::X, |world, _, _| {
            world.log.push("listener".into())
        });
        setup.on_event(hero, |_, _, _| {});
    }

    fn updaters(&mut self, setup: &mut Setup<'_, World>) {
        setup.context.log.push("updaters".into());
        setup.updater(Walker);
        setup.updater(|_: f32, world: &mut World| {
            world.log.push(format!(
                "aged {} {}",
                world.hero.time_alive(),
                world.enemy.as_ref().unwrap().time_alive()
            ));
        });
    }

    fn end(&mut self, world: &mut World) {
        world.enemy = None;
    }
}

#[test]
fn a_controller_works_in_the_documented_order_and_ends_only_its_own_subscriptions() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::X, |world, _, _| world.log.push("game".into()));
    let mut controller = Controller::start(Fight, &mut world, &mut listeners);
    controller.frame(0.5, &mut world, &mut listeners).unwrap();
    controller.end(&mut world, &mut listeners);
    world.hero.set_x(9);
    listeners.flush(&mut world).unwrap();
    assert_eq!(
        world.log.join(", "),
        "models, views, updaters, aged 0 0.5, game, listener, view, game"
    );
    assert!(world.enemy.is_none());
}

#[test]
fn a_hundred_thousand_scenes_leave_nothing_behind() {
    let (mut world, mut listeners, _) = tracked();
    let mut visit = || {
        Controller::start(Fight, &mut world, &mut listeners).end(&mut world, &mut listeners);
        world.log.clear();
    };
    visit();
    assert_eq!(
        allocation_counter::measure(|| (0..100_000).for_each(|_| visit())).bytes_current,
        0
    );
    assert!(listeners.is_empty());
}
