//! Any calls and input, made from outside and from within callbacks, on screens that are live
//! widget trees.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::{
    Affine2, Color, Composition, DrawList, InputEvent, Key, KeyState, Navigation, Phase, Vec2,
};
use kelapa_gui_registry::{
    Diagnostic, Registry, Requests, Response, Scope, Screen, Showing, Table, Value,
};
use kelapa_layout_json::{ReadOptions, read};
use kelapa_source::MemoryFiles;
use kelapa_widgets::{Bare, EventKind, Ui};

const TABLE: &str =
    "name,layer,modal,keep,transition,seconds\na\nb,0,,yes,fade\nc,1,yes,,pop\nd,2,,,,1";
const LAYOUT: &str = r#"{"kelapa_layout": 2, "design": [256, 256], "root": {"children": [
    {"type": "list", "size": [100, 100], "children": [{"type": "button", "size": [90, 90]}, {"type": "check_box", "size": [90, 90]}]},
    {"type": "pages", "x": 100, "size": [100, 100], "children": [{"type": "panel"}, {"type": "slider"}]},
    {"type": "text_field", "y": 100, "size": [100, 50], "max_length": 3},
    {"type": "scroll_bar", "x": 200, "size": [20, 100]}, {"type": "text_area", "x": 100, "y": 100, "size": [50, 50]},
    {"type": "drop_down", "y": 150, "size": 50, "options": ["a", "b"], "tooltip": "tip"},
    {"type": "tabs", "x": 120, "y": 150, "size": 50, "options": ["a", "b"]},
    {"type": "radio_group", "x": 170, "y": 150, "size": 50, "options": ["a", "b"]},
    {"type": "stepper", "y": 200, "size": [100, 50]}, {"x": 150, "y": 200, "size": 50, "drop_target": true},
    {"x": 100, "y": 200, "size": 50, "payload": 1, "menu": ["a", "b"]}]}}"#;

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Request {
    Open(u8),
    Enqueue(u8),
    Close(u8),
    Delete(u8),
    Back,
}

#[derive(Arbitrary, Debug)]
enum Step {
    Ask(Request),
    /// The next callback makes it.
    Plant(Request),
    Touch {
        finger: bool,
        phase: u8,
        at: [u8; 2],
    },
    Wheel {
        at: [u8; 2],
        notches: [f32; 2],
    },
    Key(u8),
    Text(char),
    Update(f32),
    SetPending(bool),
    Compose(char),
    Menu,
}

#[derive(Default)]
struct World {
    planted: Vec<Request>,
    is_pending: bool,
    loaded: i32,
    open: i32,
    pressed: i32,
}

fn ask(requests: &mut Requests, request: Request) {
    let name = |choice: u8| ["a", "b", "c", "d", "unknown"][usize::from(choice % 5)];
    match request {
        Request::Open(choice) => _ = requests.open(name(choice), Value::NONE),
        Request::Enqueue(choice) => requests.enqueue(name(choice), Value::NONE),
        Request::Close(choice) => requests.close_named(name(choice)),
        Request::Delete(choice) => requests.delete(name(choice)),
        Request::Back => requests.back(),
    }
}

struct Live(Ui<Bare>);

impl Live {
    fn react(&mut self, scope: &mut Scope<'_, World>) {
        for event in self.0.events() {
            scope.context.pressed += match event.kind {
                EventKind::Pressed => 1,
                EventKind::Clicked | EventKind::Cancelled | EventKind::Dropped { .. } => -1,
                _ => 0,
            };
        }
        scope
            .context
            .planted
            .pop()
            .into_iter()
            .for_each(|request| ask(scope, request));
    }
}

impl Screen<World> for Live {
    fn enter(&mut self, _: Value, scope: &mut Scope<'_, World>) {
        scope.context.open += 1;
        self.react(scope);
    }

    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, World>) -> Response {
        let response = self.0.input(event, &mut Bare);
        self.react(scope);
        response
    }

    fn update(&mut self, dt: f32, scope: &mut Scope<'_, World>) {
        self.0.update(dt, &mut Bare);
        self.react(scope);
    }

    fn draw(&mut self, _: Showing, _: &mut World) {
        self.0.draw(
            &mut Bare,
            Affine2::IDENTITY,
            Color::WHITE,
            &mut DrawList::new(),
        );
    }

    fn exit(&mut self, scope: &mut Scope<'_, World>) {
        scope.context.open -= 1;
        self.react(scope);
    }

    fn unload(&mut self, world: &mut World) {
        world.loaded -= 1;
    }
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let tree = read("", LAYOUT, &mut MemoryFiles::new(), &ReadOptions::default())
        .unwrap()
        .tree;
    let mut screens = Registry::new(
        Table::parse("", TABLE).unwrap(),
        move |_, world: &mut World| {
            if world.is_pending {
                return Err(Diagnostic::pending(""));
            }
            world.loaded += 1;
            Ok(Box::new(Live(Ui::new(tree.clone()))))
        },
    );
    let world = &mut World::default();
    let point = |at: [u8; 2]| Vec2::from(at.map(f32::from));
    for step in steps {
        match step {
            Step::Ask(request) => _ = screens.request(world, |requests| ask(requests, request)),
            Step::Plant(request) => world.planted.push(request),
            Step::Touch { finger, phase, at } => {
                let phase =
                    [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][usize::from(phase % 4)];
                _ = screens.input(InputEvent::touch(finger.into(), phase, point(at)), world);
            }
            Step::Wheel { at, notches } => {
                _ = screens.input(
                    InputEvent::Wheel {
                        position: point(at),
                        notches: notches.into(),
                    },
                    world,
                )
            }
            Step::Key(choice) => {
                let keys = [
                    Key::Tab,
                    Key::Left,
                    Key::Right,
                    Key::Down,
                    Key::Enter,
                    Key::Escape,
                    Key::Backspace,
                    Key::Home,
                ];
                _ = screens.input(
                    InputEvent::key(keys[usize::from(choice % 8)], KeyState::Down),
                    world,
                );
            }
            Step::Text(letter) => _ = screens.input(InputEvent::Text(letter), world),
            Step::Compose(letter) => {
                _ = screens.input(InputEvent::Compose(Composition::Add(letter)), world)
            }
            Step::Menu => _ = screens.input(InputEvent::Navigate(Navigation::Menu), world),
            Step::Update(dt) => _ = screens.update(dt, world),
            Step::SetPending(is_pending) => world.is_pending = is_pending,
        }
        screens.draw(world);
        assert_eq!(screens.open_names().count() as i32, world.open);
    }
    screens.delete_all(world);
    assert_eq!((world.loaded, world.open, world.pressed), (0, 0, 0));
});
