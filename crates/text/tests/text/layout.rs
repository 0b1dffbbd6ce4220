use kelapa_core::*;
use kelapa_text::*;
use proptest::prelude::*;

/// Every character is 10 x 10.
pub(crate) fn lay_out(text: &str, change: impl FnOnce(&mut Format)) -> TextLayout {
    let glyph = BitmapGlyph {
        page: 0,
        source: Rect::ZERO,
        offset: Vec2::ZERO,
        advance: 10.0,
    };
    let glyphs = text
        .chars()
        .chain(['.', '-', '(', ')'])
        .map(|character| (character, glyph))
        .collect();
    let (mut fonts, mut layout) = (Fonts::new(), TextLayout::default());
    let mut format = Format::new(
        fonts.add(BitmapFont {
            size: 10.0,
            line_height: 10.0,
            glyphs,
            ..Default::default()
        }),
        10.0,
    );
    change(&mut format);
    fonts.layout(text, &format, &mut layout);
    layout
}

fn lines(layout: &TextLayout) -> Vec<String> {
    let rows = layout
        .glyphs()
        .chunk_by(|one, next| one.position.y == next.position.y);
    rows.map(|row| {
        row.iter()
            .filter_map(|glyph| char::from_u32(glyph.id))
            .collect()
    })
    .collect()
}

pub(crate) fn wrapped(text: &str, width: f32) -> Vec<String> {
    lines(&lay_out(text, |format| format.width = Some(width)))
}

#[test]
fn lines_break_between_words_and_inside_one_that_is_too_long() {
    assert_eq!(
        wrapped("one two three-four", 70.0),
        ["one two ", "three-", "four"]
    );
    assert_eq!(wrapped("abcdefg h", 30.0), ["abc", "def", "g h"]);
    assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
}

#[test]
fn chinese_breaks_anywhere_but_before_its_punctuation() {
    assert_eq!(wrapped("你好世界。再见", 40.0), ["你好世", "界。再见"]);
}

#[test]
fn each_kind_of_line_end_is_one_break() {
    for (text, count) in [
        ("", 1),
        ("a\nb", 2),
        ("a\r\nb", 2),
        ("a\rb", 2),
        ("a\n", 2),
        ("a\n\nb", 3),
    ] {
        assert_eq!(
            lay_out(text, |_| {}).size().y,
            10.0 * count as f32,
            "{text:?}"
        );
    }
}

#[test]
fn alignment_ignores_the_space_at_a_break() {
    let layout = lay_out("ab cde", |format| {
        *format = Format {
            width: Some(40.0),
            height: Some(50.0),
            horizontal: Align::End,
            vertical: Align::Center,
            ..*format
        }
    });
    assert_eq!(
        [0, 3].map(|at| layout.glyphs()[at].position),
        [Vec2::new(20.0, 15.0), Vec2::new(10.0, 25.0)]
    );
}

#[test]
fn an_ellipsis_ends_what_is_cut() {
    let cut = |text, wrap, height| {
        lines(&lay_out(text, |format| {
            *format = Format {
                width: Some(70.0),
                height,
                wrap,
                overflow: Overflow::Ellipsis,
                ..*format
            }
        }))
    };
    assert_eq!(cut("one two three four", false, None), ["one..."]);
    assert_eq!(
        cut("one two three four", true, Some(25.0)),
        ["one two ", "thre..."]
    );
    assert_eq!(cut("one two", true, Some(10.0)), ["one two"]);
}

#[test]
fn shrinking_keeps_words_whole() {
    let shrunk = |text| {
        lay_out(text, |format| {
            *format = Format {
                width: Some(40.0),
                height: Some(20.0),
                overflow: Overflow::Shrink,
                ..*format
            }
        })
    };
    assert_eq!(shrunk("abcd efgh").font_size(), 10.0);
    assert!((shrunk("abcdefgh").font_size() - 5.0).abs() < 0.01);
}

#[test]
fn carets_and_selections_follow_the_lines() {
    let layout = lay_out("añb\ncd", |_| {});
    assert_eq!(layout.caret(3), Rect::new(20.0, 0.0, 0.0, 10.0));
    assert_eq!(
        (
            layout.next_byte(1),
            layout.previous_byte(3),
            layout.next_byte(7)
        ),
        (3, 1, 7)
    );
    assert_eq!(
        (
            layout.byte_at(Vec2::new(99.0, 4.0)),
            layout.byte_at(Vec2::new(6.0, 99.0))
        ),
        (4, 6)
    );
    assert_eq!(
        layout.selection(1..6).collect::<Vec<_>>(),
        [
            Rect::new(10.0, 0.0, 20.0, 10.0),
            Rect::new(0.0, 10.0, 10.0, 10.0)
        ]
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn wrapping_loses_nothing_and_keeps_inside(text in "[ab 好。-]{0,40}", width in 10.0..120.0f32) {
        let lines = wrapped(&text, width);
        prop_assert_eq!(lines.concat(), text);
        prop_assert!(lines.iter().all(|line| line.trim_end().chars().count() as f32 * 10.0 <= width + 0.02));
    }

    #[test]
    fn any_numbers_give_a_line(text in "\\PC{0,12}", n in prop::array::uniform4(prop::num::f32::ANY), overflow in 0..3usize) {
        let overflow = [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink][overflow];
        let layout = lay_out(&text, |format| *format = Format { size: n[0], width: Some(n[1]), height: Some(n[2]), line_spacing: n[3], overflow, ..*format });
        prop_assert!(layout.line_count() > 0 && text.is_char_boundary(layout.byte_at(Vec2::new(n[0], n[1]))));
    }
}
