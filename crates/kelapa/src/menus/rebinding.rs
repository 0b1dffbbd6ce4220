//! The screen on which the player chooses keys and buttons.

use super::Context;
use crate::screens::{Behaviour, Controls, Error, Ui};
use kelapa_core::{InputEvent, Key};
use kelapa_gui_registry::{Response, Scope, Value};
use kelapa_input::{Device, Source};
use kelapa_layout::NodeId;
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};

/// Rebinds each action that has a button named after it, such as `Jump` for `Act::Jump`. A click
/// there waits for a key or a pad's button. Escape cancels, and so does whatever is bound to an
/// action that has no button. A button named `reset` brings the first bindings back.
#[derive(Clone, Debug)]
pub struct Rebinding<A> {
    buttons: Vec<(A, NodeId)>,
    waiting: Option<A>,
}

impl<A: Copy + PartialEq> Rebinding<A> {
    fn show(&self, ui: &mut Ui, context: &mut impl Context<Action = A>) {
        let (profile, assets) = context.profile();
        let bindings = &profile.controls.bindings;
        for &(action, button) in &self.buttons {
            let is_waiting = self.waiting == Some(action);
            ui.set_text_key(
                button,
                if is_waiting {
                    "Press a key"
                } else {
                    "{keys} / {pad}"
                },
            );
            for (placeholder, device) in [("keys", Device::Keyboard), ("pad", Device::Pad)] {
                let names = bindings.translated_names(action, device, assets.strings());
                ui.fill_text(button, placeholder, names);
            }
        }
    }

    fn has_button(&self, action: A) -> bool {
        self.buttons.iter().any(|(known, _)| *known == action)
    }
}

impl<C: Context> Behaviour<C> for Rebinding<C::Action> {
    fn bind(controls: &mut Controls<'_>, context: &mut C) -> Result<Self, Diagnostic> {
        let (profile, _) = context.profile();
        let mut buttons = Vec::new();
        for action in profile.first_bindings.actions() {
            if let Some(button) = controls.ui.tree.find(&format!("{action:?}")) {
                buttons.push((action, button));
            }
        }
        Ok(Self {
            buttons,
            waiting: None,
        })
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        self.waiting = None;
        self.show(ui, scope.context);
        Ok(())
    }

    fn event(&mut self, event: Event, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        if event.kind != EventKind::Clicked {
            return Ok(());
        }
        let (profile, _) = scope.context.profile();
        let clicked = self.buttons.iter().find(|(_, node)| *node == event.node);
        self.waiting = clicked.map(|(action, _)| *action);
        if event.clicked("reset") {
            profile.controls.bindings = profile.first_bindings.clone();
            profile.store()?;
        }
        self.show(ui, scope.context);
        Ok(())
    }

    fn intercept(
        &mut self,
        event: InputEvent,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<Response, Error> {
        let (profile, _) = scope.context.profile();
        let bindings = &mut profile.controls.bindings;
        let Some(source) = bindings.listen(event) else {
            return Ok(Response::Passed);
        };
        let Some(action) = self.waiting.take() else {
            return Ok(Response::Passed);
        };
        let is_free = bindings
            .conflicts(action, source)
            .all(|rival| self.has_button(rival));
        if is_free && source != Source::Key(Key::Escape) {
            bindings.swap(action, source);
        }
        let stored = profile.store();
        self.show(ui, scope.context);
        stored?;
        Ok(Response::Taken)
    }
}
