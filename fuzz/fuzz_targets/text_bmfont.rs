//! Any bytes as a BMFont, which then lays them out as text and draws them.
#![no_main]

use kelapa_core::{Affine2, DrawList, Picture, TextureId, Vec2};
use kelapa_text::{BmFont, Fonts, Format, Ink, Overflow, TextLayout};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    let _ = BmFont::recognises(text);
    let read =
        BmFont::from_binary("font.fnt", bytes).unwrap_or_else(|| BmFont::parse("font.fnt", text));
    let Ok(BmFont { mut font, .. }) = read else {
        return;
    };
    font.pages
        .push(Picture::whole(TextureId::WHITE, Vec2::splat(64.0)));
    let mut fonts = Fonts::new();
    let mut layout = TextLayout::default();
    let plain = Format::new(fonts.add(font), 12.0);
    for overflow in [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink] {
        fonts.layout(
            text,
            &Format {
                width: Some(80.0),
                height: Some(40.0),
                overflow,
                ..plain
            },
            &mut layout,
        );
        fonts.draw(
            &layout,
            &Ink::default(),
            Affine2::IDENTITY,
            &mut DrawList::new(),
        );
        assert!(text.is_char_boundary(layout.byte_at(Vec2::splat(20.0))));
    }
});
