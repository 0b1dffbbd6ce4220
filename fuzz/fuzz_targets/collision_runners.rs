//! Runners, balls and lifts with any numbers: nothing panics, and no body ends in a wall.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_tilemap_collision::*;

#[derive(Arbitrary, Debug)]
enum Call {
    Step {
        steering: f32,
        holds_jump: bool,
        seconds: f32,
    },
    Jump,
    Drop,
    Push([f32; 2]),
    AddLift {
        points: [[f32; 2]; 3],
        speed: f32,
        rest: f32,
    },
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let room = CellRect::from_size(8, 8);
    let grid = Grid::new(TileSize::new(16, 16).unwrap(), room, Outside::Solid).unwrap();
    let body = Body::standing(Vec2::splat(64.0), Vec2::splat(10.0));
    let mut runner = Runner::new(body);
    let mut ball = Ball::new(body, Vec2::ZERO);
    let mut lifts = Lifts::default();
    for call in calls.into_iter().take(200) {
        match call {
            Call::Step {
                steering,
                holds_jump,
                seconds,
            } => {
                lifts.advance(seconds);
                runner.step(&grid, lifts.platforms(), steering, holds_jump, seconds);
                ball.step(&grid, seconds);
                assert!(!grid.overlaps(runner.character.body));
                assert!(!grid.overlaps(ball.body));
            }
            Call::Jump => runner.jump(),
            Call::Drop => runner.character.drop_through(),
            Call::Push(velocity) => {
                runner.velocity = velocity.into();
                ball.velocity = velocity.into();
            }
            Call::AddLift {
                points,
                speed,
                rest,
            } => {
                let points = points.map(Vec2::from).into();
                lifts.add(
                    Vec2::new(48.0, 8.0),
                    Track {
                        points,
                        speed,
                        rest,
                    },
                );
            }
        }
    }
});
