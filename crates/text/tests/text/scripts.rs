//! Directions, and the characters that need care in every font.

use crate::layout::{lay_out, wrapped};
use epaint_default_fonts::UBUNTU_LIGHT;
use kelapa_core::*;
use kelapa_text::*;
use proptest::prelude::*;

/// The characters as the eye meets them, from the left of each line.
fn seen(layout: &TextLayout) -> Vec<String> {
    let rows = layout
        .glyphs()
        .chunk_by(|one, next| one.position.y == next.position.y);
    let row = |row: &[Glyph]| {
        let mut row = row.to_vec();
        row.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        row.iter()
            .filter_map(|glyph| char::from_u32(glyph.id))
            .collect()
    };
    rows.map(row).collect()
}

fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

const HEBREW: &str = "אבג";

#[test]
fn each_word_runs_its_own_way_and_brackets_turn() {
    let turned = backwards(HEBREW);
    let shown = |text: &str| seen(&lay_out(text, |_| ())).remove(0);
    assert_eq!(shown(&format!("ab {HEBREW} cd")), format!("ab {turned} cd"));
    assert_eq!(
        shown(&format!("{HEBREW} 12 ab.")),
        format!(".ab 12 {turned}")
    );
    assert_eq!(
        shown(&format!("{HEBREW} ({HEBREW})")),
        format!("({turned}) {turned}")
    );
    let forced = lay_out("ab.", |format| format.direction = Direction::RightToLeft);
    assert_eq!(seen(&forced), [".ab"]);
}

#[test]
fn right_to_left_lines_wrap_in_reading_order_and_hang_their_spaces_on_the_left() {
    let layout = lay_out("אבג דה וז", |format| {
        format.width = Some(60.0);
        format.horizontal = Align::End;
    });
    assert_eq!(seen(&layout), [backwards("אבג דה "), backwards("וז")]);
    assert_eq!(layout.glyphs()[0].position.x, 50.0);
    assert_eq!(layout.glyphs()[6].position.x, -10.0);

    let cut = lay_out("אבגדהוז", |format| {
        format.width = Some(50.0);
        format.height = Some(10.0);
        format.overflow = Overflow::Ellipsis;
    });
    assert_eq!(seen(&cut), [backwards("אב...")]);
}

