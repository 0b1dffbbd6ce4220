//! The character controller.

use crate::drawn::*;
use crate::reference;
use crate::worlds::{Dice, config, dice};
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

/// An 8 x 8 character that has had a step to find the ground.
fn standing(map: &impl TileSource, x: i32, y: i32) -> Character {
    let mut hero = Character::platformer(body(x, y, 8, 8));
    assert!(hero.step(map, &[], FixedVec::ZERO).is_grounded());
    hero
}

fn walk(
    hero: &mut Character,
    map: &impl TileSource,
    steps: usize,
    delta: FixedVec,
) -> Vec<CharacterState> {
    (0..steps).map(|_| hero.step(map, &[], delta)).collect()
}

#[test]
fn it_reports_ground_walls_and_ceilings() {
    let room = map(&["####", "#..#", "#..#", "####"]);
    let mut hero = standing(&room, 20, 40);
    assert_eq!(hero.state().ground, Some(Vec2::NEG_Y));
    let mut met = |delta| {
        let state = hero.step(&room, &[], delta);
        (state.is_grounded(), state.wall, state.hit_ceiling)
    };
    assert_eq!(met(px(50, 1)), (true, Some(Side::Right), false));
    assert_eq!(met(px(-2, -1)), (false, None, false));
    assert_eq!(met(px(-50, -50)), (false, Some(Side::Left), true));
}

#[test]
fn it_keeps_its_pace_and_its_footing_over_a_hill() {
    let hill = map(&["..........", ".../#\\....", "../###\\...", "##########"]);
    for speed in [1, 3, 10, 30] {
        let mut hero = standing(&hill, 4, 40);
        assert!(
            walk(&mut hero, &hill, 120 / speed as usize, px(speed, 1))
                .iter()
                .all(|it| it.is_grounded() && it.wall.is_none())
        );
        assert_eq!(hero.body.position, px(124, 40));
    }
}

#[test]
fn it_stands_still_on_a_slope_and_runs_off_a_crest_without_snap() {
    let hill = map(&["....", "#\\..", "##\\.", "####"]);
    let mut hero = standing(&hill, 20, 12);
    walk(&mut hero, &hill, 50, px(0, 3));
    assert_eq!(hero.body.position, px(20, 12));
    for (snap, is_grounded) in [(Fixed::PIXEL, true), (Fixed::ZERO, false)] {
        let mut hero = standing(&hill, 15, 8);
        hero.settings.snap = snap;
        assert_eq!(hero.step(&hill, &[], px(5, 1)).is_grounded(), is_grounded);
    }
}

#[test]
fn snap_does_not_pull_it_off_a_ledge_or_out_of_a_jump() {
    let ledge = map(&["...", "#..", "###"]);
    let mut hero = standing(&ledge, 15, 8);
    assert!(!hero.step(&ledge, &[], px(2, 0)).is_grounded());
    assert_eq!(hero.body.position, px(17, 8));
    assert!(
        !standing(&ledge, 4, 8)
            .step(&ledge, &[], px(0, -1))
            .is_grounded()
    );
}

#[test]
fn a_slope_over_the_limit_is_a_wall_that_it_slips_down() {
    let cliff = map(&["...", ".S#", "###"]);
    let mut hero = standing(&cliff, 4, 24);
    assert_eq!(
        walk(&mut hero, &cliff, 20, px(2, 1))[19].wall,
        Some(Side::Right)
    );
    assert_eq!(hero.body.position, px(16, 24));

    hero.body.position = px(22, 4);
    walk(&mut hero, &cliff, 40, px(0, 2));
    assert!(
        hero.body.position.y == Fixed::from_pixels(24) && hero.state().is_grounded(),
        "{hero:?}"
    );

    hero.settings.max_slope = Fixed::from_pixels(2);
    walk(&mut hero, &cliff, 10, px(2, 1));
    assert_eq!(hero.body.position.y, Fixed::from_pixels(8));
}

