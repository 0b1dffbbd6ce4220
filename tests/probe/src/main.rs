//! A game that prints what it is given. F2 opens a form, F4 switches fullscreen, and F8 changes the
//! title and hides the cursor. It refuses to close the first time. If it finds `screen.frag`, that
//! shades its picture.

use kelapa::app::{Cursor, Error, Flow, Game, Window, launch};
use kelapa::assets::encode_png;
use kelapa::gui_registry::{Registry, Response, Scope, Value};
use kelapa::input::{Axis, Bindings, Controls, Direction, Side, Source, TouchControl};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::screens::{self, Behaviour, Ui, layout};
use kelapa::source::{Diagnostic, Files, MemoryFiles};
use kelapa::widgets::{Event, EventKind};
use kelapa::{
    Assets, Bitmap, Color, InputEvent, Key, MaterialId, PadButton, Phase, Presence, UVec2, Vec2,
};

const SIZE: UVec2 = UVec2::new(480, 270);
const RUN: Axis<&str> = Axis::new("left", "right");
const CLIMB: Axis<&str> = Axis::new("up", "down");

const TABLE: &str = "name,file,modal\nform,form.json,yes";
const FORM: &str = r#"{"kelapa_layout": 2, "design": [480, 270], "root": {"type": "column", "children": [
    {"name": "field", "type": "text_field", "size": [480, 40]},
    {"name": "first", "type": "button", "size": [480, 40]},
    {"name": "second", "type": "button", "size": [480, 40]}]}}"#;

macro_rules! say {
    ($($words:tt)*) => { kelapa::console::print(&format_args!($($words)*)) };
}

struct Form;

impl Behaviour<Assets> for Form {
    fn bind(_: &mut screens::Controls<'_>, _: &mut Assets) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn event(&mut self, event: Event, ui: &mut Ui, _: &mut Scope<'_, Assets>) -> Result<(), Error> {
        if event.kind == EventKind::Edited {
            say!("holds [{}]", ui.text(event.node).unwrap_or_default());
        } else if let Some(node) = ui.tree.node(event.node) {
            say!("{} {:?}", node.name, event.kind);
        }
        Ok(())
    }
}

struct Probe {
    assets: Assets,
    screens: Registry<Assets>,
    controls: Controls<&'static str>,
    shader: Option<MaterialId>,
    status: String,
    has_refused: bool,
}

impl Probe {
    fn new() -> Result<Self, Error> {
        let icon = Bitmap::filled(UVec2::new(4, 2), Color::rgb(255, 0, 0))?;
        let mut files = MemoryFiles::from([("screens.csv", TABLE), ("form.json", FORM)]);
        files.insert("icon.png", encode_png("icon.png", &icon)?);
        let mut assets = Assets::new(files);
        if let Ok(note) = assets.files.text("note.txt") {
            say!("note [{note}]");
        }
        let mut screens = screens::load("screens.csv", &mut assets)?;
        screens.register("form", layout::<Form, _>)?;

        let way = |place, direction| {
            [
                Source::Key(Key::Char(place)),
                Source::Stick(Side::Left, direction),
            ]
        };
        let bindings = Bindings::new()
            .with("left", way('a', Direction::Left))
            .with("right", way('d', Direction::Right))
            .with("up", way('w', Direction::Up))
            .with("down", way('s', Direction::Down))
            .with(
                "jump",
                [Source::Key(Key::Space), Source::Pad(PadButton::South)],
            );
        let mut controls = Controls::new(bindings);
        controls.touch.add(TouchControl::stick(
            RUN,
            CLIMB,
            Vec2::new(60.0, -60.0),
            40.0,
        ));
        controls
            .touch
            .add(TouchControl::button("jump", Vec2::new(-50.0, -50.0), 30.0));
        Ok(Self {
            shader: assets.material("screen.frag").ok(),
            assets,
            screens,
            controls,
            status: String::new(),
            has_refused: false,
        })
    }
}

impl Game for Probe {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(SIZE.as_vec2(), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match event {
            InputEvent::Key(key) => say!("key {:?} at {:?} {:?}", key.key, key.place, key.state),
            InputEvent::Pointer(pointer) if pointer.phase == Phase::Move => {}
            InputEvent::Pointer(pointer) => say!(
                "{:?} {:?} {:?} {}",
                pointer.id,
                pointer.button,
                pointer.phase,
                pointer.position
            ),
            InputEvent::Pad(pad) => say!("pad {} {:?}", pad.pad.0, pad.change),
            other => say!("{other:?}"),
        }
        if self.screens.input(event, &mut self.assets)? == Response::Passed {
            self.controls.input(event);
        }
        if event.is_press_of(Key::Function(2)) {
            self.screens.open("form", Value::NONE, &mut self.assets)?;
        } else if event.is_press_of(Key::Function(4)) {
            self.assets.window.is_fullscreen ^= true;
        } else if event.is_press_of(Key::Function(8)) {
            self.assets.window.title = "Pająk".into();
            self.assets.window.cursor = Cursor::Hidden;
        }
        Ok(())
    }

    fn presence(&mut self, presence: Presence) -> Result<(), Error> {
        say!("presence {presence:?}");
        Ok(())
    }

    fn closing(&mut self) -> Result<Flow, Error> {
        let has_refused = std::mem::replace(&mut self.has_refused, true);
        let flow = if has_refused {
            Flow::Quit
        } else {
            Flow::Continue
        };
        say!("closing {flow:?}");
        Ok(flow)
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        let view = self.assets.view.ok_or("there is no view")?;
        self.controls.touch.area = view.safe_area;
        let status = format!(
            "walks {} jumps {} fullscreen {} size {} safe {} {}",
            self.controls.vector(RUN, CLIMB),
            self.controls.is_held("jump"),
            self.assets.window.is_fullscreen,
            view.frame_size,
            view.safe_area.min,
            view.safe_area.max,
        );
        if status != self.status {
            say!("{status}");
            self.status = status;
        }
        self.screens.update(dt, &mut self.assets)?;
        self.controls.end_step(dt);
        Ok(Flow::Continue)
    }

    fn draw(&mut self, view: &View, _: f32) {
        self.assets.list.fill_target(Color::rgb(90, 150, 200));
        self.controls
            .touch
            .draw(&mut self.assets.list, view.to_screen());
        self.screens.draw(&mut self.assets);
        if let Some(shader) = self.shader {
            self.assets.shade_screen(shader.with([0.0; 4]));
        }
    }
}

fn main() -> std::process::ExitCode {
    let window = Window::new("Probe", SIZE)
        .with_icon("icon.png")
        .with_fullscreen(std::env::var_os("FULLSCREEN").is_some());
    launch(window, Probe::new, |run| run.advance(0.1).map(drop))
}
