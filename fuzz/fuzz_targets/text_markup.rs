//! Any text as markup, laid out and drawn, and as a template.
#![no_main]

use kelapa_text::kelapa_core::{Affine2, Color, DrawList, Picture, TextureId, Vec2};
use kelapa_text::kelapa_source::template;
use kelapa_text::{BitmapFont, Fonts, Format, Ink, Overflow, RichText, TextLayout};

fn lay_out(mut rich: RichText) {
    let picture = Picture::whole(TextureId::WHITE, Vec2::new(96.0, 8.0));
    rich.find_pictures(|_| Some(picture.clone()));
    let mut fonts = Fonts::new();
    let font = fonts.add(BitmapFont::character_map(picture, Vec2::new(1.0, 8.0), ' '));
    let mut layout = TextLayout::default();
    for overflow in [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink] {
        let format = Format {
            width: Some(9.0),
            height: Some(20.0),
            overflow,
            ..Format::new(font, 8.0)
        };
        fonts.layout_rich(&rich, &format, &mut layout);
        assert!(
            rich.text()
                .is_char_boundary(layout.byte_at(Vec2::splat(4.0)))
        );
        let ink = Ink {
            spans: rich.spans(),
            ..Color::WHITE.into()
        };
        fonts.draw(&layout, &ink, Affine2::IDENTITY, &mut DrawList::new());
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let filled = template::fill(text, "ar", |_| Some("3"), |_| ());
    assert_eq!(filled.err(), template::names(text).err());
    match RichText::from_markup(text) {
        Ok(rich) => {
            assert!(rich.spans().iter().all(|span| {
                rich.text()
                    .get(span.range.clone())
                    .is_some_and(|part| !part.is_empty())
            }));
            assert!(
                rich.spans()
                    .is_sorted_by(|one, next| one.range.end <= next.range.start)
            );
            lay_out(rich);
        }
        Err(error) => assert!(text[error.offset..].starts_with('[')),
    }
    assert_eq!(
        RichText::from_markup(&text.replace('[', "[["))
            .unwrap()
            .text(),
        text
    );
});
