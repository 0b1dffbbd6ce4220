//! What a step reports.

use crate::{Contacts, Side};
use core::hash::{Hash, Hasher};
use kelapa_core::Vec2;

/// What a [`Character`](crate::Character) met in its last step. For the cells, ask
/// [`touching`](crate::TileSource::touching).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "stored::CharacterState", into = "stored::CharacterState")
)]
#[non_exhaustive]
pub struct CharacterState {
    /// The unit normal of the ground that it stands on.
    pub ground: Option<Vec2>,
    /// The side on which a wall stopped it. From above, that can be any of the four.
    pub wall: Option<Side>,
    /// Whether a ceiling stopped it.
    pub hit_ceiling: bool,
    /// The index of the platform that it stands on.
    pub platform: Option<usize>,
    /// Whether a platform squeezed it against something, or it is too deep in a solid to get out.
    /// It did not walk.
    pub crushed: bool,
    /// Whether the body or the step was out of range. Nothing moved.
    pub refused: bool,
    /// Whether it started inside a solid, and was moved out before it walked.
    pub stuck: bool,
}

impl CharacterState {
    /// Whether it stands on ground.
    pub const fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The same as a body's contacts: the sides that ground, a ceiling or a wall stopped, and
    /// whether it was stuck or refused.
    pub fn contacts(&self) -> Contacts {
        let mut contacts = Contacts::NONE;
        for side in self.blocked_sides() {
            contacts |= side.into();
        }
        if self.stuck {
            contacts |= Contacts::STUCK;
        }
        if self.refused {
            contacts |= Contacts::REFUSED;
        }
        contacts
    }

    /// A velocity less the parts that ground, a wall or a ceiling stopped.
    pub fn remaining(&self, velocity: Vec2) -> Vec2 {
        let mut left = velocity;
        for side in self.blocked_sides() {
            let outward = side.outward().as_vec2();
            left -= outward * left.dot(outward).max(0.0);
        }
        left
    }

    fn blocked_sides(&self) -> impl Iterator<Item = Side> {
        let floor = self.ground.map(|_| Side::Bottom);
        let ceiling = self.hit_ceiling.then_some(Side::Top);
        [floor, ceiling, self.wall].into_iter().flatten()
    }
}

impl Hash for CharacterState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Adding zero turns -0.0 into 0.0, which is equal to it and so must hash alike.
        let bits = |number: f32| (number + 0.0).to_bits();
        let ground = self.ground.map(|normal| (bits(normal.x), bits(normal.y)));
        (ground, self.wall, self.hit_ceiling, self.platform).hash(hasher);
        (self.crushed, self.refused, self.stuck).hash(hasher);
    }
}

/// Formats such as postcard store fields by position, so a stored struct can never gain one. An
/// enum can gain a variant, and that is how `stuck` is stored.
#[cfg(feature = "serde")]
mod stored {
    use super::{Side, Vec2};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct CharacterState {
        ground: Option<Vec2>,
        wall: Option<Wall>,
        hit_ceiling: bool,
        platform: Option<usize>,
        crushed: bool,
        refused: bool,
    }

    /// The variants of [`Side`] in their order, and one for a step that started in a solid.
    #[derive(serde::Serialize, serde::Deserialize)]
    enum Wall {
        Left,
        Right,
        Top,
        Bottom,
        Stuck(Option<Side>),
    }

    impl From<super::CharacterState> for CharacterState {
        fn from(state: super::CharacterState) -> Self {
            let wall = match state.wall {
                side if state.stuck => Some(Wall::Stuck(side)),
                Some(Side::Left) => Some(Wall::Left),
                Some(Side::Right) => Some(Wall::Right),
                Some(Side::Top) => Some(Wall::Top),
                Some(Side::Bottom) => Some(Wall::Bottom),
                None => None,
            };
            Self {
                ground: state.ground,
                wall,
                hit_ceiling: state.hit_ceiling,
                platform: state.platform,
                crushed: state.crushed,
                refused: state.refused,
            }
        }
    }

    impl From<CharacterState> for super::CharacterState {
        fn from(stored: CharacterState) -> Self {
            let wall = match stored.wall {
                Some(Wall::Stuck(side)) => side,
                Some(Wall::Left) => Some(Side::Left),
                Some(Wall::Right) => Some(Side::Right),
                Some(Wall::Top) => Some(Side::Top),
                Some(Wall::Bottom) => Some(Side::Bottom),
                None => None,
            };
            Self {
                ground: stored.ground,
                wall,
                hit_ceiling: stored.hit_ceiling,
                platform: stored.platform,
                crushed: stored.crushed,
                refused: stored.refused,
                stuck: matches!(stored.wall, Some(Wall::Stuck(_))),
            }
        }
    }
}
