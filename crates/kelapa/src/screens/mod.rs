//! Screens that are layout files.
//!
//! The game's context gives the assets through `AsMut<Assets>`. A name in the table opens as it is, with the [`Plain`]
//! behaviour; `screens.register("shop", layout::<Shop, _>)` gives it a [`Behaviour`] of your own.
//! There, [`Controls::bind`] and [`Controls::show`] tie a field of a model to a control in one line.

mod behaviour;
mod bindings;
mod controls;
mod scene;
mod screen;

pub use behaviour::{Behaviour, Plain};
pub use bindings::Bindable;
pub use controls::Controls;
pub use scene::Scene;
pub use screen::{LayoutScreen, layout, place};

use crate::Assets;
use kelapa_gui_registry::{Registry, Table};
use kelapa_source::{Diagnostic, Files};

/// A live layout whose host is the game's assets.
pub type Ui = kelapa_widgets::Ui<Assets>;

/// A registry of the screens that a table file lists. Give it input in design units.
pub fn load<C: AsMut<Assets> + 'static>(
    table_path: &str,
    assets: &mut Assets,
) -> Result<Registry<C>, Diagnostic> {
    let table = Table::parse(table_path, &assets.files.text(table_path)?)?;
    assets.warnings.append(table.warnings().clone());
    Ok(Registry::new(table, layout::<Plain, C>))
}

/// The live layout of a screen, if that is loaded and is a layout.
pub fn ui<'a, C: AsMut<Assets> + 'static>(
    screens: &'a mut Registry<C>,
    name: &str,
) -> Option<&'a mut Ui> {
    Some(&mut screens.find(name)?.downcast::<LayoutScreen<C>>()?.ui)
}
