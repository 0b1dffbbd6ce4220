//! Reading and first solving 10,000 and 100,000 nodes, in each dialect and in the shapes that could
//! cost more.

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use kelapa_benches::is_selected;
use kelapa_layout_json::{ReadOptions, Tree, Unmeasured};
use kelapa_source::MemoryFiles;

/// The text of node `index` and all below it, where a node has up to `fan` children.
fn nodes(
    index: usize,
    count: usize,
    fan: usize,
    between: &str,
    node: &impl Fn(usize, &str) -> String,
) -> String {
    let children = (index * fan + 1..count)
        .take(fan)
        .map(|child| nodes(child, count, fan, between, node));
    node(index, &children.collect::<Vec<_>>().join(between))
}

fn ours(count: usize, fan: usize, keys: impl Fn(usize) -> String) -> String {
    let node = |index, children: &str| {
        format!(
            r#"{{"name":"n{index}",{},"children":[{children}]}}"#,
            keys(index)
        )
    };
    format!(
        r#"{{"kelapa_layout":1,"root":{}}}"#,
        nodes(0, count, fan, ",", &node)
    )
}

/// Each child is placed against the one after it, which is the order that takes the engine a pass
/// for each.
fn cocos_chain(count: usize) -> String {
    let node = |index: usize, children: &str| {
        let parameter = format!(
            r#"{{"type":2,"align":16,"relativeName":"n{index}","relativeToName":"n{}"}}"#,
            index + 1
        );
        let options =
            format!(r#"{{"width":1,"height":1,"layoutType":3,"layoutParameter":{parameter}}}"#);
        format!(r#"{{"classname":"Panel","options":{options},"children":[{children}]}}"#)
    };
    format!(
        r#"{{"version":"1.6.0.0","widgetTree":{}}}"#,
        nodes(0, count, count, ",", &node)
    )
}

fn cocos_2(count: usize) -> String {
    let node = |index, children: &str| {
        format!(
            r#"{{"ctype":"PanelObjectData","ActionTag":{index},"Size":{{"X":9,"Y":9}},"Children":[{children}]}}"#
        )
    };
    format!(
        r#"{{"Content":{{"ObjectData":{}}}}}"#,
        nodes(0, count, 10, ",", &node)
    )
}

fn csd(count: usize) -> String {
    let node = |index, children: &str| {
        let inside = format!(r#"<Size X="9" Y="9"/><Children>{children}</Children>"#);
        format!(r#"<ObjectData ctype="PanelObjectData" ActionTag="{index}">{inside}</ObjectData>"#)
    };
    format!(
        "<GameFile><Content>{}</Content></GameFile>",
        nodes(0, count, 10, "", &node)
    )
}

type Shape = fn(usize) -> String;

const SHAPES: [(&str, Shape); 6] = [
    ("tree", |count| {
        ours(count, 10, |_| r#""type":"row","min_width":9"#.into())
    }),
    ("wide", |count| {
        ours(count, count, |index| {
            format!(
                r#""type":"row","size":1e6,"grow":1,"min_width":{}"#,
                index % 19
            )
        })
    }),
    ("chain", |count| {
        let after = |index: usize| format!(r#""size":1,"x":{{"after":"n{}"}}"#, index + 1);
        ours(count, count, |index| {
            if (1..count - 1).contains(&index) {
                after(index)
            } else {
                r#""size":1"#.into()
            }
        })
    }),
    ("cocos-chain", cocos_chain),
    ("cocos-2", cocos_2),
    ("csd", csd),
];

fn read(text: &str) -> Tree {
    kelapa_layout_json::read("a", text, &mut MemoryFiles::new(), &ReadOptions::default())
        .unwrap()
        .tree
}

pub fn run(criterion: &mut Criterion) {
    for name in ["layout-scaling-read", "layout-scaling-solve"]
        .into_iter()
        .filter(|name| is_selected(name))
    {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for ((shape, make), count) in SHAPES
            .into_iter()
            .flat_map(|shape| [(shape, 10_000), (shape, 100_000)])
        {
            let text = make(count);
            let unsolved = read(&text);
            assert_eq!(unsolved.node_count(), count);
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(BenchmarkId::new(shape, count), |bencher| match name {
                "layout-scaling-read" => bencher.iter(|| read(&text)),
                _ => bencher.iter_batched_ref(
                    || unsolved.clone(),
                    |tree| tree.solve(&mut Unmeasured),
                    BatchSize::PerIteration,
                ),
            });
        }
    }
}
