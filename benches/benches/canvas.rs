//! Sprites through a canvas, beside the same quads put into the list by hand.

use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::{Affine2, Canvas, Color, DrawList, Picture, Rect, Vec2};
use std::hint::black_box;

struct Actor {
    feet: Vec2,
    angle: f32,
    is_facing_left: bool,
    frame: u8,
    color: Color,
}

struct Scene {
    actors: Vec<Actor>,
    frames: [Picture; 256],
    camera: Affine2,
}

impl Scene {
    fn new(count: usize, list: &mut DrawList) -> Self {
        let mut rng = Rng::seeded(53);
        let actor = |_| Actor {
            feet: Vec2::new(rng.fraction() * 780.0, rng.fraction() * 580.0),
            angle: rng.fraction() * 6.0,
            is_facing_left: rng.below(2) == 0,
            frame: rng.bits() as u8,
            color: Color::from((rng.bits() as u32).to_le_bytes()),
        };
        let sheet = list.textures.reserve();
        let frame = |at: usize| Picture::new(sheet, Rect::new(16.0 * at as f32, 0.0, 16.0, 16.0));
        Self {
            actors: (0..count).map(actor).collect(),
            frames: std::array::from_fn(frame),
            camera: Affine2::from_cols(Vec2::X * 2.0, Vec2::Y * 2.0, Vec2::new(-30.0, 5.0)),
        }
    }

    #[inline(always)]
    fn frame(&self, actor: &Actor) -> &Picture {
        &self.frames[usize::from(actor.frame)]
    }

    #[inline(always)]
    fn place_by_hand(&self, actor: &Actor, list: &mut DrawList) {
        let frame = self.frame(actor);
        let corner = actor.feet - frame.size * Vec2::new(0.5, 1.0);
        frame.draw(
            list,
            self.camera * Affine2::from_translation(corner),
            actor.color.into(),
        );
    }
}

/// A way to draw a scene. It may keep an order of the actors from frame to frame.
type Draw = fn(&Scene, &mut DrawList, &mut Vec<(f32, usize)>);

const PLACED: [Draw; 2] = [
    |scene, list, _| {
        let mut canvas = Canvas::new(list, scene.camera);
        for actor in &scene.actors {
            canvas
                .sprite(scene.frame(actor))
                .at(actor.feet)
                .tint(actor.color);
        }
    },
    |scene, list, _| {
        for actor in &scene.actors {
            scene.place_by_hand(actor, list);
        }
    },
];

const TURNED: [Draw; 2] = [
    |scene, list, _| {
        let mut canvas = Canvas::new(list, scene.camera);
        for actor in &scene.actors {
            let sprite = canvas
                .sprite(scene.frame(actor))
                .at(actor.feet)
                .tint(actor.color);
            sprite.angle(actor.angle).flip_x(actor.is_facing_left);
        }
    },
    |scene, list, _| {
        for actor in &scene.actors {
            let frame = scene.frame(actor);
            let mirror = Vec2::new(if actor.is_facing_left { -1.0 } else { 1.0 }, 1.0);
            let mut place = Affine2::from_scale_angle_translation(mirror, actor.angle, actor.feet);
            place.translation -= place.matrix2 * (frame.size * Vec2::new(0.5, 1.0));
            frame.draw(list, scene.camera * place, actor.color.into());
        }
    },
];

const SORTED: [Draw; 2] = [
    |scene, list, _| {
        let mut canvas = Canvas::new(list, scene.camera);
        for actor in &scene.actors {
            canvas
                .sprite(scene.frame(actor))
                .at(actor.feet)
                .tint(actor.color)
                .by_y();
        }
    },
    |scene, list, order| {
        order.clear();
        order.extend(scene.actors.iter().map(|actor| actor.feet.y).zip(0..));
        order.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        for &(_, at) in order.iter() {
            scene.place_by_hand(&scene.actors[at], list);
        }
    },
];

fn race(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("canvas-sprites");
    for count in [1_000, 100_000] {
        let mut list = DrawList::new();
        let mut order = Vec::new();
        let scene = Scene::new(count, &mut list);
        for (case, draws) in [("placed", PLACED), ("turned", TURNED), ("sorted", SORTED)] {
            let [ours, theirs] = draws.map(|draw| {
                list.clear();
                draw(&scene, &mut list, &mut order);
                list.quads().to_vec()
            });
            assert_eq!([ours.len(), theirs.len()], [count; 2]);
            for (ours, theirs) in ours.iter().zip(&theirs) {
                assert!(
                    ours.color == theirs.color
                        && ours.corners[2].abs_diff_eq(theirs.corners[2], 0.01)
                );
            }
            for (side, draw) in ["kelapa", "by-hand"].into_iter().zip(draws) {
                group.bench_function(
                    BenchmarkId::new(side, format!("{count}-{case}")),
                    |bencher| {
                        bencher.iter(|| {
                            list.clear();
                            draw(black_box(&scene), &mut list, &mut order);
                        })
                    },
                );
            }
        }
    }
    group.finish();
}

fn main() {
    if is_selected("canvas-sprites") {
        let mut criterion = kelapa_benches::criterion();
        race(&mut criterion);
        criterion.final_summary();
    }
}
