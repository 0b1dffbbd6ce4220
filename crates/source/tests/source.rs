//! Paths, limits and messages.

use kelapa_source::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn paths_count_from_the_file_that_holds_them() {
    for (file, written, expected) in [
        ("maps/demo/t.tsx", "../../images/a.png", "images/a.png"),
        ("t.tsx", "../../a.png", "../../a.png"),
        ("../x/t.tsx", "..\\art\\.\\a.png", "../art/a.png"),
        ("/t.tsx", "../a.png", "/a.png"),
        ("maps/t.tsx", "C:\\art\\a.png", "C:/art/a.png"),
    ] {
        assert_eq!(path::resolve(file, written), expected);
    }
    assert_eq!(path::without_extension("a.b/c.tar.png"), "a.b/c.tar");
    assert_eq!(path::without_extension("a.b/.c"), "a.b/.c");
}

#[test]
fn includes_refuse_cycles_and_the_seventeenth_level() {
    let mut includes = Includes::new("./a", FileLimits::default());
    includes.enter("b").unwrap();
    assert_eq!(
        includes.enter("x/../a").unwrap_err().to_string(),
        "b: files include each other: a -> b -> a"
    );
    (2..=16).for_each(|level| includes.enter(&level.to_string()).unwrap());
    assert_eq!(includes.enter("17").unwrap_err().cause(), Cause::Limit);
    includes.leave();
    assert_eq!(includes.current(), "15");
}

#[test]
fn text_drops_a_bom_and_names_other_encodings() {
    let mut files = MemoryFiles::from([("bom", &b"\xef\xbb\xbfhi"[..]), ("gbk", b"\xc4\xe3")]);
    assert_eq!(files.text("./bom").unwrap(), "hi");
    assert!(
        files
            .text("gbk")
            .unwrap_err()
            .message()
            .contains("not UTF-8")
    );
    assert_eq!(files.text("none").unwrap_err().cause(), Cause::NotFound);
}

#[test]
fn near_names_are_suggested_and_far_ones_are_not() {
    let known = ["buy", "Buy_Button", "sell", "close", "buy"];
    assert_eq!(
        Nearest::new("BUY", known).to_string(),
        "; did you mean `buy` or `Buy_Button`?"
    );
    assert_eq!(Nearest::new("clsoe", known).names(), ["close"]);
    assert_eq!(Nearest::new("inventory", known).to_string(), "");
}

#[test]
fn lines_and_their_values_are_counted_with_any_line_end() {
    let limits = FileLimits {
        lines: 3,
        values: 3,
        ..FileLimits::default()
    };
    for end in ["\n", "\r\n", "\r"] {
        let three = ["one", "", "three", ""].join(end);
        assert_eq!(limits.check_lines("f", &three), Ok(()));
        assert_refused(limits.check_lines("f", &(three + "4")), "3 lines");
    }
    assert_eq!(limits.check_values("f", 0..3), Ok(()));
    assert_refused(limits.check_values("f", 0u64..), "3 values");
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, Diagnostic>, limit: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.cause(), Cause::Limit);
    assert!(
        error.message().contains(&format!("the limit of {limit}")),
        "{error}"
    );
}

