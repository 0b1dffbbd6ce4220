//! Times each feature on an input of size N and on one of 10 N, and prints a Markdown table.
//!
//! `cargo bench -p kelapa-scaling -- [WORD]...` runs the rows whose names hold one of the words, or
//! all of them.

mod action;
mod atlas;
mod canvas;
mod core;
mod facade;
mod input;
mod inputs;
mod layout;
mod ldtk;
mod menus;
mod model;
mod navigation;
mod particles;
mod registry;
mod render;
mod script;
mod text;
mod tiled;
mod widgets;

use cpu_time::ProcessTime;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// What is timed, its N, and a function that makes an input of a given size and [`time`]s the work
/// on it.
type Row = (&'static str, usize, fn(usize) -> Duration);

const GROUPS: &[(&str, &[Row])] = &[
    ("core", core::ROWS),
    ("canvas", canvas::ROWS),
    ("input", input::ROWS),
    ("action", action::ROWS),
    ("model", model::ROWS),
    ("registry", registry::ROWS),
    ("layout", layout::ROWS),
    ("widgets", widgets::ROWS),
    ("atlas", atlas::ROWS),
    ("tiled", tiled::ROWS),
    ("ldtk", ldtk::ROWS),
    ("navigation", navigation::ROWS),
    ("particles", particles::ROWS),
    ("text", text::ROWS),
    ("script", script::ROWS),
    ("facade", facade::ROWS),
    ("menus", menus::ROWS),
    ("render-soft", &render::rows::<render::Soft>()),
    ("render-miniquad", &render::rows::<render::Gl>()),
];

const MOST_RUNS: usize = 9;
/// No further run of one size starts after this long.
const PATIENCE: Duration = Duration::from_secs(1);

/// The CPU time of the work, without that of dropping its result. A profiler can be told to count
/// only this function.
#[inline(never)]
fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ProcessTime::now();
    let _result = black_box(work());
    start.elapsed()
}

fn least_milliseconds(measure: impl Fn() -> Duration) -> f64 {
    let start = Instant::now();
    let runs = (0..MOST_RUNS).take_while(|_| start.elapsed() < PATIENCE);
    runs.map(|_| measure().as_secs_f64() * 1000.0)
        .fold(f64::INFINITY, f64::min)
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    println!("| Feature | N | ms for N | ms for 10 N | Ratio |\n|---|--:|--:|--:|--:|");
    for (group, rows) in GROUPS {
        for &(what, count, measure) in *rows {
            let name = format!("{group}: {what}");
            if words.is_empty() || words.iter().any(|word| name.contains(word)) {
                let [small, large] =
                    [count, 10 * count].map(|count| least_milliseconds(|| measure(count)));
                println!(
                    "| {name} | {count} | {small:.2} | {large:.2} | {:.0} |",
                    large / small
                );
            }
        }
    }
}
