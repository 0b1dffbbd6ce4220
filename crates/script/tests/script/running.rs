use crate::{play, run};
use kelapa_script::{Limits, Reply, Scripts, Step, Variables};
use kelapa_source::{Cause, MemoryFiles};
use std::collections::BTreeMap;

#[test]
fn every_command_gives_its_step() {
    let text = r#"
        @command shake
        @set gold = 7
        Old Man: You have {gold} {{coins}}.
        It is 10:30.
        : Note: @home
        長老：こんにちは
        @notice Saved #1.
        @background "dark cave.png"  # A comment.
        @music
        @give 3 potion
        @take {gold - 5} "iron key"
        @give 007
        @open shop
        @scene town {result}
        @Shake 3 hard true "4" {gold}
        @battle crab
        @stop
    "#;
    let expected = r#"<Old Man> You have 7 {coins}.
It is 10:30.
Note: @home
<長老> こんにちは
! Saved #1.
Background { picture: Some("dark cave.png") }
Music { track: None }
Give { item: "potion", count: 3 }
Take { item: "iron key", count: 2 }
Give { item: "007", count: 1 }
Open { screen: "shop" }
Scene { name: "town", arrival: Some("gate") }
Command { name: "shake", arguments: [Int(3), Text("hard"), Bool(true), Text("4"), Int(7)] }
Battle { enemy: "crab" }"#;
    assert_eq!(
        run(text, &[Reply::Value("gate".into()), Reply::Won]).unwrap(),
        expected
    );
}

#[test]
fn doubled_marks_are_dialogue() {
    assert_eq!(
        run("???: Who is there?\n*sigh*", &[]).unwrap(),
        "<???> Who is there?\n*sigh*"
    );
}

#[test]
fn one_branch_runs() {
    for (n, expected) in [
        (1, "one\nafter"),
        (2, "after"),
        (3, "odd\nafter"),
        (4, "even\nafter"),
    ] {
        let text =
            "@if n == 1\none\n@elif n == 2\n@else\n@if n % 2\nodd\n@else\neven\n@end\n@end\nafter";
        assert_eq!(
            run(&format!("@set n = {n}\n{text}"), &[]).unwrap(),
            expected
        );
    }
}

#[test]
fn expressions_follow_the_usual_precedence() {
    for (expression, expected) in [
        ("1 + 2 * 3 - -4", "11"),
        ("(1 + 2) * 3 / 2", "4"),
        ("10 - 3 - 2", "5"),
        ("not 1 == 2 and 2 <= 2", "true"),
        ("true or false and false", "true"),
        (
            r#"unset == 0 and unset == "" and unset == false and "a" != "b""#,
            "true",
        ),
        ("false and has key", "false"),
        (
            "has 2 potion and not has 3 potion",
            "CheckItem { item: \"potion\" }\ntrue",
        ),
        ("count potion * 2", "CheckItem { item: \"potion\" }\n4"),
        (
            "has iron-key or false",
            "CheckItem { item: \"iron-key\" }\nfalse",
        ),
    ] {
        assert_eq!(
            run(&format!("@set x = {expression}\n{{x}}"), &[]).unwrap(),
            expected,
            "{expression}"
        );
    }
}

#[test]
fn a_choice_offers_what_holds_and_goes_where_it_says() {
    let text = "? Elder: Well?\n* [if rich] Pay -> paid\n* Fight -> fight\n* Leave\nBye\n== paid\nPaid\n== fight\nFought";
    let shown = r#"Some("Elder") Some("Well?") ["Fight", "Leave"]"#;
    assert_eq!(
        run(text, &[Reply::Chose(0)]).unwrap(),
        format!("{shown}\nFought")
    );
    assert_eq!(
        run(text, &[Reply::Chose(1)]).unwrap(),
        format!("{shown}\nBye")
    );
    assert_eq!(
        run("? Well?\n* [if rich] Pay\nNothing to choose", &[]).unwrap(),
        "Nothing to choose"
    );
}

#[test]
fn calls_and_jumps_cross_files() {
    let mut files = MemoryFiles::from([
        (
            "s/a.script",
            "== start\n@if true\n@call ../b.script:one\n@else\nNever\n@end\nBack\n== other\nOther",
        ),
        (
            "b.script",
            "== one\nOne\n@jump s\\a.script:other\n== start\n@call b.script",
        ),
    ]);
    let scripts = Scripts::load("s/a.script", &mut files).unwrap();
    let from = |start| play(&scripts, start, &mut Variables::new(), &[]);
    assert_eq!(from("s/a.script:start").unwrap(), "One\nOther\nBack");
    assert_eq!(from("one").unwrap(), "One\nOther");
    assert!(
        from("start")
            .unwrap_err()
            .contains("has a label `start` too")
    );
    assert!(
        from("othre")
            .unwrap_err()
            .ends_with("did you mean `other`?")
    );
}

#[test]
fn nothing_after_a_battle_is_evaluated_before_its_result_is_in() {
    let scripts = Scripts::parse(
        "a",
        "== a\n@battle crab\n@set after = true\n@if won\nWon\n@else\nLost\n@end",
    )
    .unwrap();
    let mut runner = scripts.start("a").unwrap();
    let mut variables = Variables::new();
    for _ in 0..3 {
        assert_eq!(
            runner.step(&scripts, &mut variables, &()).unwrap(),
            Step::Battle {
                enemy: "crab".into()
            }
        );
        assert_eq!(variables, Variables::new());
    }
    let waiting = runner.clone();
    let refusal = runner.reply(Reply::Done).unwrap_err().to_string();
    assert_eq!(
        refusal,
        "the script got the reply `Done`, but expected `Won` or `Lost`"
    );
    assert_eq!(runner, waiting);
    runner.reply(Reply::Lost).unwrap();
    assert!(runner.reply(Reply::Won).is_err());
    assert!(
        matches!(runner.step(&scripts, &mut variables, &()), Ok(Step::Say { text, .. }) if text == "Lost")
    );
}

