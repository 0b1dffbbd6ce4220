use epaint_default_fonts::{NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use kelapa_core::*;
use kelapa_text::*;
use proptest::prelude::*;

fn lay_out(text: &str) -> (Fonts, TextLayout) {
    let (mut fonts, mut layout) = (Fonts::new(), TextLayout::default());
    let font = fonts.add(TrueTypeFont::new("text", UBUNTU_LIGHT, 0).unwrap());
    fonts.add_fallback(TrueTypeFont::new("emoji", NOTO_EMOJI_REGULAR, 0).unwrap());
    fonts.layout(text, &Format::new(font, 20.0), &mut layout);
    (fonts, layout)
}

fn drawn(text: &str, ink: &Ink<'_>, transform: Affine2) -> DrawList {
    let ((mut fonts, layout), mut list) = (lay_out(text), DrawList::new());
    fonts.draw(&layout, ink, transform, &mut list);
    list
}

#[test]
fn text_is_kerned_and_ligated() {
    let width = |text| lay_out(text).1.size().x;
    assert!(width("AV") < width("A") + width("V") - 0.3);
    let ligature = lay_out("fi").1;
    assert_eq!((ligature.glyphs().len(), ligature.next_byte(0)), (1, 1));
}

#[test]
fn a_fallback_fills_in_and_the_rest_is_reported() {
    let layout = lay_out("a🍎好\n").1;
    assert_ne!(layout.glyphs()[0].font, layout.glyphs()[1].font);
    assert_eq!(layout.missing(), ['好']);
}

#[test]
fn upright_glyphs_put_one_texel_on_each_pixel_at_any_scale() {
    for scale in [1.0, 1.37, 3.0] {
        let list = drawn(
            "Sharp",
            &Ink::default(),
            Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, Vec2::splat(0.3)),
        );
        assert_eq!(list.quads().len(), 5);
        for quad in list.quads() {
            assert_eq!(
                (quad.corners[2] - quad.corners[0], quad.corners[0].fract()),
                (quad.source.size(), Vec2::ZERO)
            );
        }
        assert!((list.quads()[0].source.size().y - 2.0 - 14.5 * scale).abs() < 2.0);
    }
}

#[test]
fn a_typewriter_reveals_a_letter_with_its_mark() {
    let (mut fonts, mut layout) = (Fonts::new(), TextLayout::default());
    let font = fonts.add(TrueTypeFont::new("a", UBUNTU_LIGHT, 0).unwrap());
    fonts.layout("e\u{301}x", &Format::new(font, 9.0), &mut layout);
    assert_eq!(
        (layout.character_count(), layout.revealed(1).len()),
        (2, layout.glyphs().len() - 1)
    );
}

#[test]
fn shadow_then_outline_then_spans_up_to_what_is_revealed() {
    let [red, green, blue] = [
        Color::rgb(255, 0, 0),
        Color::rgb(0, 255, 0),
        Color::rgb(0, 0, 255),
    ];
    let ink = Ink {
        spans: &[Span {
            range: 1..3,
            color: red,
        }],
        outline: Some(Outline {
            width: 2.0,
            color: green,
        }),
        shadow: Some(Shadow {
            offset: Vec2::ONE,
            color: blue,
        }),
        revealed: Some(2),
        ..Ink::default()
    };
    let list = drawn("ooo", &ink, Affine2::IDENTITY);
    let colors: Vec<_> = list.quads().iter().map(|quad| quad.color).collect();
    assert_eq!(
        colors,
        [blue, blue, blue, blue, green, green, Color::WHITE, red]
    );
    assert!(
        (list.quads()[4].source.size() - list.quads()[6].source.size())
            .abs_diff_eq(Vec2::splat(4.0), 1.0)
    );
}

#[test]
fn the_cache_is_bounded_and_a_repeat_uploads_nothing() {
    let ((mut fonts, layout), mut list, mut live) = (lay_out("WMQ@#&"), DrawList::new(), 0);
    fonts.set_page_limit(3);
    for step in 0..40 {
        let transform = Affine2::from_scale(Vec2::splat(8.0 + step as f32 / 10.0));
        for repeat in 0..3 {
            fonts.draw(&layout, &Ink::default(), transform, &mut list);
            let releases = list.textures.releases().count();
            assert!(repeat == 0 || list.textures.changes().len() == releases);
            assert_eq!(list.quads().len(), 6);
            live = live + new_pages(&list).len() - releases;
            list.clear();
        }
        assert!(live <= 3, "{live} pages at step {step}");
    }
    assert!(fonts.cache_revision() > 0);
    fonts.release_cache(&mut list.textures);
    assert_eq!(list.textures.releases().count(), live);
}

fn new_pages(list: &DrawList) -> Vec<u32> {
    let side = |change: &TextureChange| {
        if let TextureChange::CreateBlank { size, .. } = change {
            Some(size.x)
        } else {
            None
        }
    };
    list.textures.changes().iter().filter_map(side).collect()
}

