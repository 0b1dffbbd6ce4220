//! cocos property lists. Each frame is read by the keys that it has, since `format` is often absent
//! or wrong.

use super::{Reader, Result, outline};
use crate::Frame;
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Rect, Rotation, Vec2};
use kelapa_source::xml::{self, Element};
use kelapa_source::{Diagnostic, FileLimits, path};

pub(super) fn is_sheet(text: &str) -> bool {
    // An animation has `frames` too, but as an array.
    matches!(xml::root_name(text), Some("plist" | "dict"))
        && text
            .split(">frames</key>")
            .skip(1)
            .any(|value| !value.trim_start().starts_with("<array"))
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let limits = reader.limits.files;
    let document = xml::parse_with(file, text, limits)?;
    let root = Element::root(file, text, &document);
    let dictionary = root.descendants().find(|element| element.name() == "dict");
    let root = Value {
        key: "",
        element: dictionary.unwrap_or(root),
    };
    let frames = root.required("frames")?;
    if frames.element.name() != "dict" {
        return Err(frames.wrong("a <dict> of frames by name"));
    }

    let metadata = |key: &str| root.get("metadata")?.get(key);
    let image = root.get("metadata").and_then(image_name);
    let size = metadata("size").and_then(|size| size.pair().ok());
    let page = reader.add_page(file, image.as_deref(), size);
    page.premultiplied = metadata("premultiplyAlpha").is_some_and(Value::is_true);
    if let Some(related) = metadata("relatedMultiPacks") {
        let paths = related.strings().map(|name| path::resolve(file, name));
        reader.sheet.related.extend(paths);
    }
    for entry in frames.entries() {
        reader.add_frame(file, text, entry.element.written(), frame(entry, limits)?)?;
    }
    Ok(())
}

fn image_name(metadata: Value<'_>) -> Option<String> {
    if let Some(name) = metadata.first_given(&["textureFileName", "realTextureFileName"]) {
        return Some(name.text().into());
    }
    // Zwoptex splits the name in two.
    let target = metadata.get("target")?;
    let name = target.get("textureFileName")?.text();
    let extension = target.get("textureFileExtension")?.text();
    Some(format!("{name}{extension}"))
}

fn frame(entry: Value<'_>, limits: FileLimits) -> Result<Frame> {
    let (min, size) = corner_and_size(entry)?;
    let rotated = entry.get("textureRotated").or_else(|| entry.get("rotated"));
    let rotation = if rotated.is_some_and(Value::is_true) {
        Rotation::Clockwise
    } else {
        Rotation::None
    };
    let mut frame = Frame::new(entry.key, min, size, rotation);

    let offset = entry.pair_under(&["spriteOffset", "offset"])?;
    let offset = offset
        .or(entry.split_pair("offsetX", "offsetY")?)
        .unwrap_or_default();
    let whole = entry.pair_under(&["spriteSourceSize", "sourceSize"])?;
    let whole = whole.or(entry.split_pair("originalWidth", "originalHeight")?);
    if let Some(whole) = whole.map(Vec2::abs)
        && whole.min_element() > 0.0
    {
        frame.size = whole;
    }
    // The offset is from the middle of the original to that of the stored part. It and the anchor
    // have y up.
    frame.trim = (frame.size - size) / 2.0 + offset.with_y(-offset.y);
    if let Some(anchor) = entry.pair_under(&["anchor"])? {
        frame.pivot = Some(anchor.with_y(1.0 - anchor.y) * frame.size);
    }
    if let Some(center) = entry.get("centerRect") {
        let [x, y, width, height] = center.numbers()?;
        frame.center = Some(Rect::new(x, y, width, height));
    }
    if let Some(aliases) = entry.get("aliases") {
        frame.aliases = aliases.strings().map(String::from).collect();
    }
    if let Some(triangles) = entry.first_given(&["triangles"]) {
        let positions = entry.required("vertices")?.list(limits)?;
        let texels = entry.required("verticesUV")?.list(limits)?;
        let outline = outline(
            positions.as_chunks().0,
            texels.as_chunks().0,
            triangles.list(limits)?.as_chunks().0,
        );
        let wrong = || triangles.wrong("indexes into `vertices` and `verticesUV`");
        frame.outline = Some(outline.ok_or_else(wrong)?);
    }
    Ok(frame)
}

