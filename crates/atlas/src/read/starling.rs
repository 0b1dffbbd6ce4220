//! Starling and Sparrow XML.

use super::{Reader, Result, check_frames, outline};
use crate::{Frame, names};
use alloc::{string::String, vec::Vec};
use core::fmt::Arguments;
use hashbrown::HashMap;
use kelapa_core::{Rotation, Vec2, glam::Vec2Swizzles};
use kelapa_source::Diagnostic;
use kelapa_source::xml::{self, Node};

pub(super) fn is_sheet(text: &str) -> bool {
    xml::root_name(text) == Some("TextureAtlas")
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let document = xml::parse(file, text)?;
    let root = Element {
        file,
        text,
        node: document.root_element(),
    };
    check_frames(file, text, || {
        root.node.children().filter(Node::is_element).count()
    })?;
    let page = reader.add_page(
        file,
        root.node.attribute("imagePath"),
        root.pair("width", "height")?,
    );
    page.scale = root.number("scale")?.unwrap_or(1.0);
    let first = reader.sheet.frames.len();
    let mut is_starling = false;
    for node in root.node.children().filter(Node::is_element) {
        let element = Element { node, ..root };
        let frame = match node.tag_name().name() {
            "SubTexture" => {
                is_starling = true;
                element.sub_texture()?
            }
            "sprite" => element.sprite()?,
            other => {
                reader
                    .sheet
                    .warnings
                    .add(|| element.wrong(format_args!("skipped <{other}>, which is not a frame")));
                continue;
            }
        };
        reader.add_frame(file, text, xml::written(node), frame)?;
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
            Some(pivot) => _ = pivots.insert(series.into(), pivot),
            None => frame.pivot = pivots.get(series).copied(),
        }
    }
}

#[derive(Clone, Copy)]
struct Element<'a> {
    file: &'a str,
    text: &'a str,
    node: Node<'a, 'a>,
}

impl Element<'_> {
    fn sub_texture(self) -> Result<Frame> {
        let mut frame = self.stored(["name", "width", "height"], self.flag("rotated"))?;
        if let Some(size) = self
            .pair("frameWidth", "frameHeight")?
            .filter(|size| size.min_element() > 0.0)
        {
            frame.size = size;
            frame.trim = -self.pair("frameX", "frameY")?.unwrap_or_default();
        }
        frame.pivot = self.pair("pivotX", "pivotY")?;
        let (across, down) = (self.flag("flipX"), self.flag("flipY"));
        if across || down {
            frame.mirror(across, down);
        }
        Ok(frame)
    }

    /// TexturePacker's generic XML has the same root, and shorter names.
    fn sprite(self) -> Result<Frame> {
        let mut frame = self.stored(["n", "w", "h"], self.node.attribute("r") == Some("y"))?;
        frame.size = self.pair("oW", "oH")?.unwrap_or(frame.size);
        frame.trim = self.pair("oX", "oY")?.unwrap_or_default();
        frame.pivot = self.pair("pX", "pY")?.map(|pivot| pivot * frame.size);
        let triangles = self.list("triangles")?;
        if !triangles.is_empty() {
            let (positions, texels) = (self.list("vertices")?, self.list("verticesUV")?);
            let outline = outline(
                positions.as_chunks().0,
                texels.as_chunks().0,
                triangles.as_chunks().0,
            );
            let wrong = || {
                self.wrong(format_args!(
                    "expected <triangles> to index <vertices> and <verticesUV>"
                ))
            };
            frame.outline = Some(outline.ok_or_else(wrong)?);
        }
        Ok(frame)
    }

    /// The numbers in the child element of this name.
    fn list(self, name: &str) -> Result<Vec<f32>> {
        let child = self.node.children().find(|child| child.has_tag_name(name));
        let words = child
            .and_then(|child| child.text())
            .unwrap_or_default()
            .split_whitespace();
        let wrong = |word: &str| {
            self.wrong(format_args!(
                "<{name}> holds `{word:.60}`; expected numbers"
            ))
        };
        words
            .map(|word| word.parse().map_err(|_| wrong(word)))
            .collect()
    }

    fn flag(self, name: &str) -> bool {
        self.node
            .attribute(name)
            .is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"))
    }

    /// The width and height are as the frame lies in the sheet.
    fn stored(self, [name, width, height]: [&str; 3], is_rotated: bool) -> Result<Frame> {
        let (Some(found), Some(size)) = (self.node.attribute(name), self.pair(width, height)?)
        else {
            return Err(self.wrong(format_args!(
                "a frame needs `{name}`, `{width}` and `{height}`"
            )));
        };
        let (size, rotation) = if is_rotated {
            (size.yx(), Rotation::Clockwise)
        } else {
            (size, Rotation::None)
        };
        Ok(Frame::new(
            found,
            self.pair("x", "y")?.unwrap_or_default(),
            size,
            rotation,
        ))
    }

    /// Two numbers, if either is there. The other is then 0.
    fn pair(self, x: &str, y: &str) -> Result<Option<Vec2>> {
        let (x, y) = (self.number(x)?, self.number(y)?);
        Ok(x.or(y)
            .map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    }

    fn number(self, name: &str) -> Result<Option<f32>> {
        let parse = |text: &str| {
            text.parse().map_err(|_| {
                self.wrong(format_args!("`{name}` is `{text:.60}`; expected a number"))
            })
        };
        self.node
            .attribute(name)
            .map(str::trim)
            .filter(|text| !text.is_empty())
            .map(parse)
            .transpose()
    }

    fn wrong(self, message: Arguments<'_>) -> Diagnostic {
        xml::diagnostic(self.file, self.text, self.node, message)
    }
}
