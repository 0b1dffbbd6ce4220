//! Files that describe an effect.

#[cfg(feature = "plist")]
mod gzip;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "plist")]
mod plist;
#[cfg(feature = "plist")]
mod tiff;

use crate::Effect;
use alloc::{string::String, vec::Vec};
use kelapa_core::Bitmap;
use kelapa_source::{Diagnostic, FileLimits, Warnings, is_xml};

/// Files give angles in degrees.
#[cfg(any(feature = "json", feature = "plist"))]
const DEGREE: f32 = core::f32::consts::PI / 180.0;

/// An effect as it was read, and where its pictures are.
///
/// ```
/// # #[cfg(feature = "json")] {
/// use kelapa_particles::EffectFile;
///
/// let text = r#"{"kelapa_particles": 1, "rate": 20, "picture": "puff.png"}"#;
/// let file = EffectFile::read("effects/smoke.json", text).unwrap();
/// assert_eq!((file.effect.rate, &*file.pictures[0]), (20.0, "effects/puff.png"));
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EffectFile {
    /// The effect.
    pub effect: Effect,
    /// Its frames. Each is the path of a picture, or that of a sheet with `#` and a frame's name.
    pub pictures: Vec<String>,
    /// A picture in the file itself, for when the named one is not there.
    pub embedded: Option<EmbeddedPicture>,
    /// What is not shown as the file means it.
    pub warnings: Warnings,
}

/// A picture in a particle file.
#[derive(Clone, Debug, PartialEq)]
pub enum EmbeddedPicture {
    /// The bytes of a picture file, usually a PNG, for the caller to decode.
    Encoded(Vec<u8>),
    /// A TIFF, which has been decoded already.
    Decoded(Bitmap),
}

impl EffectFile {
    /// Whether a text looks like a particle file of any format.
    pub fn recognises(text: &str) -> bool {
        is_json(text) || is_plist(text)
    }

    /// Reads the text of the file at `path`, in any format that is built in.
    ///
    /// # Errors
    /// The text is not such a file, has a wrong value, or is past a limit.
    pub fn read(path: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::read_with(path, text, FileLimits::default())
    }

    /// As [`read`](Self::read), with other limits.
    ///
    /// # Errors
    /// Those of [`read`](Self::read).
    pub fn read_with(path: &str, text: &str, limits: FileLimits) -> Result<Self, Diagnostic> {
        limits.check_size(path, text.len())?;
        #[cfg(feature = "plist")]
        if is_plist(text) {
            return plist::read(path, text, limits);
        }
        #[cfg(feature = "json")]
        if is_json(text) {
            return json::read(path, text, limits);
        }
        let message = if Self::recognises(text) {
            "this format of particles needs a feature of kelapa-particles: `json` or `plist`"
        } else {
            "expected particles: JSON with `kelapa_particles`, or a plist with `maxParticles`"
        };
        Err(Diagnostic::new(path, message))
    }
}

fn is_json(text: &str) -> bool {
    !is_xml(text) && text.contains("\"kelapa_particles\"")
}

fn is_plist(text: &str) -> bool {
    is_xml(text) && text.contains(">maxParticles</key>")
}
