use crate::run;
use kelapa_script::{Scripts, check, is_script};
use kelapa_source::{Cause, Diagnostic, Files, MemoryFiles, Warnings};

fn lines(list: &Warnings) -> Vec<String> {
    list.kept().iter().map(ToString::to_string).collect()
}

#[test]
fn the_checker_reports_every_fault() {
    let text = "== start\n@gvie potion\n@shake\n@call b.script:nope\n@call c.script\n@jump strat\nLost line\nAnother";
    let report = check(
        "a.script",
        &mut MemoryFiles::from([("a.script", text), ("b.script", "== rope")]),
    );
    let errors = [
        "a.script:2:1: unknown command `gvie`; did you mean `give`?",
        "a.script:3:1: unknown command `shake`; if it is the game's own, declare it with `@command shake`",
        "a.script:4:7: there is no label `nope` in b.script; did you mean `rope`?",
        "a.script:5:7: cannot read c.script: no such file",
        "a.script:6:7: there is no label `strat`; did you mean `start`?",
    ];
    assert_eq!(lines(&report.errors), errors);
    assert_eq!(
        lines(&report.warnings),
        ["a.script:7:1: this line is unreachable: nothing leads to it"]
    );
}

#[test]
fn only_lines_that_cannot_run_are_unreachable() {
    for (text, unreachable) in [
        ("@if x\n@stop\n@else\n@return\n@end\nA", Some(6)),
        ("@if x\n@stop\n@end\nA", None),
        ("@if false\nA\n@end\nB", Some(2)),
        ("* A -> z\n* [if x] B -> z\nC", Some(3)),
        ("? Q\n* [if x] A -> z\nC", None),
        ("* A -> z\n* B\nC", None),
        ("@if x -> z\nA", None),
    ] {
        let scripts = Scripts::parse("a", &format!("{text}\n== z")).unwrap();
        let expected = unreachable
            .map(|line| format!("a:{line}:1: this line is unreachable: nothing leads to it"));
        assert_eq!(
            lines(scripts.warnings()),
            Vec::from_iter(expected),
            "{text}"
        );
    }
}

#[test]
fn a_faulty_line_is_one_error_at_its_column() {
    for (text, expected) in [
        ("É: a {b c}", "1:6: expected a variable in braces"),
        (
            "@if gold >\n@end",
            "1:11: expected a value, found the end of the line",
        ),
        (
            "@if gold = 1\n@end",
            "1:10: expected the end of the line, found `=`",
        ),
        ("@if 1 < x < 3\n@end", "1:13: comparisons do not chain"),
        ("@if x\n== next", "1:1: this `@if` has no `@end`"),
        ("@end", "1:1: this `@end` has no `@if`"),
        ("@if x\n@else\n@else\n@end", "3:1: expected `@end`"),
        ("? Well\nNo options", "1:1: expected options"),
        ("== a\n== a", "2:1: the label `a` is already used"),
        ("@give iron key", "1:7: expected a count before the item"),
        ("@set x = 1.5", "1:10: expected a whole number"),
        (
            "@set count = 1",
            "1:6: expected a variable, found the keyword `count`",
        ),
        ("@music \"a", "1:8: this quote is never closed"),
        (
            "@script 2",
            "1:9: expected the format's version, 1, found `2`",
        ),
        ("@command give", "1:10: `give` is a built-in command"),
        (
            &format!("@set x = {}", "(".repeat(100_000)),
            "1:71: the expression nests past the limit of 60 levels",
        ),
    ] {
        let errors = lines(&check("a", &mut MemoryFiles::from([("a", text)])).errors);
        assert!(
            matches!(&errors[..], [only] if only.starts_with(&format!("a:{expected}"))),
            "{errors:?}"
        );
    }
}

#[test]
fn a_long_sum_needs_no_deep_stack() {
    assert_eq!(
        run(&format!("@set x = 0{}\n{{x}}", " + 1".repeat(50_000)), &[]).unwrap(),
        "50000"
    );
}

#[test]
fn a_file_as_people_save_it_plays_the_same() {
    let clean = "== start\n@set name = \"Ayu\"\n@if name and not lost\nElder: Hi, {name}.\n@end\n";
    for saved in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n\t"),
        clean.replace(' ', "\u{a0}").replace(",\u{a0}", ", "),
        clean.replace("\"Ayu\"", "“Ayu”"),
        clean
            .replace("@set", "@SET")
            .replace("and not", "AND Not")
            .replace("== start", "=== start ==="),
    ] {
        assert!(is_script(&saved), "{saved:?}");
        assert_eq!(run(&saved, &[]).unwrap(), "<Elder> Hi, Ayu.", "{saved:?}");
    }
}

#[test]
fn a_script_is_told_by_its_content() {
    for text in [
        "# Notes\n== a",
        "@script 1\nHello",
        "Elder: Hi\nYou: Hi\n@give pearl",
        "Chapter one\n== a\nHi",
    ] {
        assert!(is_script(text), "{text}");
    }
    let manual = "# Scripts\nLike this\n```\n== a\n```";
    for text in [
        "",
        "{\"a\": 1}",
        "<map/>",
        "name,file\na,b",
        "a.png\nsize: 1, 1",
        "Title\n=====",
        "@media x",
        manual,
    ] {
        assert!(!is_script(text), "{text}");
    }
}

#[test]
fn a_pending_file_asks_for_another_try_and_loads_nothing() {
    struct Slow;
    impl Files for Slow {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            if path == "a" {
                Ok(b"== a\n@call b.script".into())
            } else {
                Err(Diagnostic::pending(path))
            }
        }
    }
    let mut scripts = Scripts::new();
    assert_eq!(
        scripts.add("a", &mut Slow).unwrap_err().cause(),
        Cause::Pending
    );
    assert!(!scripts.has_label("a"));
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let mut scripts = Scripts::with_limits(kelapa_script::Limits {
        file_bytes: 4,
        ..Default::default()
    });
    assert_eq!(
        scripts
            .add("a", &mut MemoryFiles::from([("a", "Hello")]))
            .unwrap_err()
            .cause(),
        Cause::Limit
    );
}
