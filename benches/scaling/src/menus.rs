//! String tables, and the ready menus.

use crate::inputs::{FRAME, assets, joined, layout};
use crate::{Row, time};
use kelapa::Assets;
use kelapa::gui_registry::{Registry, Value};
use kelapa::menus::{self, Profile};
use kelapa::screens;
use kelapa::source::MemoryFiles;

struct World {
    assets: Assets,
    profile: Profile<usize>,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

impl menus::Context for World {
    type Action = usize;

    fn profile(&mut self) -> (&mut Profile<usize>, &mut Assets) {
        (&mut self.profile, &mut self.assets)
    }

    fn play(&mut self) -> Result<(), screens::Error> {
        Ok(())
    }
}

/// A game with so many actions and texts, in which every screen is a column of these children.
fn game(count: usize, child: impl Fn(usize) -> String) -> (Registry<World>, World) {
    let names = ["settings", "keys", "slots", "question", "labels"];
    let rows = joined(names.len(), "\n", |at| format!("{},menu.json", names[at]));
    let strings = |word: &str| {
        let text = |at| format!(r#""t{at}": "{word} {{n, plural, one {{#}} other {{{at}}}}}""#);
        format!("{{{}}}", joined(count, ",", text))
    };
    let mut assets = assets(MemoryFiles::from([
        ("screens.csv", format!("name,file\n{rows}")),
        ("menu.json", layout("column", &joined(count, ",", child))),
        ("en.json", strings("Coins")),
        ("pl.json", strings("Monety")),
    ]));
    let controls = crate::input::controls(count);
    let profile = Profile::new(controls, &["en.json", "pl.json"], &mut assets).unwrap();
    let mut screens = screens::load("screens.csv", &mut assets).unwrap();
    menus::register(&mut screens).unwrap();
    (screens, World { assets, profile })
}

fn frame(screens: &mut Registry<World>, world: &mut World) {
    screens.update(FRAME, world).unwrap();
    screens.draw(world);
    world.assets.list.clear();
}

fn show(name: &str, screens: &mut Registry<World>, world: &mut World) {
    screens.open(name, Value::NONE, world).unwrap();
    (0..10).for_each(|_| frame(screens, world));
}

fn label(at: usize) -> String {
    format!(r#"{{"text_key": "t{at}"}}"#)
}

fn slot(at: usize) -> String {
    format!(
        r#"{{"name": "slot-{}", "children": [{{"name": "summary", "text": ""}}, {{"name": "age", "text": ""}},
        {{"type": "button", "name": "start"}}, {{"type": "button", "name": "delete"}}]}}"#,
        at + 1
    )
}

pub(crate) const ROWS: &[Row] = &[
    ("load a string table, texts", 1000, |count| {
        let (_, mut world) = game(count, label);
        time(|| world.assets.load_strings("pl.json").unwrap())
    }),
    ("switch the language, labels", 500, |count| {
        let (mut screens, mut world) = game(count, label);
        show("labels", &mut screens, &mut world);
        time(|| {
            world.assets.load_strings("pl.json").unwrap();
            frame(&mut screens, &mut world);
        })
    }),
    ("open the keys for 10 frames, actions", 20, |count| {
        let button = |at| format!(r#"{{"type": "button", "name": "{at}", "text": ""}}"#);
        let (mut screens, mut world) = game(count, button);
        time(|| show("keys", &mut screens, &mut world))
    }),
    ("open the slots for 10 frames, saves", 20, |count| {
        let (mut screens, mut world) = game(count, slot);
        for number in 1..=count {
            let name = format!("slot-{number}");
            world.profile.saves.save(&name, &[7; 30]).unwrap();
        }
        time(|| show("slots", &mut screens, &mut world))
    }),
];
