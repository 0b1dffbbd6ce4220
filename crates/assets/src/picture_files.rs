//! Picture files, through the `image` crate.

use crate::check_sides;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use kelapa_core::{Bitmap, UVec2};
use kelapa_source::Diagnostic;
use std::io::Cursor;

/// A decoder for [`Store::new`](crate::Store::new). It reads each format that some crate of your
/// program has turned on in `image`, whatever the file's extension says.
///
/// # Errors
/// The bytes are no such picture, or it has a side longer than `side_limit`.
pub fn decode_picture(file: &str, bytes: &[u8], side_limit: u32) -> Result<Bitmap, Diagnostic> {
    let unreadable = |error: &dyn core::error::Error| {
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
    check_sides(file, size, side_limit)?;

    let pixels = DynamicImage::from_decoder(decoder)
        .map_err(|error| unreadable(&error))?
        .into_rgba8();
    Bitmap::new(size, pixels.into_raw()).map_err(|error| unreadable(&error))
}

/// These features have the same names in `image`, in `kelapa` and in Bevy.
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
