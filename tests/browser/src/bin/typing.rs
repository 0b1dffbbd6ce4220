//! One text field that fills the window, for `test_page.py` to type into through an input method. Each
//! edit is reported as a warning, which the page shows.

use kelapa::app::{Error, Flow, Game, Window, launch};
use kelapa::gui_registry::{Registry, Scope, Value};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::screens::{self, Behaviour, Controls, Ui, layout};
use kelapa::source::{Diagnostic, MemoryFiles};
use kelapa::widgets::{Event, EventKind};
use kelapa::{Assets, InputEvent, UVec2, Vec2};

const FORM: &str = r#"{"kelapa_layout": 2, "design": [480, 270],
    "root": {"children": [{"type": "text_field", "size": "100%"}]}}"#;

struct Form;

impl Behaviour<Assets> for Form {
    fn bind(_: &mut Controls<'_>, _: &mut Assets) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, Assets>,
    ) -> Result<(), screens::Error> {
        if event.kind == EventKind::Edited {
            let text = ui.text(event.node).unwrap_or_default();
            let report = Diagnostic::new("form", format_args!("the field holds [{text}]"));
            scope.context.warnings.add(|| report);
        }
        Ok(())
    }
}

struct Typing {
    assets: Assets,
    screens: Registry<Assets>,
}

impl Typing {
    fn new() -> Result<Self, Error> {
        let table = "name,file\nform,form.json";
        let mut assets = Assets::new(MemoryFiles::from([
            ("screens.csv", table),
            ("form.json", FORM),
        ]));
        let mut screens = screens::load("screens.csv", &mut assets)?;
        screens.register("form", layout::<Form, _>)?;
        screens.open("form", Value::NONE, &mut assets)?;
        Ok(Self { assets, screens })
    }
}

impl Game for Typing {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(480.0, 270.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.screens.input(event, &mut self.assets)?;
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.screens.update(dt, &mut self.assets)?;
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {
        self.screens.draw(&mut self.assets);
    }
}

fn main() -> std::process::ExitCode {
    launch(
        Window::new("Typing", UVec2::new(480, 270)),
        Typing::new,
        |_| Ok(()),
    )
}
