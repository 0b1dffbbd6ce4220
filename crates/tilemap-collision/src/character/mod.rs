//! A character controller: a body that walks.

mod corners;
mod drop;
#[cfg(feature = "alloc")]
mod gait;
mod platform;
mod ride;
mod runner;
mod state;
mod stroll;
#[cfg(feature = "alloc")]
mod track;
mod walk;

pub use platform::Platform;
pub use runner::{Runner, RunnerSettings};
pub use state::CharacterState;
#[cfg(feature = "alloc")]
pub use track::{Lifts, Track};
#[cfg(feature = "alloc")]
pub(crate) use {stroll::Stance, walk::ROUNDING_GAP};

use crate::query::exact::{Scene, unit_vector};
use crate::{Body, Fixed, FixedVec, Rect, Side, TileSource, Vec2};
use kelapa_core::IVec2;

/// How a [`Character`] sees its world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum View {
    /// From the side: there is ground to stand on.
    #[default]
    Platformer,
    /// From above: everything is a wall, and the character eases round corners.
    TopDown,
}

/// The allowances that make a [`Character`] feel right. Zero turns one off. The defaults suit
/// 16-pixel tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CharacterSettings {
    /// From the side, or from above.
    pub view: View,
    /// The steepest ground, as its rise in one pixel: `Fixed::PIXEL` is 45°. Anything steeper is a
    /// wall that the character slips down. Default: 1.25 pixels, or 51°.
    pub max_slope: Fixed,
    /// How far a walking character is pulled down to stay on the ground, beyond what the steepest
    /// ground would need. Default: 2 pixels.
    pub snap: Fixed,
    /// The highest step that it walks up. Default: 4 pixels.
    pub step_up: Fixed,
    /// How far it is moved sideways to miss a corner: a ceiling's in a jump, or any from above.
    /// Default: 4 pixels.
    pub corner_correction: Fixed,
    /// How far it is moved to get out of a solid that it starts in. Default: 16 pixels, which for a
    /// larger body means its longer side.
    pub push_out: Fixed,
}

impl Default for CharacterSettings {
    fn default() -> Self {
        Self {
            view: View::Platformer,
            max_slope: Fixed(320),
            snap: Fixed::from_pixels(2),
            step_up: Fixed::from_pixels(4),
            corner_correction: Fixed::from_pixels(4),
            push_out: Fixed::from_pixels(16),
        }
    }
}

/// A body that walks up slopes and steps, stays on the ground and rides platforms.
///
/// Velocity and gravity are the game's: give [`step`](Self::step) the distance to move, and stop
/// the fall when the character is grounded.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let map = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y >= 2);
/// let mut hero = Character::platformer(Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8)));
/// assert!(hero.step(&map, &[], FixedVec::from_pixels(3, 40)).is_grounded());
/// assert_eq!(hero.body.position, FixedVec::from_pixels(3, 24));
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Character {
    /// Where it is. Set the position to teleport it.
    pub body: Body,
    /// How it moves.
    pub settings: CharacterSettings,
    state: CharacterState,
    /// The exact normal of the ground that it stands on, or that it is still dropping through.
    ground: Option<IVec2>,
    is_dropping: bool,
}

/// Where a character's own step ends, and what it met.
#[derive(Clone, Copy, Default)]
struct Footing {
    position: IVec2,
    ground: Option<IVec2>,
    wall: Option<Side>,
    hit_ceiling: bool,
    was_stuck: bool,
}

impl Character {
    /// A character seen from the side, with the default settings.
    pub fn platformer(body: Body) -> Self {
        Self {
            body,
            settings: CharacterSettings::default(),
            state: CharacterState::default(),
            ground: None,
            is_dropping: false,
        }
    }

    /// A character seen from above, with the default settings.
    pub fn top_down(body: Body) -> Self {
        Self {
            settings: CharacterSettings {
                view: View::TopDown,
                ..Default::default()
            },
            ..Self::platformer(body)
        }
    }

    /// What the last step returned.
    pub const fn state(&self) -> CharacterState {
        self.state
    }

    /// Makes the next step fall through the one-way tile or platform that it stands on. Until it is
    /// through, it falls at least as fast as that ground falls away.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Lets `platforms` carry and push the character, then moves it by `delta`. Move the platforms
    /// first.
    #[inline]
    pub fn step(
        &mut self,
        map: &(impl TileSource + ?Sized),
        platforms: &[Platform],
        delta: FixedVec,
    ) -> CharacterState {
        let is_done = self.is_away_from(platforms, delta) && map.step_quickly(self, delta);
        if !is_done {
            self.step_by_rules(map, platforms, delta);
        }
        // With one source for the result, a caller loads only the fields that it reads.
        self.state
    }

