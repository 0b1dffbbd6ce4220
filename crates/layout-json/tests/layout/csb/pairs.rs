//! Real `.csb` files, against the sources that they were published from.

use crate::corpus::{Disk, corpus};
use crate::support::{assert_same, box_of, by_places, through_our_format};
use kelapa_core::Vec2;
use kelapa_layout_json::{Animator, Content, Loaded, ReadOptions, Tree, Unmeasured};
use kelapa_source::{Diagnostic, Files};

/// The rows of one of the corpus's lists.
fn rows(list: &str) -> Vec<Vec<String>> {
    let text = Disk.text(&format!("{}/csb/{list}", corpus())).unwrap();
    let cells = |row: &str| row.split('\t').map(String::from).collect();
    text.lines().skip(1).map(cells).collect()
}

fn load(file: &str) -> Result<Loaded, Diagnostic> {
    let file = format!("{}/csb/{file}", corpus());
    kelapa_layout_json::load(&file, &mut Disk, &ReadOptions::default())
}

/// What a player would see of each node, one line a node.
fn seen(tree: &mut Tree, root: &str) -> Vec<String> {
    tree.solve(&mut Unmeasured);
    let line = |(places, id)| {
        let node = tree.node(id).unwrap();
        let content = match &node.content {
            Content::Custom(custom) => custom.kind.clone(),
            content => format!("{content:?}").replace(&format!("{root}/"), ""),
        };
        let place = (box_of(tree, id), tree.is_shown(id), node.layout.z);
        let behaviour = (
            node.tag,
            node.touchable,
            node.disabled,
            &node.callback,
            node.scroll,
            node.flow,
        );
        format!(
            "{places} {} {place:?} {:?} {behaviour:?} {content}",
            node.name, node.look
        )
    };
    by_places(tree).into_iter().map(line).collect()
}

/// The same words, and numbers that differ by no more than a source's four decimals can explain.
fn difference(one: &str, other: &str) -> Option<String> {
    let words =
        |line| str::split(line, |letter: char| " ,()[]{}".contains(letter)).collect::<Vec<_>>();
    let is_same = |(one, other): (&&str, &&str)| match (one.parse::<f32>(), other.parse::<f32>()) {
        (Ok(one), Ok(other)) => (one - other).abs() <= 0.06,
        _ => one == other,
    };
    let [ones, others] = [words(one), words(other)];
    let at = ones.iter().zip(&others).position(|pair| !is_same(pair))?;
    let near = |words: &[&str]| words[at.saturating_sub(4)..(at + 4).min(words.len())].join(" ");
    Some(format!(
        "{} {}: `{}` is not `{}`",
        ones[0],
        ones[1],
        near(&ones),
        near(&others)
    ))
}

/// The layout as it was saved, on another screen, and at moments of each of its animations.
fn story(loaded: &Loaded) -> Vec<String> {
    let root = loaded.tree.root();
    let mut lines = seen(&mut loaded.tree.clone(), &loaded.root);
    let mut resized = loaded.tree.clone();
    resized.set_screen(Vec2::new(700.0, 450.0));
    lines.extend(seen(&mut resized, &loaded.root));
    for name in Animator::names(&loaded.tree, root) {
        let mut tree = loaded.tree.clone();
        let mut animator = Animator::new();
        animator.play(&tree, root, name).unwrap();
        for _ in 0..12 {
            animator.update(&mut tree, 0.13, |_| {});
            lines.extend(seen(&mut tree, &loaded.root));
        }
    }
    lines
}

#[test]
#[ignore = "needs the corpus"]
fn every_pair_gives_the_same_nodes_boxes_and_animations() {
    let pairs = rows("PAIRS.tsv");
    assert_eq!(pairs.len(), 38);
    let mut differences = Vec::new();
    for pair in pairs {
        let [published, source] = [&pair[0], &pair[1]].map(|file| load(file).unwrap());
        let [ours, expected] = [story(&published), story(&source)];
        if ours.len() != expected.len() {
            differences.push(format!(
                "{}: {} lines, not {}",
                pair[0],
                ours.len(),
                expected.len()
            ));
        }
        // This one was published before its source gave two buttons a picture for being disabled.
        let is_older = pair[0].contains("ccs-res-2014") && pair[0].contains("UIButton");
        let found = ours
            .iter()
            .zip(&expected)
            .filter_map(|(one, other)| difference(one, other));
        let found = found.filter(|found| !(is_older && found.contains("disabled: Some")));
        differences.extend(found.take(2).map(|found| format!("{}: {found}", pair[0])));

        let converted = format!("{}/converted.json", published.root);
        assert_same(
            &published.tree,
            &through_our_format(&published.tree, &converted),
        );
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn files_with_no_source_are_read_or_refused_by_their_kind() {
    for row in rows("OTHERS.tsv") {
        let kind = match &*row[1] {
            "protobuf" => "Protocol Buffers",
            "cocoloader" => "CocoLoader",
            "language-table" => "language table",
            _ => {
                assert!(load(&row[0]).unwrap().tree.node_count() >= row[2].parse().unwrap());
                continue;
            }
        };
        let error = load(&row[0]).unwrap_err();
        assert!(error.message().contains(kind), "{error}");
    }
}
