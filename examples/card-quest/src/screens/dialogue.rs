//! A line that types itself out, and the choices that follow it.

use crate::world::World;
use kelapa::gui_registry::{Response, Scope, Value};
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::script::Text;
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};
use kelapa::{InputEvent, Navigation};

const LETTERS_A_SECOND: f32 = 50.0;

pub(crate) struct Speech {
    pub(crate) speaker: Option<Text>,
    pub(crate) line: Option<Text>,
    pub(crate) choices: Vec<Text>,
}

pub(super) struct Dialogue {
    next: NodeId,
    speaker: NodeId,
    line: NodeId,
    menu: NodeId,
    template: NodeId,
    choices: Vec<NodeId>,
    letters: f32,
    typed: f32,
}

impl Dialogue {
    /// The first press shows the whole line, and the second moves on.
    fn go_on(&mut self, world: &mut World) {
        if self.typed >= self.letters && self.choices.is_empty() {
            world.answer = Some(0);
        }
        self.typed = self.letters;
    }

    fn show(&self, ui: &mut Ui) {
        let revealed = (self.typed < self.letters).then_some(self.typed as usize);
        ui.set_revealed(self.line, revealed);
        ui.set_visible(self.menu, revealed.is_none());
    }
}

impl Behaviour<World> for Dialogue {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self {
            next: controls.node("next")?,
            speaker: controls.label("speaker")?,
            line: controls.label("line")?,
            menu: controls.panel("choices")?,
            template: controls.button("choice")?,
            choices: Vec::new(),
            letters: 0.0,
            typed: 0.0,
        })
    }

    fn enter(
        &mut self,
        arguments: Value,
        ui: &mut Ui,
        _: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        let Some(Speech {
            speaker,
            line,
            choices,
        }) = arguments.take()
        else {
            return Ok(());
        };
        let line = line.as_deref().unwrap_or_default();
        ui.set_visible(self.speaker, speaker.is_some());
        ui.set_text(self.speaker, speaker.as_deref().unwrap_or_default());
        ui.set_text(self.line, line);
        self.letters = line.chars().count() as f32;
        self.typed = 0.0;
        for button in self.choices.drain(..) {
            ui.tree.remove(button)?;
        }
        for choice in choices {
            let button = ui.tree.duplicate(self.template, self.menu)?;
            ui.set_text(button, &choice);
            ui.set_visible(button, true);
            self.choices.push(button);
        }
        self.show(ui);
        Ok(())
    }

    fn event(
        &mut self,
        event: Event,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        match event.kind {
            EventKind::Clicked if event.node == self.next => self.go_on(scope.context),
            EventKind::Clicked => {
                scope.context.answer = self.choices.iter().position(|button| *button == event.node)
            }
            _ => {}
        }
        Ok(())
    }

    fn input(
        &mut self,
        event: InputEvent,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<Response, Error> {
        if event.navigation() == Some(Navigation::Activate) {
            self.go_on(scope.context);
        }
        Ok(Response::Passed)
    }

    fn update(&mut self, dt: f32, ui: &mut Ui, _: &mut Scope<'_, World>) -> Result<(), Error> {
        self.typed += LETTERS_A_SECOND * dt;
        self.show(ui);
        Ok(())
    }
}
