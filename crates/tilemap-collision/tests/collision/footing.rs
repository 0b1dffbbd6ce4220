//! What holds a character up, lets it through, carries it and crushes it.

use crate::drawn::*;
use crate::worlds::{Dice, config, dice};
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

const FLOOR: i32 = 192;

/// A 12 x 24 character that falls by 0.25 pixel more each step, up to 8.
#[derive(Clone, Copy)]
struct Hero {
    character: Character,
    fall: f32,
}

impl Hero {
    fn at(x: i32, feet: i32) -> Self {
        Self {
            character: Character::platformer(body(x, feet - 24, 12, 24)),
            fall: 0.0,
        }
    }

    fn step(&mut self, map: &Grid, platforms: &[Platform], dx: f32) -> CharacterState {
        let velocity = Vec2::new(dx, (self.fall + 0.25).min(8.0));
        self.fall = self
            .character
            .step_at_velocity(map, platforms, velocity, 1.0)
            .y;
        self.character.state()
    }

    fn land(&mut self, map: &Grid, dx: f32) {
        assert!((0..200).any(|_| self.step(map, &[], dx).is_grounded()));
    }

    fn x(&self) -> f32 {
        self.character.position().x
    }

    fn feet(&self) -> f32 {
        self.character.rect().max.y
    }
}

fn floor() -> Grid {
    let bounds = CellRect::new(cell(-64, -16), 160, 32);
    let mut grid = Grid::new(TILE, bounds, Outside::Empty).unwrap();
    for x in -64..96 {
        grid.set(cell(x, FLOOR / 16), SOLID).unwrap();
    }
    grid
}

fn one_way(shape: Shape) -> Collider {
    Collider::one_way(shape, Side::Top)
}

fn floor_with(outline: &[FixedVec], make: fn(Shape) -> Collider) -> Grid {
    let mut grid = floor();
    for (cell, shape) in Shape::cut(TILE, outline).unwrap() {
        grid.set(cell, &[grid.tile(cell), &[make(shape)]].concat())
            .unwrap();
    }
    grid
}

/// One-way stairs from (64, 192) to (192, 64): of tiles, a line, a band and a filled triangle.
fn stairs() -> [Grid; 4] {
    let mut tiles = floor();
    for step in 0..8 {
        tiles
            .set(
                cell(4 + step, 11 - step),
                &[one_way(slope(Side::Bottom, 0, 16))],
            )
            .unwrap();
    }
    let foot = px(64, FLOOR);
    let top = px(192, 64);
    [
        tiles,
        floor_with(&[foot, top], one_way),
        floor_with(&[foot, top, px(192, 84), px(84, FLOOR)], one_way),
        floor_with(&[foot, top, px(192, FLOOR)], one_way),
    ]
}

#[test]
fn a_jump_that_falls_short_of_one_way_stairs_ends_on_the_floor() {
    for (kind, grid) in stairs().iter().enumerate() {
        for x in 56..192 {
            let surface = (FLOOR - (x + 12 - 64)).max(64);
            for peak in (surface + 1..FLOOR).step_by(7) {
                let mut hero = Hero::at(x, peak);
                hero.land(grid, 0.0);
                assert_eq!(hero.feet(), FLOOR as f32, "kind {kind}, from {x}, {peak}");
            }
        }
    }
}

#[test]
fn one_way_stairs_hold_a_walker_until_it_drops() {
    for (kind, grid) in stairs().iter().enumerate() {
        let mut hero = Hero::at(40, FLOOR);
        hero.land(grid, 0.0);
        while hero.x() < 190.0 {
            assert!(hero.step(grid, &[], 1.0).is_grounded());
            assert_eq!(hero.feet(), (244.0 - hero.x()).clamp(64.0, 192.0));
            for dx in [0.0, 2.0] {
                let mut dropper = hero;
                dropper.character.drop_through();
                dropper.land(grid, dx);
                assert_eq!(
                    dropper.feet(),
                    FLOOR as f32,
                    "kind {kind}, from {}",
                    hero.x()
                );
            }
        }
    }
}