#[cfg(feature = "json")]
#[test]
fn json_values_are_counted_alike_in_a_tree_and_in_a_type() {
    let limits = |values| FileLimits {
        values,
        ..FileLimits::default()
    };
    for (text, count) in [
        ("0", 1),
        ("[0,0,0]", 4),
        ("[[[ ]], { }]", 4),
        (r#"{"a,[": "\",{", "data": [1, 2]}"#, 5),
    ] {
        assert!(json::Value::parse("f", text, limits(count)).is_ok());
        assert!(json::parse_with::<serde_json::Value>("f", text, limits(count)).is_ok());
        let fewer = limits(count - 1);
        let limit = format!("{} values", count - 1);
        assert_refused(json::Value::parse("f", text, fewer), &limit);
        assert_refused(
            json::parse_with::<serde_json::Value>("f", text, fewer),
            &limit,
        );
    }
    // The refusal comes before the rest is looked at.
    assert_refused(
        json::Value::parse("f", "[0, 0, 0, ?", limits(3)),
        "3 values",
    );
}

#[cfg(feature = "json")]
#[test]
fn only_an_array_of_cells_counts_as_one_value() {
    let limits = FileLimits {
        values: 4,
        ..FileLimits::default()
    };
    let parse = |text| json::Value::parse_with_cells("f", text, limits, &["layers"], "data");
    let map = parse(r#"{"data": [0, 1, 2.0, 4294967295]}"#).unwrap();
    assert_eq!(map.at("data"), &json::Value::Cells(vec![0, 1, 2, u32::MAX]));
    let mixed = parse(r#"{"data": [7, -1]}"#).unwrap();
    assert_eq!(
        mixed.at("data").items(),
        [7.0, -1.0].map(json::Value::Number)
    );
    assert_refused(parse(r#"{"data": [0, 1, 4294967296]}"#), "4 values");
    assert!(parse(r#"{"layers": [{"data": [0, 1, 2]}]}"#).is_ok());
    assert_refused(parse(r#"{"own": [{"data": [0, 1, 2]}]}"#), "4 values");
    assert_refused(parse(r#"{"other": [0, 1, 2]}"#), "4 values");
}

#[cfg(feature = "xml")]
#[test]
fn xml_elements_and_attributes_are_counted() {
    let text = "<a x='1' y='>'><b z=''/>=<!-- <c/> --><d></d></a>";
    let limits = FileLimits {
        bytes: text.len(),
        elements: 4,
        values: 3,
        ..FileLimits::default()
    };
    let parse = |limits| xml::parse_with("f", text, limits);
    assert!(parse(limits).is_ok());
    assert_refused(
        parse(FileLimits {
            elements: 3,
            ..limits
        }),
        "3 elements",
    );
    assert_refused(
        parse(FileLimits {
            values: 2,
            ..limits
        }),
        "2 values",
    );
    assert_refused(
        parse(FileLimits {
            bytes: text.len() - 1,
            ..limits
        }),
        "48 bytes",
    );
}

#[test]
fn what_holds_state_is_send_and_sync() {
    fn check<T: Send + Sync>() {}
    check::<(Diagnostic, Warnings, MemoryFiles, Includes, Nearest)>();
}

#[test]
fn warnings_past_the_cap_are_counted() {
    let mut warnings = Warnings::default();
    (0..500).for_each(|number| warnings.add(|| Diagnostic::new("f", number)));
    assert_eq!((warnings.kept().len(), warnings.unlisted()), (200, 300));
}

#[cfg(feature = "json")]
#[test]
fn json_errors_give_the_line_and_character() {
    let error = json::parse::<Vec<String>>("f", "\u{feff}[\r\n\"你好\", ?]").unwrap_err();
    assert_eq!(error.to_string(), "f:2:7: expected value");
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(json::parse::<serde_json::Value>("f", &nested(127)).is_ok());
    assert_eq!(
        json::parse::<serde_json::Value>("f", &nested(128))
            .unwrap_err()
            .cause(),
        Cause::Limit
    );
}

#[cfg(feature = "xml")]
#[test]
fn xml_is_held_to_its_limits() {
    let cause = |text: &str| xml::parse("f", text).err().map(|error| error.cause());
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    let wide = |count| {
        format!(
            "<a {}/>",
            (0..count)
                .map(|n| format!("k{n}='/>' "))
                .collect::<String>()
        )
    };
    assert_eq!(
        (cause(&nested(127)), cause(&nested(128))),
        (None, Some(Cause::Limit))
    );
    assert_eq!(
        (cause(&wide(1024)), cause(&wide(1025))),
        (None, Some(Cause::Limit))
    );
    assert_eq!(
        cause("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"),
        Some(Cause::Limit)
    );
    assert_eq!(
        cause("\u{feff}<!DOCTYPE a SYSTEM 'a.dtd'><a><!-- <!ENTITY --><![CDATA[<!ENTITY]]></a>"),
        None
    );
    assert_eq!(
        xml::parse("f", "<a>\n <b></a>").unwrap_err().place(),
        &Place::Line { line: 2, column: 5 }
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn folding_in_steps_is_folding_at_once(folder in "(a|b|\\.|\\.\\.)(/(a|b|\\.|\\.\\.|)){0,5}", rest in "(a|\\.\\.)(/(b|\\.\\.)){0,4}") {
        prop_assert_eq!(path::join(&path::fold(&folder), &path::fold(&rest)), path::fold(&format!("{folder}/{rest}")));
    }
}

#[cfg(feature = "xml")]
#[test]
fn an_abridged_document_has_the_same_texts_and_places() {
    use kelapa_source::xml::{Abridged, Element, parse};
    let long = "1,2,3,\n".repeat(300);
    let describe = |root: Element<'_>| -> Vec<_> {
        let each = |it: Element<'_>| {
            (
                it.text().map(String::from),
                it.diagnostic("").place().clone(),
            )
        };
        root.descendants().map(each).collect()
    };
    for (body, is_shortened) in [
        (
            format!("<data a='b'>\n{long}4</data><data>{long}</data>"),
            true,
        ),
        (format!("<!-- <data>{long}</data> --><data>\n</data>"), true),
        (
            format!("<data>{long}&amp;</data><data>1>{long}</data>"),
            false,
        ),
        (
            format!("<data><data/>{long}</data><data><database>1</database>{long}</data>"),
            false,
        ),
        (format!("<b><![CDATA[<data>{long}</data>]]></b>"), false),
    ] {
        let text = format!("\u{feff}\n<?xml version='1.0'?><a>{body}<last/></a>");
        let abridged = Abridged::new(&text, "data");
        assert_eq!(
            abridged.text().len() < text.len(),
            is_shortened,
            "{body:.30}"
        );
        let whole = parse("a", &text).unwrap();
        let short = parse("a", abridged.text()).unwrap();
        assert_eq!(
            describe(Element::abridged_root("a", &abridged, &short)),
            describe(Element::root("a", &text, &whole))
        );
    }
}
