//! Lifts, and the ways that they go.

use crate::{Kind, Platform, Rect, Side, Vec2};
use alloc::vec::Vec;

/// A line of points that a lift or a guard follows to its end and back, for ever.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let points = vec![Vec2::new(0.0, 90.0), Vec2::new(0.0, 10.0)];
/// let track = Track { points, speed: 40.0, rest: 1.0 };
/// let mut lift = Platform::from(Rect::at(track.at(0.0), Vec2::new(48.0, 8.0)));
/// lift.move_to_pixels(track.at(2.0));
/// assert_eq!(lift.rect().min, Vec2::new(0.0, 50.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    /// Its corners, in pixels.
    pub points: Vec<Vec2>,
    /// Pixels a second.
    pub speed: f32,
    /// The seconds that it waits at each end.
    pub rest: f32,
}

impl Track {
    /// The place after so many seconds. It starts with the rest at its first point, and stays
    /// there if it has no speed or no length. With no points it is at the origin.
    pub fn at(&self, seconds: f64) -> Vec2 {
        let legs = || self.points.array_windows().map(|&[from, to]| (from, to));
        let length: f32 = legs().map(|(from, to)| from.distance(to)).sum();
        let one_way = self.rest + length / self.speed;
        let in_round = (seconds % f64::from(2.0 * one_way)) as f32;
        let come = |seconds: f32| ((seconds - self.rest) * self.speed).max(0.0);
        let mut left = if in_round >= one_way {
            length - come(in_round - one_way)
        } else {
            come(in_round)
        };
        for (from, to) in legs() {
            let leg = from.distance(to);
            if left < leg {
                return from.lerp(to, left / leg);
            }
            left -= leg;
        }
        self.points.last().copied().unwrap_or_default()
    }
}

/// Platforms that each follow a [`Track`] with their top-left corner.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let mut lifts = Lifts::default();
/// let points = vec![Vec2::ZERO, Vec2::new(80.0, 0.0)];
/// lifts.add(Vec2::new(48.0, 8.0), Track { points, speed: 40.0, rest: 0.0 });
/// lifts.advance(0.5);
/// assert_eq!(lifts.platforms()[0].rect().min.x, 20.0);
/// assert_eq!(lifts.platforms()[0].blended_rect(0.5).min.x, 10.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lifts {
    platforms: Vec<Platform>,
    tracks: Vec<Track>,
    /// An `f32` would lose the length of a step within hours.
    seconds: f64,
}

impl Lifts {
    /// Adds a platform that can be jumped through from below. Change its kind for a solid one.
    pub fn add(&mut self, size: Vec2, track: Track) -> &mut Platform {
        let platform = Platform {
            kind: Kind::OneWay(Side::Top),
            ..Rect::at(track.at(self.seconds), size).into()
        };
        self.tracks.push(track);
        self.platforms.push_mut(platform)
    }

    /// Makes this step's motion. Call it before the characters step.
    pub fn advance(&mut self, seconds: f32) {
        if seconds.is_finite() {
            self.seconds += f64::from(seconds);
        }
        for (platform, track) in self.platforms.iter_mut().zip(&self.tracks) {
            platform.move_to_pixels(track.at(self.seconds));
        }
    }

    /// What a character's step takes, in the order of adding.
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }
}
