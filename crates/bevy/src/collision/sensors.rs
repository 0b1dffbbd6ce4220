//! Bodies that notice trigger tiles.

use super::{Body, CollisionMap};
use bevy_ecs::prelude::*;
use bevy_math::IVec2;
use bevy_transform::components::Transform;
use kelapa_tilemap_collision::{Layers, TriggerPhase, Triggers};

/// Has a [`Body`] report the trigger tiles that it enters and leaves, however fast it is.
#[derive(Component, Clone, Debug, Default)]
pub struct Sensor(Triggers);

impl Sensor {
    /// The layers of all the triggers that the body is in.
    pub fn layers(&self) -> Layers {
        self.0.layers()
    }
}

/// A body with a [`Sensor`] has entered or left the triggers of one cell.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triggered {
    /// The body.
    pub entity: Entity,
    /// `Enter` or `Leave`. For what the body stays in, ask [`Sensor::layers`].
    pub phase: TriggerPhase,
    /// The cell.
    pub cell: IVec2,
    /// The trigger's layers.
    pub layers: Layers,
}

/// Keeps a body that the game has moved from crossing the triggers on the way.
pub(super) fn notice_teleports(
    mut sensors: Query<(&mut Sensor, &Body, &Transform)>,
    map: Res<CollisionMap>,
) {
    for (mut sensor, body, transform) in &mut sensors {
        if !body.was_left_at(transform.translation.truncate(), &map) {
            sensor.0.teleport();
        }
    }
}

pub(super) fn sense(
    mut sensors: Query<(Entity, &mut Sensor, &Body, &Transform)>,
    map: Res<CollisionMap>,
    mut messages: MessageWriter<Triggered>,
) {
    for (entity, mut sensor, body, transform) in &mut sensors {
        let placed = body.on_grid(transform.translation.truncate(), &map);
        for event in sensor.0.update(map.grid(), placed) {
            if event.phase != TriggerPhase::Stay {
                messages.write(Triggered {
                    entity,
                    phase: event.phase,
                    cell: IVec2::new(event.cell.x, event.cell.y),
                    layers: event.layers,
                });
            }
        }
    }
}
