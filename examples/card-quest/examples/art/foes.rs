//! Those who fight.

use art_tools::canvas::Canvas;
use art_tools::palette::*;
use kelapa::{Color, Vec2};

fn crab([dark, shell, light]: [Color; 3], is_king: bool) -> Canvas {
    let mut canvas = Canvas::new(44, 36);
    canvas.oval([22.0, 32.5], [18.0, 3.0], SHADOW);
    for side in [-1.0, 1.0] {
        let at = |across: f32, y: f32| Vec2::new(22.0 + side * across, y);
        for step in (0..=8).map(|step| step as f32 / 8.0) {
            for leg in [0.0, 1.0, 2.0] {
                canvas.oval(
                    at(
                        7.0 + step * (11.0 - 3.0 * leg),
                        25.0 + leg + step * step * (6.0 - leg / 2.0),
                    ),
                    [1.2; 2],
                    dark,
                );
            }
            canvas.oval(
                at(9.0 + step * 7.0, 22.0 - step * step * 7.0),
                [1.6; 2],
                dark,
            );
        }
        canvas
            .oval(at(16.0, 11.0), [4.8, 6.0], shell)
            .oval(at(17.5, 10.0), [1.5, 2.5], light)
            .oval(at(15.0, 6.0), [1.3, 5.0], Color::TRANSPARENT);
        canvas
            .oval(at(4.5, 15.0), [1.0, 3.0], dark)
            .oval(at(4.5, 12.5), [2.4; 2], CREAM)
            .oval(at(4.0, 13.0), [1.1; 2], INK);
    }
    canvas
        .oval([22.0, 23.5], [12.0, 7.0], dark)
        .oval([22.0, 22.0], [11.5, 5.8], shell)
        .oval([18.0, 19.0], [4.0, 1.3], light)
        .rect([20, 24, 4, 1], INK);
    if is_king {
        canvas.rect([16, 6, 12, 3], GOLD).rect([21, 7, 2, 1], RED);
        for x in [16, 21, 26] {
            canvas.rect([x, 3, 2, 3], GOLD);
        }
    }
    canvas.outline(INK);
    canvas
}

fn bat() -> Canvas {
    let mut canvas = Canvas::new(44, 36);
    for side in [-1.0, 1.0] {
        let at = |across: f32, y: f32| Vec2::new(22.0 + side * across, y);
        canvas
            .oval(at(11.0, 15.0), [9.5, 8.0], CAVE_WALL)
            .oval(at(11.0, 16.0), [8.0, 6.5], PURPLE);
        for (x, y) in [(7.0, 23.5), (12.5, 22.5), (18.0, 20.5)] {
            canvas.oval(at(x, y), [2.9, 4.0], Color::TRANSPARENT);
        }
        canvas.oval(at(3.5, 8.5), [1.6, 3.5], DARK_STONE);
    }
    canvas
        .oval([22.0, 17.0], [5.5, 7.5], DARK_STONE)
        .oval([22.0, 32.5], [10.0, 2.0], SHADOW);
    for x in [19, 23] {
        canvas
            .rect([x, 13, 2, 2], GOLD)
            .rect([20 + (x - 19) * 3 / 4, 18, 1, 2], CREAM);
    }
    canvas.outline(INK);
    canvas
}

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let foes = [
        ("pincher", crab([DARK_RED, RED, ORANGE], false)),
        ("bat", bat()),
        (
            "king",
            crab([CAVE_WALL.lerp(BLUE, 0.5), BLUE, SHALLOWS], true),
        ),
    ];
    foes.map(|(name, picture)| (name.into(), picture)).into()
}
