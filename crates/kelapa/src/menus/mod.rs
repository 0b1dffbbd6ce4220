//! The menus that most games have: settings, rebinding and save slots. The game brings their
//! layouts, and these behaviours find the controls by name. The manual's page on menus lists the
//! names.

mod profile;
mod rebinding;
mod settings;
mod slots;

pub use profile::{Profile, Settings};
pub use rebinding::Rebinding;
pub use settings::SettingsMenu;
pub use slots::SlotsMenu;

use crate::Assets;
use crate::screens::{Error, layout};
use kelapa_gui_registry::Registry;
use kelapa_source::Diagnostic;
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;

/// What the menus need of a game's context.
pub trait Context: AsMut<Assets> + 'static {
    /// What the player can do.
    type Action: Copy + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;

    /// The player's profile, and the assets that its settings change.
    fn profile(&mut self) -> (&mut Profile<Self::Action>, &mut Assets);

    /// The player has chosen a slot. [`Profile::load`] gives what it holds.
    ///
    /// # Errors
    /// An error comes back from the registry call that handled the click.
    fn play(&mut self) -> Result<(), Error>;
}

/// Gives the screens `settings`, `keys` and `slots` their behaviours.
///
/// # Errors
/// The registry's table lacks one of them.
pub fn register<C: Context>(screens: &mut Registry<C>) -> Result<(), Diagnostic> {
    screens.register("settings", layout::<SettingsMenu, _>)?;
    screens.register("keys", layout::<Rebinding<C::Action>, _>)?;
    screens.register("slots", layout::<SlotsMenu, _>)
}
