//! Input that is too deep, too large or circular.

use crate::{
    cocos::{project_node, v2_text},
    support::{load, screen_text},
};
use kelapa_layout_json::{ReadOptions, TreeLimits};
use kelapa_source::{Cause, Diagnostic, FileLimits, MemoryFiles};

/// A file in our format, and one in 2.x JSON, that includes these files.
const INCLUDERS: [fn(&[String]) -> String; 2] = [
    |files| {
        let children: Vec<String> = files
            .iter()
            .map(|file| format!(r#"{{"include": "{file}"}}"#))
            .collect();
        screen_text(&format!(r#""children": [{}]"#, children.join(",")))
    },
    |files| {
        v2_text(
            &files
                .iter()
                .map(|file| project_node(file, ""))
                .collect::<Vec<_>>()
                .join(","),
            "",
        )
    },
];

/// The number of nodes in a layout whose file `n` includes the files `next(n)`.
fn chain(
    includer: fn(&[String]) -> String,
    files: usize,
    next: impl Fn(usize) -> Vec<usize>,
) -> Result<usize, Diagnostic> {
    let file = |number: usize| {
        (
            number.to_string(),
            includer(
                &next(number)
                    .iter()
                    .map(usize::to_string)
                    .collect::<Vec<_>>(),
            ),
        )
    };
    let loaded = kelapa_layout_json::load(
        "0",
        &mut (0..files).map(file).collect::<MemoryFiles>(),
        &ReadOptions::default(),
    );
    loaded.map(|loaded| loaded.tree.node_count())
}

#[track_caller]
fn assert_limit<T: std::fmt::Debug>(result: Result<T, Diagnostic>, message: &str) {
    let error = result.unwrap_err();
    assert!(
        error.cause() == Cause::Limit && error.message().contains(message),
        "{error}"
    );
}

#[test]
fn include_cycles_are_errors() {
    for includer in INCLUDERS {
        let error = chain(includer, 3, |number| vec![number % 2 + 1]).unwrap_err();
        assert_eq!(error.message(), "files include each other: 1 -> 2 -> 1");
        assert!(chain(includer, 1, |_| vec![0]).is_err());
    }
}

#[test]
fn includes_go_16_deep() {
    for includer in INCLUDERS {
        let straight = |last: usize| {
            move |number: usize| {
                if number < last {
                    vec![number + 1]
                } else {
                    vec![]
                }
            }
        };
        assert_eq!(chain(includer, 17, straight(16)), Ok(17));
        assert_limit(chain(includer, 18, straight(17)), "16 levels of includes");
        // The far end of the chain is known already when the long way reaches it.
        let with_short_cut = |number| {
            if number == 0 {
                vec![9, 1]
            } else {
                straight(17)(number)
            }
        };
        assert_limit(chain(includer, 18, with_short_cut), "16 levels of includes");
    }
}

#[test]
fn include_bombs_are_refused_before_they_expand() {
    for includer in INCLUDERS {
        let fan =
            |last: usize| move |number: usize| vec![number + 1; if number < last { 10 } else { 0 }];
        assert_eq!(chain(includer, 4, fan(3)), Ok(1111));
        assert_limit(chain(includer, 16, fan(15)), "the limit of 1000000 widgets");
    }
}

#[test]
fn text_that_is_copied_many_times_counts_as_bytes() {
    let options = ReadOptions {
        files: FileLimits {
            bytes: 20_000,
            ..FileLimits::default()
        },
        ..ReadOptions::default()
    };
    let (long, many) = (
        format!(r#""text": "{}""#, "a".repeat(1000)),
        |child: &str| vec![child; 30].join(","),
    );
    let styled = format!(
        r#"{{"kelapa_layout": 1, "styles": {{"a": {{{long}}}}}, "root": {{"children": [{}]}}}}"#,
        many(r#"{"style": "a"}"#)
    );
    let including = screen_text(&format!(
        r#""children": [{}]"#,
        many(r#"{"include": "long"}"#)
    ));
    let mut files = MemoryFiles::from([("long", screen_text(&long))]);
    for text in [styled, including, " ".repeat(20_001)] {
        assert_limit(
            kelapa_layout_json::read("a", &text, &mut files, &options).map(drop),
            "limit of 20000 bytes",
        );
    }
}

#[test]
fn widgets_nest_60_deep_in_every_dialect() {
    let dialects = [
        (
            r#"{"kelapa_layout": 1, "root": "#,
            r#"{"children": ["#,
            "]}",
            "}",
        ),
        (
            r#"{"widgetTree": "#,
            r#"{"classname": "Panel", "options": {"layoutParameter": {}}, "children": ["#,
            "]}",
            "}",
        ),
        (
            r#"{"nodeTree": "#,
            r#"{"classname": "Node", "children": ["#,
            "]}",
            "}",
        ),
        (
            r#"{"Content": {"Content": {"ObjectData": "#,
            r#"{"Size": {}, "Children": ["#,
            "]}",
            "}}}",
        ),
        (
            "<GameFile><Content><Content>",
            "<ObjectData><Children>",
            "</Children></ObjectData>",
            "</Content></Content></GameFile>",
        ),
    ];
    for (head, open, close, tail) in dialects {
        let nested = |depth: usize| {
            let text = [head, &open.repeat(depth), &close.repeat(depth), tail].concat();
            load(&[("a", &text)]).map(|loaded| loaded.tree)
        };
        assert_eq!(
            crate::support::through_our_format(&nested(60).unwrap(), "b").node_count(),
            60
        );
        assert_limit(nested(61).map(drop), "the limit of 60 levels");
        assert_limit(nested(100_000).map(drop), "the limit of 127 levels");
    }
}

#[test]
fn the_caller_can_change_the_limits() {
    let options = ReadOptions {
        tree: TreeLimits {
            nodes: 2,
            ..TreeLimits::default()
        },
        ..ReadOptions::default()
    };
    let read = kelapa_layout_json::read(
        "a",
        &screen_text(r#""children": [{}, {}]"#),
        &mut MemoryFiles::new(),
        &options,
    );
    assert_limit(read.map(drop), "the limit of 2 widgets");
}

#[test]
fn too_many_values_are_refused_before_the_rest_is_parsed() {
    let options = ReadOptions {
        files: FileLimits {
            values: 6,
            ..FileLimits::default()
        },
        ..ReadOptions::default()
    };
    for head in [
        r#"{"kelapa_layout": 1, "root": {"children":"#,
        r#"{"Content": {"ObjectData": {"Children":"#,
    ] {
        let read = kelapa_layout_json::read(
            "a",
            &format!("{head} [{{}}, {{}}, {{}}, ?"),
            &mut MemoryFiles::new(),
            &options,
        );
        assert_limit(read.map(drop), "the limit of 6 values");
    }
}

#[test]
fn values_that_are_copied_count_each_time() {
    let data = r#""data": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]"#;
    let mut files = MemoryFiles::from([(
        "part",
        format!(r#"{{"kelapa_layout": 1, "root": {{{data}}}}}"#),
    )]);
    let including =
        r#"{"kelapa_layout": 1, "root": {"children": [{"include": "part"}, {"include": "part"}]}}"#;
    let styled = format!(
        r#"{{"kelapa_layout": 1, "styles": {{"a": {{{data}}}}}, "root": {{"style": ["a", "a"]}}}}"#
    );
    for (text, count) in [(including, 2 * 12), (&styled, 3 * 12)] {
        let mut read = |values| {
            let mut options = ReadOptions::default();
            options.files.values = values;
            kelapa_layout_json::read("a", text, &mut files, &options).map(drop)
        };
        assert_eq!(read(count), Ok(()));
        assert_limit(read(count - 1), &format!("limit of {} values", count - 1));
    }
}

#[test]
fn one_text_has_no_more_letters_than_a_file_has_values() {
    let mut options = ReadOptions::default();
    options.files.values = 10;
    for keys in [r#""text""#, r#""type": "text_field", "placeholder""#] {
        let read = |letters: usize| {
            let text = screen_text(&format!(r#"{keys}: "{}""#, "é".repeat(letters)));
            kelapa_layout_json::read("a", &text, &mut MemoryFiles::new(), &options).map(drop)
        };
        assert_eq!(read(10), Ok(()));
        assert_limit(read(11), "limit of 10 letters");
    }
}
