//! Times what no command does alone, on inputs of a size and of ten times that size.
//!
//! `cargo bench -p kelapa-cli --bench features [WORD]`, where the word picks rows by name.

use kelapa::atlas::pack::{PageRules, arrange};
use kelapa::atlas::{Atlas, Frame, Sheet};
use kelapa::layout_json::{self, Animator, ReadOptions, Tree, Unmeasured};
use kelapa::script::{Reply, Scripts, Step, Variables};
use kelapa::source::MemoryFiles;
use kelapa::text::{Format, Ink, Overflow, RichText, TextLayout};
use kelapa::tiled::{Camera, Map, MapRenderer, Obstacles, Rule};
use kelapa::tilemap_collision::Outside;
use kelapa::{Affine2, Assets, DrawList, Picture, Rotation, TextureId, UVec2, Vec2};
use std::hint::black_box;
use std::time::Instant;

/// The least of several runs in milliseconds, each on a fresh input.
fn time<I, O>(mut input: impl FnMut() -> I, mut work: impl FnMut(&mut I) -> O) -> f64 {
    let run = |_| {
        let mut input = input();
        let start = Instant::now();
        let output = black_box(work(&mut input));
        (start.elapsed().as_secs_f64() * 1000.0, output).0
    };
    (0..9).map(run).fold(f64::MAX, f64::min)
}