#[test]
fn a_still_screen_that_outgrows_the_cache_makes_nothing_after_its_first_frame() {
    let (mut fonts, earlier) = lay_out("an earlier screen 0123456789");
    let mut layout = TextLayout::default();
    let letters: String = ('А'..='я').chain('A'..='Z').collect();
    fonts.layout(
        &letters,
        &Format::new(earlier.glyphs()[0].font, 28.0),
        &mut layout,
    );
    fonts.set_page_limit(2);
    fonts.set_page_side(512);
    let ink = Ink {
        outline: Some(Outline {
            width: 2.0,
            color: Color::BLACK,
        }),
        ..Ink::default()
    };
    let (at_4k, mut list) = (Affine2::from_scale(Vec2::splat(4.0)), DrawList::new());
    fonts.draw(&earlier, &ink, at_4k, &mut list);
    list.clear();
    fonts.draw(&layout, &ink, at_4k, &mut list);
    assert!(new_pages(&list).len() > 2);
    let first = list.quads().to_vec();
    for _ in 0..5 {
        list.clear();
        fonts.draw(&layout, &ink, at_4k, &mut list);
        assert_eq!(list.quads(), first);
        assert_eq!(
            list.textures.changes().len(),
            list.textures.releases().count()
        );
        assert!(
            list.textures
                .releases()
                .all(|gone| first.iter().all(|quad| quad.texture != gone))
        );
    }
}

#[test]
fn quads_that_are_kept_until_the_revision_changes_never_lose_their_page() {
    let ((mut fonts, layout), mut list) = (lay_out("WMQ@#&"), DrawList::new());
    fonts.set_page_limit(1);
    let (mut kept, mut revision, mut released) = (Vec::new(), None, Vec::new());
    for step in 0..60 {
        if revision.replace(fonts.cache_revision()) != Some(fonts.cache_revision()) {
            fonts.draw(&layout, &Ink::default(), Affine2::IDENTITY, &mut list);
            assert!(kept.is_empty() || kept == list.quads());
            kept = list.quads().to_vec();
        }
        fonts.draw(
            &layout,
            &Ink::default(),
            Affine2::from_scale(Vec2::splat(6.0 + step as f32 / 10.0)),
            &mut list,
        );
        released.extend(list.textures.releases());
        list.clear();
    }
    assert!(!released.is_empty() && kept.iter().all(|quad| !released.contains(&quad.texture)));
}

#[test]
fn the_first_page_is_small_and_a_glyph_larger_than_a_page_is_still_drawn() {
    let ((mut fonts, layout), mut list) = (lay_out("W"), DrawList::new());
    fonts.draw(&layout, &Ink::default(), Affine2::IDENTITY, &mut list);
    assert_eq!(new_pages(&list), [256]);
    fonts.release_cache(&mut list.textures);
    list.clear();
    fonts.set_page_side(64);
    fonts.draw(
        &layout,
        &Ink::default(),
        Affine2::from_scale(Vec2::splat(9.0)),
        &mut list,
    );
    assert_eq!((new_pages(&list), list.quads().len()), (vec![256], 1));
}

#[test]
fn what_is_not_a_font_is_refused() {
    assert!(
        TrueTypeFont::new("a.ttf", &b"hello"[..], 0)
            .unwrap_err()
            .message()
            .contains("TrueType")
    );
    assert!(TrueTypeFont::new("a.ttf", UBUNTU_LIGHT, 1).is_err());
}

#[test]
fn a_font_with_impossible_metrics_is_refused() {
    let record = |tag: &[u8]| UBUNTU_LIGHT.windows(4).position(|it| it == tag).unwrap();
    let offset = UBUNTU_LIGHT[record(b"hhea") + 8..].first_chunk().unwrap();
    let hhea = u32::from_be_bytes(*offset) as usize;
    let no_advances = (hhea + 34, 0);
    let endless_descender = (hhea + 6, i16::MIN);
    let misspelt_table = (record(b"maxp") + 2, 0);
    for (at, number) in [no_advances, endless_descender, misspelt_table] {
        let mut bytes = UBUNTU_LIGHT.to_vec();
        bytes[at..][..2].copy_from_slice(&number.to_be_bytes());
        let error = TrueTypeFont::new("a.ttf", bytes, 0).unwrap_err();
        assert_eq!(error.message(), "the font's metrics are damaged");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_caret_walks_any_text_from_end_to_end(text in any::<String>()) {
        let layout = lay_out(&text).1;
        let walk: Vec<_> = std::iter::successors(Some(0), |byte| Some(layout.next_byte(*byte)).filter(|next| next > byte)).collect();
        prop_assert!(walk.iter().all(|byte| text.is_char_boundary(*byte)));
        prop_assert_eq!(walk.last(), Some(&text.len()));
    }
}

#[test]
fn a_source_supplies_families_and_missing_characters() {
    #[derive(Debug)]
    struct Emoji;

    impl FontSource for Emoji {
        fn family(&mut self, name: &str) -> Option<TrueTypeFont> {
            self.covering(' ').filter(|_| name == "Emoji")
        }

        fn covering(&mut self, _: char) -> Option<TrueTypeFont> {
            TrueTypeFont::new("emoji", NOTO_EMOJI_REGULAR, 0).ok()
        }
    }

    let (mut fonts, mut layout) = (Fonts::new(), TextLayout::default());
    let format = Format::new(
        fonts.add(TrueTypeFont::new("text", UBUNTU_LIGHT, 0).unwrap()),
        20.0,
    );
    fonts.layout("a😀你", &format, &mut layout);
    assert_eq!(
        (layout.missing(), fonts.family("Emoji")),
        (&['😀', '你'][..], None)
    );
    fonts.set_source(Emoji);
    fonts.layout("a😀你", &format, &mut layout);
    assert_eq!(layout.missing(), ['你']);
    assert!(fonts.family("Emoji").is_some() && fonts.family("Emoji") == fonts.family("Emoji"));
}
