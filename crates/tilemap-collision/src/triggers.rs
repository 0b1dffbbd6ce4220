//! Trigger tiles: which ones a body enters, stays in and leaves.

use crate::exact::{Scene, Time};
use crate::{Body, FixedVec, Layers, TileSource};
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// How a body's overlap with a trigger changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerPhase {
    /// It was not there at the last update.
    Enter,
    /// It was there, and still is.
    Stay,
    /// It is no longer there, or the trigger is gone.
    Leave,
}

/// One change, for the triggers of one cell that are on the same layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TriggerEvent {
    /// What happened.
    pub phase: TriggerPhase,
    /// The cell.
    pub cell: IVec2,
    /// The trigger's layers.
    pub layers: Layers,
}

/// Row, column and layers: sorts row by row.
type Key = (i32, i32, Layers);

/// Follows one body through a map's triggers. It reuses its lists, so steady updates allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Triggers {
    last_position: Option<FixedVec>,
    inside: Vec<Key>,
    before: Vec<Key>,
    crossed: Vec<Key>,
    events: Vec<TriggerEvent>,
}

impl Triggers {
    /// For a body that is in no trigger yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has changed since the last update: triggers left, then those crossed, then those that the body is in.
    ///
    /// A trigger on the straight line from the last position gives `Enter` and then `Leave`, however fast the body.
    pub fn update(&mut self, map: &(impl TileSource + ?Sized), body: Body) -> &[TriggerEvent] {
        core::mem::swap(&mut self.inside, &mut self.before);
        self.inside.clear();
        self.crossed.clear();
        let last_position = core::mem::replace(
            &mut self.last_position,
            body.is_valid().then_some(body.position),
        );
        if body.is_valid() {
            let (from, to) = (
                last_position.unwrap_or(body.position).units(),
                body.position.units(),
            );
            Scene::new(map, body)
                .of_triggers()
                .visit_along(from, to - from, 0, |trigger| {
                    let key = (trigger.cell.y, trigger.cell.x, trigger.layers);
                    if trigger.holds(to) {
                        self.inside.push(key);
                    } else if trigger.entry(from, to - from).is_some() {
                        self.crossed.push(key);
                    }
                    Time::END
                });
        }
        for keys in [&mut self.inside, &mut self.crossed] {
            keys.sort_unstable();
            keys.dedup();
        }

        self.events.clear();
        let mut emit = |phase, &(y, x, layers): &Key| {
            self.events.push(TriggerEvent {
                phase,
                cell: IVec2::new(x, y),
                layers,
            });
        };
        let (is_inside, was_inside) = (is_in(&self.inside), is_in(&self.before));
        self.before
            .iter()
            .filter(|key| !is_inside(key))
            .for_each(|key| emit(TriggerPhase::Leave, key));
        for key in self
            .crossed
            .iter()
            .filter(|key| !is_inside(key) && !was_inside(key))
        {
            emit(TriggerPhase::Enter, key);
            emit(TriggerPhase::Leave, key);
        }
        for key in &self.inside {
            emit(
                if was_inside(key) {
                    TriggerPhase::Stay
                } else {
                    TriggerPhase::Enter
                },
                key,
            );
        }
        &self.events
    }

    /// Makes the next update ignore what lies between the last position and the new one.
    pub fn teleport(&mut self) {
        self.last_position = None;
    }

    /// The layers of all the triggers that the body is in: is it in water, whichever cell?
    pub fn layers(&self) -> Layers {
        self.inside
            .iter()
            .fold(Layers::NONE, |all, key| all | key.2)
    }
}

fn is_in(sorted: &[Key]) -> impl Fn(&Key) -> bool {
    move |key| sorted.binary_search(key).is_ok()
}
