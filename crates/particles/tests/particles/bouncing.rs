//! Particles against a tile map.

use crate::STEP;
use kelapa_particles::*;
use kelapa_tilemap_collision::*;

#[test]
fn fast_particles_stay_in_a_room_and_come_to_rest_on_its_floor() {
    let room = Grid::new(
        TileSize::new(16, 16).unwrap(),
        CellRect::from_size(4, 4),
        Outside::Solid,
    )
    .unwrap();
    let flight = Flight {
        speed: (100.0..5000.0).into(),
        gravity: Vec2::Y * 400.0,
        ..Flight::default()
    };
    for space in [Space::World, Space::Local] {
        let effect = Effect {
            rate: 0.0,
            life: 99.0.into(),
            space,
            motion: Motion::Flight(flight),
            ..Effect::default()
        };
        let mut emitter = Emitter::new(effect, 1);
        emitter.position = Vec2::splat(30.3);
        emitter.burst(300);
        let mut has_risen = false;
        for step in 0..300 {
            emitter.update_bouncing(STEP, &room, Bounce::new(0.5), Filter::ALL);
            assert!(
                emitter
                    .positions()
                    .all(|at| at.min_element() > 0.49 && at.max_element() < 63.51)
            );
            has_risen |= step > 30 && emitter.positions().any(|at| at.y < 40.0);
        }
        assert!(has_risen && emitter.len() == 300);
        assert!(emitter.positions().all(|at| at.y > 63.0));
    }
}
