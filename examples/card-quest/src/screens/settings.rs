//! Each setting takes effect as it is changed, and all are kept when the screen closes.

use crate::world::{World, complain};
use kelapa::gui_registry::{Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};

pub(super) struct SettingsView {
    policy: NodeId,
    language: NodeId,
    volume: NodeId,
    close: NodeId,
}

impl Behaviour<World> for SettingsView {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self {
            policy: controls.button("policy")?,
            language: controls.button("language")?,
            volume: controls.slider("volume")?,
            close: controls.button("close")?,
        })
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, World>) {
        ui.set_text_key(self.policy, scope.context.settings.policy().0);
        ui.set_value(self.volume, scope.context.settings.volume);
    }

    fn event(&mut self, event: Event, ui: &mut Ui, scope: &mut Scope<'_, World>) {
        let World {
            assets, settings, ..
        } = &mut *scope.context;
        match event.kind {
            EventKind::Clicked if event.node == self.close => return scope.finish(Value::NONE),
            EventKind::Clicked if event.node == self.policy => settings.next_policy(),
            EventKind::Clicked if event.node == self.language => settings.next_language(),
            EventKind::Slid(volume) => settings.volume = volume,
            _ => return,
        }
        ui.set_text_key(self.policy, settings.policy().0);
        settings
            .apply(assets)
            .unwrap_or_else(|error| complain(scope, Value::new(error.to_string())));
    }

    fn exit(&mut self, _: &mut Ui, scope: &mut Scope<'_, World>) {
        let saved = scope
            .context
            .saves
            .save("settings", &scope.context.settings);
        saved.unwrap_or_else(|error| scope.fail(error));
    }
}
