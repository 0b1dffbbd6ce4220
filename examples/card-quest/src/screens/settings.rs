//! Each setting takes effect and is kept as it is changed.

use crate::world::{World, complain};
use kelapa::gui_registry::{Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};

pub(super) struct SettingsView {
    policy: NodeId,
    language: NodeId,
    volume: NodeId,
}

impl Behaviour<World> for SettingsView {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self {
            policy: controls.button("policy")?,
            language: controls.button("language")?,
            volume: controls.slider("volume")?,
        })
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        ui.set_text_key(self.policy, scope.context.settings.policy().0);
        ui.set_value(self.volume, scope.context.settings.volume);
        Ok(())
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        let World {
            assets,
            settings,
            saves,
            ..
        } = &mut *scope.context;
        match event.kind {
            EventKind::Clicked if event.node == self.policy => settings.next_policy(),
            EventKind::Clicked if event.node == self.language => settings.next_language(),
            EventKind::Slid(volume) => settings.volume = volume,
            _ => return Ok(()),
        }
        ui.set_text_key(self.policy, settings.policy().0);
        let applied = settings.apply(assets);
        let kept = saves.save("settings", settings).map_err(Into::into);
        if let Err(error) = applied.and(kept) {
            complain(scope, Value::new(error.to_string()));
        }
        Ok(())
    }
}
