//! Balls and bullets.

use crate::drawn::*;
use crate::worlds::*;
use kelapa_tilemap_collision::*;
use proptest::prelude::*;

#[test]
fn a_fast_bullet_rebounds_from_both_walls_in_one_step() {
    let bounced = Bounce::ELASTIC.step(&map(&["#..#"]), body(16, 4, 2, 2), px(70, 0));
    assert_eq!(
        bounced,
        Bounced {
            position: px(26, 4),
            velocity: px(70, 0),
            contacts: Contacts::WALLS
        }
    );
}

#[test]
fn a_ball_that_falls_on_a_slope_leaves_it_sideways() {
    let grid = map(&["....", "../#"]);
    let bounced = Bounce::ELASTIC.step(&grid, body(38, 12, 2, 2), px(0, 16));
    assert_eq!(
        (bounced.position, bounced.velocity),
        (px(32, 22), px(-16, 0))
    );
}

#[test]
fn friction_slows_a_dead_ball_along_the_floor() {
    let bounce = Bounce {
        restitution: f32::NAN,
        friction: 0.5,
    };
    let bounced = bounce.step(&map(&["....", "####"]), body(0, 10, 2, 2), px(8, 8));
    assert_eq!(
        bounced,
        Bounced {
            position: px(6, 14),
            velocity: px(4, 0),
            contacts: Contacts::BOTTOM
        }
    );
}

#[test]
fn an_elastic_ball_keeps_its_speed_in_a_room_with_slopes() {
    let grid = map(&["######", "#....#", "#....#", "#.../#", "######"]);
    let mut ball = body(20, 20, 4, 4);
    let mut velocity = px(3, 4);
    for _ in 0..5000 {
        let bounced = Bounce::ELASTIC.step(&grid, ball, velocity);
        ball.position = bounced.position;
        velocity = bounced.velocity;
        assert!(!grid.overlaps(ball));
    }
    assert_eq!(velocity.to_vec2().length(), 5.0);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_batch_gives_what_single_steps_give_and_none_ends_in_a_solid(seed in dice()) {
        let mut dice = Dice(seed);
        let mut grid = dice.grid(30);
        let size = dice.size(&grid);
        let filter = dice.filter();
        _ = grid.prepare(size);
        let bounce = Bounce { restitution: dice.pick(&[0.0, 0.6, 1.0]), friction: dice.pick(&[0.0, 0.1]) };
        let starts: Vec<_> = (0..300).map(|_| (dice.body(&grid, size).with_filter(filter), dice.delta(&grid, 4))).collect();
        let (mut x, mut y): (Vec<_>, Vec<_>) = starts.iter().map(|(body, _)| (body.position.x, body.position.y)).unzip();
        let (mut dx, mut dy): (Vec<_>, Vec<_>) = starts.iter().map(|(_, step)| (step.x, step.y)).unzip();
        let mut contacts = vec![Contacts::NONE; 300];
        let sizes = Sizes::Same(size);
        bounce.step_batch(&grid, Bounces { x: &mut x, y: &mut y, dx: &mut dx, dy: &mut dy, sizes, filter, contacts: &mut contacts }).unwrap();
        for (at, &(body, velocity)) in starts.iter().enumerate() {
            let found = Bounced { position: FixedVec::new(x[at], y[at]), velocity: FixedVec::new(dx[at], dy[at]), contacts: contacts[at] };
            prop_assert_eq!(found, bounce.step(&Plain(&grid), body, velocity));
            prop_assert!(grid.overlaps(body) || !grid.overlaps(body.at(found.position)));
            prop_assert!(found.velocity.to_vec2().length() <= velocity.to_vec2().length() * 1.0001 + 0.15);
        }
    }
}
