use crate::support::Folder;

#[test]
fn check_finds_bad_jumps_unknown_commands_and_unreachable_lines() {
    let folder = Folder::new();
    folder
        .write("a.script", "== start\n@call b.txt:shop\n@stop\nNever")
        .write("b.txt", "== shop\n@open shop");
    folder
        .write("talk.script", "Only a line")
        .write("notes.txt", "Nothing of ours");
    let run = folder.run(&["check", "."]);
    assert_eq!(
        (run.status, run.out.as_str()),
        (0, "files: 3, errors: 0, warnings: 1\n"),
        "{}",
        run.err
    );
    assert!(
        run.err.contains("a.script:4:1: this line is unreachable"),
        "{}",
        run.err
    );

    // Both files lead to the faults, and each is reported once.
    let run = folder
        .write("b.txt", "== shop\n@opne shop\n@jump shpo")
        .run(&["check", "."]);
    assert_eq!(run.status, 1);
    for expected in [
        "b.txt:2:1: unknown command `opne`; did you mean `open`?",
        "b.txt:3:7: there is no label `shpo`; did you mean `shop`?",
        "files: 3, errors: 2, warnings: 1",
    ] {
        assert_eq!(run.err.matches(expected).count(), 1, "{}", run.err);
    }
}
