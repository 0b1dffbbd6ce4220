//! Bodies that walk, and the platforms that they ride.

use super::map::fixed;
use super::{Body, CollisionMap, Contact, Velocity};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use kelapa_tilemap_collision as tiles;
use tiles::{CharacterSettings, CharacterState, FixedVec, Kind, Layers, Platform, TileSource};

/// Has a [`Body`] walk up slopes and steps, ease round corners and ride platforms. Gravity is the
/// game's. Each step takes from the [`Velocity`] what the ground, a wall or a ceiling stopped.
#[derive(Component, Clone, Copy, Debug)]
pub struct Character(tiles::Character);

impl Character {
    /// A character seen from the side.
    pub fn platformer() -> Self {
        Self(tiles::Character::platformer(UNPLACED))
    }

    /// A character seen from above.
    pub fn top_down() -> Self {
        Self(tiles::Character::top_down(UNPLACED))
    }

    /// How it moves.
    pub fn settings_mut(&mut self) -> &mut CharacterSettings {
        &mut self.0.settings
    }

    /// Whether it stands on ground.
    pub fn is_grounded(&self) -> bool {
        self.0.state().is_grounded()
    }

    /// All that it met in the last step, in the grid's terms, with y down.
    pub fn state(&self) -> CharacterState {
        self.0.state()
    }

    /// Has it fall through the one-way tile or platform that it stands on.
    pub fn drop_through(&mut self) {
        self.0.drop_through();
    }
}

/// Each step takes the box from the entity's [`Body`].
const UNPLACED: tiles::Body = tiles::Body::new(FixedVec::ZERO, FixedVec::ZERO);

/// A box round its entity's `Transform`, which carries and pushes characters. Move it in
/// `FixedUpdate`, before [`CollisionSystems`](super::CollisionSystems).
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct MovingPlatform {
    /// The width and height, in the grid's pixels.
    pub size: Vec2,
    /// Solid, or one-way.
    pub kind: Kind,
    /// The layers that it is on.
    pub layers: Layers,
    last_corner: Option<FixedVec>,
}

impl MovingPlatform {
    /// A solid platform.
    pub const fn new(size: Vec2) -> Self {
        Self {
            size,
            kind: Kind::Solid,
            layers: Layers::DEFAULT,
            last_corner: None,
        }
    }

    fn move_to(&mut self, center: Vec2, map: &CollisionMap) -> Platform {
        let corner = map.corner_of(center, self.size);
        let from = self.last_corner.replace(corner).unwrap_or(corner);
        let mut platform = Platform::new(from, fixed(self.size));
        platform.kind = self.kind;
        platform.layers = self.layers;
        platform.move_to(corner);
        platform
    }
}

/// Kept from step to step for its room.
#[derive(Debug, Default)]
pub(super) struct Batch {
    platforms: Vec<Platform>,
    characters: Vec<tiles::Character>,
    steps: Vec<FixedVec>,
}

type Walker<'a> = (
    Entity,
    &'a mut Character,
    &'a mut Body,
    &'a mut Transform,
    &'a mut Velocity,
);

pub(super) fn step(
    mut walkers: Query<Walker>,
    mut platforms: Query<(&mut MovingPlatform, &Transform), Without<Character>>,
    map: Res<CollisionMap>,
    time: Res<Time>,
    mut contacts: MessageWriter<Contact>,
    mut batch: Local<Batch>,
) {
    let batch = &mut *batch;
    batch.platforms.clear();
    for (mut platform, transform) in &mut platforms {
        let center = transform.translation.truncate();
        batch.platforms.push(platform.move_to(center, &map));
    }

    batch.characters.clear();
    batch.steps.clear();
    for (_, character, body, transform, velocity) in &walkers {
        let mut placed = character.0;
        placed.body = body.on_grid(transform.translation.truncate(), &map);
        let step = map.vector_to_grid(velocity.0 * time.delta_secs());
        batch.characters.push(placed);
        batch.steps.push(FixedVec::from_vec2(step));
    }

    let grid = map.grid();
    let stepped = grid.step_batch(&mut batch.characters, &batch.platforms, &batch.steps);
    stepped.expect("the lists grow together");

    for (walker, moved) in walkers.iter_mut().zip(&batch.characters) {
        let (entity, mut character, mut body, mut transform, mut velocity) = walker;
        character.0 = *moved;
        let state = moved.state();
        let sides = body.arrive(moved.body.position, state.contacts(), &mut transform, &map);
        if !sides.is_empty() {
            contacts.write(Contact { entity, sides });
        }
        if !body.contacts().is_empty() {
            let remaining = state.remaining(map.vector_to_grid(velocity.0));
            velocity.set_if_neq(Velocity(map.vector_to_world(remaining)));
        }
    }
}
