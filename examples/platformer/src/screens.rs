//! The code behind the layouts. That of the settings, the keys and the slots is the library's.

use crate::controls::Act;
use crate::world::{Next, Progress, World};
use kelapa::gui_registry::{Registry, Scope};
use kelapa::screens::{Behaviour, Controls, Error, Ui, layout};
use kelapa::{Assets, input::Device, source::Diagnostic, widgets::Event};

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
    fn bind(controls: &mut Controls<'_>, world: &mut World) -> Result<Self, Diagnostic> {
        if let Ok(quit) = controls.button("quit") {
            // A page cannot close itself.
            controls.ui.set_visible(quit, !cfg!(target_arch = "wasm32"));
        }
        if controls.label("score").is_ok() {
            controls.fill("score", "gems", progress, Progress::GEMS)?;
            controls.fill("score", "falls", progress, Progress::FALLS)?;
        }
        // Enter then works even before the player has pressed any other key.
        controls.ui.solve(&mut world.assets);
        controls.ui.focus_first();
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

struct Hud;

impl Behaviour<World> for Hud {
    fn bind(controls: &mut Controls<'_>, world: &mut World) -> Result<Self, Diagnostic> {
        controls.show_value("hearts", progress, Progress::HEALTH)?;
        controls.show("gems", progress, Progress::GEMS)?;
        controls.show_with("key", progress, Progress::HAS_KEY, |ui, key, &has_key| {
            ui.set_visible(key, has_key);
        })?;
        let hint = controls.label("hint")?;
        let device = world.profile.controls.device();
        for (placeholder, act) in [("jump", Act::Jump), ("throw", Act::Throw)] {
            let names = world.profile.controls.bindings.names(act, device);
            controls.ui.fill_text(hint, placeholder, names);
        }
        let needs_hint = world.progress.level() == 0 && device != Device::Touch;
        controls.ui.set_visible(hint, needs_hint);
        Ok(Self)
    }
}
