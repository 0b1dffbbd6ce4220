use kelapa_core::Color;
use kelapa_text::{RichText, Span};
use proptest::prelude::*;

#[test]
fn colours_nest() {
    let text = RichText::from_markup("a[color=#f00]b[color=#00f]c[/color]d[[[/color]e]").unwrap();
    let (red, blue) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 255));
    assert_eq!(text.text(), "abcd[e]");
    assert_eq!(
        text.spans(),
        [(1..2, red), (2..3, blue), (3..5, red)].map(|(range, color)| Span { range, color })
    );
}

#[test]
fn a_bad_tag_is_named() {
    for (markup, offset, found) in [
        ("ab[colour=#fff]", 2, "colour=#fff"),
        ("[/color]", 0, "/color"),
        ("[b][/i]", 3, "/i"),
        ("[size=0]", 0, "size=0"),
        ("[size=NaN]", 0, "size=NaN"),
        ("[img=]", 0, "img="),
        ("x[color=#fff", 1, "color=#fff"),
    ] {
        let error = RichText::from_markup(markup).unwrap_err();
        assert_eq!((error.offset, error.found.as_str()), (offset, found));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_players_text_stays_text(name in "(\\[color=#fff\\]|\\[/color\\]|\\[|\\]|a){0,8}") {
        let mut text = RichText::default();
        text.push_text(&name);
        prop_assert_eq!((text.text(), text.spans()), (name.as_str(), &[][..]));
        prop_assert_eq!(RichText::from_markup(&name.replace('[', "[[")).unwrap(), text);
    }
}
