//! cocos property lists. Each frame is read by the keys that it has, since `format` is often absent or wrong.

use super::{Reader, Result, check_frames, outline};
use crate::Frame;
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Rect, Rotation, Vec2};
use kelapa_source::xml::{self, Node};
use kelapa_source::{check_memory, path};

pub(super) fn is_sheet(text: &str) -> bool {
    // An animation has `frames` too, but as an array.
    matches!(xml::root_name(text), Some("plist" | "dict"))
        && text
            .split(">frames</key>")
            .skip(1)
            .any(|value| !value.trim_start().starts_with("<array"))
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let document = xml::parse(file, text)?;
    let root = document
        .descendants()
        .find(|node| node.has_tag_name("dict"))
        .unwrap_or(document.root_element());
    let root = Value {
        file,
        whole: text,
        key: "",
        node: root,
    };
    let frames = root.required("frames")?;
    if !frames.node.has_tag_name("dict") {
        return Err(frames.wrong("a <dict> of frames by name"));
    }

    check_frames(file, text, || frames.entries().count())?;

    let metadata = |key: &str| root.get("metadata")?.get(key);
    let named = ["textureFileName", "realTextureFileName"]
        .into_iter()
        .filter_map(metadata)
        .map(Value::text);
    // Zwoptex splits the name in two.
    let target = |key: &str| Some(metadata("target")?.get(key)?.text());
    let split = target("textureFileName")
        .zip(target("textureFileExtension"))
        .map(|(name, extension)| format!("{name}{extension}"));
    let image = named.chain(split.as_deref()).find(|name| !name.is_empty());
    let size = metadata("size").and_then(|size| size.pair().ok());
    reader.add_page(file, image, size).premultiplied =
        metadata("premultiplyAlpha").is_some_and(Value::is_true);

    let related = metadata("relatedMultiPacks")
        .into_iter()
        .flat_map(Value::strings);
    reader
        .sheet
        .related
        .extend(related.map(|related| path::resolve(file, related)));
    frames
        .entries()
        .try_for_each(|entry| reader.add_frame(file, text, xml::written(entry.node), frame(entry)?))
}

fn frame(entry: Value<'_>) -> Result<Frame> {
    let pair = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| entry.get(key).filter(|pair| !pair.text().is_empty()))
            .map(Value::pair)
            .transpose()
    };
    let split_pair = |x: &str, y: &str| -> Result<Option<Vec2>> {
        entry
            .get(x)
            .zip(entry.get(y))
            .map(|(x, y)| Ok(Vec2::new(x.numbers::<1>()?[0], y.numbers::<1>()?[0])))
            .transpose()
    };
    let (min, size) = match entry.get("textureRect").or_else(|| entry.get("frame")) {
        Some(rect) => {
            let [x, y, width, height] = rect.numbers()?;
            // Exporters disagree on whether a rotated `textureRect` is upright; `spriteSize` always is.
            (Vec2::new(x, y), pair(&["spriteSize"])?.unwrap_or(Vec2::new(width, height)))
        }
        None => split_pair("x", "y")?.zip(split_pair("width", "height")?).ok_or_else(|| {
            entry.wrong("a frame with `frame`, with `textureRect`, or with `x`, `y`, `width` and `height`")
        })?,
    };
    let is_rotated = ["textureRotated", "rotated"]
        .iter()
        .find_map(|key| entry.get(key))
        .is_some_and(Value::is_true);
    let offset = pair(&["spriteOffset", "offset"])?
        .or(split_pair("offsetX", "offsetY")?)
        .unwrap_or_default();
    let whole = pair(&["spriteSourceSize", "sourceSize"])?
        .or(split_pair("originalWidth", "originalHeight")?);
    let whole = whole
        .map(Vec2::abs)
        .filter(|whole| whole.min_element() > 0.0)
        .unwrap_or(size);

    let mut frame = Frame::new(
        entry.key,
        min,
        size,
        if is_rotated {
            Rotation::Clockwise
        } else {
            Rotation::None
        },
    );
    frame.size = whole;
    frame.trim = (whole - size) / 2.0 + offset.with_y(-offset.y);
    frame.pivot = pair(&["anchor"])?.map(|anchor| anchor.with_y(1.0 - anchor.y) * whole);
    let center = entry.get("centerRect").map(Value::numbers).transpose()?;
    frame.center = center.map(|[x, y, width, height]| Rect::new(x, y, width, height));
    frame.aliases = entry
        .get("aliases")
        .into_iter()
        .flat_map(Value::strings)
        .map(String::from)
        .collect();
    if let Some(triangles) = entry
        .get("triangles")
        .filter(|triangles| !triangles.text().is_empty())
    {
        let (positions, texels) = (
            entry.required("vertices")?.list()?,
            entry.required("verticesUV")?.list()?,
        );
        let outline = outline(
            positions.as_chunks().0,
            texels.as_chunks().0,
            triangles.list()?.as_chunks().0,
        );
        frame.outline = Some(
            outline.ok_or_else(|| triangles.wrong("indexes into `vertices` and `verticesUV`"))?,
        );
    }
    Ok(frame)
}

/// A value of a dictionary, with its key.
#[derive(Clone, Copy)]
struct Value<'a> {
    file: &'a str,
    /// The file's text.
    whole: &'a str,
    key: &'a str,
    node: Node<'a, 'a>,
}

impl<'a> Value<'a> {
    fn entries(self) -> impl Iterator<Item = Self> {
        let keys = self.node.children().filter(|node| node.has_tag_name("key"));
        keys.filter_map(move |key| {
            Some(Self {
                key: key.text().unwrap_or_default(),
                node: key.next_sibling_element()?,
                ..self
            })
        })
    }

    fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|entry| entry.key == key)
    }

    fn required(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| {
            xml::diagnostic(
                self.file,
                self.whole,
                self.node,
                format_args!("the <dict> has no `{key}`"),
            )
        })
    }

    fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    fn strings(self) -> impl Iterator<Item = &'a str> {
        self.node
            .children()
            .filter(Node::is_element)
            .filter_map(|item| item.text())
    }

    fn is_true(self) -> bool {
        self.node.has_tag_name("true")
            || ["true", "yes", "1"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(self.text()))
    }

    /// The numbers of `7`, `1 2 3` or `{{1,2},{3,4}}`.
    fn list(self) -> Result<Vec<f32>> {
        check_memory(self.file, self.text(), || {
            self.text().len().saturating_mul(32)
        })?;
        let words = self
            .text()
            .split(|letter: char| matches!(letter, '{' | '}' | ',') || letter.is_whitespace());
        words
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().map_err(|_| self.wrong("numbers")))
            .collect()
    }

    fn numbers<const N: usize>(self) -> Result<[f32; N]> {
        self.list()?
            .try_into()
            .map_err(|_| self.wrong(&format!("{N} number{}", if N == 1 { "" } else { "s" })))
    }

    fn pair(self) -> Result<Vec2> {
        self.numbers().map(Vec2::from_array)
    }

    fn wrong(self, expected: &str) -> kelapa_source::Diagnostic {
        let (key, kind, text) = (self.key, self.node.tag_name().name(), self.text());
        xml::diagnostic(
            self.file,
            self.whole,
            self.node,
            format_args!("`{key}` is <{kind}>{text:.60}; expected {expected}"),
        )
    }
}
