//! The built-in loaders. They use nothing that a game's own cannot.

#[cfg(feature = "bmfont")]
mod bitmap_font;
#[cfg(feature = "particles")]
mod particles;
mod picture;
mod sheet;
#[cfg(feature = "truetype")]
mod truetype;

#[cfg(feature = "bmfont")]
pub use bitmap_font::{BitmapFontLoader, read_bmfont};
#[cfg(feature = "particles")]
pub use particles::ParticleLoader;
pub use picture::PictureLoader;
pub use sheet::{LoadedSheet, SheetLoader};
#[cfg(feature = "truetype")]
pub use truetype::TrueTypeLoader;
