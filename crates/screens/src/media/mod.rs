//! The widgets of particles, maps and sounds. They use nothing that a game's own cannot.

#[cfg(any(feature = "maps", feature = "particles"))]
mod file;
#[cfg(feature = "maps")]
mod map;
#[cfg(feature = "particles")]
mod particles;
#[cfg(feature = "sounds")]
mod sound;

#[cfg(feature = "maps")]
pub use map::MapView;
#[cfg(feature = "particles")]
pub use particles::ParticleView;
#[cfg(feature = "sounds")]
pub use sound::SoundPlayer;

use crate::{Gui, SetText};
use kelapa_layout::{Content, Custom};
use kelapa_widgets::Control;

#[allow(unused_variables, reason = "a game may have none of these features")]
pub(crate) fn register(gui: &mut Gui) {
    #[cfg(feature = "maps")]
    map::register(gui);
    #[cfg(feature = "particles")]
    particles::register(gui);
    #[cfg(feature = "sounds")]
    sound::register(gui);
}

/// The settings of a widget's node.
#[allow(dead_code, reason = "a game may have none of these features")]
fn settings<'a>(control: &'a Control<'_, SetText>) -> Option<&'a Custom> {
    match control.content()? {
        Content::Custom(custom) => Some(custom),
        _ => None,
    }
}
