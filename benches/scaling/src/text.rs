//! Text.

use crate::inputs::{joined, scatter};
use crate::{Row, time};
use kelapa::source::MemoryFiles;
use kelapa::text::{Format, Ink, Overflow, RichText, TextLayout};
use kelapa::{Affine2, Assets};
use std::time::Duration;

/// Times `work` on words that have been set and drawn once, so that their glyphs are known.
fn again(
    words: usize,
    overflow: Overflow,
    work: fn(&mut Assets, &str, &Format, &mut TextLayout),
) -> Duration {
    let text = joined(words, " ", |at| {
        "the quick brown fox of Kelapa"[scatter(at, 20)..][..=scatter(at + 7, 9)].into()
    });
    let (mut assets, mut layout) = (Assets::new(MemoryFiles::new()), TextLayout::default());
    let format = Format {
        width: Some(600.0),
        height: Some(400.0),
        overflow,
        ..Format::new(assets.default_font, 16.0)
    };
    set(&mut assets, &text, &format, &mut layout);
    draw(&mut assets, &text, &format, &mut layout);
    time(|| work(&mut assets, &text, &format, &mut layout))
}

fn set(assets: &mut Assets, text: &str, format: &Format, layout: &mut TextLayout) {
    assets.fonts.layout(text, format, layout);
}

fn draw(assets: &mut Assets, _: &str, _: &Format, layout: &mut TextLayout) {
    assets.list.clear();
    assets.draw_text(layout, &Ink::default(), Affine2::IDENTITY);
}

pub(crate) const ROWS: &[Row] = &[
    ("shape and wrap, words", 1000, |count| {
        again(count, Overflow::Visible, set)
    }),
    ("shape and shrink to fit, words", 1000, |count| {
        again(count, Overflow::Shrink, set)
    }),
    ("draw, words", 1000, |count| {
        again(count, Overflow::Visible, draw)
    }),
    ("read markup, spans", 10_000, |count| {
        let text = joined(count, " ", |at| {
            format!("[color=#{:03}]word[/color]", scatter(at, 999))
        });
        time(|| RichText::from_markup(&text).unwrap())
    }),
];
