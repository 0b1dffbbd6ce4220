//! What release 1 stored opens whole. It wrote the files in `released`, which must never change.

use kelapa::app::{Error, Flow, Game, Headless, Recording};
use kelapa::assets::Disk;
use kelapa::fsm::{Agenda, Chart, Machine, Reaction, Stack};
use kelapa::model::model;
use kelapa::resolution::{Policy, Resolution, Surface, View};
use kelapa::saves::Saves;
use kelapa::source::MemoryFiles;
use kelapa::tilemap_collision as collision;
use kelapa::{Assets, InputEvent, UVec2, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/facade/released");

kelapa::fsm::states! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    enum Guard { Asleep, Awake }
}

impl Chart for Guard {
    type Event = u8;
    type Context = ();

    fn handle(self, _: &u8, (): &mut (), _: &mut Agenda<'_, Self>) -> Reaction<Self> {
        Reaction::Handled
    }
}

model! {
    #[model(serde)]
    struct Purse {
        gold: u32,
        is_rich: bool = |&gold| gold > 9,
    }
}

/// Each of our types that a game can put into a save. The script crate has its own runs.
#[derive(Serialize, Deserialize)]
struct Everything {
    shapes: (kelapa::Color, kelapa::Flip, kelapa::Rect, kelapa::Insets),
    styles: (Vec<kelapa::Blend>, Vec<kelapa::Filter>),
    events: Vec<InputEvent>,
    screens: (Vec<Policy>, Resolution, Surface),
    bodies: (
        collision::Body,
        collision::FloatBody,
        collision::Platform,
        collision::Character,
        collision::Character,
    ),
    tiles: (
        collision::CellRect,
        collision::Contacts,
        Vec<collision::Outside>,
        Vec<collision::Kind>,
    ),
    states: (Machine<Guard>, Stack<Guard>),
    purse: Purse,
    script: (kelapa::script::Variables, Vec<kelapa::script::Reply>),
}

/// A later release may write more keys, but loses and changes none.
#[track_caller]
fn assert_holds(now: &Value, released: &Value) {
    match (now, released) {
        (Value::Object(_), Value::Object(keys)) => keys
            .iter()
            .for_each(|(key, value)| assert_holds(&now[key], value)),
        (Value::Array(now), Value::Array(released)) if now.len() == released.len() => {
            now.iter()
                .zip(released)
                .for_each(|(now, released)| assert_holds(now, released));
        }
        _ => assert_eq!(now, released),
    }
}

fn written_again(value: &impl Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_save_of_each_of_our_types_opens_whole() {
    let mut saves = Saves::new(Disk::new(FOLDER));
    let restored = saves.load::<Everything>("everything").unwrap().unwrap();
    assert_eq!(restored.damage, None);
    assert_holds(
        &written_again(&restored.data),
        &saves.load("everything").unwrap().unwrap().data,
    );
}

/// Notes each event with the number of updates before it.
pub(crate) struct Listener {
    assets: Assets,
    updates: u32,
    heard: Vec<(u32, InputEvent)>,
}

impl Listener {
    pub(crate) fn start() -> Headless<Self> {
        let game = Self {
            assets: Assets::new(MemoryFiles::new()),
            updates: 0,
            heard: Vec::new(),
        };
        Headless::new(game, UVec2::new(200, 100))
    }
}

impl Game for Listener {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(100.0, 50.0), Policy::ShowAll)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.heard.push((self.updates, event));
        Ok(())
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        self.updates += 1;
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {}
}

#[test]
fn a_recording_gives_the_game_what_it_was_given() {
    let mut run = Listener::start();
    run.replay(
        Recording::parse("recording.json", include_str!("released/recording.json")).unwrap(),
        60,
    )
    .unwrap();
    let released = serde_json::from_str(include_str!("released/heard.json")).unwrap();
    let game = run.game();
    assert_holds(&written_again(&(game.updates, &game.heard)), &released);
}
