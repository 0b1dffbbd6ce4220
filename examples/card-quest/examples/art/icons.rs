//! Items, card faces and the signs of the HUD, each 16 x 16.

use art_tools::canvas::Canvas;
use art_tools::palette::*;
use kelapa::{Color, IVec2};

fn icon(name: &str, draw: impl FnOnce(&mut Canvas) -> &mut Canvas) -> (String, Canvas) {
    let mut canvas = Canvas::new(16, 16);
    draw(&mut canvas).outline(INK);
    (name.into(), canvas)
}

fn nut(canvas: &mut Canvas, [dark, middle, light]: [Color; 3]) -> &mut Canvas {
    canvas
        .oval([8.0, 8.0], [6.5; 2], dark)
        .oval([7.3, 7.3], [5.4; 2], middle)
        .oval([5.5, 5.0], [1.8, 1.3], light);
    canvas
        .rect([8, 6, 1, 2], DARK_WOOD)
        .rect([11, 7, 1, 2], DARK_WOOD)
        .rect([9, 10, 1, 1], DARK_WOOD)
}

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let taper = |at: IVec2, from: i32, color: Color| {
        (at.y >= from && (2 * at.x - 15).abs() < 2 * (14 - at.y).min(6)).then_some(color)
    };
    vec![
        icon("coconut", |canvas| {
            nut(canvas, [DARK_WOOD, WOOD, LIGHT_WOOD])
        }),
        icon("golden_coconut", |canvas| {
            nut(canvas, [ORANGE, GOLD, CREAM])
        }),
        icon("shield", |canvas| {
            canvas
                .shade(|at| taper(at, 2, if at.x < 8 { GRASS } else { LEAF }))
                .rect([7, 2, 2, 11], LIGHT_GRASS)
        }),
        icon("wave", |canvas| {
            canvas
                .oval([8.0, 9.0], [7.0, 7.0], CREAM)
                .oval([8.0, 10.0], [7.0, 6.0], SEA)
                .oval([12.5, 9.0], [4.0, 3.0], Color::TRANSPARENT);
            canvas
                .rect([1, 12, 14, 3], BLUE)
                .rect([0, 15, 16, 1], Color::TRANSPARENT)
                .rect([3, 8, 2, 3], SHALLOWS)
        }),
        icon("harpoon", |canvas| {
            canvas.shade(|at| {
                (at.x > 0 && at.x < 12 && (14..16).contains(&(at.x + at.y))).then_some(LIGHT_WOOD)
            });
            canvas.shade(|at| {
                (at.x < 15 && at.y > 0 && at.x - at.y > 6).then_some(if at.x + at.y < 15 {
                    CREAM
                } else {
                    STONE
                })
            })
        }),
        icon("tonic", |canvas| {
            canvas
                .oval([8.0, 10.0], [5.0; 2], CREAM)
                .oval([8.0, 10.5], [4.0, 3.6], RED)
                .rect([6, 3, 4, 3], CREAM)
                .rect([6, 1, 4, 2], WOOD)
        }),
        icon("lantern", |canvas| {
            canvas
                .rect([7, 1, 2, 2], STONE)
                .rect([4, 3, 8, 12], DARK_STONE)
                .rect([5, 5, 6, 8], GOLD)
                .oval([8.0, 9.5], [1.5, 2.5], CREAM)
        }),
        icon("coin", |canvas| {
            canvas
                .oval([8.0, 8.0], [5.5; 2], ORANGE)
                .oval([7.6, 7.6], [4.6; 2], GOLD)
                .rect([7, 5, 2, 6], ORANGE)
        }),
        icon("heart", |canvas| {
            canvas
                .oval([5.0, 6.0], [3.4; 2], RED)
                .oval([11.0, 6.0], [3.4; 2], RED)
                .shade(|at| taper(at, 6, RED))
                .rect([4, 4, 2, 2], CREAM)
        }),
        icon("energy", |canvas| {
            canvas
                .oval([8.0, 8.0], [6.5; 2], BLUE)
                .oval([7.5, 7.5], [5.3; 2], SEA)
        }),
        icon("bag", |canvas| {
            canvas
                .oval([8.0, 10.0], [6.0, 4.8], WOOD)
                .rect([5, 2, 6, 4], LIGHT_WOOD)
                .rect([5, 5, 6, 1], RED)
        }),
        icon("chest", |canvas| {
            canvas
                .rect([1, 4, 14, 10], WOOD)
                .rect([1, 4, 14, 3], LIGHT_WOOD)
                .rect([1, 8, 14, 1], DARK_WOOD)
                .rect([7, 7, 2, 4], GOLD)
        }),
    ]
}
