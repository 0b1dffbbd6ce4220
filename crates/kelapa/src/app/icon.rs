//! The window's icon.

use crate::Assets;
use crate::assets::decode_image;
use kelapa_core::{Bitmap, Color, Vec2};
use kelapa_render_miniquad::miniquad::conf::Icon;
use kelapa_source::{Diagnostic, Files};

/// Makes miniquad's icon of a picture of the assets. A page takes the file itself, and gives none.
/// A picture that cannot be read is a warning.
pub(super) fn load(path: &str, assets: &mut Assets) -> Option<Icon> {
    read(path, assets).unwrap_or_else(|error| {
        assets.warnings.add(|| error);
        None
    })
}

fn read(path: &str, assets: &mut Assets) -> Result<Option<Icon>, Diagnostic> {
    let bytes = assets.files.bytes(path)?;
    if cfg!(target_arch = "wasm32") {
        #[cfg(target_arch = "wasm32")]
        super::browser::set_icon(&bytes);
        return Ok(None);
    }
    let picture = decode_image(path, &bytes, assets.side_limit)?.premultiplied();
    Ok(Some(Icon {
        small: square(&picture),
        medium: square(&picture),
        big: square(&picture),
    }))
}

/// The bytes of a square that has the picture in its middle. Each pixel is the mean of those that
/// it covers, so a large picture gets smooth and pixel art stays sharp.
fn square<const BYTES: usize>(premultiplied: &Bitmap) -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let size = premultiplied.size().as_vec2();
    let step = size.max_element() / side as f32;
    let origin = (size - size.max_element()) / 2.0;
    let mut bytes = [0; BYTES];
    for (at, pixel) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        let corner = origin + Vec2::new((at % side) as f32, (at / side) as f32) * step;
        *pixel = mean(premultiplied, corner, step.ceil() as u32).to_array();
    }
    bytes
}

/// The mean of a block of pixels. What lies outside the picture is clear.
fn mean(premultiplied: &Bitmap, corner: Vec2, side: u32) -> Color {
    let mut sums = [0_u32; 4];
    for at in 0..side * side {
        let place = corner + Vec2::new((at % side) as f32, (at / side) as f32);
        if place.min_element() >= 0.0
            && let Some(color) = premultiplied.get(place.as_uvec2())
        {
            for (sum, channel) in sums.iter_mut().zip(color.to_array()) {
                *sum += u32::from(channel);
            }
        }
    }
    Color::from_premultiplied(sums.map(|sum| (sum / (side * side).max(1)) as u8))
}
