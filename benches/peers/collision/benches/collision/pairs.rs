//! Pairs of moving boxes, against a bounding volume hierarchy that parry keeps and refits.

use criterion::Criterion;
use kelapa_benches::Rng;
use kelapa_benches::collision::{FRAMES, Group};
use kelapa_tilemap_collision::{Boxes, BroadPhase, Filter, Fixed, FixedVec, Sizes, Vec2};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::math::Vector;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

const TILE: f32 = 16.0;
const TILES_A_BODY: f32 = 8.0;
const CROWD: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Even,
    /// In crowds that are eight times as dense.
    Crowds,
    /// Evenly, and one box in a thousand is up to 60 tiles a side.
    WithGiants,
}

struct Frame {
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    /// The same boxes in parry's form. They are a hair smaller, because it counts touching as
    /// overlapping.
    aabbs: Vec<Aabb>,
}

fn frames(count: usize, spread: Spread) -> (Vec<FixedVec>, Vec<Frame>) {
    let mut rng = Rng::seeded(40);
    let mut point = || Vec2::new(rng.fraction(), rng.fraction());
    let world = (count as f32 * TILES_A_BODY).sqrt() * TILE;
    let mut crowd = Vec2::ZERO;
    let mut bodies = Vec::new();
    for index in 0..count {
        if index % CROWD == 0 {
            crowd = point() * world;
        }
        let place = match spread {
            Spread::Crowds => crowd + point() * (CROWD as f32).sqrt() * TILE,
            _ => point() * world,
        };
        let is_giant = spread == Spread::WithGiants && index % 1000 == 7;
        let size = (0.75 + point() * if is_giant { 60.0 } else { 0.75 }) * TILE;
        bodies.push((place, (point() - 0.5) * 0.4 * TILE, size));
    }
    // Quarters of a pixel, which an `f32` holds exactly.
    let snap = |pixels: Vec2| (pixels * 4.0).round() / 4.0;
    let frame = |frame: usize| {
        let corners = || {
            bodies
                .iter()
                .map(|(place, velocity, _)| snap(place + velocity * frame as f32))
        };
        let aabb = |(min, (_, _, size)): (Vec2, &(Vec2, Vec2, Vec2))| {
            let max = min + snap(*size) - 0.125;
            Aabb::new(Vector::new(min.x, min.y), Vector::new(max.x, max.y))
        };
        Frame {
            x: corners().map(|corner| Fixed::from_f32(corner.x)).collect(),
            y: corners().map(|corner| Fixed::from_f32(corner.y)).collect(),
            aabbs: corners().zip(&bodies).map(aabb).collect(),
        }
    };
    let sizes = bodies
        .iter()
        .map(|(_, _, size)| FixedVec::from_vec2(snap(*size)));
    (sizes.collect(), (0..FRAMES).map(frame).collect())
}

pub(crate) fn run(criterion: &mut Criterion) {
    let spreads = [
        ("even", Spread::Even),
        ("crowds", Spread::Crowds),
        ("giants", Spread::WithGiants),
    ];
    for count in [10_000, 100_000] {
        let Some(mut group) = Group::selected(criterion, "collision-pairs", count * FRAMES) else {
            return;
        };
        for (name, spread) in spreads {
            let (sizes, frames) = frames(count, spread);
            let mut phase = BroadPhase::new();
            let mut ours = |pairs: &mut Vec<(u32, u32)>| {
                for Frame { x, y, .. } in &frames {
                    pairs.clear();
                    let boxes = Boxes {
                        x,
                        y,
                        sizes: Sizes::Each(&sizes),
                        filter: Filter::ALL,
                    };
                    phase
                        .for_each_pair(boxes, |a, b| pairs.push((a as u32, b as u32)))
                        .unwrap();
                }
            };
            let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &frames[0].aabbs);
            let mut workspace = BvhWorkspace::default();
            let mut theirs = |pairs: &mut Vec<(u32, u32)>| {
                for Frame { aabbs, .. } in &frames {
                    pairs.clear();
                    for (&aabb, index) in aabbs.iter().zip(0..) {
                        tree.insert_or_update_partially(aabb, index, 0.0);
                    }
                    tree.refit(&mut workspace);
                    tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
                        pairs.push((a, b))
                    });
                }
            };

            let mut our_pairs = Vec::new();
            let mut their_pairs = Vec::new();
            ours(&mut our_pairs);
            theirs(&mut their_pairs);
            assert_eq!(our_pairs.len(), their_pairs.len(), "{name}");

            let case = format!("{name}-{count}");
            group.time("kelapa", &case, || ours(&mut our_pairs));
            group.time("parry2d", &case, || theirs(&mut their_pairs));
        }
    }
}