#[test]
fn it_can_jump_out_of_a_crevice_between_steep_slopes() {
    let mut crevice = outlined(TILE, &[px(-30, -90), px(0, 0), px(-30, 0)], Collider::solid);
    add_outline(
        &mut crevice,
        &[px(30, -90), px(0, 0), px(30, 0)],
        Collider::solid,
    );
    let mut hero = Character::platformer(body(-1, -60, 8, 8));
    assert!(
        walk(&mut hero, &crevice, 40, px(0, 3))[30..]
            .iter()
            .all(CharacterState::is_grounded)
    );
}

#[test]
fn it_walks_up_a_low_step_but_not_a_high_one_or_under_a_low_roof() {
    let end = |rows: &[&str], height, step_up| {
        let grid = map(rows);
        let mut hero = Character::platformer(body(2, 32 - height, 8, height));
        hero.settings.step_up = Fixed::from_pixels(step_up);
        walk(&mut hero, &grid, 10, px(2, 1));
        hero.body.position
    };
    assert_eq!(end(&["...", "._.", "###"], 8, 4), px(22, 20));
    assert_eq!(end(&["...", "._.", "###"], 8, 3), px(8, 24));
    assert_eq!(end(&[".#.", "._.", "###"], 14, 4), px(8, 18));
}

#[test]
fn a_jump_that_clips_a_corner_goes_round_it() {
    let grid = map(&["...", ".#.", "...", "..."]);
    let jump = |x, dx| {
        let mut hero = Character::platformer(body(x, 36, 8, 8));
        (
            hero.step(&grid, &[], px(dx, -10)).hit_ceiling,
            hero.body.position,
        )
    };
    assert_eq!(jump(11, 0), (false, px(8, 26)));
    assert_eq!(jump(29, 0), (false, px(32, 26)));
    assert_eq!(jump(13, 0), (true, px(13, 32)));
    assert_eq!(
        jump(9, 1),
        (true, px(10, 32)),
        "never against the way that it is going"
    );
}

#[test]
fn it_drops_through_one_floor_and_lands_on_the_next() {
    let floors = map(&["..", "^^", "..", "^^"]);
    let mut hero = standing(&floors, 4, 8);
    hero.drop_through();
    assert!(!hero.step(&floors, &[], FixedVec::ZERO).is_grounded());
    walk(&mut hero, &floors, 30, px(0, 3));
    assert_eq!(hero.body.position, px(4, 40));
}

#[test]
fn platforms_carry_it_in_any_direction() {
    let sky = map(&["."]);
    for motion in [
        px(3, 0),
        px(0, 9),
        px(-2, -30),
        FixedVec::new(Fixed(77), Fixed(-33)),
    ] {
        for kind in [Kind::Solid, Kind::OneWay(Side::Top)] {
            // It stands across the joint of two platforms.
            let mut deck = [0, 20].map(|x| Platform {
                kind,
                ..Platform::new(px(x, 8), px(20, 4))
            });
            let mut hero = Character::platformer(body(16, 0, 8, 8));
            for _ in 0..20 {
                deck.iter_mut()
                    .for_each(|platform| platform.move_to(platform.position + motion));
                let state = hero.step(&sky, &deck, px(0, 1));
                assert!(state.is_grounded() && !state.crushed);
            }
            assert_eq!(hero.body.position, px(16, 0) + motion * 20);
        }
    }
}

#[test]
fn a_platform_pushes_it_and_then_crushes_it_against_a_wall() {
    let room = map(&["...#", "####"]);
    let mut hero = standing(&room, 20, 8);
    let mut ram = Platform::new(px(0, 0), px(4, 16));
    let mut push_to = |x| {
        ram.move_to(px(x, 0));
        (
            hero.step(&room, &[ram], px(0, 1)).crushed,
            hero.body.position,
        )
    };
    assert_eq!(push_to(16), (false, px(20, 8)));
    assert_eq!(
        push_to(34),
        (false, px(38, 8)),
        "a platform that would have jumped past it"
    );
    assert_eq!(push_to(36), (false, px(40, 8)));
    assert_eq!(push_to(37), (true, px(40, 8)));

    let mut hero = standing(&room, 20, 8);
    let mut ram = Platform::new(px(0, 0), px(4, 16));
    ram.move_to(px(90, 0));
    assert!(
        hero.step(&room, &[ram], px(0, 1)).crushed,
        "a platform that ends beyond the wall"
    );
}