#[test]
fn a_waiting_choice_keeps_its_options_when_variables_change() {
    let scripts = Scripts::parse(
        "a",
        "== a\n* [if gold] Pay {gold} -> paid\n* Leave\n== paid\nPaid",
    )
    .unwrap();
    let mut runner = scripts.start("a").unwrap();
    let mut variables = Variables::new();
    variables.set("gold", 5);
    let first = runner.step(&scripts, &mut variables, &()).unwrap();
    variables.set("gold", 0);
    assert_eq!(runner.step(&scripts, &mut variables, &()).unwrap(), first);
    assert!(runner.reply(Reply::Chose(2)).is_err());
    runner.reply(Reply::Chose(0)).unwrap();
    assert!(
        matches!(runner.step(&scripts, &mut variables, &()), Ok(Step::Say { text, .. }) if text == "Paid")
    );
}

#[test]
fn lines_are_translated_before_values_go_in_and_values_stay_text() {
    let scripts = Scripts::parse("a", "== a\nElder: Hello, {name}!").unwrap();
    let table = [
        ("Elder", "Tetua"),
        ("Hello, {name}!", "<b>{name}</b>, halo!"),
        ("<i>{gold}", "never"),
    ];
    let strings: BTreeMap<String, String> = table
        .into_iter()
        .map(|(key, text)| (key.into(), text.into()))
        .collect();
    let mut variables = Variables::new();
    variables.set("name", "<i>{gold}");
    let Ok(Step::Say { speaker, text }) =
        scripts
            .start("a")
            .unwrap()
            .step(&scripts, &mut variables, &strings)
    else {
        panic!("expected a line")
    };
    assert_eq!(
        (speaker.as_deref(), &*text),
        (Some("Tetua"), "<b><i>{gold}</b>, halo!")
    );
    assert_eq!(
        text.escaped(|value| value.replace('<', "&lt;")),
        "<b>&lt;i>{gold}</b>, halo!"
    );
}

#[test]
fn faults_while_running_give_their_place() {
    for (text, expected) in [
        (
            "@set gold = 1\n  {glod}",
            "a.script:2:3: the variable `glod` is not set; did you mean `gold`?",
        ),
        ("@set x = 1 / 0", "a.script:1:1: 1 is divided by zero"),
        (
            "@set x = \"a\" + 1",
            "a.script:1:1: expected a number, found the text \"a\"",
        ),
        (
            "@give {-1} gold",
            "a.script:1:1: expected a count from 0 to 4294967295, found -1",
        ),
        (
            "== a\n@call a",
            "a.script:2:1: calls nest past the limit of 1000 calls",
        ),
    ] {
        assert_eq!(run(text, &[]).unwrap_err(), expected);
    }
    assert!(
        run("@set x = 9223372036854775807 + 1", &[])
            .unwrap_err()
            .contains("does not fit 64 bits")
    );
}

#[test]
fn an_endless_loop_meets_the_limit() {
    let scripts = Scripts::parse("a", "== a\n@set n += 1\n@jump a").unwrap();
    let mut variables = Variables::new();
    let error = scripts
        .start("a")
        .unwrap()
        .step(&scripts, &mut variables, &())
        .unwrap_err();
    assert_eq!((error.cause(), variables.int("n")), (Cause::Limit, 50_001));
    assert!(error.message().contains("limit of 100000 commands"));

    let mut scripts = Scripts::with_limits(Limits {
        commands: 20,
        ..Limits::default()
    });
    let text = "== unseen\n@if has potion -> unseen\n== seen\nHi\n@set k += 1\n@if k < 50 -> seen";
    scripts
        .add("a", &mut MemoryFiles::from([("a", text)]))
        .unwrap();
    assert!(
        play(&scripts, "unseen", &mut variables, &[])
            .unwrap_err()
            .contains("limit of 20 commands")
    );
    assert_eq!(
        play(&scripts, "seen", &mut variables, &[])
            .unwrap()
            .lines()
            .count(),
        50
    );
}

#[test]
fn a_number_takes_the_plural_form_of_the_language() {
    let line = "{n, plural, one {# shell} other {# shells}}";
    let scripts = Scripts::parse("a.script", &format!("@set n = 22\nElder: {line}\n")).unwrap();
    let polish = "{n, plural, one {# muszla} few {# muszle} other {# muszli}}";
    let table = [("@language", "pl"), (line, polish)].map(|(key, text)| (key.into(), text.into()));
    for (strings, expected) in [([].into(), "22 shells"), (table.into(), "22 muszle")] {
        let strings: BTreeMap<String, String> = strings;
        let mut runner = scripts.start("a.script").unwrap();
        let step = runner
            .step(&scripts, &mut Variables::default(), &strings)
            .unwrap();
        assert!(
            matches!(&step, Step::Say { text, .. } if *text == expected),
            "{step:?}"
        );
    }
    let error = Scripts::parse("a.script", "Elder: {n, plural, one {a}}").unwrap_err();
    assert!(error.to_string().contains("a.script:1:8"), "{error}");
}
