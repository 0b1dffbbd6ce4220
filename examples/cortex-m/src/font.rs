//! One of embedded-graphics' fonts as a Kelapa font. A TrueType font's glyph cache would not fit.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::prelude::*;
use kelapa_screens::kelapa_core::{Bitmap, BitmapError, Color, Picture, Textures, UVec2, Vec2};
use kelapa_screens::kelapa_text::BitmapFont;

pub fn font(textures: &mut Textures) -> Result<BitmapFont, BitmapError> {
    let sheet = FONT_6X10.image;
    let size = UVec2::new(sheet.size().width, sheet.size().height);
    let mut glyphs = Bitmap::filled(size, Color::TRANSPARENT)?;
    for point in sheet.bounding_box().points() {
        if sheet.pixel(point).is_some_and(|pixel| pixel.is_on()) {
            glyphs.set(UVec2::new(point.x as u32, point.y as u32), Color::WHITE);
        }
    }
    let picture = Picture::whole(textures.create(glyphs), size.as_vec2());
    Ok(BitmapFont::character_map(
        picture,
        Vec2::new(6.0, 10.0),
        ' ',
    ))
}