    #[inline(never)]
    fn step_by_rules(
        &mut self,
        map: &(impl TileSource + ?Sized),
        platforms: &[Platform],
        delta: FixedVec,
    ) {
        let mut body = self.body;
        let starts_to_drop = core::mem::take(&mut self.is_dropping);
        if !body.is_valid() || !delta.is_in_range() {
            self.ground = None;
            self.state = CharacterState {
                refused: true,
                ..CharacterState::default()
            };
            return;
        }

        let is_leaving = starts_to_drop || (!self.state.is_grounded() && delta.y.0 >= 0);
        // Ground faces up, unless it comes from a damaged save.
        let dropped_from = self.ground.filter(|normal| is_leaving && normal.y < 0);
        body.filter.drop_through |= starts_to_drop;

        let (mut carried, is_squeezed) = match platforms {
            [] => (body.position.units(), false),
            _ => ride::carry_and_push(map, body, platforms, &self.settings),
        };
        let boxes = |visit: &mut dyn FnMut(_, _, _)| {
            for platform in platforms {
                platform.offer(body.filter, visit);
            }
        };
        let scene = &Scene::new(map, body).with_boxes((!platforms.is_empty()).then_some(&boxes));
        let mut step = delta.units();
        let mut ground = self.ground.filter(|_| self.state.is_grounded());
        if let Some(normal) = dropped_from {
            carried = drop::sink_with_platforms(map, self.body, carried, platforms);
            ground.take_if(|_| !drop::is_held(scene, carried));
            step.y = step.y.max(drop::least_fall(normal, step.x));
        }
        let footing = if is_squeezed {
            None
        } else {
            self.walk(scene, carried, step, ground)
        };
        let Footing {
            position,
            ground,
            wall,
            hit_ceiling,
            was_stuck,
        } = footing.unwrap_or(Footing {
            position: carried,
            ..Footing::default()
        });
        self.body.position = FixedVec::from_units(position);
        let is_in_ground = |_: &IVec2| drop::is_in_one_way(map, self.body, platforms);
        self.ground = ground.or(dropped_from.filter(is_in_ground));
        let arrived = body.at(self.body.position);
        let platform = ground.and_then(|_| ride::carrier(map, arrived, platforms.iter().copied()));
        self.state = CharacterState {
            ground: ground.map(unit_vector),
            wall,
            hit_ceiling,
            platform,
            crushed: footing.is_none(),
            refused: false,
            stuck: was_stuck,
        };
    }

    /// As [`step`](Self::step), for a game that keeps a velocity in pixels a second. It returns
    /// the velocity less the parts that ground, a wall or a ceiling stopped.
    ///
    /// ```
    /// use kelapa_tilemap_collision::*;
    ///
    /// let map = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y >= 2);
    /// let mut hero = Character::platformer(Rect::new(0.0, 0.0, 8.0, 8.0).into());
    /// let mut velocity = Vec2::new(60.0, 0.0);
    /// for _ in 0..60 {
    ///     velocity.y += 15.0;
    ///     velocity = hero.step_at_velocity(&map, &[], velocity, 1.0 / 60.0);
    /// }
    /// assert_eq!(hero.position(), Vec2::new(60.0, 24.0));
    /// assert_eq!(velocity, Vec2::new(60.0, 0.0));
    /// # Ok::<(), TileSizeError>(())
    /// ```
    pub fn step_at_velocity(
        &mut self,
        map: &(impl TileSource + ?Sized),
        platforms: &[Platform],
        velocity: Vec2,
        seconds: f32,
    ) -> Vec2 {
        let state = self.step(map, platforms, FixedVec::from_vec2(velocity * seconds));
        state.remaining(velocity)
    }

    /// Its top-left corner in pixels.
    pub const fn position(&self) -> Vec2 {
        self.body.position.to_vec2()
    }

    /// Teleports it, to a top-left corner in pixels.
    pub fn set_position(&mut self, position: Vec2) {
        self.body.position = FixedVec::from_vec2(position);
    }

    /// Its rectangle in pixels, for drawing.
    pub fn rect(&self) -> Rect {
        self.body.rect()
    }

    /// `None` if the character is in a solid that it cannot leave.
    #[inline(always)]
    fn walk<S: TileSource + ?Sized>(
        &self,
        scene: &Scene<'_, S>,
        from: IVec2,
        delta: IVec2,
        ground: Option<IVec2>,
    ) -> Option<Footing> {
        let settings = &self.settings;
        let is_default = settings.push_out == CharacterSettings::default().push_out;
        let reach = if is_default {
            settings.push_out.0.max(scene.own_reach())
        } else {
            settings.push_out.0
        };
        let free = scene.nearest_free(from, reach)?;
        let footing = match settings.view {
            View::TopDown => corners::ease(scene, free, delta, settings.corner_correction),
            View::Platformer => walk::Walker { scene, settings }.step(free, delta, ground),
        };
        Some(Footing {
            was_stuck: free != from,
            ..footing
        })
    }
}

/// An allowance as a distance that is safe to move by.
#[inline]
fn units(allowance: Fixed) -> i32 {
    allowance.0.clamp(0, Body::MAX_SIDE.0)
}
