//! Inputs that several groups share.

use kelapa::layout_json::{self, ReadOptions, Tree};
use kelapa::resolution::{Policy, Resolution};
use kelapa::source::MemoryFiles;
use kelapa::{Assets, Vec2};

pub(crate) const SCREEN: Vec2 = Vec2::new(800.0, 600.0);
pub(crate) const FRAME: f32 = 1.0 / 60.0;

/// A number below `end` that follows no pattern.
pub(crate) fn scatter(index: usize, end: usize) -> usize {
    let mixed = (index as u64 + 1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(23);
    (mixed.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 33) as usize % end
}

/// The same from 0 to 1.
pub(crate) fn fraction(index: usize) -> f32 {
    scatter(index, 1 << 24) as f32 / (1 << 24) as f32
}

/// The same on the screen.
pub(crate) fn place(index: usize) -> Vec2 {
    Vec2::new(fraction(2 * index), fraction(2 * index + 1)) * SCREEN
}

pub(crate) fn joined(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

/// The text of a layout whose root has this type and these children.
pub(crate) fn layout(root: &str, children: &str) -> String {
    format!(
        r#"{{"kelapa_layout": 1, "design": {SCREEN}, "root": {{"type": "{root}", "children": [{children}]}}}}"#
    )
}

/// Children named `b0`, `b1` and so on.
pub(crate) fn buttons(count: usize) -> String {
    joined(count, ",", |at| {
        let Vec2 { x, y } = place(at);
        format!(
            r##"{{"type": "button", "name": "b{at}", "text": "B{at}", "fill": "#345", "x": {x}, "y": {y}, "size": [40, 20]}}"##
        )
    })
}

pub(crate) fn tree(text: &str) -> Tree {
    layout_json::read("", text, &mut MemoryFiles::new(), &ReadOptions::default())
        .unwrap()
        .tree
}

pub(crate) fn assets(files: MemoryFiles) -> Assets {
    let mut assets = Assets::new(files);
    assets.view = Resolution::new(SCREEN, Policy::EXPAND).view(SCREEN);
    assets
}
