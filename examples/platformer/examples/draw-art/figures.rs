//! The monkey and the crab.

use crate::clip;
use art_tools::canvas::Canvas;
use art_tools::palette::*;
use kelapa::{IVec2, Vec2};
use std::f32::consts::TAU;

const HEAD: [&str; 11] = [
    ".....WWW......",
    "...WWWWWWWW...",
    "..WWWWWWWWWW..",
    "..rrrrrrrrrrr.",
    ".WWWWsssWsssW.",
    "ssWWsscksscks.",
    "ssWWsscksscks.",
    ".WWWssssssssss",
    "..WWsssRssssRs",
    "...WWsssRRRRs.",
    ".....sssssss..",
];

/// Each limb is a step from where it hangs.
struct Pose {
    bob: i32,
    feet: [Vec2; 2],
    hand: Vec2,
    tail: f32,
}

fn monkey(pose: Pose) -> Canvas {
    let mut canvas = Canvas::new(26, 23);
    let body = Vec2::new(13.0, 16.0 + pose.bob as f32);
    for step in 0..14 {
        let curl = Vec2::from_angle(1.3 + step as f32 * 0.3) * 3.4;
        let sway = Vec2::X * pose.tail * step as f32 / 14.0;
        canvas.oval(body + Vec2::new(-6.0, -1.5) + curl + sway, [0.9; 2], WOOD);
    }
    for (foot, hip) in pose.feet.into_iter().zip([11.0, 15.0]) {
        let foot = Vec2::new(hip, 21.0) + foot;
        canvas.oval(foot.midpoint(Vec2::new(hip, 18.0)), [1.4, 2.0], WOOD);
        canvas.oval(foot + Vec2::X * 0.5, [2.0, 1.2], SKIN);
    }
    canvas
        .oval(body, [4.0, 3.8], WOOD)
        .oval(body + Vec2::new(1.5, 0.5), [2.0, 2.6], SAND);
    let mut head = Canvas::drawn(&HEAD);
    canvas.stamp(head.recolor(DARK_WOOD, WOOD), IVec2::new(6, 2 + pose.bob));
    // The ends of the headband.
    canvas
        .rect([5, 5 + pose.bob, 3, 1], RED)
        .rect([3, 5 + pose.bob - pose.tail as i32, 2, 1], RED);
    canvas
        .oval(body + Vec2::new(-1.5, 0.5) + pose.hand, [1.4; 2], SKIN)
        .outline(INK);
    canvas
}

fn crab(frame: i32) -> Canvas {
    let mut canvas = Canvas::new(26, 17);
    for leg in 0..4 {
        let x = [6, 9, 15, 18][leg as usize];
        canvas.rect([x, 12, 2, 3 + (leg + frame) % 2], DARK_RED);
    }
    canvas
        .oval([13.0, 10.5], [7.5, 4.0], DARK_RED)
        .oval([13.0, 9.5], [7.0, 3.4], RED);
    canvas.rect([9, 7, 4, 1], ORANGE).rect([11, 11, 4, 1], INK);
    for (side, eye) in [(0, 9), (1, 14)] {
        let claw = Vec2::new(
            4.0 + 18.0 * side as f32,
            5.0 + ((frame / 2 + side) % 2) as f32,
        );
        canvas.oval(
            claw + Vec2::new(1.5 - 3.0 * side as f32, 3.0),
            [1.5; 2],
            DARK_RED,
        );
        canvas
            .oval(claw, [2.8, 3.0], RED)
            .rect([claw.x as i32 - side, claw.y as i32 - 3, 1, 3], INK);
        canvas
            .rect([eye, 3, 3, 4], CREAM)
            .rect([eye + 1 - side, 4, 2, 2], INK);
    }
    canvas.outline(INK);
    canvas
}

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let stand = |frame: i32| {
        monkey(Pose {
            bob: frame / 4,
            feet: [Vec2::ZERO; 2],
            hand: Vec2::ZERO,
            tail: (frame / 4) as f32,
        })
    };
    let run = |frame: i32| {
        let swing = Vec2::from_angle(frame as f32 / 4.0 * TAU) * Vec2::new(3.5, 2.0);
        let feet = [swing, -swing].map(|foot| foot.with_y(foot.y.min(0.0)));
        monkey(Pose {
            bob: -(frame % 2),
            feet,
            hand: Vec2::X * -swing.x * 0.7,
            tail: (frame % 2) as f32,
        })
    };
    let in_air = |way: f32| {
        let feet = [Vec2::new(-2.0, way.min(0.0)), Vec2::new(2.0, -1.0 - way)];
        monkey(Pose {
            bob: -1,
            feet,
            hand: Vec2::new(-3.0, 2.0 * way - 1.0),
            tail: -way,
        })
    };
    [
        clip("stand", 8, stand),
        clip("run", 4, run),
        clip("rise", 1, |_| in_air(1.0)),
        clip("fall", 1, |_| in_air(-1.0)),
        clip("crab", 4, crab),
    ]
    .concat()
}
