//! A game that is nothing but screens: its own, and the ready menus.

use kelapa::app::{Error, Flow, Game, Headless};
use kelapa::gui_registry::{Registry, Value};
use kelapa::input::{Bindings, Controls, Source};
use kelapa::menus::{self, Profile};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::{Assets, InputEvent, Key, UVec2, Vec2, screens, source::MemoryFiles};

pub const SCREENS: [&str; 7] = [
    "hud", "dialog", "toast", "settings", "keys", "slots", "question",
];

const TABLE: &str = "name,file,layer,modal,keep,transition,seconds,adapt
hud,controls.json,0,,yes,,,safe-area
dialog,controls.json,1,yes,,pop,,shrink
toast,controls.json,3,,,fade,1,fit
settings,menu.json,2,yes
keys,menu.json,2,yes,,left
slots,menu.json,2,yes,yes
question,menu.json,2,yes";

const MENU: &str = r#"{"kelapa_layout": 2, "design": [256, 256], "root": {"type": "column", "children": [
    {"type": "drop_down", "name": "language", "options": ["English", "Polski"]},
    {"type": "slider", "name": "music"}, {"type": "check_box", "name": "fullscreen"},
    {"type": "row", "children": [
        {"type": "button", "name": "Jump", "text": ""}, {"type": "button", "name": "Run", "text": ""}]},
    {"type": "row", "name": "slot-1", "children": [
        {"type": "button", "name": "start", "text": "Go"}, {"type": "button", "name": "delete", "text": "No"},
        {"name": "summary", "text": ""}, {"name": "age", "text": ""}]},
    {"type": "row", "children": [
        {"type": "button", "name": "reset", "text": "Reset"}, {"type": "button", "name": "close:yes", "text": "Yes"}]}]}}"#;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Act {
    Jump,
    Run,
}

pub struct World {
    pub assets: Assets,
    profile: Profile<Act>,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

impl menus::Context for World {
    type Action = Act;

    fn profile(&mut self) -> (&mut Profile<Act>, &mut Assets) {
        (&mut self.profile, &mut self.assets)
    }

    fn play(&mut self) -> Result<(), screens::Error> {
        Ok(self.profile.save("The cave", &1)?)
    }
}

pub struct Menus {
    pub world: World,
    pub screens: Registry<World>,
    updates: u32,
}

/// The game with its HUD open.
pub fn start() -> Result<Headless<Menus>, Error> {
    let mut assets = Assets::new(MemoryFiles::from([
        ("screens.csv", TABLE),
        ("controls.json", include_str!("controls.json")),
        ("menu.json", MENU),
        ("en.json", r#"{"close": "Close"}"#),
        ("pl.json", r#"{"close": "Zamknij"}"#),
    ]));
    let bindings = Bindings::new()
        .with(Act::Jump, [Source::Key(Key::Space)])
        .with(Act::Run, [Source::Key(Key::Tab)]);
    let languages = &["en.json", "pl.json"];
    let profile = Profile::new(Controls::new(bindings), languages, &mut assets)?;
    let mut screens = screens::load("screens.csv", &mut assets)?;
    menus::register(&mut screens)?;
    let mut world = World { assets, profile };
    screens.open("hud", Value::NONE, &mut world)?;
    let game = Menus {
        world,
        screens,
        updates: 0,
    };
    Ok(Headless::new(game, UVec2::splat(256)))
}

impl Game for Menus {
    fn assets(&mut self) -> &mut Assets {
        &mut self.world.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::splat(256.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.screens.input(event, &mut self.world)?;
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.screens.update(dt, &mut self.world)?;
        // A recording may ask for any number of updates.
        self.updates += 1;
        Ok(if self.updates < 200 {
            Flow::Continue
        } else {
            Flow::Quit
        })
    }

    fn draw(&mut self, _: &View, _: f32) {
        self.screens.draw(&mut self.world);
    }
}
