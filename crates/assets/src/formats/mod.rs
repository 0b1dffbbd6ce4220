//! The built-in loaders. They use nothing that a game's own cannot.

#[cfg(feature = "bmfont")]
mod bitmap_font;
#[cfg(feature = "maps")]
mod map;
#[cfg(feature = "particles")]
mod particles;
mod picture;
mod sheet;
mod sound;
#[cfg(feature = "truetype")]
mod truetype;

#[cfg(feature = "bmfont")]
pub use bitmap_font::{BitmapFontLoader, read_bmfont};
#[cfg(feature = "maps")]
pub use map::{LoadedMap, MapLoader};
#[cfg(feature = "particles")]
pub use particles::ParticleLoader;
pub use picture::PictureLoader;
pub use sheet::{LoadedSheet, SheetLoader};
pub use sound::SoundLoader;
#[cfg(feature = "truetype")]
pub use truetype::TrueTypeLoader;
