//! Screens that are layout files: [`kelapa_screens`], for a context that gives the assets through
//! `AsMut<Assets>`.
//!
//! A name in the table opens as it is, with the [`Plain`] behaviour;
//! `screens.register("shop", layout::<Shop, _>)` gives it a [`Behaviour`] of your own. There,
//! [`Controls::bind`] and [`Controls::show`] tie a field of a model to a control in one line.

pub use kelapa_screens::{
    Behaviour, Bindable, Controls, Error, Gui, Host, LayoutScreen, Plain, Row, Scene, Ui, place,
    ui, with_host,
};
#[cfg(feature = "layout-media")]
pub use kelapa_screens::{MapView, ParticleView, SoundPlayer, SoundRequest, Sounding};

use crate::Assets;
use kelapa_gui_registry::{Entry, Loaded, Registry};
use kelapa_layout_json::Tree;
use kelapa_source::Diagnostic;

/// A registry of the screens that a table file lists. Give it input in design units.
///
/// # Errors
/// The table cannot be read.
pub fn load<C: AsMut<Assets> + 'static>(
    table_path: &str,
    assets: &mut Assets,
) -> Result<Registry<C>, Diagnostic> {
    LayoutScreen::registry(table_path, &mut assets.host(), host)
}

/// The registry's loader for a layout file with the behaviour `B`.
///
/// # Errors
/// The entry has no file, or that cannot be read.
pub fn layout<B: Behaviour<C>, C: AsMut<Assets> + 'static>(
    entry: &Entry,
    context: &mut C,
) -> Loaded<C> {
    Ok(Box::new(LayoutScreen::read::<B>(entry, context, host)?))
}

/// The registry's loader for a tree that was made in code, with the behaviour `B`.
pub fn tree<B: Behaviour<C>, C: AsMut<Assets> + 'static>(
    tree: Tree,
) -> impl FnMut(&Entry, &mut C) -> Loaded<C> {
    move |entry, _| Ok(Box::new(LayoutScreen::new::<B>(tree.clone(), entry, host)))
}

fn host<C: AsMut<Assets>>(context: &mut C) -> Host<'_> {
    context.as_mut().host()
}