#[test]
fn carets_clicks_and_selections_follow_the_direction() {
    let layout = lay_out(HEBREW, |_| ());
    assert_eq!(
        [0, 2, 4, 6].map(|byte| layout.caret(byte).min.x),
        [30.0, 20.0, 10.0, 0.0]
    );
    assert_eq!(
        [99.0, 22.0, 12.0, -9.0].map(|x| layout.byte_at(Vec2::new(x, 5.0))),
        [0, 2, 4, 6]
    );
    assert!(layout.is_right_to_left(0));

    // The `b` and the first Hebrew letter are apart on the screen.
    let mixed = lay_out(&format!("ab{HEBREW}cd"), |_| ());
    let boxes: Vec<_> = mixed
        .selection(1..4)
        .map(|area| (area.min.x, area.max.x))
        .collect();
    assert_eq!(boxes, [(10.0, 20.0), (40.0, 50.0)]);
    assert_eq!(mixed.byte_under(Vec2::new(45.0, 5.0)), Some(2));
    assert!(!mixed.is_right_to_left(4));
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks_at_it() {
    assert_eq!(wrapped("ab\u{ad}cd\u{ad}ef", 60.0), ["abcdef"]);
    assert_eq!(wrapped("ab\u{ad}cd\u{ad}ef", 50.0), ["abcd-", "ef"]);
    assert_eq!(wrapped("ab\u{ad}cd\u{ad}ef", 40.0), ["ab-", "cdef"]);
}

#[test]
fn spaces_and_invisible_characters_are_right_in_fonts_that_lack_them() {
    let mut fonts = Fonts::new();
    let cells = Picture::whole(TextureId::WHITE, Vec2::new(960.0, 10.0));
    let bitmap = fonts.add(BitmapFont::character_map(cells, Vec2::splat(10.0), ' '));
    let outline = fonts.add(TrueTypeFont::new("text", UBUNTU_LIGHT, 0).unwrap());
    for font in [bitmap, outline] {
        let mut width = |between: char| {
            let mut layout = TextLayout::default();
            fonts.layout(
                &format!("H{between}H"),
                &Format::new(font, 10.0),
                &mut layout,
            );
            assert!(layout.missing().is_empty(), "{between:?}");
            layout.size().x
        };
        let closed = width('\u{200b}');
        assert_eq!(width('\u{a0}'), width(' '));
        assert!((width('\u{3000}') - closed - 10.0).abs() < 0.01);
        for invisible in "\u{ad}\u{200c}\u{200d}\u{200e}\u{2060}\u{fe0e}\u{2066}\u{feff}".chars() {
            assert_eq!(width(invisible), closed, "{invisible:?}");
        }
    }
}

const THAI: [&str; 7] = ["เด็ก", "ไป", "โรงเรียน", "และ", "เล่น", "เกม", "ใหม่"];

#[test]
fn thai_never_breaks_after_a_leading_vowel_or_before_a_mark() {
    for width in 1..12 {
        for line in wrapped(&THAI.concat(), width as f32 * 10.0) {
            assert!(!line.ends_with(['เ', 'แ', 'โ', 'ใ', 'ไ']), "{line}");
            assert!(!line.starts_with(['็', 'ี', 'ะ', '่']), "{line}");
        }
    }
}

#[cfg(feature = "dictionary")]
#[test]
fn with_the_dictionary_thai_breaks_between_words() {
    assert_eq!(
        wrapped(&THAI.concat(), 90.0),
        ["เด็กไป", "โรงเรียน", "และเล่น", "เกมใหม่"]
    );
}

fn installed(file: &str) -> TrueTypeFont {
    let bytes = std::fs::read(format!("/usr/share/fonts/truetype/{file}")).unwrap();
    TrueTypeFont::new(file, bytes, 0).unwrap()
}

#[test]
#[ignore = "needs the DejaVu fonts"]
fn arabic_letters_join_across_a_colour_and_their_ligature_lies_over_both_letters() {
    let mut fonts = Fonts::new();
    let format = Format::new(fonts.add(installed("dejavu/DejaVuSans.ttf")), 20.0);
    let mut lay_out = |markup: &str| {
        let mut layout = TextLayout::default();
        fonts.layout_rich(
            &RichText::from_markup(markup).unwrap(),
            &format,
            &mut layout,
        );
        layout
    };
    let ids = |layout: TextLayout| {
        layout
            .glyphs()
            .iter()
            .map(|glyph| glyph.id)
            .collect::<Vec<_>>()
    };
    let mut forms = [ids(lay_out("ببب")), ids(lay_out("ب"))].concat();
    assert_eq!(ids(lay_out("ب[color=#f00][u]ب[/u][/color]ب")), forms[..3]);
    forms.sort_unstable();
    forms.dedup();
    assert_eq!(forms.len(), 4, "first, middle, last and alone");

    let ligature = lay_out("لا");
    assert_eq!(ligature.glyphs().len(), 1);
    assert!(ligature.glyphs()[0].position.x.abs() < 0.01);

    // This font does not attach the dot, and draws it from the left end of its letter.
    let dotted = lay_out("ש\u{5b8}\u{5c1}");
    assert!(
        dotted
            .glyphs()
            .iter()
            .all(|glyph| glyph.position.x < dotted.size().x / 2.0)
    );
}

#[test]
#[ignore = "needs the DejaVu fonts and Noto Color Emoji"]
fn an_emoji_has_its_own_colours_even_if_a_found_font_has_it_in_one() {
    #[derive(Debug)]
    struct Machine;
    impl FontSource for Machine {
        fn family(&mut self, _: &str) -> Option<TrueTypeFont> {
            None
        }

        fn covering(&mut self, character: char) -> Option<TrueTypeFont> {
            let is_emoji = character == '😀';
            Some(installed(if is_emoji {
                "noto/NotoColorEmoji.ttf"
            } else {
                "dejavu/DejaVuSans.ttf"
            }))
        }
    }
    let mut fonts = Fonts::new();
    fonts.set_source(Machine);
    let format = Format::new(
        fonts.add(TrueTypeFont::new("text", UBUNTU_LIGHT, 0).unwrap()),
        32.0,
    );
    let mut layout = TextLayout::default();
    fonts.layout(HEBREW, &format, &mut layout);
    fonts.layout("😀", &format, &mut layout);
    let mut list = DrawList::new();
    fonts.draw(
        &layout,
        &Color::rgb(0, 0, 255).into(),
        Affine2::IDENTITY,
        &mut list,
    );
    let mut picture = Bitmap::filled(UVec2::splat(48), Color::BLACK).unwrap();
    kelapa_render_soft::SoftRenderer::new()
        .render(&list, &mut picture)
        .unwrap();
    let cheek = picture.get(UVec2::new(20, 6)).unwrap();
    assert!(cheek.r > 200 && cheek.g > 150 && cheek.b < 100, "{cheek:?}");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn in_mixed_text_the_characters_tile_each_line(text in "[abאב1(). \n]{0,24}", width in 10..90) {
        let layout = lay_out(&text, |format| format.width = Some(width as f32));
        let mut boxes = Vec::new();
        for (byte, character) in text.char_indices().filter(|(_, it)| *it != '\n') {
            let own: Vec<_> = layout.selection(byte..byte + character.len_utf8()).collect();
            prop_assert_eq!(own.len(), 1);
            prop_assert_eq!(own[0].size(), Vec2::splat(10.0));
            prop_assert_eq!(layout.byte_under(own[0].center()), Some(byte));
            prop_assert!(character == ' ' || (own[0].min.x >= 0.0 && own[0].max.x <= width as f32));
            prop_assert!(boxes.iter().all(|other: &Rect| !other.overlaps(own[0])));
            boxes.push(own[0]);
        }
    }
}
