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
fn more_memory_than_there_is_is_refused() {
    assert_eq!(check_room("a", 1 << 20), Ok(()));
    assert_eq!(check_memory("a", "a short text", || usize::MAX), Ok(()));
    assert_eq!(
        check_room("a", weigh("ab", |_| usize::MAX))
            .unwrap_err()
            .cause(),
        Cause::Limit
    );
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
