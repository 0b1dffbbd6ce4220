//! A saved grid, runner, ball, lift and triggers, with any damage. What is not refused plays on.
#![no_main]

mod damage;

use damage::{Damage, damaged};
use kelapa_tilemap_collision::*;

#[derive(serde::Serialize, serde::Deserialize)]
struct Level {
    grid: Grid,
    runner: Runner,
    ball: Ball,
    lifts: Lifts,
    triggers: Triggers,
}

impl Level {
    fn play(&mut self) {
        let dt = 0.1;
        for _ in 0..5 {
            self.lifts.advance(dt);
            let platforms = self.lifts.platforms();
            self.runner.step(&self.grid, platforms, 1.0, true, dt);
            self.ball.step(&self.grid, dt);
            self.triggers.update(&self.grid, self.runner.character.body);
        }
    }
}

libfuzzer_sys::fuzz_target!(|damage: Vec<Damage>| {
    let room = CellRect::from_size(8, 8);
    let mut grid = Grid::new(TileSize::new(16, 16).unwrap(), room, Outside::Solid).unwrap();
    grid.set(IVec2::new(6, 7), SOLID).unwrap();
    let body = Body::standing(Vec2::splat(64.0), Vec2::splat(10.0));
    let mut lifts = Lifts::default();
    let track = Track {
        points: vec![Vec2::new(16.0, 100.0), Vec2::new(60.0, 80.0)],
        speed: 20.0,
        rest: 0.2,
    };
    lifts.add(Vec2::new(48.0, 8.0), track);
    let mut level = Level {
        grid,
        runner: Runner::new(body),
        ball: Ball::new(body, Vec2::splat(50.0)),
        lifts,
        triggers: Triggers::new(),
    };
    level.play();

    match damaged(&level, &damage) {
        Some(mut restored) => restored.play(),
        None => assert!(!damage.is_empty()),
    }
});
