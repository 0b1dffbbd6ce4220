//! What screens can reach, and what they tell the game.

use crate::assets::AssetFiles;
use bevy_ecs::message::Message;
use bevy_ecs::world::CommandQueue;
use kelapa_screens::kelapa_gui_registry::{Diagnostic, Handle, Scope, Value};
use kelapa_screens::kelapa_widgets::{Event, EventKind};
use kelapa_screens::{Behaviour, Context, Controls, Error, Host, Plain, Stage, Ui};

/// The context of the registry, and so of a [`Behaviour`] of your own.
#[derive(Debug)]
pub struct ScreenContext {
    /// The fonts, the string table and the theme. What you load through it is pending at first.
    pub stage: Stage<AssetFiles>,
    /// A behaviour's way to the world. The commands are applied before the next `Update`.
    pub commands: CommandQueue,
    pub(super) events: Vec<(Handle, String, Event)>,
}

impl Context for ScreenContext {
    fn host(&mut self) -> Host<'_> {
        self.stage.host()
    }
}

/// Something has happened to a control of a screen that has no behaviour of its own.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ScreenEvent {
    /// The screen's name in the table.
    pub screen: String,
    /// The control's name in the layout.
    pub control: String,
    /// What happened.
    pub kind: EventKind,
    /// The item whose row holds the control, if it is in a list.
    pub item: Option<usize>,
}

impl ScreenEvent {
    /// Whether it is a click on this control of this screen.
    pub fn clicked(&self, screen: &str, control: &str) -> bool {
        self.kind == EventKind::Clicked && self.screen == screen && self.control == control
    }
}

/// A [`Plain`] screen whose events become messages.
pub(super) struct Reporting;

impl Behaviour<ScreenContext> for Reporting {
    fn bind(_: &mut Controls<'_>, _: &mut ScreenContext) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn enter(
        &mut self,
        arguments: Value,
        ui: &mut Ui,
        scope: &mut Scope<'_, ScreenContext>,
    ) -> Result<(), Error> {
        Plain.enter(arguments, ui, scope)
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, ScreenContext>,
    ) -> Result<(), Error> {
        if let Some(node) = ui.tree.node(event.node) {
            let heard = (scope.handle(), node.name.clone(), event);
            scope.context.events.push(heard);
        }
        Ok(())
    }
}
