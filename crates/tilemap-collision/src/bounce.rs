//! Bodies that rebound from what they hit.

use crate::fixed::round;
use crate::lengths::same_length;
use crate::{
    Body, Contacts, Filter, Fixed, FixedVec, LengthMismatch, Moves, Side, Sizes, TileSource,
};
use kelapa_core::{IVec2, Vec2};

/// After so many rebounds in one step, the rest of the step is dropped.
const MOST_REBOUNDS: usize = 16;
/// Bodies whose starting places a batch keeps on the stack.
const CHUNK: usize = 256;

/// How a ball or a bullet rebounds.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let floor = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y > 0);
/// let ball = Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8));
/// let bounced = Bounce::new(0.5).step(&floor, ball, FixedVec::from_pixels(3, 12));
/// // It falls 8 pixels, and the other 4 become 2 upwards.
/// assert_eq!(bounced.position, FixedVec::from_pixels(3, 6));
/// assert_eq!(bounced.velocity, FixedVec::from_pixels(3, -6));
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounce {
    /// The part of the speed into a surface that comes back out, from 0 to 1.
    pub restitution: f32,
    /// The part of the speed along a surface that each rebound takes away, from 0 to 1.
    pub friction: f32,
}

/// Where a bouncing body ends a step, and how it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounced {
    /// The body's new top-left corner.
    pub position: FixedVec,
    /// Its velocity for the next step.
    pub velocity: FixedVec,
    /// The sides that hit something.
    pub contacts: Contacts,
}

/// Bodies to bounce. Their positions and velocities are updated in place.
#[derive(Debug)]
pub struct Bounces<'a> {
    /// Left edges.
    pub x: &'a mut [Fixed],
    /// Top edges.
    pub y: &'a mut [Fixed],
    /// How far each goes to the right in one step.
    pub dx: &'a mut [Fixed],
    /// How far each goes down in one step.
    pub dy: &'a mut [Fixed],
    /// Widths and heights.
    pub sizes: Sizes<'a>,
    /// What they all collide with.
    pub filter: Filter,
    /// Receives what each body met.
    pub contacts: &'a mut [Contacts],
}

impl Bounce {
    /// It loses no speed.
    pub const ELASTIC: Self = Self::new(1.0);

    /// A bounce with no friction.
    pub const fn new(restitution: f32) -> Self {
        Self {
            restitution,
            friction: 0.0,
        }
    }

    /// Moves `body` by `velocity`, which is the distance of one step. At each contact, the rest of
    /// the step and the velocity are reflected. A body that starts inside a solid is
    /// [freed](Contacts::STUCK) first.
    #[must_use = "a move does not change the body: store the position and the velocity"]
    pub fn step(self, map: &(impl TileSource + ?Sized), body: Body, velocity: FixedVec) -> Bounced {
        // Most steps meet nothing, and a slide is the quickest way to find that out.
        let moved = map.slide(body, velocity);
        if moved.contacts.is_empty() {
            return Bounced {
                position: moved.position,
                velocity,
                contacts: Contacts::NONE,
            };
        }
        self.rebound(map, body, velocity, moved.contacts)
    }

    /// [`step`](Self::step) for many bodies.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    pub fn step_batch(
        self,
        map: &(impl TileSource + ?Sized),
        bodies: Bounces<'_>,
    ) -> Result<(), LengthMismatch> {
        let Bounces {
            x,
            y,
            dx,
            dy,
            sizes,
            filter,
            contacts,
        } = bodies;
        let others = [
            ("y", y.len()),
            ("dx", dx.len()),
            ("dy", dy.len()),
            ("sizes", sizes.len_or(x.len())),
            ("contacts", contacts.len()),
        ];
        let len = same_length(x.len(), others)?;
        let mut starts = [FixedVec::ZERO; CHUNK];
        for first in (0..len).step_by(CHUNK) {
            let chunk = first..len.min(first + CHUNK);
            for (start, index) in starts.iter_mut().zip(chunk.clone()) {
                *start = FixedVec::new(x[index], y[index]);
            }
            map.slide_batch(Moves {
                x: &mut x[chunk.clone()],
                y: &mut y[chunk.clone()],
                dx: &dx[chunk.clone()],
                dy: &dy[chunk.clone()],
                sizes: match sizes {
                    Sizes::Same(_) => sizes,
                    Sizes::Each(sizes) => Sizes::Each(&sizes[chunk.clone()]),
                },
                filter,
                contacts: &mut contacts[chunk.clone()],
            })?;
            for (&position, index) in starts.iter().zip(chunk) {
                if contacts[index].is_empty() {
                    continue;
                }
                let body = Body {
                    position,
                    size: sizes.get(index),
                    filter,
                };
                let bounced = self.rebound(
                    map,
                    body,
                    FixedVec::new(dx[index], dy[index]),
                    contacts[index],
                );
                x[index] = bounced.position.x;
                y[index] = bounced.position.y;
                dx[index] = bounced.velocity.x;
                dy[index] = bounced.velocity.y;
                contacts[index] = bounced.contacts;
            }
        }
        Ok(())
    }

    /// Makes a step again whose slide has met something.
    fn rebound(
        self,
        map: &(impl TileSource + ?Sized),
        mut body: Body,
        mut velocity: FixedVec,
        slid: Contacts,
    ) -> Bounced {
        let mut contacts = Contacts::NONE;
        if slid.contains(Contacts::REFUSED) {
            return Bounced {
                position: body.position,
                velocity,
                contacts: slid,
            };
        }
        if slid.contains(Contacts::STUCK) {
            contacts = Contacts::STUCK;
            body = map.slide(body, FixedVec::ZERO).body();
        }
        let mut rest = velocity;
        for _ in 0..=MOST_REBOUNDS {
            let Some(hit) = map.sweep(body, rest) else {
                // A reflection can make one axis of the longest steps too long, and a sweep then
                // meets nothing.
                if rest.is_in_range() {
                    body.position += rest;
                }
                break;
            };
            let is_buried = hit.normal == Vec2::ZERO;
            if is_buried {
                break;
            }
            contacts |= Side::towards((hit.normal * -65_536.0).as_ivec2()).into();
            rest = self.reflect(body.position + rest - hit.position, hit.normal);
            velocity = self.reflect(velocity, hit.normal);
            body.position = hit.position;
        }
        Bounced {
            position: body.position,
            velocity,
            contacts,
        }
    }

    fn reflect(self, vector: FixedVec, normal: Vec2) -> FixedVec {
        let fraction = |value: f32| {
            if value > 0.0 {
                f64::from(value.min(1.0))
            } else {
                0.0
            }
        };
        let normal = normal.to_array().map(f64::from);
        let vector = vector.units().to_array().map(f64::from);
        let outward = vector[0] * normal[0] + vector[1] * normal[1];
        let rebound = if outward < 0.0 {
            -outward * fraction(self.restitution)
        } else {
            outward
        };
        let reflected = [0, 1].map(|axis| {
            let along = vector[axis] - outward * normal[axis];
            along * (1.0 - fraction(self.friction)) + rebound * normal[axis]
        });
        let mut rounded = IVec2::from(reflected.map(|length| round(length) as i32));
        // Rounding must not turn a body that only just leaves a slope back into it.
        if f64::from(rounded.x) * normal[0] + f64::from(rounded.y) * normal[1] < 0.0 {
            rounded +=
                IVec2::from(normal.map(|part| i32::from(part > 0.0) - i32::from(part < 0.0)));
        }
        FixedVec::from_units(rounded)
    }
}
