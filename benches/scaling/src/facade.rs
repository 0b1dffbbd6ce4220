//! Screens with bindings, saves and recordings.

use crate::inputs::{FRAME, assets, buttons, fraction, joined, layout};
use crate::model::Counter;
use crate::{Row, time};
use kelapa::Assets;
use kelapa::action::Action;
use kelapa::app::Recording;
use kelapa::gui_registry::{Registry, Value};
use kelapa::saves::Saves;
use kelapa::screens::{self, Behaviour, Controls};
use kelapa::source::{Diagnostic, MemoryFiles};

struct World {
    assets: Assets,
    counter: Counter,
    buttons: usize,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

/// Every button shows the counter.
struct Panel;

impl Behaviour<World> for Panel {
    fn bind(controls: &mut Controls<'_>, world: &mut World) -> Result<Self, Diagnostic> {
        for at in 0..world.buttons {
            controls.show(
                &format!("b{at}"),
                |world: &mut World| &mut world.counter,
                Counter::COUNT,
            )?;
        }
        Ok(Self)
    }
}

fn closed(count: usize) -> (Registry<World>, World) {
    let files = [
        ("panel.json", layout("panel", &buttons(count))),
        ("screens.csv", "name,file\npanel,panel.json".into()),
    ];
    let mut assets = assets(MemoryFiles::from(files));
    let mut screens = screens::load("screens.csv", &mut assets).unwrap();
    screens
        .register("panel", screens::layout::<Panel, _>)
        .unwrap();
    (
        screens,
        World {
            assets,
            counter: Counter::new(),
            buttons: count,
        },
    )
}

fn drawn(count: usize) -> (Registry<World>, World) {
    let (mut screens, mut world) = closed(count);
    screens.open("panel", Value::NONE, &mut world).unwrap();
    screens.draw(&mut world);
    (screens, world)
}

pub(crate) const ROWS: &[Row] = &[
    ("open a screen, bindings", 500, |count| {
        let (mut screens, mut world) = closed(count);
        time(|| screens.open("panel", Value::NONE, &mut world).unwrap())
    }),
    ("10 frames, changing bindings", 500, |count| {
        let (mut screens, mut world) = drawn(count);
        time(|| {
            for frame in 1..=10 {
                world.counter.set_count(frame);
                screens.update(FRAME, &mut world).unwrap();
                screens.draw(&mut world);
                world.assets.list.clear();
            }
        })
    }),
    ("an event from each, bound controls", 500, |count| {
        let (mut screens, mut world) = drawn(count);
        let ui = screens::ui(&mut screens, "panel").unwrap();
        ui.tree
            .children(ui.tree.root())
            .iter()
            .for_each(|&button| _ = ui.actions.run(button, Action::call("done")));
        time(|| screens.update(FRAME, &mut world).unwrap())
    }),
    ("save twice and load, numbers", 50_000, |count| {
        let (mut saves, numbers) = (
            Saves::new(MemoryFiles::new()),
            Vec::from_iter((0..count).map(fraction)),
        );
        time(|| {
            (0..2).for_each(|_| saves.save("game", &numbers).unwrap());
            saves.load::<Vec<f32>>("game").unwrap()
        })
    }),
    ("read and write a recording, events", 10_000, |count| {
        let events = joined(count, ",", |at| {
            format!(r#"[{at}, {{"Input": {{"Text": "a"}}}}]"#)
        });
        let text =
            format!(r#"{{"kelapa_recording": 1, "steps": {count}, "happenings": [{events}]}}"#);
        time(|| Recording::parse("recording", &text).unwrap().to_json())
    }),
];
