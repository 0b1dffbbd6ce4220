//! cocos property lists. Each frame is read by the keys that it has, since `format` is often absent or wrong.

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
    for entry in frames.entries() {
        reader.add_frame(file, text, entry.element.written(), frame(entry, limits)?)?;
    }
    Ok(())
}

fn frame(entry: Value<'_>, limits: FileLimits) -> Result<Frame> {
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
        let positions = entry.required("vertices")?.list(limits)?;
        let texels = entry.required("verticesUV")?.list(limits)?;
        let outline = outline(
            positions.as_chunks().0,
            texels.as_chunks().0,
            triangles.list(limits)?.as_chunks().0,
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
