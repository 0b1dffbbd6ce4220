//! Placeholders and plural forms.

use icu_plurals::PluralRules;
use kelapa_source::template::*;
use proptest::prelude::*;

/// Values are shown in angle brackets.
fn filled<'a>(text: &'a str, language: &str, count: &str) -> Result<String, Fault<'a>> {
    let mut out = String::new();
    let value_of = |name: &str| match name {
        "n" => Some(count),
        "who" => Some("{n}"),
        _ => None,
    };
    fill(text, language, value_of, |part| match part {
        Part::Words(words) => out += words,
        Part::Value(value) => out += &format!("<{value}>"),
    })?;
    Ok(out)
}

#[test]
fn values_and_forms_are_put_in() {
    let text = "{{{ who }}}: { n , plural, =0 {none} one {[color=#f00]# coin} other {{who}'s #}}!";
    for (count, expected) in [
        ("0", "{<{n}>}: none!"),
        ("1", "{<{n}>}: [color=#f00]<1> coin!"),
        ("-1", "{<{n}>}: [color=#f00]<-1> coin!"),
        ("1.5", "{<{n}>}: <{n}>'s <1.5>!"),
    ] {
        assert_eq!(filled(text, "en", count).unwrap(), expected);
    }
    assert_eq!(names(text), Ok(["n", "who"].into()));
    assert_eq!(
        filled("{n, plural, one {a} other {b}}", "ru", "3").unwrap(),
        "b"
    );
}

#[test]
fn a_fault_says_where_it_is() {
    for (text, fault) in [
        ("a {b", Fault::StrayBrace("{b")),
        ("a }", Fault::StrayBrace("}")),
        ("{n, other}", Fault::StrayBrace("{n, other}")),
        ("{gold}", Fault::NoValue("gold")),
    ] {
        assert_eq!(filled(text, "en", "1"), Err(fault));
    }
    for text in [
        "{n, plural, one {a}}",
        "{n, plural, once {a} other {b}}",
        "{n, plural, other {b}",
        "{n, plural, other {{n, plural, other {b}}}}",
    ] {
        assert_eq!(names(text), Err(Fault::BadPlural(text)));
    }
}

#[test]
fn the_rules_agree_with_icu() {
    let languages = "af ak am ar as az be bg bn bo bs ca ceb cs cy da de el en es et eu fa fi fil fr \
        ga gd gl gu ha he hi hr hu hy id ig is it ja jv ka kk km kn ko ky lo lt lv mk ml mn mr ms mt \
        my ne nl no or pa pl ps pt pt-BR pt-PT ro ru si sk sl so sq sr su sv sw ta te th ti tk to tr \
        uk ur uz vi wo yo yue zh zh-Hant zu";
    let text = "{n, plural, zero {Zero} one {One} two {Two} few {Few} many {Many} other {Other}}";
    for language in languages.split_whitespace() {
        let locale: icu_locale_core::Locale = language.parse().unwrap();
        let rules = PluralRules::try_new_cardinal(locale.into()).unwrap();
        for number in (0..220_u32).chain([1000, 1001, 1011, 1_000_000, 1_000_001, 3_000_000]) {
            let expected = format!("{:?}", rules.category_for(number));
            assert_eq!(
                filled(text, language, &number.to_string()),
                Ok(expected),
                "{number} in {language}"
            );
        }
    }
}

proptest! {
    #[test]
    fn what_has_names_can_be_filled(text in "(\\{n, plural,| other| one|\\{|\\}|n|#|=|é){0,14}") {
        let is_sound = names(&text).is_ok_and(|names| names.iter().all(|name| *name == "n"));
        prop_assert!(!is_sound || filled(&text, "en", "1").is_ok());
        prop_assert!(names(&text).is_ok() || filled(&text, "en", "1").is_err());
    }
}
