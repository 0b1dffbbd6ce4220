//! The search for the smallest page, against `crunch`. It also prints the occupancy that each
//! reaches.
//!
//! The real lists are those of `$KELAPA_CORPUS/sheets/rects`. Without the corpus only the random
//! ones run.

use criterion::BenchmarkId;
use kelapa_atlas::pack::{PageRules, arrange};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::UVec2;

const GROUP: &str = "pack-search";
const MOST_RACED: usize = 1000;
/// crunch packs into a given page, so it gets these widths, as shares of a square's side, and a
/// bisected height.
const WIDTHS: [f64; 7] = [0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.4];

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

fn ours(sizes: &[UVec2]) -> UVec2 {
    let rules = PageRules {
        max_side: 16_384,
        power_of_two: false,
        rotate: false,
        padding: 0,
    };
    let pages = arrange(sizes, rules).expect("small rectangles").pages;
    assert_eq!(pages.len(), 1);
    pages[0]
}

fn theirs(sizes: &[UVec2]) -> UVec2 {
    let items = sizes.iter().map(|size| {
        crunch::Item::new((), size.x as usize, size.y as usize, crunch::Rotation::None)
    });
    let mut packer = crunch::Packer::with_items(items);
    let mut used = |width: u32, height: u32| {
        let placed = packer
            .pack(crunch::Rect::of_size(width as usize, height as usize))
            .ok()?;
        placed
            .iter()
            .map(|item| UVec2::new(item.rect.right() as u32, item.rect.bottom() as u32))
            .reduce(UVec2::max)
    };
    let total: u64 = sizes.iter().copied().map(area).sum();
    let largest = sizes.iter().copied().fold(UVec2::ONE, UVec2::max);
    let mut widths = WIDTHS
        .map(|share| ((total as f64).sqrt() * share) as u32)
        .map(|width| width.max(largest.x))
        .to_vec();
    widths.dedup();
    let mut best = UVec2::splat(u32::MAX);
    for width in widths {
        let mut low = (total.div_ceil(width.into()) as u32).max(largest.y);
        let mut high = 2 * low;
        while low < high {
            let height = low.midpoint(high);
            match used(width, height) {
                Some(size) => {
                    (high, best) = (size.y, if area(size) < area(best) { size } else { best })
                }
                None => low = height + 1,
            }
        }
    }
    best
}

fn lists() -> Vec<(String, Vec<UVec2>)> {
    let Ok(corpus) = std::env::var("KELAPA_CORPUS") else {
        let mut rng = Rng::seeded(7);
        let mut random = |count: usize| {
            (0..count)
                .map(|_| UVec2::new(8 + rng.below(121), 8 + rng.below(121)))
                .collect()
        };
        return [30, 100, 1000, 10_000]
            .map(|count| (format!("seeded-{count}"), random(count)))
            .into();
    };
    let files =
        std::fs::read_dir(format!("{corpus}/sheets/rects")).expect("the corpus has sheets/rects");
    let mut lists: Vec<(String, Vec<UVec2>)> = (files.map(|file| file.expect("a file").path()))
        .map(|path| {
            let text = std::fs::read_to_string(&path).expect("text");
            let sides: Vec<u32> = text
                .split_whitespace()
                .map(|side| side.parse().expect("a number"))
                .collect();
            let name = path.file_stem().expect("a name").to_string_lossy().into();
            (name, sides.chunks(2).map(UVec2::from_slice).collect())
        })
        .collect();
    lists.sort_by_key(|(_, sizes)| sizes.len());
    lists
}

fn main() {
    if !is_selected(GROUP) {
        return;
    }
    let mut criterion = kelapa_benches::criterion();
    let mut group = criterion.benchmark_group(GROUP);
    for (name, sizes) in lists() {
        let occupancy = |page: UVec2| {
            100.0 * sizes.iter().copied().map(area).sum::<u64>() as f64 / area(page) as f64
        };
        println!(
            "{name}: kelapa fills {:.2}% of {}",
            occupancy(ours(&sizes)),
            ours(&sizes)
        );
        group.bench_function(BenchmarkId::new("kelapa", &name), |bencher| {
            bencher.iter(|| ours(&sizes))
        });
        if sizes.len() <= MOST_RACED {
            println!("{name}: crunch fills {:.2}%", occupancy(theirs(&sizes)));
            group.bench_function(BenchmarkId::new("crunch", &name), |bencher| {
                bencher.iter(|| theirs(&sizes))
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