/// A number below `end` that follows no pattern.
fn scatter(index: usize, end: usize) -> usize {
    ((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 33)
        as usize
        % end
}

fn joined(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

fn layout(count: usize) -> Tree {
    let cell = |at| format!(r#"{{"size": [{}, 9], "grow": 1}}"#, scatter(at, 40));
    let rows = joined(count / 10, ",", |at| {
        format!(r#"{{"type": "row", "width": "100%", "children": [{}]}}"#, joined(9, ",", |cell_at| cell(at + cell_at)))
    });
    let tracks = joined(count / 10, ",", |at| format!(r#"{{"node": [{at}], "opacity": [[0, 0], [1, 1]]}}"#));
    let root = format!(r#"{{"type": "column", "children": [{rows}], "animations": [{{"tracks": [{tracks}]}}]}}"#);
    let text = format!(r#"{{"kelapa_layout": 1, "design": [960, 640], "root": {root}}}"#);
    layout_json::read("", &text, &mut MemoryFiles::new(), &ReadOptions::default()).unwrap().tree
}

fn solved(tree: &Tree) -> Tree {
    let mut tree = tree.clone();
    tree.solve(&mut Unmeasured);
    tree
}

fn atlas(count: usize) -> (Atlas, Sheet) {
    let frame = |at| Frame::new(format!("hero/walk_{at}.png"), Vec2::ZERO, Vec2::ONE, Rotation::None);
    let (mut atlas, sheet) = (Atlas::new(), Sheet { frames: (0..count).map(frame).collect(), ..Sheet::default() });
    atlas.add_sheet(&sheet, &[Some(TextureId::WHITE)]);
    (atlas, sheet)
}

fn map(count: usize) -> Map {
    let side = count.isqrt();
    let cells = joined(side * side, ",", |at| scatter(at, 4).to_string());
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset tilewidth="16" tileheight="16"><image source="a.png"/><tile id="1"><objectgroup>
        <object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>
        <layer><data encoding="csv">{cells}</data></layer></map>"#
    );
    Map::read("", &text, &mut MemoryFiles::new()).unwrap()
}

fn words(count: usize) -> String {
    joined(count, " ", |at| "the quick brown fox of Kelapa"[scatter(at, 20)..][..=scatter(at + 7, 9)].into())
}

fn set_text(count: usize, overflow: Overflow, is_drawn: bool) -> f64 {
    let (mut assets, text, mut layout) = (Assets::new(MemoryFiles::new()), words(count), TextLayout::default());
    let format = Format { width: Some(600.0), height: Some(400.0), overflow, ..Format::new(assets.default_font, 16.0) };
    assets.fonts.layout(&text, &format, &mut layout);
    time(
        || (),
        |()| {
            if is_drawn {
                assets.list.clear();
                assets.draw_text(&layout, &Ink::default(), Affine2::IDENTITY);
            } else {
                assets.fonts.layout(&text, &format, &mut layout);
            }
        },
    )
}

fn run_script(count: usize) -> f64 {
    let section = |at| {
        format!("== s{at}\n@set gold += 1\nElder: You have {{gold}}.\n@if gold < {count} -> s{}\n", scatter(at, count))
    };
    let scripts = Scripts::parse("a", &joined(count, "", section)).unwrap();
    time(
        || (scripts.start("s0").unwrap(), Variables::new()),
        |(runner, variables)| {
            while runner.step(&scripts, variables, &()).unwrap() != Step::End {
                runner.reply(Reply::Done).unwrap();
            }
        },
    )
}

type Row = (&'static str, usize, fn(usize) -> f64);

const ROWS: &[Row] = &[
    ("layout: first solve, nodes", 10_000, |count| {
        let tree = layout(count);
        time(|| tree.clone(), |tree| tree.solve(&mut Unmeasured))
    }),
    ("layout: solve for another screen, nodes", 10_000, |count| {
        let tree = layout(count);
        time(|| solved(&tree), |tree| (tree.set_screen(Vec2::splat(700.0)), tree.solve(&mut Unmeasured)))
    }),
    ("layout: start and step a timeline, nodes", 10_000, |count| {
        let tree = layout(count);
        time(
            || (solved(&tree), Animator::new()),
            |(tree, animator)| {
                animator.play(tree, tree.root(), "").unwrap();
                animator.update(tree, 0.5, |_| {});
            },
        )
    }),
    ("atlas: add a sheet, frames", 10_000, |count| {
        let (_, sheet) = atlas(count);
        time(Atlas::new, |atlas| atlas.add_sheet(&sheet, &[Some(TextureId::WHITE)]))
    }),
    ("atlas: find every frame", 10_000, |count| {
        let (atlas, sheet) = atlas(count);
        time(|| (), |()| sheet.frames.iter().filter_map(|frame| atlas.find(&frame.name)).count())
    }),
    ("atlas: make a clip, frames", 1000, |count| {
        let (atlas, _) = atlas(count);
        time(|| (), |()| atlas.clip("hero/walk", 0.1).unwrap())
    }),
    ("atlas: arrange rectangles", 1000, |count| {
        let sizes: Vec<_> =
            (0..count).map(|at| UVec2::new(scatter(at, 60) as u32, scatter(at + count, 60) as u32) + 4).collect();
        time(|| (), |()| arrange(&sizes, PageRules::default()).unwrap())
    }),
    ("map: make obstacles, cells", 100_000, |count| {
        let map = map(count);
        time(|| (), |()| Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap())
    }),
    ("map: first draw list of it all, cells", 100_000, |count| {
        let (map, tiles) = (map(count), Picture::whole(TextureId::WHITE, Vec2::splat(64.0)));
        time(
            || (MapRenderer::new(&map, [Some(tiles.clone())]), DrawList::new()),
            |(renderer, list)| renderer.draw(&map, &Camera::whole(&map), list),
        )
    }),
    ("text: shape and wrap, words", 1000, |count| set_text(count, Overflow::Visible, false)),
    ("text: shape and shrink to fit, words", 1000, |count| set_text(count, Overflow::Shrink, false)),
    ("text: draw, words", 1000, |count| set_text(count, Overflow::Visible, true)),
    ("text: read markup, spans", 10_000, |count| {
        time(
            || joined(count, " ", |at| format!("[color=#{:03}]word[/color]", scatter(at, 999))),
            |text| RichText::from_markup(text).unwrap(),
        )
    }),
    ("script: run, lines shown", 10_000, run_script),
];

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Feature | N | ms for N | ms for 10 N | Ratio |\n|---|--:|--:|--:|--:|");
    for &(name, count, measure) in ROWS.iter().filter(|(name, ..)| name.contains(&word)) {
        let (small, large) = (measure(count), measure(10 * count));
        println!("| {name} | {count} | {small:.2} | {large:.1} | {:.0} |", large / small);
    }
}