#[test]
fn the_inside_of_a_cut_one_way_block_holds_nothing_but_a_pile_of_one_way_tiles_does() {
    let outline = [px(0, 64), px(64, 64), px(64, 128), px(0, 128)];
    let cut = floor_with(&outline, one_way);
    let piled = floor_with(&outline, |_| one_way(Shape::FULL));
    for (mut grid, second_floor) in [(cut, FLOOR), (piled, 80)] {
        let mut hero = Hero::at(20, 60);
        hero.land(&grid, 0.0);
        assert_eq!(hero.feet(), 64.0);
        hero.character.drop_through();
        hero.land(&grid, 0.0);
        assert_eq!(hero.feet(), second_floor as f32);

        // Every way of moving a body agrees.
        let falling = body(20, 66 - 24, 12, 24);
        let end = px(20, second_floor - 24);
        grid.prepare(falling.size).unwrap();
        let mut y = [falling.position.y; 64];
        for _ in 0..50 {
            let moves = Moves {
                x: &mut [end.x; 64],
                y: &mut y,
                dx: &[Fixed::ZERO; 64],
                dy: &[Fixed::from_pixels(3); 64],
                sizes: Sizes::Same(falling.size),
                filter: Filter::ALL,
                contacts: &mut [Contacts::NONE; 64],
            };
            grid.slide_batch(moves).unwrap();
        }
        assert_eq!(y, [end.y; 64]);
        assert_eq!(grid.slide(falling, px(0, 200)).position, end);
        assert_eq!(grid.move_axes(falling, px(0, 200)).position, end);
    }
}

#[test]
fn a_one_way_floor_holds_under_the_foot_of_stairs_and_a_peak_holds_too() {
    let mut grid = floor();
    for x in 0..8 {
        grid.set(cell(x, 4), &[one_way(Shape::FULL)]).unwrap();
    }
    grid.set(cell(3, 3), &[one_way(slope(Side::Bottom, 0, 16))])
        .unwrap();
    let mut hero = Hero::at(100, 64);
    while hero.x() > 10.0 {
        assert!(hero.step(&grid, &[], -1.0).is_grounded());
        assert_eq!(hero.feet(), 64.0);
    }
    grid.set(cell(2, 1), &[one_way(Shape::FULL)]).unwrap();
    grid.set(cell(4, 3), &[one_way(slope(Side::Bottom, 16, 0))])
        .unwrap();
    let mut hero = Hero::at(58, 45);
    hero.land(&grid, 0.0);
    assert_eq!(hero.feet(), 48.0);
}

#[test]
fn a_platform_pushes_it_up_a_ramp_and_over_a_bump() {
    let ramp = [px(64, FLOOR), px(128, 176), px(200, 176), px(200, FLOOR)];
    let bump = [px(64, FLOOR), px(64, 191), px(200, 191), px(200, FLOOR)];
    for (outline, top) in [(ramp, 176.0), (bump, 191.0)] {
        for speed in [1, 10] {
            let grid = floor_with(&outline, Collider::solid);
            let mut hero = Hero::at(30, FLOOR);
            let mut ram = Platform::new(px(10, 100), px(20, 92));
            for _ in 0..120 / speed {
                ram.move_to(ram.position + px(speed, 0));
                assert!(!hero.step(&grid, &[ram], 0.0).crushed);
            }
            assert_eq!((hero.x(), hero.feet()), (150.0, top));
        }
    }
}

