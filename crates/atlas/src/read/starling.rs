//! Starling and Sparrow XML.

use super::{Reader, Result};
use crate::Frame;
use kelapa_core::{Rotation, Vec2, glam::Vec2Swizzles};
use kelapa_source::xml::{self, Node};

pub(super) fn is_sheet(text: &str) -> bool {
    xml::root_name(text) == Some("TextureAtlas")
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let document = xml::parse(file, text)?;
    let root = document.root_element();
    let page = reader.add_page(file, root.attribute("imagePath"), pair(file, root, "width", "height")?);
    page.scale = number(file, root, "scale")?.unwrap_or(1.0);
    for node in root.children().filter(Node::is_element) {
        match node.tag_name().name() {
            "SubTexture" => reader.add_frame(file, sub_texture(file, node)?)?,
            "sprite" => reader.add_frame(file, sprite(file, node)?)?,
            other => reader
                .sheet
                .warnings
                .add(|| xml::diagnostic(file, node, format_args!("skipped <{other}>, which is not a frame"))),
        }
    }
    Ok(())
}

fn sub_texture(file: &str, node: Node<'_, '_>) -> Result<Frame> {
    let is_rotated = node.attribute("rotated").is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"));
    let mut frame = stored(file, node, ["name", "width", "height"], is_rotated)?;
    if let Some(size) = pair(file, node, "frameWidth", "frameHeight")?.filter(|size| size.min_element() > 0.0) {
        frame.size = size;
        frame.trim = -pair(file, node, "frameX", "frameY")?.unwrap_or_default();
    }
    frame.pivot = pair(file, node, "pivotX", "pivotY")?;
    Ok(frame)
}

/// TexturePacker's generic XML has the same root, and shorter names.
fn sprite(file: &str, node: Node<'_, '_>) -> Result<Frame> {
    let mut frame = stored(file, node, ["n", "w", "h"], node.attribute("r") == Some("y"))?;
    frame.size = pair(file, node, "oW", "oH")?.unwrap_or(frame.size);
    frame.trim = pair(file, node, "oX", "oY")?.unwrap_or_default();
    frame.pivot = pair(file, node, "pX", "pY")?.map(|pivot| pivot * frame.size);
    Ok(frame)
}

/// The width and height are as the frame lies in the sheet.
fn stored(file: &str, node: Node<'_, '_>, [name, width, height]: [&str; 3], is_rotated: bool) -> Result<Frame> {
    let (Some(found), Some(size)) = (node.attribute(name), pair(file, node, width, height)?) else {
        return Err(xml::diagnostic(file, node, format_args!("a frame needs `{name}`, `{width}` and `{height}`")));
    };
    let (size, rotation) = if is_rotated { (size.yx(), Rotation::Clockwise) } else { (size, Rotation::None) };
    Ok(Frame::new(found, pair(file, node, "x", "y")?.unwrap_or_default(), size, rotation))
}

/// Two numbers, if either is there. The other is then 0.
fn pair(file: &str, node: Node<'_, '_>, x: &str, y: &str) -> Result<Option<Vec2>> {
    let (x, y) = (number(file, node, x)?, number(file, node, y)?);
    Ok(x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
}

fn number(file: &str, node: Node<'_, '_>, name: &str) -> Result<Option<f32>> {
    let parse = |text: &str| {
        text.parse()
            .map_err(|_| xml::diagnostic(file, node, format_args!("`{name}` is `{text:.60}`; expected a number")))
    };
    node.attribute(name).map(str::trim).filter(|text| !text.is_empty()).map(parse).transpose()
}
