//! Particles: they swirl, spin and bounce on a floor.

use crate::{Error, digest::Digest};
use kelapa_core::{Affine2, Shapes, Vec2};
use kelapa_particles::{Area, Change, Effect, Emitter, Flight, Motion};
use kelapa_tilemap_collision::{Bounce, Filter, IVec2, SolidFn, TileSize};

pub(crate) fn fly(seed: u32, digest: &mut Digest) -> Result<(), Error> {
    let floor = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y > 0);
    let flight = Flight {
        gravity: Vec2::Y * 200.0,
        tangential: (-90.0..90.0).into(),
        drag: 0.3,
        ..Flight::default()
    };
    let effect = Effect {
        area: Area::Ring {
            inner: 2.0,
            outer: 9.0,
        },
        motion: Motion::Flight(flight),
        rotation: Change::new(0.0, -9.0..9.0),
        ..Effect::default()
    };
    let mut emitter = Emitter::new(effect, seed.into());
    for _ in 0..60 {
        emitter.update_bouncing(1.0 / 30.0, &floor, Bounce::new(0.6), Filter::ALL);
    }
    let mut shapes = Shapes::new();
    emitter.draw(&mut shapes, Affine2::IDENTITY);
    for quad in shapes.quads() {
        digest.add(quad.corners);
    }
    Ok(())
}
