//! The description of an effect. Angles are radians, clockwise from the right, and y points down.

use crate::{Change, ColorSpread, Spread};
use alloc::vec::Vec;
use core::f32::consts::TAU;
use kelapa_core::{Blend, Color, Vec2};

/// How particles are born, how they move, and how they look.
///
/// The default is a steady stream of small white squares, which fly off in all directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// The most particles that live at once, up to [`MAX_CAPACITY`](Self::MAX_CAPACITY).
    pub capacity: u32,
    /// Births a second. Infinity fills every free place on each update.
    pub rate: f32,
    /// More births, at given times.
    pub bursts: Vec<Burst>,
    /// For how many seconds particles are born, or `None` for ever.
    pub duration: Option<f32>,
    /// Whether it starts again after its duration, bursts and all.
    pub repeats: bool,
    /// Where they are born.
    pub area: Area,
    /// Whether they follow the emitter when it moves.
    pub space: Space,
    /// How many seconds each lives.
    pub life: Spread,
    /// How they move.
    pub motion: Motion,
    /// The longer side of each one's picture.
    pub size: Change,
    /// Whether the picture is stretched to a square, as in cocos2d.
    pub is_square: bool,
    /// Each one's rotation.
    pub rotation: Change,
    /// Each one's tint.
    pub color: Change<ColorSpread>,
    /// The part of its life over which each fades in, from 0 to 1.
    pub fade_in: f32,
    /// How fast the emitter's pictures follow each other, in a loop. With `None`, they are shown
    /// once over each particle's life.
    pub frames_a_second: Option<f32>,
    /// How they combine with what is beneath.
    pub blend: Blend,
}

impl Effect {
    /// The most particles of one emitter.
    pub const MAX_CAPACITY: u32 = 1_000_000;
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            capacity: 1000,
            rate: 50.0,
            bursts: Vec::new(),
            duration: None,
            repeats: false,
            area: Area::Point,
            space: Space::World,
            life: 1.0.into(),
            motion: Motion::Flight(Flight::default()),
            size: Change::steady(4.0),
            is_square: false,
            rotation: Change::steady(0.0),
            color: Change::steady(Color::WHITE),
            fade_in: 0.0,
            frames_a_second: None,
            blend: Blend::Normal,
        }
    }
}

/// Many births at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// Seconds after the start.
    pub time: f32,
    /// How many, as far as there is room.
    pub count: u32,
}

/// Where particles are born, round the emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    /// On the emitter.
    Point,
    /// Anywhere in a box of this size.
    Box(Vec2),
    /// Anywhere between two circles. An inner radius of 0 makes a disc.
    Ring {
        /// The smaller radius.
        inner: f32,
        /// The larger radius.
        outer: f32,
    },
}

/// What particles do when their emitter moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// They stay behind, as smoke does.
    World,
    /// They go with it, as a shield does.
    Local,
}

/// How particles move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// They are thrown. This is cocos2d's gravity mode.
    Flight(Flight),
    /// They circle the emitter. This is cocos2d's radius mode.
    Orbit(Orbit),
}

/// Particles that are thrown, and then pulled and slowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// The way that each sets off.
    pub direction: Spread,
    /// Its first speed, in units a second.
    pub speed: Spread,
    /// The acceleration of all.
    pub gravity: Vec2,
    /// Its acceleration away from where the emitter was at its birth.
    pub radial: Spread,
    /// Its acceleration clockwise round that place.
    pub tangential: Spread,
    /// How fast speed is lost. At 1, about a third is left after a second.
    pub drag: f32,
    /// Whether its first direction is added to its rotation.
    pub faces_direction: bool,
}

impl Default for Flight {
    fn default() -> Self {
        Self {
            direction: (0.0..TAU).into(),
            speed: 50.0.into(),
            gravity: Vec2::ZERO,
            radial: Spread::default(),
            tangential: Spread::default(),
            drag: 0.0,
            faces_direction: false,
        }
    }
}

/// Particles that circle the emitter. The effect's area plays no part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Where on its circle each starts.
    pub direction: Spread,
    /// How far it goes round in a second.
    pub turn: Spread,
    /// Its distance from the emitter.
    pub radius: Change,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            direction: (0.0..TAU).into(),
            turn: Spread::default(),
            radius: Change::new(50.0, 0.0),
        }
    }
}