#[test]
fn a_lift_takes_it_round_a_corner_that_it_only_clips() {
    let mut grid = floor();
    grid.set(cell(2, 4), SOLID).unwrap();
    for (overlap, is_crushed) in [(1, false), (4 * 256, false), (4 * 256 + 1, true)] {
        let mut hero = Hero::at(20, 120);
        hero.character.body.position.x += Fixed(overlap);
        let mut lift = Platform::new(px(0, 120), px(32, 8));
        let was_crushed = (0..20).any(|_| {
            lift.move_to(lift.position - px(0, 1));
            hero.step(&grid, &[lift], 0.0).crushed
        });
        assert_eq!(was_crushed, is_crushed);
        assert!(is_crushed || (hero.x(), hero.feet()) == (20.0, 100.0));
    }
}

#[test]
fn a_press_that_only_clips_it_pushes_it_aside() {
    let mut hero = Hero::at(30, FLOOR);
    let mut press = Platform::new(px(0, 150), px(32, 16));
    for _ in 0..20 {
        press.move_to(press.position + px(0, 1));
        assert!(!hero.step(&floor(), &[press], 0.0).crushed);
    }
    assert_eq!(hero.x(), 32.0);
}

#[test]
fn what_lies_under_its_middle_carries_it() {
    let mut grid = floor();
    for x in 4..20 {
        grid.set(cell(x, FLOOR / 16), EMPTY).unwrap();
    }
    for on_platform in 1..12 {
        let start = 52 + on_platform;
        let mut hero = Hero::at(start, FLOOR);
        let mut ferry = Platform::new(px(64, FLOOR), px(32, 8));
        hero.step(&grid, &[ferry], 0.0);
        let rides = on_platform >= 6;
        assert_eq!(hero.character.state().platform.is_some(), rides);
        for _ in 0..100 {
            ferry.move_to(ferry.position + px(1, 0));
            assert!(hero.step(&grid, &[ferry], 0.0).is_grounded());
        }
        assert_eq!(hero.x(), (start + 100 * i32::from(rides)) as f32);
    }
}

#[test]
fn it_falls_off_a_ledge_at_any_speed() {
    for height in [5, 8, 16, 32] {
        let top = FLOOR - height;
        let cliff = [px(-200, top), px(64, top), px(64, FLOOR), px(-200, FLOOR)];
        for make in [Collider::solid, one_way] {
            let grid = floor_with(&cliff, make);
            for speed in 1..40 {
                let mut hero = Hero::at(20, top);
                while hero.step(&grid, &[], speed as f32).is_grounded() {
                    assert_eq!(hero.feet(), top as f32, "{height} high, at {speed}");
                }
                assert_eq!(hero.feet(), top as f32 + 0.25);
            }
        }
    }
}

/// The top of a hill whose slopes can be walked, from x = 0 to at least 240.
fn hill(dice: &mut Dice) -> Vec<FixedVec> {
    let mut points = vec![px(0, 80)];
    while let Some(&last) = points
        .last()
        .filter(|last| last.x < Fixed::from_pixels(240))
    {
        let run = dice.roll(14, 70);
        let height = (last.y.0 / 256 + dice.roll(-run, run)).clamp(0, 150);
        points.push(px(last.x.0 / 256 + run, height));
    }
    points
}

/// The depth of a valley's bottom, if that is straight below the body's feet.
fn valley_under(outline: &[FixedVec], body: Body) -> Option<f32> {
    let [min, max] = [body.position, body.position + body.size];
    let is_valley = |bend: &&[FixedVec]| bend[0].y <= bend[1].y && bend[2].y <= bend[1].y;
    let mut bottoms = outline.windows(3).filter(is_valley).map(|bend| bend[1]);
    let is_under = |bottom: &FixedVec| min.x < bottom.x && bottom.x < max.x && max.y <= bottom.y;
    bottoms.find(is_under).map(|bottom| bottom.y.to_f32())
}

