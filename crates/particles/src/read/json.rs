//! Our own format. It names the fields of [`Effect`], with angles in degrees.

use super::DEGREE;
use super::EffectFile;
use crate::{Area, Burst, Change, ColorSpread, Effect, Flight, Motion, Orbit, Space, Spread};
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Blend, Color};
use kelapa_source::{Diagnostic, FileLimits, json, path};
use serde::Deserialize;

const VERSION: u32 = 1;
/// Each update looks at every burst.
const MOST_BURSTS: usize = 1000;

#[derive(Deserialize)]
struct Header {
    kelapa_particles: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "kelapa_particles")]
    _version: u32,
    capacity: Option<u32>,
    rate: Option<f32>,
    #[serde(default)]
    bursts: Vec<WrittenBurst>,
    duration: Option<f32>,
    #[serde(default)]
    repeats: bool,
    area: Option<WrittenArea>,
    #[serde(default)]
    local: bool,
    life: Option<Chance<f32>>,
    flight: Option<WrittenFlight>,
    orbit: Option<WrittenOrbit>,
    size: Option<OverLife<f32>>,
    rotation: Option<OverLife<f32>>,
    color: Option<OverLife<Hex>>,
    #[serde(default)]
    fade_in: f32,
    picture: Option<String>,
    #[serde(default)]
    frames: Vec<String>,
    frames_a_second: Option<f32>,
    blend: Option<WrittenBlend>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBurst {
    #[serde(default)]
    time: f32,
    count: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenArea {
    Box([f32; 2]),
    Ring([f32; 2]),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenBlend {
    Normal,
    Add,
    Multiply,
    Screen,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenFlight {
    direction: Option<Chance<f32>>,
    speed: Option<Chance<f32>>,
    gravity: [f32; 2],
    radial: Option<Chance<f32>>,
    tangential: Option<Chance<f32>>,
    drag: f32,
    faces_direction: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenOrbit {
    direction: Option<Chance<f32>>,
    turn: Option<Chance<f32>>,
    radius: Option<OverLife<f32>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a value, or a list of the least and the greatest"
)]
enum Chance<T> {
    Always(T),
    Between([T; 2]),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a number or a `#rrggbbaa` colour, a list of two, or `start` and `end` of such"
)]
enum OverLife<T> {
    Steady(Chance<T>),
    Changing { start: Chance<T>, end: Chance<T> },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Hex(Color);

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Color::from_hex(&text).map(Self).ok_or("expected a colour")
    }
}

impl<T: Copy> Chance<T> {
    fn ends(self) -> core::ops::Range<T> {
        match self {
            Self::Always(value) => value..value,
            Self::Between([one, other]) => one..other,
        }
    }
}

impl<T: Copy> OverLife<T> {
    fn change<V>(self, convert: impl Fn(Chance<T>) -> V) -> Change<V> {
        match self {
            Self::Steady(value) => Change::steady(convert(value)),
            Self::Changing { start, end } => Change::new(convert(start), convert(end)),
        }
    }
}

fn number(chance: Chance<f32>) -> Spread {
    chance.ends().into()
}

fn angle(degrees: Chance<f32>) -> Spread {
    number(degrees).scaled(DEGREE)
}

fn color(chance: Chance<Hex>) -> ColorSpread {
    let ends = chance.ends();
    (ends.start.0..ends.end.0).into()
}

pub(super) fn read(file: &str, text: &str, limits: FileLimits) -> Result<EffectFile, Diagnostic> {
    let text = &json::without_comments(text);
    let version = json::parse_with::<Header>(file, text, limits)?.kelapa_particles;
    if version != VERSION {
        let message = format_args!("the particles are of version {version}; expected {VERSION}");
        return Err(Diagnostic::new(file, message));
    }
    let mut written: File = json::parse_with(file, text, limits)?;
    if let Some(message) = written.excess() {
        return Err(Diagnostic::limit(file, message));
    }
    if let Some(message) = written.contradiction() {
        return Err(Diagnostic::new(file, message));
    }
    let names = written
        .picture
        .take()
        .into_iter()
        .chain(core::mem::take(&mut written.frames));
    let resolve = |name: String| match path::split_frame(&name) {
        Some((sheet, frame)) => format!("{}#{frame}", path::resolve(file, sheet)),
        None => path::resolve(file, &name),
    };
    Ok(EffectFile {
        pictures: names.map(resolve).collect(),
        effect: written.effect(),
        ..EffectFile::default()
    })
}

impl File {
    fn excess(&self) -> Option<String> {
        let counts = [
            (
                "capacity",
                self.capacity.unwrap_or(0) as usize,
                Effect::MAX_CAPACITY as usize,
            ),
            ("bursts", self.bursts.len(), MOST_BURSTS),
        ];
        let (key, count, limit) = counts.into_iter().find(|(_, count, limit)| count > limit)?;
        Some(format!("`{key}` has {count}, past the limit of {limit}"))
    }

    fn contradiction(&self) -> Option<&'static str> {
        let is_late = |burst: &WrittenBurst| {
            burst.time < 0.0 || self.duration.is_some_and(|end| burst.time > end)
        };
        let faults = [
            (
                self.flight.is_some() && self.orbit.is_some(),
                "expected `flight` or `orbit`, not both",
            ),
            (
                self.picture.is_some() && !self.frames.is_empty(),
                "expected `picture` or `frames`, not both",
            ),
            (
                self.repeats && self.duration.is_none(),
                "`repeats` needs a `duration`",
            ),
            (
                self.bursts.iter().any(is_late),
                "expected each burst's `time` to be from 0 to the `duration`",
            ),
            (
                self.rate.is_some_and(|rate| rate < 0.0),
                "expected a `rate` from 0 up",
            ),
        ];
        faults
            .into_iter()
            .find(|(applies, _)| *applies)
            .map(|(_, message)| message)
    }

    fn effect(self) -> Effect {
        let usual = Effect::default();
        let bursts = self
            .bursts
            .iter()
            .map(|&WrittenBurst { time, count }| Burst { time, count });
        let usual_rate = if self.bursts.is_empty() {
            usual.rate
        } else {
            0.0
        };
        Effect {
            capacity: self.capacity.unwrap_or(usual.capacity),
            rate: self.rate.unwrap_or(usual_rate),
            bursts: bursts.collect(),
            duration: self.duration,
            repeats: self.repeats,
            area: match self.area {
                None => Area::Point,
                Some(WrittenArea::Box(size)) => Area::Box(size.into()),
                Some(WrittenArea::Ring([one, other])) => Area::Ring {
                    inner: one.min(other),
                    outer: one.max(other),
                },
            },
            space: if self.local {
                Space::Local
            } else {
                Space::World
            },
            life: self.life.map_or(usual.life, number),
            motion: match self.orbit {
                Some(orbit) => Motion::Orbit(orbit.into()),
                None => Motion::Flight(self.flight.unwrap_or_default().into()),
            },
            size: self.size.map_or(usual.size, |size| size.change(number)),
            is_square: false,
            rotation: self.rotation.map_or(usual.rotation, |it| it.change(angle)),
            color: self.color.map_or(usual.color, |it| it.change(color)),
            fade_in: self.fade_in,
            frames_a_second: self.frames_a_second,
            blend: match self.blend {
                None | Some(WrittenBlend::Normal) => Blend::Normal,
                Some(WrittenBlend::Add) => Blend::Add,
                Some(WrittenBlend::Multiply) => Blend::Multiply,
                Some(WrittenBlend::Screen) => Blend::Screen,
            },
        }
    }
}

impl From<WrittenFlight> for Flight {
    fn from(written: WrittenFlight) -> Self {
        let usual = Self::default();
        Self {
            direction: written.direction.map_or(usual.direction, angle),
            speed: written.speed.map_or(usual.speed, number),
            gravity: written.gravity.into(),
            radial: written.radial.map_or(usual.radial, number),
            tangential: written.tangential.map_or(usual.tangential, number),
            drag: written.drag,
            faces_direction: written.faces_direction,
        }
    }
}

impl From<WrittenOrbit> for Orbit {
    fn from(written: WrittenOrbit) -> Self {
        let usual = Self::default();
        Self {
            direction: written.direction.map_or(usual.direction, angle),
            turn: written.turn.map_or(usual.turn, angle),
            radius: written.radius.map_or(usual.radius, |it| it.change(number)),
        }
    }
}
