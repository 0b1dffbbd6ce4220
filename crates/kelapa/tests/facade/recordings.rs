use kelapa::app::Recording;

#[test]
fn one_that_cannot_be_played_as_written_is_refused_with_the_cause() {
    let first = |happenings: &str| {
        format!(r#"{{"kelapa_recording": 1, "steps": 9, "happenings": [{happenings}]}}"#)
    };
    for (text, cause) in [
        (
            r#"{"kelapa_recording": 3, "frames": []}"#.into(),
            "version 3; this release reads versions 1 to 2",
        ),
        (
            first(r#"[5, {"Shot": "a"}], [4, {"Shot": "b"}]"#),
            "happening 2: expected a step from 5 to 9, found 4",
        ),
        (
            first(r#"[10, {"Shot": "a"}]"#),
            "happening 1: expected a step from 0 to 9, found 10",
        ),
        (first(r#"[9, {"Shot": "../a"}]"#), "may not be a path"),
    ] {
        let error = Recording::parse("run.json", &text).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