fn filled(top: &[FixedVec]) -> Vec<FixedVec> {
    let right = FixedVec::new(top[top.len() - 1].x, Fixed::from_pixels(FLOOR));
    [top, &[right, px(0, FLOOR)]].concat()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_one_way_hill_holds_only_what_came_from_above_it(seed in dice()) {
        let dice = &mut Dice(seed);
        let outline = filled(&hill(dice));
        let grid = floor_with(&outline, one_way);
        let solid = floor_with(&outline, Collider::solid);
        for _ in 0..20 {
            let start = Hero::at(dice.roll(0, 220), dice.roll(-10, FLOOR));
            let mut hero = start;
            hero.land(&grid, 0.0);
            let body = start.character.body;
            if solid.overlaps(body) {
                // In a valley, a body may be under one side and yet come from above the other.
                let is_on_other_side = valley_under(&outline, body).is_some_and(|y| hero.feet() <= y);
                prop_assert!(hero.feet() == FLOOR as f32 || is_on_other_side);
            } else {
                let mut on_solid = start;
                on_solid.land(&solid, 0.0);
                prop_assert_eq!(hero.feet(), on_solid.feet());
            }
        }
    }

    #[test]
    fn a_drop_leaves_a_slope_whichever_way_it_runs(seed in dice()) {
        let dice = &mut Dice(seed);
        let rise = dice.roll(-90, 90);
        let ends = [px(-dice.roll(90, 400), 20 - rise), px(dice.roll(90, 400), 20 + rise)];
        let grid = floor_with(&ends, one_way);
        let mut hero = Hero::at(dice.roll(-60, 60), -80);
        hero.land(&grid, 0.0);
        prop_assert!(hero.feet() < FLOOR as f32);
        hero.character.drop_through();
        hero.land(&grid, dice.roll(-6, 6) as f32 / 2.0);
        prop_assert_eq!(hero.feet(), FLOOR as f32);
    }

    #[test]
    fn a_drop_leaves_a_moving_platform(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = floor();
        let motion = FixedVec::new(Fixed(dice.roll(-512, 512)), Fixed(dice.roll(-1024, 1024)));
        let mut hero = Hero::at(0, -200);
        let mut lift = Platform::new(px(-200, -200), px(400, dice.roll(1, 16)));
        lift.kind = Kind::OneWay(Side::Top);
        prop_assert!(hero.step(&grid, &[lift], 0.0).is_grounded());
        hero.character.drop_through();
        for _ in 0..40 {
            lift.move_to(lift.position + motion);
            prop_assert!(!hero.step(&grid, &[lift], 0.0).is_grounded());
        }
        prop_assert!(hero.feet() > lift.rect().min.y);
    }

    #[test]
    fn it_keeps_its_footing_on_any_hill_at_any_speed(seed in dice()) {
        let dice = &mut Dice(seed);
        let grid = floor_with(&filled(&hill(dice)), Collider::solid);
        let speed = dice.roll(1, 14) as f32;
        let mut hero = Hero::at(0, -10);
        hero.land(&grid, 0.0);
        while hero.x() < 210.0 {
            prop_assert!(hero.step(&grid, &[], speed).is_grounded());
        }
    }

    #[test]
    fn a_crush_means_that_there_is_no_way_out(seed in dice()) {
        let dice = &mut Dice(seed);
        let mut grid = floor_with(&filled(&hill(dice)), Collider::solid);
        let mut hero = Hero::at(0, -10);
        hero.land(&grid, 0.0);
        for y in -16..12 {
            grid.set(cell(14, y), SOLID).unwrap();
        }
        let speed = FixedVec::new(Fixed(dice.roll(100, 1500)), Fixed::ZERO);
        let mut ram = Platform::new(px(-8, -100), px(8, 290));
        while !hero.step(&grid, &[ram], 0.0).crushed {
            prop_assert!(!grid.overlaps(hero.character.body));
            ram.move_to(ram.position + speed);
        }
        // Under the open sky, only the wall at the end can do it.
        prop_assert_eq!(hero.x(), 14.0 * 16.0 - 12.0);
    }
}
