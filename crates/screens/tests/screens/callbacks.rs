use crate::rig::*;
use kelapa_gui_registry::{Scope, Value};
use kelapa_screens::*;
use kelapa_source::Diagnostic;
use kelapa_widgets::Event;

struct Listener;

impl Behaviour<World> for Listener {
    fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn callback(
        &mut self,
        name: &str,
        event: &Event,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        scope.context.log.push(format!("{name} {:?}", event.kind));
        Ok(())
    }

    fn raise(&mut self, _: Value, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        scope.context.log.push("raised".into());
        Ok(())
    }
}

#[test]
fn a_callback_is_due_as_its_trigger_says_and_an_order_is_obeyed_once() {
    let cases = [
        ("click", "open:gallery Clicked, raised"),
        (
            "touch",
            "open:gallery Pressed, open:gallery Clicked, raised",
        ),
        ("event", "open:gallery Toggled(true), raised"),
    ];
    for (on, expected) in cases {
        let node = format!(
            r#"{{"type": "check_box", "size": 10, "callback": {{"name": "open:gallery", "on": "{on}"}}}}"#
        );
        let (mut screens, mut world) = start();
        put(&mut world, &[("gallery.json", &layout_of(&node))]);
        screens.register("gallery", layout::<Listener, _>).unwrap();
        screens.open("gallery", Value::NONE, &mut world).unwrap();
        screens.update(1.0, &mut world).unwrap();
        click(&mut screens, &mut world).unwrap();
        assert_eq!(world.log.join(", "), expected);
    }
}
