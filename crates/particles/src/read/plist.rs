//! cocos2d's particle files. Their y points up, and their angles are degrees.

use super::DEGREE;
use super::{EffectFile, EmbeddedPicture, gzip, tiff};
use crate::{Area, Change, ColorSpread, Effect, Flight, Motion, Orbit, Spread};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use core::f32::consts::PI;
use kelapa_core::{Blend, Vec2};
use kelapa_source::xml::{self, Element};
use kelapa_source::{Diagnostic, FileLimits, Warnings, path};
use miniz_oxide::inflate::{decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

/// As an end value, this means the start value.
const SAME_AS_START: f32 = -1.0;
/// The most bytes that an embedded picture may inflate to.
const LARGEST_PICTURE: usize = 16 << 20;

type Result<T> = core::result::Result<T, Diagnostic>;

struct Keys<'a>(BTreeMap<&'a str, Element<'a>>);

pub(super) fn read(file: &str, text: &str, limits: FileLimits) -> Result<EffectFile> {
    let document = xml::parse_with(file, text, limits)?;
    let root = Element::root(file, text, &document);
    let dictionary = root.descendants().find(|element| element.name() == "dict");
    let keys = dictionary.unwrap_or(root).named("key");
    let keys = Keys(
        keys.filter_map(|key| Some((key.text()?, key.next_sibling()?)))
            .collect(),
    );
    let count = keys.0.get("maxParticles");
    let count =
        count.ok_or_else(|| root.diagnostic("expected `maxParticles` in the top <dict>"))?;
    let capacity = keys.number("maxParticles")?;
    if !(0.0..=Effect::MAX_CAPACITY as f32).contains(&capacity) {
        let message = format_args!(
            "`maxParticles` is {capacity}; expected 0 to {}",
            Effect::MAX_CAPACITY
        );
        return Err(count
            .diagnostic(message)
            .because(kelapa_source::Cause::Limit));
    }

    let mut warnings = Warnings::default();
    let life = keys.spread("particleLifespan", "particleLifespanVariance")?;
    let lifespan = keys.number("particleLifespan")?;
    let reach = keys.pair("sourcePositionVariance")?;
    let mut effect = Effect {
        capacity: capacity as u32,
        rate: if lifespan > 0.0 {
            capacity / lifespan
        } else {
            f32::INFINITY
        },
        duration: Some(keys.number("duration")?).filter(|seconds| *seconds >= 0.0),
        area: Area::Box(2.0 * reach.abs()),
        life,
        size: keys.change("startParticleSize", "finishParticleSize")?,
        is_square: true,
        rotation: Change::new(keys.angle("rotationStart")?, keys.angle("rotationEnd")?),
        color: Change::new(keys.color("start")?, keys.color("finish")?),
        ..Effect::default()
    };
    keys.read_motion(&mut effect)?;
    keys.read_blend(&mut effect, file, &mut warnings)?;

    // The engine looks for the picture beside the file, whatever folder its name has.
    let name = keys.text("textureFileName").map(path::file_name);
    let data = keys
        .text("textureImageData")
        .map(embedded_picture)
        .transpose();
    let embedded = data.unwrap_or_else(|cause| {
        warnings.add(|| Diagnostic::new(file, format_args!("`textureImageData` {cause}")));
        None
    });
    Ok(EffectFile {
        effect,
        pictures: name
            .map(|name| path::resolve(file, name))
            .into_iter()
            .collect(),
        embedded,
        warnings,
    })
}

impl<'a> Keys<'a> {
    fn text(&self, key: &str) -> Option<&'a str> {
        let text = self.0.get(key)?.text()?.trim();
        (!text.is_empty()).then_some(text)
    }

    /// Its tag says nothing about its kind, and a missing one is 0.
    fn number(&self, key: &str) -> Result<f32> {
        let Some(element) = self.0.get(key) else {
            return Ok(0.0);
        };
        let Some(text) = self.text(key) else {
            return Ok(if element.name() == "true" { 1.0 } else { 0.0 });
        };
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| {
            element.diagnostic(format_args!("`{key}` is `{text:.40}`; expected a number"))
        })
    }

    fn pair(&self, stem: &str) -> Result<Vec2> {
        Ok(Vec2::new(
            self.number(&format!("{stem}x"))?,
            self.number(&format!("{stem}y"))?,
        ))
    }

    fn spread(&self, key: &str, variance: &str) -> Result<Spread> {
        Ok(Spread::around(self.number(key)?, self.number(variance)?))
    }

    fn varied(&self, key: &str) -> Result<Spread> {
        self.spread(key, &format!("{key}Variance"))
    }

    fn angle(&self, key: &str) -> Result<Spread> {
        Ok(self.varied(key)?.scaled(DEGREE))
    }

    fn change(&self, start: &str, end: &str) -> Result<Change> {
        let stays = self.number(end)? == SAME_AS_START;
        Ok(Change {
            start: self.varied(start)?,
            end: Some(self.varied(end)?).filter(|_| !stays),
        })
    }

    fn color(&self, moment: &str) -> Result<ColorSpread> {
        let channel = |name: &str| {
            self.spread(
                &format!("{moment}Color{name}"),
                &format!("{moment}ColorVariance{name}"),
            )
        };
        Ok(ColorSpread([
            channel("Red")?,
            channel("Green")?,
            channel("Blue")?,
            channel("Alpha")?,
        ]))
    }

    fn read_motion(&self, effect: &mut Effect) -> Result<()> {
        // In flight, the engine reverses both axes of each step of a flipped file. That is the same
        // as reversing the first speed and every force.
        let flip = if self.number("yCoordFlipped")? < 0.0 {
            -1.0
        } else {
            1.0
        };
        let anticlockwise = self.angle("angle")?;
        if self.number("emitterType")? != 0.0 {
            let turned = anticlockwise.scaled(-flip);
            effect.motion = Motion::Orbit(Orbit {
                direction: (PI + turned.min..PI + turned.max).into(),
                turn: self.angle("rotatePerSecond")?.scaled(-flip),
                radius: self.change("maxRadius", "minRadius")?,
            });
            return Ok(());
        }
        let faces_direction = self.number("rotationIsDir")? != 0.0;
        if let (true, Some(end)) = (faces_direction, effect.rotation.end) {
            // The direction replaces the start, and only the turn from there is kept.
            let start = effect.rotation.start;
            effect.rotation = Change::new(0.0, end.min - start.max..end.max - start.min);
        }
        effect.motion = Motion::Flight(Flight {
            direction: anticlockwise.scaled(-1.0),
            speed: self.varied("speed")?.scaled(flip),
            gravity: self.pair("gravity")? * Vec2::new(flip, -flip),
            radial: self
                .spread("radialAcceleration", "radialAccelVariance")?
                .scaled(flip),
            tangential: self
                .spread("tangentialAcceleration", "tangentialAccelVariance")?
                .scaled(-flip),
            drag: 0.0,
            faces_direction,
        });
        Ok(())
    }

    fn read_blend(&self, effect: &mut Effect, file: &str, warnings: &mut Warnings) -> Result<()> {
        // These are OpenGL's factors.
        const ZERO: u32 = 0;
        const ONE: u32 = 1;
        const ONE_MINUS_SOURCE_COLOR: u32 = 769;
        const SOURCE_ALPHA: u32 = 770;
        const ONE_MINUS_SOURCE_ALPHA: u32 = 771;
        const DESTINATION_COLOR: u32 = 774;
        const ONE_MINUS_DESTINATION_COLOR: u32 = 775;

        let source = self.number("blendFuncSource")? as u32;
        let destination = self.number("blendFuncDestination")? as u32;
        let exact = match (source, destination) {
            (ONE | SOURCE_ALPHA, ONE) => Some(Blend::Add),
            (ONE | SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA) => Some(Blend::Normal),
            (ONE_MINUS_DESTINATION_COLOR, ONE) | (ONE, ONE_MINUS_SOURCE_COLOR) => {
                Some(Blend::Screen)
            }
            (DESTINATION_COLOR, ZERO | ONE_MINUS_SOURCE_ALPHA) => Some(Blend::Multiply),
            (ONE, ZERO) => Some(Blend::Replace),
            _ => None,
        };
        let nearest = if destination == ONE {
            Blend::Add
        } else {
            Blend::Normal
        };
        effect.blend = exact.unwrap_or(nearest);
        if exact.is_none() {
            let message = format_args!(
                "the blend function ({source}, {destination}) is drawn as {nearest:?}"
            );
            warnings.add(|| Diagnostic::new(file, message));
        }
        // Where neither factor is the source's alpha, fading a particle does not dim it.
        if matches!(exact, Some(Blend::Add | Blend::Screen)) && source != SOURCE_ALPHA {
            for color in [&mut effect.color.start]
                .into_iter()
                .chain(&mut effect.color.end)
            {
                color.0[3] = 1.0.into();
            }
        }
        Ok(())
    }
}

