//! Starling and Sparrow XML.

use super::{Reader, Result, outline};
use crate::{Frame, names};
use alloc::{string::String, vec::Vec};
use hashbrown::HashMap;
use kelapa_core::{Rotation, Vec2, glam::Vec2Swizzles};
use kelapa_source::FileLimits;
use kelapa_source::xml::{self, Element};

pub(super) fn is_sheet(text: &str) -> bool {
    xml::root_name(text) == Some("TextureAtlas")
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let limits = reader.limits.files;
    let document = xml::parse_with(file, text, limits)?;
    let root = Element::root(file, text, &document);
    let page = reader.add_page(
        file,
        root.attribute("imagePath"),
        pair(root, "width", "height")?,
    );
    page.scale = number(root, "scale")?.unwrap_or(1.0);
    let first = reader.sheet.frames.len();
    let mut is_starling = false;
    for element in root.children() {
        let frame = match element.name() {
            "SubTexture" => {
                is_starling = true;
                sub_texture(element)?
            }
            "sprite" => sprite(element, limits)?,
            other => {
                let skipped =
                    || element.diagnostic(format_args!("skipped <{other}>, which is not a frame"));
                reader.sheet.warnings.add(skipped);
                continue;
            }
        };
        reader.add_frame(file, text, element.written(), frame)?;
    }
    if is_starling {
        share_pivots(&mut reader.sheet.frames[first..]);
    }
    Ok(())
}

/// Adobe Animate writes a pivot only on the first frame of a series, such as `walk0000`.
fn share_pivots(frames: &mut [Frame]) {
    let mut pivots = HashMap::<String, Vec2>::new();
    for frame in frames {
        let (series, Some(_)) = names::title_and_number(&frame.name) else {
            continue;
        };
        match frame.pivot {
            Some(pivot) => {
                pivots.insert(series.into(), pivot);
            }
            None => frame.pivot = pivots.get(series).copied(),
        }
    }
}

fn sub_texture(element: Element<'_>) -> Result<Frame> {
    let mut frame = stored(
        element,
        ["name", "width", "height"],
        flag(element, "rotated"),
    )?;
    if let Some(size) =
        pair(element, "frameWidth", "frameHeight")?.filter(|size| size.min_element() > 0.0)
    {
        frame.size = size;
        frame.trim = -pair(element, "frameX", "frameY")?.unwrap_or_default();
    }
    frame.pivot = pair(element, "pivotX", "pivotY")?;
    let across = flag(element, "flipX");
    let down = flag(element, "flipY");
    if across || down {
        frame.mirror(across, down);
    }
    Ok(frame)
}

/// TexturePacker's generic XML has the same root, and shorter names.
fn sprite(element: Element<'_>, limits: FileLimits) -> Result<Frame> {
    let mut frame = stored(
        element,
        ["n", "w", "h"],
        element.attribute("r") == Some("y"),
    )?;
    frame.size = pair(element, "oW", "oH")?.unwrap_or(frame.size);
    frame.trim = pair(element, "oX", "oY")?.unwrap_or_default();
    frame.pivot = pair(element, "pX", "pY")?.map(|pivot| pivot * frame.size);
    let triangles = list(element, "triangles", limits)?;
    if !triangles.is_empty() {
        let positions = list(element, "vertices", limits)?;
        let texels = list(element, "verticesUV", limits)?;
        let outline = outline(
            positions.as_chunks().0,
            texels.as_chunks().0,
            triangles.as_chunks().0,
        );
        let wrong = || {
            element.diagnostic(format_args!(
                "expected <triangles> to index <vertices> and <verticesUV>"
            ))
        };
        frame.outline = Some(outline.ok_or_else(wrong)?);
    }
    Ok(frame)
}

/// The numbers in the child element of this name.
fn list(element: Element<'_>, name: &str, limits: FileLimits) -> Result<Vec<f32>> {
    let text = element
        .child(name)
        .and_then(Element::text)
        .unwrap_or_default();
    let words = text.split_whitespace();
    limits.check_values(element.file(), words.clone())?;
    let wrong = |word: &str| {
        element.diagnostic(format_args!(
            "<{name}> holds `{word:.60}`; expected numbers"
        ))
    };
    words
        .map(|word| word.parse().map_err(|_| wrong(word)))
        .collect()
}

fn flag(element: Element<'_>, name: &str) -> bool {
    element
        .attribute(name)
        .is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"))
}

/// The width and height are as the frame lies in the sheet.
fn stored(
    element: Element<'_>,
    [name, width, height]: [&str; 3],
    is_rotated: bool,
) -> Result<Frame> {
    let incomplete = || {
        element.diagnostic(format_args!(
            "a frame needs `{name}`, `{width}` and `{height}`"
        ))
    };
    let size = pair(element, width, height)?.ok_or_else(incomplete)?;
    let found = element.attribute(name).ok_or_else(incomplete)?;
    let (size, rotation) = if is_rotated {
        (size.yx(), Rotation::Clockwise)
    } else {
        (size, Rotation::None)
    };
    Ok(Frame::new(
        found,
        pair(element, "x", "y")?.unwrap_or_default(),
        size,
        rotation,
    ))
}

/// Two numbers, if either is there. The other is then 0.
fn pair(element: Element<'_>, x: &str, y: &str) -> Result<Option<Vec2>> {
    let x = number(element, x)?;
    let y = number(element, y)?;
    if x.is_none() && y.is_none() {
        return Ok(None);
    }
    Ok(Some(Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
}

fn number(element: Element<'_>, name: &str) -> Result<Option<f32>> {
    let text = element.attribute(name).unwrap_or_default().trim();
    if text.is_empty() {
        return Ok(None);
    }
    match text.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => {
            Err(element.diagnostic(format_args!("`{name}` is `{text:.60}`; expected a number")))
        }
    }
}
