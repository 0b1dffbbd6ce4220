use crate::rig;
use kelapa::gui_registry::{Registry, Value};
use kelapa::model::{Listeners, Plan, Setup, model};
use kelapa::screens::{self, Behaviour, Controls, Scene, layout};
use kelapa::source::Diagnostic;
use kelapa::{Assets, InputEvent, Phase, Vec2};

model! {
    #[model(serde)]
    struct Options {
        volume: f32 = 0.25,
        is_muted: bool,
        name: String = "[Ayu".into(),
        heard: f32 = |&volume, &is_muted| if is_muted { 0.0 } else { volume },
    }
}

struct World {
    assets: Assets,
    options: Options,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

fn options(world: &mut World) -> &mut Options {
    &mut world.options
}

struct Form<const IS_WRONG: bool>;

impl<const IS_WRONG: bool> Behaviour<World> for Form<IS_WRONG> {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.bind(
            "volume",
            |world: &mut World| &mut world.options,
            Options::VOLUME,
        )?;
        controls.bind("mute", options, Options::IS_MUTED)?;
        controls.bind("name", options, Options::NAME)?;
        controls.show("title", options, Options::NAME)?;
        controls.show_value(
            if IS_WRONG { "title" } else { "meter" },
            options,
            Options::HEARD,
        )?;
        Ok(Self)
    }
}

fn start() -> (Registry<World>, World) {
    let mut files = rig::files();
    let form = r#"{"name": "volume", "type": "slider", "size": [100, 10]},
        {"name": "mute", "type": "check_box", "y": 10, "size": [10, 10]},
        {"name": "name", "type": "text_field", "y": 20, "size": [100, 10], "font_size": 8},
        {"name": "title", "text": "", "markup": true, "y": 30}, {"name": "meter", "type": "progress", "y": 40}"#;
    files.insert("bare.json", rig::layout(form));
    let mut world = World {
        assets: rig::start(files).1,
        options: Options::new(),
    };
    let mut screens = screens::load("screens.csv", &mut world.assets).unwrap();
    screens.register("bare", layout::<Form<false>, _>).unwrap();
    (screens, world)
}

fn shown(screens: &mut Registry<World>) -> String {
    let ui = screens::ui(screens, "bare").unwrap();
    let [volume, mute, name, title, meter] =
        ["volume", "mute", "name", "title", "meter"].map(|name| ui.tree.find(name).unwrap());
    let (volume, mute, meter) = (
        ui.value(volume).unwrap(),
        ui.is_checked(mute).unwrap(),
        ui.value(meter).unwrap(),
    );
    format!(
        "{volume} {mute} {} {} {meter}",
        ui.text(name).unwrap(),
        ui.text(title).unwrap()
    )
}

#[test]
fn a_binding_works_in_both_directions_and_follows_a_replaced_model() {
    let (mut screens, mut world) = start();
    screens.open("bare", Value::NONE, &mut world).unwrap();
    assert_eq!(shown(&mut screens), "0.25 false [Ayu [[Ayu 0.25");

    for (x, y) in [(50.0, 5.0), (5.0, 15.0), (95.0, 25.0)] {
        for phase in [Phase::Down, Phase::Up] {
            screens
                .input(InputEvent::mouse(phase, Vec2::new(x, y)), &mut world)
                .unwrap();
        }
    }
    screens.input(InputEvent::Text('!'), &mut world).unwrap();
    assert_eq!(
        world.options,
        Options::new()
            .with_volume(0.5)
            .with_is_muted(true)
            .with_name("[Ayu!".into())
    );
    assert_eq!(shown(&mut screens), "0.5 true [Ayu! [[Ayu! 0");

    world.options = Options::new().with_volume(1.0).with_name("B".into());
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(shown(&mut screens), "1 false B B 1");
}

#[test]
fn a_binding_follows_a_replaced_tree() {
    let (mut screens, mut world) = start();
    screens.open("bare", Value::NONE, &mut world).unwrap();
    let saved = screens::ui(&mut screens, "bare").unwrap().tree.clone();
    world.options.set_volume(1.0);
    screens.update(0.1, &mut world).unwrap();

    let edited = r#"{"name": "meter", "type": "progress"}, {"name": "title", "text": ""},
        {"name": "name", "type": "text_field", "y": 20}, {"name": "mute", "type": "check_box", "size": [10, 10]},
        {"name": "volume", "type": "slider", "y": 40}"#;
    let edited = String::from_utf8(rig::layout(edited)).unwrap();
    let edited =
        kelapa::layout_json::read("bare.json", &edited, &mut rig::files(), &Default::default())
            .unwrap()
            .tree;
    for (tree, expected) in [
        (saved, "1 false [Ayu [[Ayu 1"),
        (edited, "1 false [Ayu [Ayu 1"),
    ] {
        screens::ui(&mut screens, "bare").unwrap().tree = tree;
        screens.update(0.1, &mut world).unwrap();
        assert_eq!(shown(&mut screens), expected);
    }
    for phase in [Phase::Down, Phase::Up] {
        screens
            .input(InputEvent::mouse(phase, Vec2::new(5.0, 5.0)), &mut world)
            .unwrap();
    }
    assert!(world.options.is_muted());
}

struct Fade;

impl Plan<World> for Fade {
    fn models(&mut self, setup: &mut Setup<'_, World>) {
        setup.context.options = Options::new().with_volume(1.0).with_name("A".into());
        let options = setup.model(options);
        setup.on(options, Options::VOLUME, |world, _, _| {
            _ = world.options.set_name("B".into())
        });
    }

    fn updaters(&mut self, setup: &mut Setup<'_, World>) {
        setup.updater(|dt: f32, world: &mut World| {
            world.options.edit_volume(|volume| *volume -= dt)
        });
    }
}

#[test]
fn a_scene_shows_its_frame_and_takes_its_screens_and_subscriptions_with_it() {
    let ((mut screens, mut world), mut listeners) = (start(), Listeners::new());
    screens.open("shop", Value::NONE, &mut world).unwrap();
    let mut scene = Scene::enter(
        Fade,
        &["shop", "bare"],
        &mut world,
        &mut screens,
        &mut listeners,
    )
    .unwrap();
    assert_eq!(shown(&mut screens), "1 false A A 1");
    scene
        .frame(0.5, &mut world, &mut screens, &mut listeners)
        .unwrap();
    assert_eq!(shown(&mut screens), "0.5 false B B 0.5");
    scene
        .exit(&mut world, &mut screens, &mut listeners)
        .unwrap();
    assert_eq!(
        (screens.open_names().collect(), listeners.len()),
        (vec!["shop"], 0)
    );

    screens.register("bare", layout::<Form<true>, _>).unwrap();
    let refusal = Scene::enter(
        Fade,
        &["bag", "bare"],
        &mut world,
        &mut screens,
        &mut listeners,
    )
    .err()
    .unwrap();
    assert_eq!(
        refusal.message(),
        "expected `title` to be a progress bar or a slider, found label"
    );
    assert_eq!(
        (screens.open_names().collect(), listeners.len()),
        (vec!["shop"], 0)
    );
}
