//! Bodies against each other, beside testing every one.

use crate::drawn::*;
use crate::worlds::*;
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

#[derive(Default)]
struct Bodies {
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    sizes: Vec<FixedVec>,
}

impl Bodies {
    /// Clusters that may lie far apart, with some bodies that are huge, thin, alike or out of
    /// range.
    fn new(dice: &mut Dice) -> Self {
        let mut bodies = Self::default();
        let side = dice.pick(&[1, 3, 16, 4096]);
        let spread = side * dice.pick(&[0, 3, 12, 60]);
        let apart = dice.pick(&[0, 0, 40 * side, Fixed::LIMIT.0 - spread]);
        let clusters =
            [(); 3].map(|()| IVec2::new(dice.roll(-apart, apart), dice.roll(-apart, apart)));
        let oddity = dice.pick(&[0, 3, 50]);
        for _ in 0..dice.pick(&[0, 1, 2, 9, 300]) {
            let corner =
                dice.pick(&clusters) + IVec2::new(dice.roll(0, spread), dice.roll(0, spread));
            let mut length = || match dice.roll(1, 100) <= oddity {
                true => dice.pick(&[
                    0,
                    5 * side,
                    30 * side,
                    900 * side,
                    Body::MAX_SIDE.0,
                    i32::MAX,
                    i32::MIN,
                ]),
                false => dice.roll(1, side),
            };
            bodies
                .sizes
                .push(FixedVec::new(Fixed(length()), Fixed(length())));
            bodies.x.push(Fixed(corner.x));
            bodies.y.push(Fixed(corner.y));
        }
        bodies
    }

    fn boxes(&self) -> Boxes<'_> {
        Boxes {
            x: &self.x,
            y: &self.y,
            sizes: Sizes::Each(&self.sizes),
            filter: Filter::ALL,
        }
    }

    fn all(&self) -> Vec<Body> {
        (0..self.x.len())
            .map(|at| Body::new(FixedVec::new(self.x[at], self.y[at]), self.sizes[at]))
            .collect()
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        let all = self.all();
        let pairs = (0..all.len()).flat_map(|a| (a + 1..all.len()).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| all[a].overlaps(all[b])).collect()
    }
}

