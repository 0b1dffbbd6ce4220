//! The settings screen.

use super::Context;
use crate::screens::{Behaviour, Controls, Error, Ui};
use kelapa_gui_registry::{Scope, Value};
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};

/// Ties the controls `language`, `music`, `effects` and `fullscreen` to the profile's settings. A
/// layout may leave any of them out. Each change takes effect and is saved at once.
#[derive(Clone, Copy, Debug)]
pub struct SettingsMenu;

impl<C: Context> Behaviour<C> for SettingsMenu {
    fn bind(_: &mut Controls<'_>, _: &mut C) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        let (profile, _) = scope.context.profile();
        if let Some(node) = ui.tree.find("language") {
            ui.set_selected(node, profile.language());
        }
        let settings = &profile.settings;
        for (name, volume) in [("music", settings.music), ("effects", settings.effects)] {
            if let Some(node) = ui.tree.find(name) {
                ui.set_value(node, volume);
            }
        }
        self.update(0.0, ui, scope)
    }

    /// The player may leave fullscreen by hand at any time.
    fn update(&mut self, _: f32, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        let (profile, assets) = scope.context.profile();
        profile.settings.is_fullscreen = assets.window.is_fullscreen;
        if let Some(node) = ui.tree.find("fullscreen") {
            ui.set_checked(node, assets.window.is_fullscreen);
        }
        Ok(())
    }

    fn event(&mut self, event: Event, _: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        let (profile, assets) = scope.context.profile();
        let settings = &mut profile.settings;
        if let Some(&EventKind::Selected(place)) = event.of("language") {
            let path = profile.languages.get(place);
            settings.language = path
                .ok_or("the game has no string table for this language")?
                .to_string();
        } else if let Some(&EventKind::Slid(volume)) = event.of("music") {
            settings.music = volume;
        } else if let Some(&EventKind::Slid(volume)) = event.of("effects") {
            settings.effects = volume;
        } else if let Some(&EventKind::Toggled(is_on)) = event.of("fullscreen") {
            settings.is_fullscreen = is_on;
        } else {
            return Ok(());
        }
        Ok(profile.keep_settings(assets)?)
    }
}
