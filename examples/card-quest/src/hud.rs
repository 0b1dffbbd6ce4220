//! The count of cards, and the pause button.

use crate::game::World;
use kelapa::gui_registry::Scope;
use kelapa::layout_json::NodeId;
use kelapa::screens::{Behaviour, Controls, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};

pub(crate) struct Hud {
    count: NodeId,
    progress: NodeId,
    pause: NodeId,
    shown: Option<usize>,
}

impl Behaviour<World> for Hud {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self {
            count: controls.label("count")?,
            progress: controls.progress("progress")?,
            pause: controls.button("pause")?,
            shown: None,
        })
    }

    fn event(&mut self, event: Event, _: &mut Ui, scope: &mut Scope<'_, World>) {
        scope.context.wants_pause |= event.node == self.pause && event.kind == EventKind::Clicked;
    }

    fn update(&mut self, _: f32, ui: &mut Ui, scope: &mut Scope<'_, World>) {
        let island = &scope.context.island;
        let (found, all) = (island.found(), island.found() + island.cards_left());
        if self.shown.replace(found) != Some(found) {
            ui.set_text(self.count, &format!("{found} / {all}"));
            ui.set_value(self.progress, found as f32 / all as f32);
        }
    }
}
