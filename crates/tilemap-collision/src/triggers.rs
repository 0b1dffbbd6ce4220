//! Trigger tiles: which ones a body enters, stays in and leaves.

use crate::query::exact::{Scene, Time};
use crate::{Body, FixedVec, Layers, TileSource};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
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

/// Follows one body through a map's triggers. It reuses its lists, so steady updates allocate
/// nothing.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let mut map = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(4, 4), Outside::Solid)?;
/// map.set(IVec2::ZERO, &[Collider::trigger(Shape::FULL)])?;
/// let hero = Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8));
/// let mut triggers = Triggers::new();
/// assert_eq!(triggers.update(&map, hero)[0].phase, TriggerPhase::Enter);
/// assert_eq!(triggers.update(&map, hero)[0].phase, TriggerPhase::Stay);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked")
)]
pub struct Triggers {
    last_position: Option<FixedVec>,
    /// In order, each once.
    inside: Vec<Key>,
    // The rest is room for an update to work in, and no part of the state.
    #[cfg_attr(feature = "serde", serde(skip))]
    before: Vec<Key>,
    #[cfg_attr(feature = "serde", serde(skip))]
    crossed: Vec<Key>,
    #[cfg_attr(feature = "serde", serde(skip))]
    events: Vec<TriggerEvent>,
}

impl Triggers {
    /// For a body that is in no trigger yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has changed since the last update: triggers left, then those crossed, then those that
    /// the body is in.
    ///
    /// A trigger on the straight line from the last position gives `Enter` and then `Leave`,
    /// however fast the body.
    pub fn update(&mut self, map: &(impl TileSource + ?Sized), body: Body) -> &[TriggerEvent] {
        core::mem::swap(&mut self.inside, &mut self.before);
        self.inside.clear();
        self.crossed.clear();
        let from = self.last_position.take().unwrap_or(body.position);
        if body.is_valid() {
            self.last_position = Some(body.position);
            self.collect(map, body, from.units());
        }
        self.list_events();
        &self.events
    }

    /// Finds the triggers that the body is in, and those that it crossed on its way there.
    fn collect(&mut self, map: &(impl TileSource + ?Sized), body: Body, from: IVec2) {
        let to = body.position.units();
        let scene = Scene::new(map, body).of_triggers();
        scene.visit_along(from, to - from, 0, |trigger| {
            let key = (trigger.cell.y, trigger.cell.x, trigger.layers);
            if trigger.holds(to) {
                self.inside.push(key);
            } else if trigger.entry(from, to - from).is_some() {
                self.crossed.push(key);
            }
            Time::END
        });
        for keys in [&mut self.inside, &mut self.crossed] {
            keys.sort_unstable();
            keys.dedup();
        }
    }

    fn list_events(&mut self) {
        self.events.clear();
        let mut emit = |phase, &(y, x, layers): &Key| {
            let cell = IVec2::new(x, y);
            self.events.push(TriggerEvent {
                phase,
                cell,
                layers,
            });
        };
        let is_inside = is_in(&self.inside);
        let was_inside = is_in(&self.before);
        for key in &self.before {
            if !is_inside(key) {
                emit(TriggerPhase::Leave, key);
            }
        }
        for key in &self.crossed {
            if !is_inside(key) && !was_inside(key) {
                emit(TriggerPhase::Enter, key);
                emit(TriggerPhase::Leave, key);
            }
        }
        for key in &self.inside {
            if was_inside(key) {
                emit(TriggerPhase::Stay, key);
            } else {
                emit(TriggerPhase::Enter, key);
            }
        }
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

impl PartialEq for Triggers {
    fn eq(&self, other: &Self) -> bool {
        self.last_position == other.last_position && self.inside == other.inside
    }
}

impl Eq for Triggers {}

impl Hash for Triggers {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.last_position, &self.inside).hash(hasher);
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Triggers")]
struct Unchecked {
    last_position: Option<FixedVec>,
    inside: Vec<Key>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Triggers {
    type Error = &'static str;

    fn try_from(stored: Unchecked) -> Result<Self, Self::Error> {
        if stored.last_position.is_some_and(|at| !at.is_in_range()) {
            return Err("the triggers' last position is out of range");
        }
        if !stored.inside.is_sorted_by(|one, next| one < next) {
            return Err("the triggers that the body is in are out of order");
        }
        Ok(Self {
            last_position: stored.last_position,
            inside: stored.inside,
            ..Self::default()
        })
    }
}
fn is_in(sorted: &[Key]) -> impl Fn(&Key) -> bool {
    move |key| sorted.binary_search(key).is_ok()
}
