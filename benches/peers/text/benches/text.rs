//! Shaping and wrapping 1,000 words that neither side has seen, with warm fonts, beside parley.

use criterion::{BatchSize, BenchmarkId};
use epaint_default_fonts::UBUNTU_LIGHT;
use kelapa_benches::{Rng, criterion, is_selected};
use kelapa_text::{Fonts, Format, TextLayout, TrueTypeFont};
use parley::{FontContext, FontFamily, Layout, LayoutContext, StyleProperty};

const SIZE: f32 = 16.0;
const WIDTH: f32 = 480.0;

/// Lays a text out, and gives the number of its lines.
type Wrap<'a> = &'a mut dyn FnMut(&str) -> usize;

/// Sentences in which half of the words are the common ones of English, and the rest are made up
/// anew, so that a cache of words gains no more than it would on real prose.
fn prose(rng: &mut Rng) -> String {
    const COMMON: &str = "the of and to a in that it is was for on with as he she at by from but";
    const LETTERS: &[u8] = b"eeeeeettttaaaaooooiiinnnssshhhrrrddllcumwfgypbvk";
    let common: Vec<&str> = COMMON.split(' ').collect();
    let mut text = String::new();
    for count in 1..=1000 {
        if rng.below(2) == 0 {
            text += common[rng.below(common.len() as u32) as usize];
        } else {
            for _ in 0..3 + rng.below(7) {
                text.push(LETTERS[rng.below(LETTERS.len() as u32) as usize].into());
            }
        }
        text += match rng.below(16) {
            _ if count % 100 == 0 => ".\n",
            0 => ". ",
            1 => ", ",
            _ => " ",
        };
    }
    text
}

fn ours() -> impl FnMut(&str) -> usize {
    let mut fonts = Fonts::new();
    let font = fonts.add(TrueTypeFont::new("Ubuntu-Light.ttf", UBUNTU_LIGHT, 0).unwrap());
    let format = Format {
        width: Some(WIDTH),
        ..Format::new(font, SIZE)
    };
    let mut layout = TextLayout::default();
    move |text| {
        fonts.layout(text, &format, &mut layout);
        layout.line_count()
    }
}

fn theirs() -> impl FnMut(&str) -> usize {
    let mut fonts = FontContext::new();
    let families = fonts
        .collection
        .register_fonts(UBUNTU_LIGHT.to_vec().into(), None);
    let family = fonts
        .collection
        .family_name(families[0].0)
        .unwrap()
        .to_owned();
    let mut context = LayoutContext::<()>::new();
    let mut layout = Layout::new();
    move |text| {
        let mut builder = context.ranged_builder(&mut fonts, text, 1.0, false);
        builder.push_default(FontFamily::named(&family));
        builder.push_default(StyleProperty::FontSize(SIZE));
        builder.build_into(&mut layout, text);
        layout.break_all_lines(Some(WIDTH));
        layout.len()
    }
}

fn main() {
    if !is_selected("text-wrap") {
        return;
    }
    let mut criterion = criterion();
    let mut ours = ours();
    let mut theirs = theirs();
    let sample = prose(&mut Rng::seeded(0));
    assert_eq!(ours(&sample), theirs(&sample));
    let sides: [(&str, Wrap<'_>); 2] = [("kelapa", &mut ours), ("parley", &mut theirs)];
    let mut group = criterion.benchmark_group("text-wrap");
    for (name, wrap) in sides {
        let mut rng = Rng::seeded(88);
        group.bench_function(BenchmarkId::new(name, 1000), |bencher| {
            bencher.iter_batched(
                || prose(&mut rng),
                |text| wrap(&text),
                BatchSize::PerIteration,
            );
        });
    }
    group.finish();
    criterion.final_summary();
}
