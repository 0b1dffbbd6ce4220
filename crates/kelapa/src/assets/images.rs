//! Picture files.

use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageFormat, ImageReader};
use kelapa_core::{Bitmap, UVec2};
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
    let unreadable = |error: &dyn std::error::Error| {
        Diagnostic::new(file, format_args!("cannot decode the picture: {error}"))
    };
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| unreadable(&error))?;
    // A TGA file starts with no signature.
    if reader.format().is_none()
        && ImageFormat::from_path(file).is_ok_and(|format| format == ImageFormat::Tga)
    {
        reader.set_format(ImageFormat::Tga);
    }
    if let Some(format) = reader.format().filter(|format| !format.reading_enabled()) {
        return Err(left_out(file, format));
    }
    let decoder = reader.into_decoder().map_err(|error| unreadable(&error))?;
    let size = UVec2::from(decoder.dimensions());
    kelapa_assets::check_sides(file, size, side_limit)?;

    let pixels = DynamicImage::from_decoder(decoder)
        .map_err(|error| unreadable(&error))?
        .into_rgba8();
    Bitmap::new(size, pixels.into_raw()).map_err(|error| unreadable(&error))
}

fn left_out(file: &str, format: ImageFormat) -> Diagnostic {
    let feature = match format {
        ImageFormat::Bmp => "bmp",
        ImageFormat::Gif => "gif",
        ImageFormat::Jpeg => "jpeg",
        ImageFormat::Png => "png",
        ImageFormat::Tga => "tga",
        ImageFormat::WebP => "webp",
        _ => {
            let message = format_args!("cannot decode the picture: {format:?} is not supported");
            return Diagnostic::new(file, message);
        }
    };
    Diagnostic::new(
        file,
        format_args!("this picture needs the `{feature}` feature"),
    )
}

/// The bytes of a PNG that is to be saved as `file`.
///
/// # Errors
/// The bitmap has no pixels, or the `png` feature is off.
pub fn encode_png(file: &str, bitmap: &Bitmap) -> Result<Vec<u8>, Diagnostic> {
    if !ImageFormat::Png.writing_enabled() {
        return Err(left_out(file, ImageFormat::Png));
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
