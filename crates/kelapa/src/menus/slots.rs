//! The list of saved games.

use super::Context;
use crate::saves::{Saves, Slot};
use crate::screens::{Behaviour, Controls, Error, Ui};
use kelapa_gui_registry::{Entry, Scope, Value};
use kelapa_layout::NodeId;
use kelapa_source::Diagnostic;
use kelapa_widgets::Event;

const PREFIX: &str = "slot-";

/// Shows a save in each of the nodes `slot-1`, `slot-2` and so on. Each holds the labels `summary`
/// and `age`, and the buttons `start` and `delete`. Before it deletes a save it opens the screen
/// `question`, which has to close with `yes`.
#[derive(Clone, Debug)]
pub struct SlotsMenu {
    rows: Vec<Row>,
    /// The name of the save that the player is being asked about.
    doomed: Option<String>,
}

#[derive(Clone, Debug)]
struct Row {
    name: String,
    start: NodeId,
    delete: NodeId,
    summary: NodeId,
    age: NodeId,
}

impl Row {
    fn show(&self, ui: &mut Ui, slot: Option<&Slot>) {
        let summary = match slot {
            Some(slot) if slot.error.is_some() => "Damaged",
            Some(slot) => &slot.summary,
            None => "New game",
        };
        ui.set_text_key(self.summary, summary);
        ui.set_visible(self.delete, slot.is_some());
        let age = slot.and_then(Slot::age);
        ui.set_visible(self.age, age.is_some());
        let (words, count) = match age.unwrap_or_default().as_secs() / 60 {
            minutes @ ..60 => ("{count} min ago", minutes),
            minutes @ 60..1440 => ("{count} h ago", minutes / 60),
            minutes => ("{count} d ago", minutes / 1440),
        };
        ui.set_text_key(self.age, words);
        ui.fill_text(self.age, "count", count);
    }
}

impl SlotsMenu {
    fn show(&self, ui: &mut Ui, saves: &mut Saves) -> Result<(), Error> {
        let slots = saves.list(PREFIX)?;
        for row in &self.rows {
            row.show(ui, slots.iter().find(|slot| slot.name == row.name));
        }
        Ok(())
    }
}

impl<C: Context> Behaviour<C> for SlotsMenu {
    fn bind(controls: &mut Controls<'_>, _: &mut C) -> Result<Self, Diagnostic> {
        let names = (1..).map(|number| format!("{PREFIX}{number}"));
        let mut rows = Vec::new();
        for name in names.take_while(|name| controls.node(name).is_ok()) {
            rows.push(Row {
                start: controls.button(&format!("{name}/start"))?,
                delete: controls.button(&format!("{name}/delete"))?,
                summary: controls.label(&format!("{name}/summary"))?,
                age: controls.label(&format!("{name}/age"))?,
                name,
            });
        }
        Ok(Self { rows, doomed: None })
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        self.show(ui, &mut scope.context.profile().0.saves)
    }

    fn event(&mut self, event: Event, _: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        for row in &self.rows {
            if event.node == row.start && event.clicked("start") {
                let (profile, _) = scope.context.profile();
                let before = std::mem::replace(&mut profile.slot, row.name.clone());
                // No later save may land in a slot that would not load.
                scope
                    .context
                    .play()
                    .inspect_err(|_| scope.context.profile().0.slot = before)?;
            } else if event.node == row.delete && event.clicked("delete") {
                self.doomed = Some(row.name.clone());
                scope.open("question", Value::NONE);
            }
        }
        Ok(())
    }

    fn result(
        &mut self,
        _: &Entry,
        answer: Value,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        let (profile, _) = scope.context.profile();
        if let Some(name) = self.doomed.take()
            && answer.get::<String>().is_some_and(|word| word == "yes")
        {
            profile.saves.delete(&name)?;
        }
        self.show(ui, &mut profile.saves)
    }
}
