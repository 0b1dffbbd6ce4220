//! What is shown over the scene.

use crate::progress::Hero;
use crate::world::World;
use kelapa::gui_registry::{Response, Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};
use kelapa::{InputEvent, Key, Navigation};

/// The hero's health and gold, the bag, and a hint for a new player.
pub(super) struct Hud {
    hint: NodeId,
}

impl Behaviour<World> for Hud {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.show_value("health", World::hero, Hero::HEALTH_BAR)?;
        controls.show("gold", World::hero, Hero::GOLD)?;
        let hint = controls.node("hint")?;
        Ok(Self { hint })
    }

    fn update(&mut self, _: f32, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        let progress = &scope.context.progress;
        let is_new = !progress.variables.flag("met_elder");
        ui.set_visible(self.hint, is_new && progress.script.is_none());
        Ok(())
    }

    fn input(
        &mut self,
        event: InputEvent,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<Response, Error> {
        if !event.is_press_of(Key::Char('i')) {
            return Ok(Response::Passed);
        }
        scope.open("bag", Value::NONE);
        Ok(Response::Taken)
    }
}

/// The pause button, which stays in reach during a dialogue or a battle.
pub(super) struct Corner;

impl Behaviour<World> for Corner {
    fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn event(
        &mut self,
        event: Event,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        scope.context.wants_pause |= event.kind == EventKind::Clicked;
        Ok(())
    }

    fn input(
        &mut self,
        event: InputEvent,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<Response, Error> {
        if event.navigation() != Some(Navigation::Back) {
            return Ok(Response::Passed);
        }
        scope.context.wants_pause = true;
        Ok(Response::Taken)
    }
}
