use crate::*;
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::window::WindowEvent;
use kelapa_bevy::kelapa_screens::kelapa_gui_registry::{Diagnostic, Scope};
use kelapa_bevy::kelapa_screens::kelapa_widgets::Event;
use kelapa_bevy::kelapa_screens::{Behaviour, Controls, Error, Strings, Ui};
use kelapa_bevy::screens::ScreenContext;

const HUD: &str = r#"{"kelapa_layout": 1, "design": [160, 90], "root": {"children": [
    {"type": "button", "name": "buy", "text": "Buy", "x": 100, "y": 10, "size": [40, 20]}
]}}"#;
const FORM: &str = r#"{"kelapa_layout": 1, "design": [160, 90], "root": {"children": [
    {"type": "text_field", "name": "name", "x": 0, "y": 60, "size": [80, 20]}
]}}"#;

/// A design unit is 2 of the window's logical pixels, and 4 physical ones.
fn shown() -> (App, TempDir) {
    shown_with(FORM)
}

/// The same, with this layout for the modal screen `form`.
pub(crate) fn shown_with(form: &str) -> (App, TempDir) {
    let table = "name,file,modal,transition\nhud,hud.json,no,none\nform,form.json,yes,none";
    let folder = folder(&[
        ("screens.csv", table),
        ("hud.json", HUD),
        ("form.json", form),
    ]);
    let mut app = headless(assets_in(&folder), ScreensPlugin);
    app.world_mut().spawn((Camera2d, ScreensCamera));
    let table = app.world().resource::<AssetServer>().load("screens.csv");
    let mut screens = Screens::new(table, Vec2::new(160.0, 90.0));
    screens.open("hud").unwrap();
    app.insert_resource(screens);
    until(&mut app, |world| world.resource::<Screens>().is_open("hud"));
    app.update();
    (app, folder)
}

pub(crate) fn screens(app: &mut App) -> Mut<'_, Screens> {
    app.world_mut().resource_mut()
}

pub(crate) fn window(world: &mut World) -> Entity {
    world
        .query_filtered::<Entity, With<Window>>()
        .single(world)
        .unwrap()
}

pub(crate) fn click(world: &mut World, position: Vec2) {
    let window = window(world);
    world.write_message(WindowEvent::from(CursorMoved {
        window,
        position,
        delta: None,
    }));
    for state in [Pressed, Released] {
        world.write_message(WindowEvent::from(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window,
        }));
    }
}

/// It reaches both the screens and Bevy's `ButtonInput`, as a key from winit does.
pub(crate) fn key(world: &mut World, key_code: KeyCode, logical_key: Key, state: ButtonState) {
    let text = match &logical_key {
        Key::Character(text) => Some(text.clone()),
        _ => None,
    };
    let input = KeyboardInput {
        key_code,
        logical_key,
        state,
        text,
        repeat: false,
        window: window(world),
    };
    world.write_message(WindowEvent::from(input.clone()));
    world.write_message(input);
}

#[test]
fn a_click_on_a_button_is_a_message_and_the_game_knows_that_it_was_taken() {
    let (mut app, _folder) = shown();
    click(app.world_mut(), Vec2::new(240.0, 40.0));
    let events = messages::<ScreenEvent>(&mut app, 1);
    assert_eq!(
        events
            .iter()
            .filter(|event| event.clicked("hud", "buy"))
            .count(),
        1
    );
    assert!(screens(&mut app).took_click());

    click(app.world_mut(), Vec2::new(120.0, 20.0));
    let events = messages::<ScreenEvent>(&mut app, 1);
    assert!(!events.iter().any(|event| event.clicked("hud", "buy")));
    assert!(!screens(&mut app).took_click());
}

#[test]
fn a_modal_screen_takes_typing_and_the_escape_that_closes_it() {
    let (mut app, _folder) = shown();
    screens(&mut app).open("form").unwrap();
    assert!(screens(&mut app).is_blocking());
    click(app.world_mut(), Vec2::new(40.0, 140.0));
    key(
        app.world_mut(),
        KeyCode::KeyQ,
        Key::Character("é".into()),
        Pressed,
    );
    app.update();
    assert!(screens(&mut app).took_key(KeyCode::KeyQ));
    let mut resource = screens(&mut app);
    let ui = resource.ui("form").unwrap();
    assert_eq!(ui.text(ui.tree.find("name").unwrap()), Some("é"));
    app.update();
    let window = window(app.world_mut());
    assert!(app.world().get::<Window>(window).unwrap().ime_enabled);

    // The first one ends the editing.
    for _ in 0..2 {
        for state in [Pressed, Released] {
            key(app.world_mut(), KeyCode::Escape, Key::Escape, state);
        }
        app.update();
        assert!(screens(&mut app).took_key(KeyCode::Escape));
    }
    assert!(!screens(&mut app).is_blocking());
}

#[derive(Resource)]
struct Bought;

struct Shop;

impl Behaviour<ScreenContext> for Shop {
    fn bind(_: &mut Controls<'_>, _: &mut ScreenContext) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn event(
        &mut self,
        event: Event,
        _: &mut Ui,
        scope: &mut Scope<'_, ScreenContext>,
    ) -> Result<(), Error> {
        if event.clicked("buy") {
            scope
                .context
                .commands
                .push(|world: &mut World| world.insert_resource(Bought));
        }
        Ok(())
    }
}

#[test]
fn a_saved_layout_shows_with_its_behaviour_even_after_a_bad_save() {
    let (mut app, folder) = shown();
    screens(&mut app).register::<Shop>("hud").unwrap();
    assert!(screens(&mut app).register::<Shop>("hood").is_err());
    save(&folder, "hud.json", "{");
    until(&mut app, |world| {
        !world.resource::<Screens>().is_open("hud")
    });
    save(
        &folder,
        "hud.json",
        &HUD.replace(r#""x": 100"#, r#""x": 0"#),
    );
    until(&mut app, |world| world.resource::<Screens>().is_open("hud"));

    click(app.world_mut(), Vec2::new(40.0, 40.0));
    app.update();
    assert!(app.world().contains_resource::<Bought>());
}

#[test]
fn a_file_that_the_table_does_not_lead_to_comes_on_a_later_frame() {
    let (mut app, folder) = shown();
    save(&folder, "id.json", r#"{"Buy": "Beli"}"#);
    let load = |world: &mut World, path| {
        Strings::load(
            path,
            &mut world.resource_mut::<Screens>().context.stage.files,
        )
    };
    assert!(load(app.world_mut(), "id.json").unwrap_err().is_pending());
    until(&mut app, |world| load(world, "id.json").is_ok());
    until(&mut app, |world| {
        !load(world, "gone.json").unwrap_err().is_pending()
    });
}

#[test]
fn a_still_screen_keeps_its_meshes_and_they_go_with_the_resource() {
    let (mut app, _folder) = shown();
    let meshes = |app: &mut App| {
        let mut pieces = app.world_mut().query::<&Mesh2d>();
        pieces
            .iter(app.world())
            .map(|mesh| mesh.id())
            .collect::<Vec<_>>()
    };
    let before = meshes(&mut app);
    assert!(!before.is_empty());
    steps(&mut app, 3);
    assert_eq!(meshes(&mut app), before);
    app.world_mut().remove_resource::<Screens>();
    app.update();
    assert!(meshes(&mut app).is_empty());
}
