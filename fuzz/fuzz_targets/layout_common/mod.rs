//! What the layout targets do with their input.

use kelapa_core::Vec2;
use kelapa_layout_json::{
    Animator, Dialect, ReadOptions, Tree, TreeLimits, Unmeasured, read, write,
};
use kelapa_source::{Cause, FileLimits, MemoryFiles};

/// Reads the input, which is files named `0`, `1` and so on with a line of `~` between them. A
/// layout in one of these dialects must solve to finite boxes, play, and come back the same from
/// our own format.
#[allow(dead_code, reason = "the target for binary files has no use for it")]
pub fn check(input: &str, dialects: &[Dialect]) {
    kelapa_layout_json::is_layout(input);
    let files: MemoryFiles = input
        .split("\n~\n")
        .enumerate()
        .map(|(name, text)| (name.to_string(), text))
        .collect();
    check_files(files, dialects);
}

/// The same for the file `0` of these.
pub fn check_files(mut files: MemoryFiles, dialects: &[Dialect]) {
    let options = ReadOptions {
        root: None,
        files: FileLimits {
            bytes: 1 << 18,
            ..FileLimits::default()
        },
        tree: TreeLimits {
            nodes: 500,
            ..TreeLimits::default()
        },
    };
    let Ok(loaded) = kelapa_layout_json::load("0", &mut files, &options) else {
        return;
    };
    if !dialects.contains(&loaded.dialect) {
        return;
    }
    let written = write(&loaded.tree, "0");
    let boxes = play(loaded.tree);
    match written {
        Ok(text) => {
            let again = read("0", &text, &mut files, &ReadOptions::default())
                .expect("what is written reads back");
            assert_eq!(play(again.tree), boxes);
        }
        Err(error) => assert!(
            error.cause() == Cause::Limit
                || ["not a finite number", "no path leads"]
                    .iter()
                    .any(|known| error.message().contains(known))
        ),
    }
}

/// The boxes as saved, on another screen, and during the first few animations.
fn play(mut tree: Tree) -> Vec<[Vec2; 2]> {
    let mut boxes = Vec::new();
    let mut animator = Animator::new();
    let root = tree.root();
    let mut record = |tree: &mut Tree| {
        tree.solve(&mut Unmeasured);
        boxes.extend(
            tree.descendants(root)
                .map(|id| [tree.origin(id), tree.size(id)]),
        );
        assert!(tree.draw_order().count() <= tree.node_count());
    };
    record(&mut tree);
    tree.set_screen(Vec2::new(800.0, 450.0));
    record(&mut tree);
    animator.autoplay(&tree);
    for name in Animator::names(&tree, root)
        .take(3)
        .map(String::from)
        .collect::<Vec<_>>()
    {
        animator
            .play(&tree, root, &name)
            .expect("it has that name")
            .set_looped(true);
        for dt in [0.1, 3.0] {
            animator.update(&mut tree, dt, |_| {});
            record(&mut tree);
        }
    }
    assert!(boxes.iter().flatten().all(|vector| vector.is_finite()));
    boxes
}
