//! Any boxes in one broad phase that is used again and again. It finds the pairs and the overlaps
//! that a test of every box finds.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_tilemap_collision::*;

/// Small numbers are shifted, so that boxes of every scale meet.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Shape {
    position: [i8; 2],
    size: [u8; 2],
    shift: u8,
}

impl Shape {
    fn body(self) -> Body {
        let scaled = |pair: [i32; 2]| FixedVec::from_units(IVec2::from(pair) << (self.shift % 18));
        let size = self.size.map(|side| i32::from(side) + 1);
        Body::new(scaled(self.position.map(i32::from)), scaled(size))
    }
}

libfuzzer_sys::fuzz_target!(|rounds: Vec<(Vec<Shape>, Shape)>| {
    let mut broad_phase = BroadPhase::new();
    for (shapes, area) in rounds {
        let bodies: Vec<_> = shapes.iter().map(|shape| shape.body()).collect();
        let x: Vec<_> = bodies.iter().map(|body| body.position.x).collect();
        let y: Vec<_> = bodies.iter().map(|body| body.position.y).collect();
        let sizes: Vec<_> = bodies.iter().map(|body| body.size).collect();
        let boxes = Boxes {
            x: &x,
            y: &y,
            sizes: Sizes::Each(&sizes),
            filter: Filter::ALL,
        };
        let count = bodies.len();

        let mut pairs = Vec::new();
        let add_pair = |a, b| pairs.push((a, b));
        broad_phase.for_each_pair(boxes, add_pair).unwrap();
        pairs.sort_unstable();
        let every_pair = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let touching = every_pair.filter(|&(a, b)| bodies[a].overlaps(bodies[b]));
        assert_eq!(pairs, Vec::from_iter(touching));

        let area = area.body();
        let mut found = Vec::new();
        broad_phase.update(boxes).unwrap();
        broad_phase.for_each_overlapping(area, |index| found.push(index));
        found.sort_unstable();
        let inside = (0..count).filter(|&index| bodies[index].overlaps(area));
        assert_eq!(found, Vec::from_iter(inside));

        let hit = broad_phase.cast_ray(Ray::new(area.position, area.size), |_| true);
        assert!(hit.is_none_or(|hit| hit.index < count && hit.fraction <= 1.0));
    }
});
