//! The code behind the layouts. That of the settings, the keys and the slots is the library's.

use crate::controls::Act;
use crate::world::{Next, Progress, World};
use kelapa::gui_registry::{Registry, Scope};
use kelapa::screens::{Behaviour, Controls, Error, Ui, layout};
use kelapa::{Assets, input::Device, layout::NodeId, source::Diagnostic, widgets::Event};

pub(crate) fn load(assets: &mut Assets) -> Result<Registry<World>, Diagnostic> {
    let mut screens = kelapa::screens::load("ui/screens.csv", assets)?;
    kelapa::menus::register(&mut screens)?;
    screens.register("hud", layout::<Hud, _>)?;
    for name in ["title", "pause", "ending"] {
        screens.register(name, layout::<Menu, _>)?;
    }
    Ok(screens)
}

fn progress(world: &mut World) -> &mut Progress {
    &mut world.progress
}

/// A screen that may show the score, and may lead to the title or out of the game.
struct Menu;

impl Behaviour<World> for Menu {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        if let Ok(quit) = controls.button("quit") {
            // A page cannot close itself.
            controls.ui.set_visible(quit, !cfg!(target_arch = "wasm32"));
        }
        if controls.label("score").is_ok() {
            controls.fill("score", "gems", progress, Progress::GEMS)?;
            controls.fill("score", "falls", progress, Progress::FALLS)?;
        }
        Ok(Self)
    }

    fn event(&mut self, event: Event, _: &mut Ui, scope: &mut Scope<World>) -> Result<(), Error> {
        if event.clicked("leave") {
            scope.context.fade_to(Next::Title);
        } else if event.clicked("quit") {
            scope.context.fade_to(Next::Quit);
        }
        Ok(())
    }
}

struct Hud {
    hint: NodeId,
}

impl Hud {
    fn show_hint(&self, ui: &mut Ui, world: &World) {
        let controls = &world.profile.controls;
        let device = controls.device();
        for (placeholder, act) in [("jump", Act::Jump), ("throw", Act::Throw)] {
            let names = controls
                .bindings
                .translated_names(act, device, world.assets.strings());
            ui.fill_text(self.hint, placeholder, names);
        }
        let needs_hint = world.progress.level() == 0 && device != Device::Touch;
        ui.set_visible(self.hint, needs_hint);
    }
}

impl Behaviour<World> for Hud {
    fn bind(controls: &mut Controls<'_>, world: &mut World) -> Result<Self, Diagnostic> {
        controls.show_value("hearts", progress, Progress::HEALTH)?;
        controls.show("gems", progress, Progress::GEMS)?;
        controls.show_with("key", progress, Progress::HAS_KEY, |ui, key, &has_key| {
            ui.set_visible(key, has_key);
        })?;
        let hud = Self {
            hint: controls.label("hint")?,
        };
        hud.show_hint(controls.ui, world);
        Ok(hud)
    }

    /// The player may have chosen other keys, or another language.
    fn reveal(&mut self, ui: &mut Ui, scope: &mut Scope<World>) -> Result<(), Error> {
        self.show_hint(ui, scope.context);
        Ok(())
    }
}
