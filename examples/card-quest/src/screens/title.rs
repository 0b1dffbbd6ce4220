//! The title screen.

use crate::world::World;
use kelapa::screens::{Behaviour, Controls};
use kelapa::source::Diagnostic;

pub(super) struct Title;

impl Behaviour<World> for Title {
    fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        // A page cannot close itself.
        let quit = controls.button("quit")?;
        controls.ui.set_visible(quit, !cfg!(target_arch = "wasm32"));
        Ok(Self)
    }
}
