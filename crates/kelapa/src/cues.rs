//! The particles, the sound and the shake that go with something that happens in a game.

use crate::Assets;
use kelapa_core::{Shapes, Vec2};
use kelapa_particles::Emitter;
use kelapa_source::Diagnostic;
use kelapa_tilemap::Camera;
use kelapa_tilemap_collision::{Bounce, Filter, Grid};

const SHAKE_SECONDS: f32 = 0.3;
const BOUNCE: Bounce = Bounce::new(0.5);

/// What is seen and heard when something happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The path of a particle file whose births come to an end.
    pub particles: &'static str,
    /// The path of a sound.
    pub sound: &'static str,
    /// By how many map pixels the view shakes.
    pub shake: f32,
}

impl Cue {
    /// With no shake.
    pub const fn new(particles: &'static str, sound: &'static str) -> Self {
        Self {
            particles,
            sound,
            shake: 0.0,
        }
    }

    /// The same, with a shake.
    #[must_use]
    pub const fn shaking(self, shake: f32) -> Self {
        Self { shake, ..self }
    }
}

/// Plays cues on a map, whose obstacles their particles bounce on. The rules of a game need only
/// this to set one off, and neither the assets nor the camera.
///
/// ```
/// use kelapa::cues::{Cue, Cues};
/// use kelapa::tilemap_collision::{CellRect, Grid, Outside, TileSize};
/// use kelapa::{Assets, Rect, Vec2, source::MemoryFiles, tilemap::Camera};
///
/// const HIT: Cue = Cue::new("sparks.json", "hit.ogg").shaking(3.0);
/// let sparks = r#"{"kelapa_particles": 1, "bursts": [{"time": 0, "count": 5}]}"#;
/// let mut assets = Assets::new(MemoryFiles::from([("sparks.json", sparks)]));
/// let grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(8, 8), Outside::Solid)?;
/// let mut camera = Camera::new(Rect::new(0.0, 0.0, 128.0, 128.0));
///
/// let mut cues = Cues::default();
/// cues.play(HIT, Vec2::new(20.0, 20.0));
/// cues.play(HIT, Vec2::new(90.0, 20.0));
/// cues.update(1.0 / 60.0, &grid, &mut camera, &mut assets)?;
/// cues.draw(&mut assets.list, &camera);
/// assert_eq!(assets.list.quads().len(), 10);
/// assert_eq!(camera.shaking.strength, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cues {
    due: Vec<(Cue, Vec2)>,
    /// Each with its file. One that has finished is used again.
    emitters: Vec<(&'static str, Emitter)>,
}

impl Cues {
    /// Has a cue start at a map pixel on the next update.
    pub fn play(&mut self, cue: Cue, position: Vec2) {
        self.due.push((cue, position));
    }

    /// Starts the cues that are due, and moves the particles on.
    ///
    /// # Errors
    /// Those of [`Assets::particles`]. That cue is dropped.
    pub fn update(
        &mut self,
        dt: f32,
        obstacles: &Grid,
        camera: &mut Camera,
        assets: &mut Assets,
    ) -> Result<(), Diagnostic> {
        while let Some((cue, position)) = self.due.pop() {
            assets.play_effect(cue.sound);
            camera.shake(cue.shake, SHAKE_SECONDS);
            let emitter = self.idle_emitter(cue.particles, assets)?;
            emitter.position = position;
            emitter.restart();
        }
        for (_, emitter) in &mut self.emitters {
            emitter.update_bouncing(dt, obstacles, BOUNCE, Filter::ALL);
        }
        Ok(())
    }

    /// Draws the particles, as a camera shows them.
    pub fn draw(&self, shapes: &mut Shapes, camera: &Camera) {
        for (_, emitter) in &self.emitters {
            emitter.draw(shapes, camera.transform());
        }
    }

    fn idle_emitter(
        &mut self,
        path: &'static str,
        assets: &mut Assets,
    ) -> Result<&mut Emitter, Diagnostic> {
        let is_idle = |(file, emitter): &(&str, Emitter)| *file == path && emitter.is_finished();
        let count = self.emitters.len();
        let idle = self.emitters.iter().position(is_idle);
        if idle.is_none() {
            self.emitters
                .push((path, assets.particles(path, count as u64)?));
        }
        Ok(&mut self.emitters[idle.unwrap_or(count)].1)
    }
}