#[test]
fn only_a_solid_lift_crushes_it_against_a_ceiling() {
    for (kind, crushes) in [(Kind::Solid, true), (Kind::OneWay(Side::Top), false)] {
        let roof = map(&["##"]);
        let mut hero = Character::platformer(body(4, 18, 8, 8));
        let mut lift = Platform {
            kind,
            ..Platform::new(px(0, 26), px(32, 8))
        };
        lift.move_to(px(0, 22));
        assert_eq!(hero.step(&roof, &[lift], FixedVec::ZERO).crushed, crushes);
        assert_eq!(hero.body.position, px(4, 16));
    }
}

#[test]
fn it_gets_out_of_a_tile_that_appears_on_it_unless_it_is_buried() {
    let mut hero = Character::platformer(body(10, 4, 8, 8));
    assert!(!hero.step(&map(&[".#"]), &[], FixedVec::ZERO).crushed);
    assert_eq!(hero.body.position, px(8, 4));
    assert!(
        hero.step(&SolidFn::new(TILE, |_| true), &[], px(5, 5))
            .crushed
    );
    assert_eq!(hero.body.position, px(8, 4));
}

#[test]
fn from_above_it_eases_into_a_doorway_at_its_own_pace() {
    let wall = map(&[".#.", "...", ".#."]);
    let path = |y| -> Vec<_> {
        let mut hero = Character::top_down(body(4, y, 12, 12));
        (0..3)
            .map(|_| (hero.step(&wall, &[], px(2, 0)).wall, hero.body.position))
            .collect()
    };
    assert_eq!(
        path(13),
        [(None, px(4, 15)), (None, px(5, 16)), (None, px(7, 16))]
    );
    assert_eq!(
        path(22),
        [(None, px(4, 20)), (None, px(6, 20)), (None, px(8, 20))]
    );
    assert_eq!(path(10), [(Some(Side::Right), px(4, 10)); 3]);
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn it_never_ends_in_a_tile_and_a_platform_that_overlaps_it_is_a_crush(seed in dice(), is_top_down: bool) {
        let dice = &mut Dice(seed);
        let grid = dice.grid(60);
        let size = dice.size(&grid);
        let body = dice.body(&grid, size);
        prop_assume!(!grid.overlaps(body));
        let mut hero = if is_top_down { Character::top_down(body) } else { Character::platformer(body) };
        let mut platforms = [(); 3].map(|()| Platform::new(body.position + dice.delta(&grid, 5), dice.size(&grid)));
        for _ in 0..40 {
            platforms.iter_mut().for_each(|platform| platform.move_to(platform.position + dice.delta(&grid, 1)));
            let state = hero.step(&grid, &platforms, dice.delta(&grid, 1));
            prop_assert!(!reference::overlaps(&grid, hero.body));
            prop_assert!(state.crushed || !platforms.iter().any(|it| hero.body.overlaps(Body::new(it.position, it.size))));
        }
    }
}

#[test]
fn it_leaves_a_rock_that_is_put_where_it_stood() {
    let rock = map(&["....", ".##.", ".##.", "####"]);
    for make in [Character::platformer, Character::top_down] {
        let mut hero = make(body(25, 24, 12, 24));
        let state = hero.step(&rock, &[], px(-1, 0));
        assert_eq!(
            (hero.body.position, state.stuck, state.crushed),
            (px(3, 24), true, false)
        );
        assert!(!hero.step(&rock, &[], px(-1, 0)).stuck);
    }
}
