//! Boxes that slide, a batch at a time.

use super::map::fixed;
use super::{Character, CollisionMap};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use kelapa_tilemap_collision as tiles;
use tiles::{Contacts, Filter, Fixed, FixedVec, Layers, Moves, Sizes, TileSource};

/// An upright box round its entity's `Transform`, which slides along what it meets. Change the
/// translation to teleport it. The entity should have no parent that is moved, turned or scaled.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform, Velocity)]
pub struct Body {
    /// The width and height, in the grid's pixels.
    pub size: Vec2,
    /// What it collides with.
    pub filter: Filter,
    /// Where the last step left it, more exactly than a `Transform` can say.
    corner: FixedVec,
    contacts: Contacts,
}

/// World units a second, with y up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec2);

/// A body has run into something. It is sent once, and not again while the body pushes on.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The body.
    pub entity: Entity,
    /// The sides that were free until this step. A body that lands has [`Contacts::BOTTOM`].
    pub sides: Contacts,
}

impl Body {
    /// A body that collides with everything.
    pub const fn new(size: Vec2) -> Self {
        Self {
            size,
            filter: Filter::ALL,
            corner: FixedVec::ZERO,
            contacts: Contacts::NONE,
        }
    }

    /// The same body, colliding only with what is on these layers.
    pub const fn with_mask(mut self, mask: Layers) -> Self {
        self.filter.mask = mask;
        self
    }

    /// The sides that were blocked in the last step.
    pub const fn contacts(&self) -> Contacts {
        self.contacts
    }

    /// The body with its middle at a point of the world, for the queries of [`CollisionMap::grid`].
    pub fn on_grid(&self, center: Vec2, map: &CollisionMap) -> tiles::Body {
        tiles::Body {
            position: self.corner_at(center, map),
            size: fixed(self.size),
            filter: self.filter,
        }
    }

    #[inline]
    fn corner_at(&self, center: Vec2, map: &CollisionMap) -> FixedVec {
        // Converting back and forth could round the body into a wall.
        if self.was_left_at(center, map) {
            self.corner
        } else {
            map.corner_of(center, self.size)
        }
    }

    /// Whether the last step ended here. If not, the game has teleported the body.
    #[inline]
    pub(super) fn was_left_at(&self, center: Vec2, map: &CollisionMap) -> bool {
        map.center_of(self.corner, self.size) == center
    }

    /// Takes note of where a step ended, and gives the contacts that are new.
    #[inline]
    pub(super) fn arrive(
        &mut self,
        corner: FixedVec,
        contacts: Contacts,
        transform: &mut Mut<Transform>,
        map: &CollisionMap,
    ) -> Contacts {
        let new = contacts.without(self.contacts);
        self.corner = corner;
        self.contacts = contacts;
        let center = map.center_of(corner, self.size);
        // A body at rest leaves its `Transform` unchanged, so that Bevy need not propagate it.
        if center != transform.translation.truncate() && !contacts.contains(Contacts::REFUSED) {
            transform.translation = center.extend(transform.translation.z);
        }
        new
    }
}

/// The bodies that have one filter, in the order of the query.
#[derive(Debug, Default)]
pub(super) struct Batch {
    filter: Filter,
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
    sizes: Vec<Vec2>,
    /// Filled only if the sizes differ.
    fixed_sizes: Vec<FixedVec>,
    contacts: Vec<Contacts>,
    /// How many results have been handed back.
    taken: usize,
}

impl Batch {
    #[inline]
    fn of(filter: Filter, batches: &mut Vec<Self>) -> &mut Self {
        if let Some(index) = batches.iter().position(|batch| batch.filter == filter) {
            return &mut batches[index];
        }
        batches.push_mut(Self {
            filter,
            ..Self::default()
        })
    }

    fn clear(&mut self) {
        for numbers in [&mut self.x, &mut self.y, &mut self.dx, &mut self.dy] {
            numbers.clear();
        }
        self.sizes.clear();
        self.taken = 0;
    }

    #[inline]
    fn push(&mut self, corner: FixedVec, size: Vec2, step: FixedVec) {
        self.x.push(corner.x);
        self.y.push(corner.y);
        self.dx.push(step.x);
        self.dy.push(step.y);
        self.sizes.push(size);
    }

    fn slide(&mut self, map: &CollisionMap) {
        let first = self.sizes.first().copied().unwrap_or_default();
        let sizes = if self.sizes.iter().all(|&size| size == first) {
            Sizes::Same(fixed(first))
        } else {
            self.fixed_sizes.clear();
            self.fixed_sizes
                .extend(self.sizes.iter().copied().map(fixed));
            Sizes::Each(&self.fixed_sizes)
        };
        self.contacts.resize(self.x.len(), Contacts::NONE);
        let moves = Moves {
            x: &mut self.x,
            y: &mut self.y,
            dx: &self.dx,
            dy: &self.dy,
            sizes,
            filter: self.filter,
            contacts: &mut self.contacts,
        };
        let slid = map.grid().slide_batch(moves);
        slid.expect("the lists grow together");
    }

    #[inline]
    fn take(&mut self) -> (FixedVec, Contacts) {
        let index = self.taken;
        self.taken += 1;
        let corner = FixedVec::new(self.x[index], self.y[index]);
        (corner, self.contacts[index])
    }
}

pub(super) fn slide(
    mut bodies: Query<(Entity, &mut Body, &mut Transform, &Velocity), Without<Character>>,
    map: Res<CollisionMap>,
    time: Res<Time>,
    mut contacts: MessageWriter<Contact>,
    mut batches: Local<Vec<Batch>>,
) {
    let map = &*map;
    let batches = &mut *batches;
    let seconds = time.delta_secs();
    // A filter that no body had in the last step gives up its room.
    batches.retain(|batch| batch.taken > 0);
    for batch in batches.iter_mut() {
        batch.clear();
    }
    for (_, body, transform, velocity) in &bodies {
        let corner = body.corner_at(transform.translation.truncate(), map);
        let step = FixedVec::from_vec2(map.vector_to_grid(velocity.0 * seconds));
        Batch::of(body.filter, batches).push(corner, body.size, step);
    }

    for batch in batches.iter_mut() {
        batch.slide(map);
    }

    for (entity, mut body, mut transform, _) in &mut bodies {
        let (corner, met) = Batch::of(body.filter, batches).take();
        let sides = body.arrive(corner, met, &mut transform, map);
        if !sides.is_empty() {
            contacts.write(Contact { entity, sides });
        }
    }
}
