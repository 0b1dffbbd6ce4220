//! Any bytes as a TrueType or OpenType font, which then lays out a text and draws it.
#![no_main]

use kelapa_core::{Affine2, DrawList};
use kelapa_text::{Fonts, Format, Ink, TextLayout, TrueTypeFont};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(font) = TrueTypeFont::new("font.ttf", bytes.to_vec(), 0) else {
        return;
    };
    let mut fonts = Fonts::new();
    let format = Format {
        width: Some(40.0),
        ..Format::new(fonts.add(font), 12.0)
    };
    let mut layout = TextLayout::default();
    fonts.layout("ab ba c\u{301} א", &format, &mut layout);
    let mut list = DrawList::new();
    fonts.draw(&layout, &Ink::default(), Affine2::IDENTITY, &mut list);
});