/// Where a frame's stored pixels start, and their size when upright.
fn corner_and_size(entry: Value<'_>) -> Result<(Vec2, Vec2)> {
    if let Some(rect) = entry.get("textureRect").or_else(|| entry.get("frame")) {
        let [x, y, width, height] = rect.numbers()?;
        // Exporters disagree on whether a rotated `textureRect` is upright; `spriteSize` always is.
        let size = entry.pair_under(&["spriteSize"])?;
        return Ok((Vec2::new(x, y), size.unwrap_or(Vec2::new(width, height))));
    }
    let corner = entry.split_pair("x", "y")?;
    let size = entry.split_pair("width", "height")?;
    let expected =
        "a frame with `frame`, with `textureRect`, or with `x`, `y`, `width` and `height`";
    corner.zip(size).ok_or_else(|| entry.wrong(expected))
}

/// A value of a dictionary, with its key.
#[derive(Clone, Copy)]
struct Value<'a> {
    key: &'a str,
    element: Element<'a>,
}

impl<'a> Value<'a> {
    fn entries(self) -> impl Iterator<Item = Self> {
        self.element.named("key").filter_map(|key| {
            Some(Self {
                key: key.text().unwrap_or_default(),
                element: key.next_sibling()?,
            })
        })
    }

    fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|entry| entry.key == key)
    }

    /// The value of the first of these keys whose text is not empty.
    fn first_given(self, keys: &[&str]) -> Option<Self> {
        let mut values = keys.iter().filter_map(|key| self.get(key));
        values.find(|value| !value.text().is_empty())
    }

    fn pair_under(self, keys: &[&str]) -> Result<Option<Vec2>> {
        self.first_given(keys).map(Self::pair).transpose()
    }

    /// Two numbers that have a key each, as in format 0.
    fn split_pair(self, x: &str, y: &str) -> Result<Option<Vec2>> {
        let (Some(x), Some(y)) = (self.get(x), self.get(y)) else {
            return Ok(None);
        };
        let [x] = x.numbers()?;
        let [y] = y.numbers()?;
        Ok(Some(Vec2::new(x, y)))
    }

    fn required(self, key: &str) -> Result<Self> {
        let missing = || {
            self.element
                .diagnostic(format_args!("the <dict> has no `{key}`"))
        };
        self.get(key).ok_or_else(missing)
    }

    fn text(self) -> &'a str {
        self.element.text().unwrap_or_default().trim()
    }

    fn strings(self) -> impl Iterator<Item = &'a str> {
        self.element.children().filter_map(Element::text)
    }

    fn is_true(self) -> bool {
        self.element.name() == "true"
            || ["true", "yes", "1"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(self.text()))
    }

    /// The numbers of `7`, `1 2 3` or `{{1,2},{3,4}}`, as they are written.
    fn words(self) -> impl Iterator<Item = &'a str> {
        let is_separator =
            |letter: char| matches!(letter, '{' | '}' | ',') || letter.is_whitespace();
        self.text()
            .split(is_separator)
            .filter(|word| !word.is_empty())
    }

    fn parse(self, words: impl Iterator<Item = &'a str>) -> Result<Vec<f32>> {
        words
            .map(|word| word.parse().map_err(|_| self.wrong("numbers")))
            .collect()
    }

    fn list(self, limits: FileLimits) -> Result<Vec<f32>> {
        limits.check_values(self.element.file(), self.words())?;
        self.parse(self.words())
    }

    fn numbers<const N: usize>(self) -> Result<[f32; N]> {
        // One more is enough to tell that there are too many.
        let numbers = self.parse(self.words().take(N + 1))?;
        let plural = if N == 1 { "" } else { "s" };
        numbers
            .try_into()
            .map_err(|_| self.wrong(&format!("{N} number{plural}")))
    }

    fn pair(self) -> Result<Vec2> {
        self.numbers().map(Vec2::from_array)
    }

    fn wrong(self, expected: &str) -> Diagnostic {
        let key = self.key;
        let kind = self.element.name();
        let text = self.text();
        self.element.diagnostic(format_args!(
            "`{key}` is <{kind}>{text:.60}; expected {expected}"
        ))
    }
}
