//! Buttons, panels and bars, made to be nine-sliced.

use art_tools::canvas::Canvas;
use art_tools::palette::*;
use kelapa::Color;

/// A slab with cut corners, a lit top edge and a shaded foot of this height.
fn slab(side: i32, [light, face, foot]: [Color; 3], foot_height: i32) -> Canvas {
    let mut canvas = Canvas::new(side, side);
    canvas
        .rect([2, 1, side - 4, side - 2], foot)
        .rect([1, 2, side - 2, side - 4], foot);
    canvas
        .rect([2, 1, side - 4, 1], light)
        .rect([1, 2, side - 2, side - 4 - foot_height], face);
    canvas
        .rect([2, 2, side - 4, side - 3 - foot_height], face)
        .outline(INK);
    canvas
}

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let mut panel = slab(24, [LIGHT_WOOD, WOOD, DARK_WOOD], 2);
    panel
        .rect([4, 4, 16, 14], DARK_WOOD)
        .rect([5, 5, 14, 12], SAND)
        .rect([5, 6, 14, 11], CREAM);
    let mut pause = Canvas::new(8, 8);
    pause.rect([1, 0, 2, 8], INK).rect([5, 0, 2, 8], INK);
    let bar = |[light, face, foot]: [Color; 3]| {
        let mut bar = Canvas::new(6, 5);
        bar.rect([0, 0, 6, 5], foot)
            .rect([0, 0, 6, 4], face)
            .rect([0, 0, 6, 1], light);
        bar
    };
    let pictures = [
        ("button", slab(16, [CREAM, GOLD, LIGHT_WOOD], 3)),
        (
            "button_held",
            slab(16, [LIGHT_WOOD, WET_SAND, LIGHT_WOOD], 1),
        ),
        ("plate", slab(16, [LIGHT_WOOD, WOOD, DARK_WOOD], 2)),
        ("panel", panel),
        ("pause", pause),
        ("alert", slab(16, [RED, DARK_RED, CAVE_WALL], 2)),
        ("card_face", slab(16, [CREAM, CREAM, WET_SAND], 2)),
        ("knob", slab(12, [CREAM, GOLD, LIGHT_WOOD], 2)),
        ("bar_empty", bar([INK; 3])),
        ("bar_gold", bar([CREAM, GOLD, LIGHT_WOOD])),
        ("bar_health", bar([ORANGE, RED, DARK_RED])),
        ("bar_energy", bar([SHALLOWS, SEA, BLUE])),
    ];
    pictures
        .map(|(name, picture)| (name.into(), picture))
        .into()
}
