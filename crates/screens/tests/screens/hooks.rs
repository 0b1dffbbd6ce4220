use crate::rig::*;
use kelapa_core::*;
use kelapa_gui_registry::{Action, Entry, Scope, Showing, Value};
use kelapa_layout::{Fill, Node, Tree};
use kelapa_screens::*;
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};

struct Logger;

fn log(scope: &mut Scope<'_, World>, line: &str) -> Result<(), Error> {
    scope.context.log.push(line.into());
    Ok(())
}

impl Behaviour<World> for Logger {
    fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn enter(&mut self, _: Value, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        scope.actions.run((), Action::call("rung"));
        log(scope, "enter")
    }

    fn raise(&mut self, _: Value, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        log(scope, "raise")
    }

    fn cover(&mut self, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        log(scope, "cover")
    }

    fn reveal(&mut self, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        log(scope, "reveal")
    }

    fn called(
        &mut self,
        call: &'static str,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        log(scope, call)
    }

    fn event(
        &mut self,
        event: Event,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        if event.kind == EventKind::Clicked {
            log(scope, "click")
        } else {
            Ok(())
        }
    }

    fn result(
        &mut self,
        _: &Entry,
        result: Value,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        log(scope, result.get::<String>().unwrap())
    }

    fn draw(&mut self, _: Showing, _: Affine2, _: &Ui, world: &mut World) {
        world
            .log
            .push(format!("draw-over-{}", world.stage.list.quads().len()));
    }

    fn exit(&mut self, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        log(scope, "exit")
    }

    fn unbind(&mut self, world: &mut World) {
        world.log.push("unbind".into());
    }

    fn unload(&mut self, world: &mut World) {
        world.log.push("unload".into());
    }
}

#[test]
fn a_behaviour_gets_every_hook_and_its_buttons_still_open_screens() {
    let (mut screens, mut world) = start();
    screens.register("menu", layout::<Logger, _>).unwrap();
    for _ in 0..2 {
        screens.open("menu", Value::NONE, &mut world).unwrap();
    }
    screens.update(0.1, &mut world).unwrap();
    screens.draw(&mut world);
    for _ in 0..2 {
        click(&mut screens, &mut world).unwrap();
    }
    screens.close("menu", &mut world).unwrap();
    assert_eq!(
        world.log.join(" "),
        "enter raise rung draw-over-4 click cover reveal yes exit unbind unload"
    );
}

#[test]
fn a_hooks_error_names_the_screen_and_stops_the_button() {
    struct Refusing;

    impl Behaviour<World> for Refusing {
        fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
            Ok(Self)
        }

        fn event(
            &mut self,
            event: Event,
            _: &mut Ui,
            _: &mut Scope<'_, World>,
        ) -> Result<(), Error> {
            if event.kind == EventKind::Clicked {
                Err("not now".into())
            } else {
                Ok(())
            }
        }
    }

    let (mut screens, mut world) = start();
    screens.register("menu", layout::<Refusing, _>).unwrap();
    screens.open("menu", Value::NONE, &mut world).unwrap();
    assert_eq!(
        click(&mut screens, &mut world).unwrap_err().to_string(),
        "menu.json: not now"
    );
    screens.update(0.1, &mut world).unwrap();
    assert!(screens.open_names().eq(["menu"]));
}

#[test]
fn a_tree_made_in_code_is_a_screen() {
    let mut root = Node {
        name: "close".into(),
        touchable: true,
        ..Node::default()
    };
    root.look.fill = Fill::Solid(Color::WHITE);
    let (mut screens, mut world) = start();
    screens
        .register("made", tree::<Plain, _>(Tree::new(root, Vec2::splat(10.0))))
        .unwrap();
    for _ in 0..2 {
        let made = screens.open("made", Value::NONE, &mut world).unwrap();
        screens.draw(&mut world);
        assert_eq!(
            Rect::around(world.stage.list.quads()[0].corners),
            Rect::new(0.0, 0.0, 100.0, 50.0)
        );
        world.stage.list.clear();
        click(&mut screens, &mut world).unwrap();
        assert!(!screens.is_open(made));
    }
}