/// It is base64 of a picture file, which is usually wrapped in gzip or zlib.
fn embedded_picture(text: &str) -> core::result::Result<EmbeddedPicture, String> {
    let digits = text.rsplit("base64,").next().unwrap_or(text).bytes();
    let digits: Vec<u8> = digits
        .filter(|digit| !digit.is_ascii_whitespace() && *digit != b'=')
        .collect();
    let packed = STANDARD_NO_PAD
        .decode(digits)
        .map_err(|_| "is not base64")?;
    let is_zlib = packed.first() == Some(&0x78);
    let inflated = match gzip::body(&packed) {
        Some(body) => decompress_to_vec_with_limit(body, LARGEST_PICTURE),
        None if is_zlib => decompress_to_vec_zlib_with_limit(&packed, LARGEST_PICTURE),
        None => Ok(packed),
    };
    let bytes = inflated
        .map_err(|_| format!("is damaged, or inflates to more than {LARGEST_PICTURE} bytes"))?;
    if !tiff::is_tiff(&bytes) {
        return Ok(EmbeddedPicture::Encoded(bytes));
    }
    let bitmap = tiff::decode(&bytes)
        .ok_or("is a TIFF that is damaged, compressed or not of 8 bits a sample")?;
    Ok(EmbeddedPicture::Decoded(bitmap))
}
