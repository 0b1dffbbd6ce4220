//! Any text as a BMFont, which then lays out and draws that same text.
#![no_main]

use kelapa_core::{Affine2, DrawList, Picture, TextureId, Vec2};
use kelapa_text::{BmFont, Fonts, Format, Ink, Overflow, TextLayout};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = BmFont::recognises(text);
    let Ok(BmFont { mut font, .. }) = BmFont::parse("font.fnt", text) else { return };
    font.pages.push(Picture::whole(TextureId::WHITE, Vec2::splat(64.0)));
    let (mut fonts, mut layout) = (Fonts::new(), TextLayout::default());
    let plain = Format::new(fonts.add(font), 12.0);
    for overflow in [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink] {
        fonts.layout(text, &Format { width: Some(80.0), height: Some(40.0), overflow, ..plain }, &mut layout);
        fonts.draw(&layout, &Ink::default(), Affine2::IDENTITY, &mut DrawList::new());
        assert!(text.is_char_boundary(layout.byte_at(Vec2::splat(20.0))));
    }
});
