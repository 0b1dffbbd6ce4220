//! A character that runs and jumps as players expect.

use super::{Character, CharacterState, Platform};
use crate::{Body, TileSource, Vec2};

/// How a [`Runner`] moves, in pixels and seconds. The defaults suit 16-pixel tiles: a jump clears
/// three of them upwards, or four across.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RunnerSettings {
    /// How fast it runs. Default: 110.
    pub speed: f32,
    /// How quickly it starts, stops and turns. Default: 1,200.
    pub acceleration: f32,
    /// How fast it leaves the ground. Default: 320.
    pub jump: f32,
    /// What a second adds to its falling speed. Default: 900.
    pub gravity: f32,
    /// The gravity while it rises with the button let go, so that a tap is a hop. Default: 2,400.
    pub hop_gravity: f32,
    /// The fastest that it falls. Default: 340.
    pub max_fall: f32,
    /// For how long it can still jump after it has run off a ledge. Default: 0.1.
    pub coyote_time: f32,
}

impl Default for RunnerSettings {
    fn default() -> Self {
        Self {
            speed: 110.0,
            acceleration: 1200.0,
            jump: 320.0,
            gravity: 900.0,
            hop_gravity: 2400.0,
            max_fall: 340.0,
            coyote_time: 0.1,
        }
    }
}

/// A [`Character`] with a velocity, gravity, coyote time, and a jump that is higher the longer its
/// button is held.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let map = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y >= 2);
/// let mut hero = Runner::new(Body::standing(Vec2::new(8.0, 32.0), Vec2::new(10.0, 14.0)));
/// hero.step(&map, &[], 0.0, false, 1.0 / 60.0);
/// assert!(hero.can_jump());
/// hero.jump();
/// hero.step(&map, &[], 1.0, true, 1.0 / 60.0);
/// assert!(hero.feet().y < 32.0 && !hero.can_jump());
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runner {
    /// Its body, and what that last met.
    pub character: Character,
    /// How it moves.
    pub settings: RunnerSettings,
    /// In pixels a second. Set it for a spring or a blow.
    pub velocity: Vec2,
    /// Whether it was last steered to the left.
    pub faces_left: bool,
    /// How long ago it last stood, while it may still jump.
    since_ground: Option<f32>,
    /// How far it came in the last step.
    stride: Vec2,
}

impl Runner {
    /// At rest, with the default settings.
    pub fn new(body: Body) -> Self {
        Self {
            character: Character::platformer(body),
            settings: RunnerSettings::default(),
            velocity: Vec2::ZERO,
            faces_left: false,
            since_ground: None,
            stride: Vec2::ZERO,
        }
    }

    /// Whether it stands, or ran off the ground within its coyote time.
    pub const fn can_jump(&self) -> bool {
        self.since_ground.is_some()
    }

    /// Jumps on the next step. It does so in the air too, as a double jump or a bounce needs, so
    /// ask [`can_jump`](Self::can_jump) first.
    pub fn jump(&mut self) {
        self.velocity.y = -self.settings.jump;
        self.since_ground = None;
    }

    /// Moves it for `seconds`. `steering` goes from -1 for left to 1 for right, and `holds_jump`
    /// says whether the jump's button is still down. Move the platforms first.
    pub fn step(
        &mut self,
        map: &(impl TileSource + ?Sized),
        platforms: &[Platform],
        steering: f32,
        holds_jump: bool,
        seconds: f32,
    ) -> CharacterState {
        if steering.is_finite() && seconds.is_finite() {
            self.accelerate(steering, holds_jump, seconds);
        }
        let character = &mut self.character;
        let before = character.position();
        self.velocity = character.step_at_velocity(map, platforms, self.velocity, seconds);
        self.stride = character.position() - before;

        let state = character.state();
        self.since_ground = if state.is_grounded() {
            Some(0.0)
        } else {
            let since = self.since_ground.map(|since| since + seconds);
            since.filter(|since| *since <= self.settings.coyote_time)
        };
        state
    }

    /// The middle of its bottom edge, in pixels.
    pub fn feet(&self) -> Vec2 {
        self.character.body.feet()
    }

    /// Where to draw its feet: `blend` of the way, from 0 to 1, through its last step.
    pub fn blended_feet(&self, blend: f32) -> Vec2 {
        self.feet() + self.stride * (blend - 1.0)
    }

    fn accelerate(&mut self, steering: f32, holds_jump: bool, seconds: f32) {
        let settings = self.settings;
        if steering != 0.0 {
            self.faces_left = steering < 0.0;
        }
        let lacking = steering.clamp(-1.0, 1.0) * settings.speed - self.velocity.x;
        let most_change = settings.acceleration * seconds;
        self.velocity.x += lacking.max(-most_change).min(most_change);

        let is_hopping = self.velocity.y < 0.0 && !holds_jump;
        let gravity = if is_hopping {
            settings.hop_gravity
        } else {
            settings.gravity
        };
        self.velocity.y = (self.velocity.y + gravity * seconds).min(settings.max_fall);
    }
}
