//! Picture files.

use image::{ExtendedColorType, ImageFormat};
use kelapa_core::Bitmap;
use kelapa_source::Diagnostic;
use std::io::Cursor;

/// Decodes the bytes of `file`: a PNG, JPEG, WebP, GIF, BMP or Aseprite file, whatever its
/// extension says, or a `.tga`. Each format is a feature.
///
/// # Errors
/// The bytes are no such picture, or it has a side longer than `side_limit`.
pub fn decode_image(file: &str, bytes: &[u8], side_limit: u32) -> Result<Bitmap, Diagnostic> {
    #[cfg(feature = "aseprite")]
    if kelapa_atlas::aseprite_file::recognises(bytes) {
        let limits = kelapa_atlas::Limits {
            side: side_limit,
            ..Default::default()
        };
        return kelapa_atlas::aseprite_file::picture(file, bytes, limits);
    }
    #[cfg(not(feature = "aseprite"))]
    if file.ends_with(".aseprite") || file.ends_with(".ase") {
        return Err(Diagnostic::new(
            file,
            "this picture needs the `aseprite` feature",
        ));
    }
    kelapa_assets::decode_picture(file, bytes, side_limit)
}

/// The bytes of a PNG that is to be saved as `file`.
///
/// # Errors
/// The bitmap has no pixels, or the `png` feature is off.
pub fn encode_png(file: &str, bitmap: &Bitmap) -> Result<Vec<u8>, Diagnostic> {
    if !ImageFormat::Png.writing_enabled() {
        return Err(Diagnostic::new(
            file,
            "this picture needs the `png` feature",
        ));
    }
    let mut bytes = Cursor::new(Vec::new());
    let written = image::write_buffer_with_format(
        &mut bytes,
        bitmap.bytes(),
        bitmap.size().x,
        bitmap.size().y,
        ExtendedColorType::Rgba8,
        ImageFormat::Png,
    );
    written.map_err(|error| {
        Diagnostic::new(file, format_args!("cannot encode the picture: {error}"))
    })?;
    Ok(bytes.into_inner())
}

/// Saves a PNG, as [`write_file`](super::write_file) does.
///
/// # Errors
/// The bitmap has no pixels, or the file cannot be written.
pub fn save_png(path: &std::path::Path, bitmap: &Bitmap) -> Result<(), Diagnostic> {
    super::write_file(path, &encode_png(&path.to_string_lossy(), bitmap)?)
}
