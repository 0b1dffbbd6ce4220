//! The code behind the two layouts.

use crate::World;
use kelapa::Assets;
use kelapa::gui_registry::{Scope, Value};
use kelapa::layout::{Data, Theme};
use kelapa::screens::{Behaviour, Controls, Error, Ui};
use kelapa::source::Diagnostic;
use kelapa::widgets::{Event, EventKind};

/// In the order of the drop-down's options.
const LANGUAGES: [&str; 3] = ["en", "ar", "zh"];
/// The place of "Throw away" in an item's menu.
const DISCARD: usize = 1;

pub(crate) struct Page;

fn set_language(language: &str, ui: &mut Ui, assets: &mut Assets) -> Result<(), Error> {
    assets.load_strings(&format!("{language}.json"))?;
    assets.gui.right_to_left = language == "ar";
    for (field, key) in [("name", "sample_name"), ("notes", "sample_notes")] {
        ui.set_text(
            ui.tree.require(field)?,
            assets.strings.get(key).unwrap_or(key),
        );
    }
    Ok(())
}

impl Behaviour<World> for Page {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        controls.ui.settings.keys_navigate = true;
        controls.rows(
            "item",
            |world: &World| &world.bag,
            |row, &number| {
                row.text("item", number)
                    .payload("item", Data::Number(number.into()));
            },
        )?;
        Ok(Self)
    }

    fn enter(&mut self, _: Value, ui: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
        ui.fill_text(ui.tree.require("status")?, "event", "");
        set_language(LANGUAGES[0], ui, &mut scope.context.assets)
    }

    fn event(
        &mut self,
        event: Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<(), Error> {
        let World { assets, bag } = scope.context;
        match (&event.kind, event.item) {
            (EventKind::Hovered(_) | EventKind::Focused(_), _) => return Ok(()),
            (EventKind::Selected(0), _) if event.of("theme").is_some() => {
                assets.gui.set_theme(Theme::default())
            }
            (EventKind::Selected(_), _) if event.of("theme").is_some() => {
                assets.load_theme("light.json")?
            }
            (&EventKind::Selected(place), _) if event.of("language").is_some() => {
                set_language(LANGUAGES[place], ui, assets)?
            }
            (&EventKind::Slid(volume), _) => ui.set_value(ui.tree.require("level")?, volume),
            (EventKind::Delivered | EventKind::Chose(DISCARD), Some(item)) => _ = bag.remove(item),
            _ => {}
        }
        ui.fill_text(
            ui.tree.require("status")?,
            "event",
            format!("{:?}", event.kind),
        );
        Ok(())
    }
}

/// A screen of its own, to show a drag from one screen to another.
pub(crate) struct Belt;

impl Behaviour<World> for Belt {
    fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn event(&mut self, event: Event, ui: &mut Ui, _: &mut Scope<'_, World>) -> Result<(), Error> {
        if let EventKind::Received(Data::Number(number)) = event.kind {
            ui.set_text(event.node, &number.to_string());
        }
        Ok(())
    }
}
