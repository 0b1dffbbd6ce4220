//! Paths on the [`CollisionMap`], and bodies that follow them.
//!
//! ```
//! use bevy::prelude::*;
//! use kelapa_bevy::prelude::*;
//!
//! fn send_home(mut guards: Query<&mut Navigator>) {
//!     for mut guard in &mut guards {
//!         guard.go_to(Vec2::new(40.0, -72.0));
//!     }
//! }
//!
//! App::new().add_plugins((MinimalPlugins, NavigationPlugin)).add_systems(Update, send_home);
//! ```

use crate::collision::{Body, CollisionMap, CollisionPlugin, CollisionSystems, Velocity};
use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use kelapa_navigation::{Agent, Follower, NavigationError, Pathfinder, Status};
use kelapa_tilemap_collision::Fixed;

/// Steers every [`Navigator`], just before bodies move. It adds the [`CollisionPlugin`].
#[derive(Clone, Copy, Debug, Default)]
pub struct NavigationPlugin;

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let steer = steer.run_if(resource_exists::<CollisionMap>);
        app.add_plugins(CollisionPlugin)
            .init_resource::<Pathfinders>()
            .add_message::<PathEnded>()
            .add_systems(FixedUpdate, steer.before(CollisionSystems));
    }
}

/// Walks a [`Body`] to a point by setting its [`Velocity`], as seen from above. It finds a new way
/// when the map is edited or the body is pushed. While it has nowhere to go, the velocity is yours.
#[derive(Component, Clone, Debug)]
pub struct Navigator {
    /// The grid's pixels a second.
    pub speed: f32,
    /// Directions and costs of terrain. With `None`, it is [`Agent::of`] the body.
    pub agent: Option<Agent>,
    follower: Follower,
    /// A goal that the follower has yet to hear of, since that needs the map.
    new_goal: Option<Vec2>,
    /// The velocity that it last set.
    given: Vec2,
}

impl Navigator {
    /// A navigator with no goal.
    pub fn new(speed: f32) -> Self {
        Self {
            speed,
            agent: None,
            follower: Follower::new(),
            new_goal: None,
            given: Vec2::ZERO,
        }
    }

    /// Sets where the body's middle should go. If it cannot get there, it goes as near as it can.
    pub fn go_to(&mut self, goal: Vec2) {
        self.new_goal = Some(goal);
    }

    /// Drops the goal.
    pub fn stop(&mut self) {
        self.new_goal = None;
        self.follower.stop();
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        match self.new_goal {
            Some(_) if !self.follower.is_on_its_way() => Status::Searching,
            _ => self.follower.status(),
        }
    }

    /// Whether a velocity is the one that it set, or what a wall has left a character of that.
    fn owns(&self, velocity: Vec2) -> bool {
        let is_as_given = velocity.cmpeq(self.given) | velocity.cmpeq(Vec2::ZERO);
        is_as_given.all()
    }
}

/// A [`Navigator`] has come to the end of its way.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathEnded {
    /// The navigator.
    pub entity: Entity,
    /// Whether it is at its goal, and not only as near as it could get.
    pub has_arrived: bool,
}

/// Lets a system ask for paths with nobody walking them. It needs the [`CollisionMap`], so take it
/// as `If<Paths>` in a system that may run before a map has loaded.
#[derive(SystemParam)]
#[expect(
    missing_debug_implementations,
    reason = "`ResMut` would print whole maps"
)]
pub struct Paths<'w> {
    map: Res<'w, CollisionMap>,
    finders: ResMut<'w, Pathfinders>,
}

impl Paths<'_> {
    /// The points that a body's middle passes from one place to another, in straight legs. The last
    /// is `to`. It is `None` if there is no way.
    ///
    /// # Errors
    /// The start is outside the map, or the body or the map is past a limit.
    pub fn find(
        &mut self,
        body: &Body,
        from: Vec2,
        to: Vec2,
    ) -> Result<Option<Vec<Vec2>>, NavigationError> {
        let map = &*self.map;
        let start = body.on_grid(from, map);
        let finder = self.finders.of(Agent::of(start));
        let mut follower = Follower::new();
        follower.go_to(map.to_grid(to));
        follower.step(finder, map.grid(), start.position, Fixed::ZERO)?;
        if !follower.can_arrive() {
            return Ok(None);
        }
        let corners = follower.legs().iter();
        let points = corners.map(|&corner| map.center_of(corner, body.size));
        Ok(Some(points.collect()))
    }
}

/// One for each kind of body, from the least recently used on.
#[derive(Resource, Debug, Default)]
struct Pathfinders(Vec<(Agent, Pathfinder)>);

impl Pathfinders {
    /// Each takes memory for the whole map, and a body that grows is a new kind on every step.
    const MOST: usize = 32;

    fn of(&mut self, agent: Agent) -> &mut Pathfinder {
        match self.0.iter().rposition(|(kind, _)| *kind == agent) {
            Some(index) => self.0[index..].rotate_left(1),
            None => {
                if self.0.len() == Self::MOST {
                    self.0.remove(0);
                }
                self.0.push((agent, Pathfinder::new(agent)));
            }
        }
        let last = self.0.len() - 1;
        &mut self.0[last].1
    }
}

fn steer(
    mut navigators: Query<(Entity, &mut Navigator, &Body, &Transform, &mut Velocity)>,
    mut paths: Paths,
    time: Res<Time>,
    mut ended: MessageWriter<PathEnded>,
) {
    let map = &*paths.map;
    let seconds = time.delta_secs();
    for (entity, mut navigator, body, transform, mut velocity) in &mut navigators {
        let navigator = &mut *navigator;
        if let Some(goal) = navigator.new_goal.take() {
            navigator.follower.go_to(map.to_grid(goal));
        }
        let was_on_its_way = navigator.follower.is_on_its_way();
        let start = body.on_grid(transform.translation.truncate(), map);
        let finder = paths
            .finders
            .of(navigator.agent.unwrap_or(Agent::of(start)));
        let reach = Fixed::from_f32(navigator.speed * seconds);
        let step = navigator
            .follower
            .step(finder, map.grid(), start.position, reach);
        let step = step
            .inspect_err(|error| log::error!("{entity} cannot find a way: {error}"))
            .unwrap_or_default();

        let wanted = map.vector_to_world(step.to_vec2()) / seconds;
        // With no step to make, it only takes back what it set itself.
        if wanted != Vec2::ZERO || navigator.owns(velocity.0) {
            velocity.set_if_neq(Velocity(wanted));
        }
        navigator.given = wanted;
        if was_on_its_way && !navigator.follower.is_on_its_way() {
            let has_arrived = navigator.follower.status() == Status::Arrived;
            ended.write(PathEnded {
                entity,
                has_arrived,
            });
        }
    }
}
