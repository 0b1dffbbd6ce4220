//! One frame of timelines and of actions, for few and for many targets.

use criterion::{BenchmarkId, Criterion};
use kelapa_action::{Action, Actions, Curve, Easing, Pose};
use kelapa_layout_json::{Animator, ReadOptions, Tree, Unmeasured};
use kelapa_source::MemoryFiles;

const DT: f32 = 1.0 / 60.0;

/// Every node moves, turns and fades.
fn animated(count: usize) -> Tree {
    let channels =
        r#""position":[[0,0,"sine_in"],[1,99]],"rotation":[[0,0],[1,90]],"opacity":[[0,1],[1,0]]"#;
    let tracks: Vec<String> = (0..count)
        .map(|place| format!(r#"{{"node":[{place}],{channels}}}"#))
        .collect();
    let (children, tracks) = (vec![r#"{"size":9}"#; count].join(","), tracks.join(","));
    let animations = format!(r#"[{{"loop":true,"autoplay":true,"tracks":[{tracks}]}}]"#);
    let text = format!(
        r#"{{"kelapa_layout":1,"root":{{"size":99,"children":[{children}],"animations":{animations}}}}}"#
    );
    kelapa_layout_json::read("a", &text, &mut MemoryFiles::new(), &ReadOptions::default())
        .unwrap()
        .tree
}

pub fn run(criterion: &mut Criterion) {
    if !kelapa_benches::is_selected("layout-motion") {
        return;
    }
    let mut group = criterion.benchmark_group("layout-motion");
    for count in [100, 10_000] {
        let (mut tree, mut animator) = (animated(count), Animator::new());
        animator.autoplay(&tree);
        group.bench_function(BenchmarkId::new("timeline", count), |bencher| {
            bencher.iter(|| {
                animator.update(&mut tree, DT, |_| {});
                tree.solve(&mut Unmeasured)
            });
        });

        let (mut poses, mut actions) = (vec![Pose::default(); count], Actions::<usize>::new());
        let out = Action::parallel([Action::move_to(0.7, [99.0; 2]), Action::rotate_by(0.5, 1.0)]);
        let patrol = out
            .then(Action::move_to(0.3, [0.0; 2]))
            .eased(Easing::Out(Curve::Back))
            .forever();
        for target in 0..count {
            actions.run(target, patrol.clone());
        }
        group.bench_function(BenchmarkId::new("actions", count), |bencher| {
            bencher.iter(|| actions.update(DT, poses.as_mut_slice()));
        });
    }
}