/// When a ray is first strictly inside a body, as a fraction.
fn entry(ray: Ray, body: Body) -> Option<(i128, i128)> {
    let is_less = |(a, b): (i128, i128), (c, d): (i128, i128)| a * d < c * b;
    let mut enter = (0, 1);
    let mut leave = (1, 1);
    for axis in 0..2 {
        let near = i128::from((body.position - ray.origin).units()[axis]);
        let far = near + i128::from(body.size.units()[axis]);
        let (first, last) = match i128::from(ray.delta.units()[axis]) {
            0 if near < 0 && far > 0 => continue,
            0 => return None,
            length @ 1.. => ((near, length), (far, length)),
            length => ((-far, -length), (-near, -length)),
        };
        enter = if is_less(enter, first) { first } else { enter };
        leave = if is_less(last, leave) { last } else { leave };
    }
    is_less(enter, leave).then_some(enter)
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn each_overlapping_pair_is_found_once_and_in_one_order_at_every_level(seed in dice()) {
        let mut dice = Dice(seed);
        let mut phase = BroadPhase::new();
        for bodies in [Bodies::new(&mut dice), Bodies::new(&mut dice)] {
            let orders = [Level::new(), Level::baseline(), Level::fallback()].map(|level| {
                let mut found = Vec::new();
                phase.set_level(level);
                phase.for_each_pair(bodies.boxes(), |a, b| found.push((a, b))).unwrap();
                found
            });
            prop_assert!(orders.iter().all(|order| *order == orders[0]));
            let [mut found, ..] = orders;
            found.sort_unstable();
            prop_assert_eq!(found, bodies.pairs());
        }
    }

    #[test]
    fn a_box_and_a_ray_find_what_testing_every_body_finds(seed in dice()) {
        let mut dice = Dice(seed);
        let bodies = Bodies::new(&mut dice);
        let all = bodies.all();
        let mut phase = BroadPhase::new();
        phase.update(bodies.boxes()).unwrap();
        for _ in 0..all.len().min(20) {
            let reach = dice.pick(&[2, 40, 9000, 900_000]);
            let mut near = || dice.pick(&all).position + FixedVec::new(Fixed(dice.roll(-reach, reach)), Fixed(dice.roll(-reach, reach)));
            let ray = Ray::between(near(), near());
            let area = Body::new(near(), FixedVec::new(Fixed(dice.roll(1, reach)), Fixed(dice.roll(1, reach))));

            let mut found = Vec::new();
            phase.for_each_overlapping(area, |index| found.push(index));
            found.sort_unstable();
            prop_assert_eq!(found, (0..all.len()).filter(|&at| all[at].overlaps(area)).collect::<Vec<_>>());

            let is_target = |index: usize| index % 5 != 1;
            let targets = (0..all.len()).filter(|&at| is_target(at) && all[at].is_valid() && ray.is_valid());
            let entries = targets.filter_map(|at| Some((entry(ray, all[at])?, at)));
            let first = entries.min_by(|((a, b), one), ((c, d), other)| (a * d, one).cmp(&(c * b, other)));
            let hit = phase.cast_ray(ray, is_target);
            prop_assert_eq!(hit.map(|hit| hit.index), first.map(|(_, at)| at));
            if let Some((hit, ((gap, length), _))) = hit.zip(first) {
                prop_assert!((hit.fraction - gap as f32 / length as f32).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn a_crowd_is_never_pushed_into_a_solid(seed in dice()) {
        let mut dice = Dice(seed);
        let grid = dice.grid(20);
        let size = dice.size(&grid);
        let start = dice.body(&grid, size).with_filter(Filter::ALL);
        prop_assume!(start.is_valid() && !grid.overlaps(start));
        let mut bodies = Bodies { x: vec![start.position.x; 20], y: vec![start.position.y; 20], sizes: vec![size; 20] };
        for _ in 0..8 {
            push_apart(&mut Crowd::new(), &grid, &mut bodies);
            prop_assert!(bodies.all().iter().all(|body| !grid.overlaps(*body)));
        }
    }
}

fn push_apart(crowd: &mut Crowd, grid: &Grid, bodies: &mut Bodies) {
    let Bodies { x, y, sizes } = bodies;
    let still = &vec![Fixed::ZERO; x.len()];
    let contacts = &mut vec![Contacts::NONE; x.len()];
    let sizes = Sizes::Each(sizes);
    crowd
        .slide_batch(
            grid,
            Moves {
                x,
                y,
                dx: still,
                dy: still,
                sizes,
                filter: Filter::ALL,
                contacts,
            },
        )
        .unwrap();
}

#[test]
fn a_crowd_that_starts_on_one_spot_in_a_corner_comes_apart_and_rests() {
    let grid = map(&[
        "#########",
        "#.......#",
        "#.......#",
        "#.......#",
        "#.......#",
        "#.......#",
        "#.......#",
        "#########",
    ]);
    let corner = vec![Fixed::from_pixels(16); 40];
    let mut bodies = Bodies {
        x: corner.clone(),
        y: corner,
        sizes: vec![px(8, 8); 40],
    };
    let mut crowd = Crowd::new();
    let steps = (1..1000).find(|_| {
        push_apart(&mut crowd, &grid, &mut bodies);
        bodies.pairs().is_empty()
    });
    assert!(steps.is_some(), "{} pairs are left", bodies.pairs().len());
    let rested = bodies.all();
    push_apart(&mut crowd, &grid, &mut bodies);
    assert_eq!(bodies.all(), rested);
}

#[test]
fn a_ray_reports_the_face_that_it_enters() {
    let bodies = Bodies {
        x: vec![Fixed::from_pixels(10)],
        y: vec![Fixed::ZERO],
        sizes: vec![px(8, 8)],
    };
    let mut phase = BroadPhase::new();
    phase.update(bodies.boxes()).unwrap();
    let hit = phase.cast_ray(Ray::new(px(38, 0), px(-40, 8)), |_| true);
    assert_eq!(
        hit,
        Some(BodyHit {
            index: 0,
            point: px(18, 4),
            normal: Vec2::X,
            fraction: 0.5
        })
    );
    assert_eq!(
        phase.cast_ray(Ray::new(px(38, 0), px(-40, 0)), |_| true),
        None
    );
}
