//! The sky, and two ranges of hills that repeat sideways.

use crate::theme::{Place, Theme};
use art_tools::canvas::{Canvas, speckle};
use art_tools::palette::CREAM;
use kelapa::{Color, IVec2};
use std::f32::consts::TAU;

pub(crate) const SIZE: IVec2 = IVec2::new(512, 352);

pub(crate) fn all(theme: &Theme) -> [(&'static str, Canvas); 3] {
    [
        ("sky", sky(theme)),
        ("far", hills(theme, 0)),
        ("near", hills(theme, 1)),
    ]
}

fn sky(theme: &Theme) -> Canvas {
    let [top, middle, horizon] = theme.sky;
    let mut canvas = Canvas::new(SIZE.x, SIZE.y);
    canvas.shade(|at| {
        // Bands, whose edges are chequered.
        let band = (at.y + (at.x + at.y) % 2 * 3 - 60) / 10;
        let down = (band as f32 / 7.0).clamp(0.0, 2.0);
        let is_star = theme.place == Place::Temple && down < 0.6 && speckle(at, 9) < 0.002;
        Some(match down {
            _ if is_star => CREAM,
            ..1.0 => top.lerp(middle, down),
            _ => middle.lerp(horizon, down - 1.0),
        })
    });
    match theme.place {
        Place::Beach => canvas
            .oval([370.0, 106.0], [17.0; 2], middle.lerp(CREAM, 0.4))
            .oval([370.0, 106.0], [13.0; 2], CREAM),
        Place::Temple => {
            canvas
                .oval([310.0, 166.0], [40.0; 2], horizon)
                .oval([310.0, 166.0], [34.0; 2], CREAM)
        }
        Place::Cave => &mut canvas,
    };
    canvas
}

/// A sum of waves, from -1 to 1, that fits the picture's width.
fn ridge(x: i32, waves: [f32; 3]) -> f32 {
    let wave = |count: f32| (x as f32 / SIZE.x as f32 * TAU * count + count).sin();
    0.55 * wave(waves[0]) + 0.33 * wave(waves[1]) + 0.12 * wave(waves[2])
}

/// Range 0 is the far one.
fn hills(theme: &Theme, range: usize) -> Canvas {
    let color = theme.hills[range];
    let mut canvas = Canvas::new(SIZE.x, SIZE.y);
    if range == 0 && theme.place != Place::Cave {
        clouds(
            &mut canvas,
            theme.sky[1].lerp(
                Color::WHITE,
                [0.85, 0.3][usize::from(theme.place == Place::Temple)],
            ),
        );
    }
    let skyline = |x: i32| match (theme.place, range) {
        (Place::Cave, 0) => 190.0 - 70.0 * ridge(x, [5.0, 12.0, 31.0]),
        (Place::Cave, _) => 225.0 - 50.0 * ridge(x, [7.0, 16.0, 41.0]),
        (Place::Temple, 0) => {
            let steps = ((x % 256 - 128).abs() / 9 * 8).max(8);
            (132.0 + steps as f32).min(194.0 - 10.0 * ridge(x, [3.0, 7.0, 19.0]))
        }
        (_, 0) => 182.0 - 34.0 * ridge(x, [2.0, 5.0, 13.0]),
        // The round tops of trees.
        _ => 216.0 - 16.0 * ridge(x, [3.0, 4.0, 9.0]) - 7.0 * (x as f32 * TAU / 32.0).sin().abs(),
    };
    canvas.shade(|at| {
        let depth = at.y as f32 - skyline(at.x);
        let roof = skyline((at.x + 190) % SIZE.x) - 75.0 - 50.0 * range as f32;
        if theme.place == Place::Cave && (at.y as f32) < roof {
            return Some(color);
        }
        match depth {
            ..0.0 => None,
            ..2.0 => Some(color.lerp(theme.sky[2], 0.35)),
            _ => Some(color.lerp(theme.sky[1], ((at.y - 200) / 12).clamp(0, 5) as f32 * 0.07)),
        }
    });
    canvas
}

fn clouds(canvas: &mut Canvas, color: Color) {
    for corner in [[20, 96], [150, 70], [270, 110], [410, 80]] {
        let mut cloud = Canvas::new(72, 22);
        for (x, radius) in [(10.0, 8.0), (24.0, 14.0), (40.0, 19.0), (58.0, 11.0)] {
            cloud.oval([x, 21.0], [radius, radius * 0.85], color);
        }
        canvas.stamp(&cloud, corner.into());
    }
}
