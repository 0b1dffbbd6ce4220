//! The XML dialect: TMX, TSX and TX.

use super::node::{Content, ImageFields, Node, Property, Result};
use super::scalar::Scalar;
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use core::fmt::Display;
use kelapa_core::Vec2;
use kelapa_source::Diagnostic;
use kelapa_source::xml::{self, Element};

/// The parser would drop the CRs that Tiled writes on Windows too, but a byte at a time.
pub(super) fn with_bare_line_ends(text: &str) -> Cow<'_, str> {
    let first_line = text.split_once('\n').map(|(first, _)| first);
    if first_line.is_some_and(|line| line.ends_with('\r')) {
        text.lines().flat_map(|line| [line, "\n"]).collect()
    } else {
        text.into()
    }
}

/// An attribute that is not empty.
fn given<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.attribute(name).filter(|text| !text.is_empty())
}

fn as_property(element: Element<'_>) -> Property<'_, Element<'_>> {
    // Object types say `default`, and text of several lines is the element's content.
    let value = element
        .attribute("value")
        .or_else(|| element.attribute("default"))
        .or_else(|| element.text());
    Property {
        name: element.attribute("name").unwrap_or_default(),
        kind: given(element, "type"),
        class: given(element, "propertytype"),
        scalar: value.map(Scalar::Text),
        node: element,
    }
}

/// A point such as `3,-4.5`.
fn parse_point(pair: &str) -> Option<Vec2> {
    let (x, y) = pair.split_once(',')?;
    let point = Vec2::new(x.parse().ok()?, y.parse().ok()?);
    point.is_finite().then_some(point)
}

// Where `Element` has a method of the same name, a plain call means that one.
impl<'a> Node<'a> for Element<'a> {
    fn diagnostic(self, message: impl Display) -> Diagnostic {
        Element::diagnostic(self, format_args!("<{}>: {message}", self.name()))
    }

    fn file(self) -> &'a str {
        Element::file(self)
    }

    fn root_kind(self) -> &'a str {
        self.name()
    }

    fn scalar(self, name: &str) -> Option<Scalar<'a>> {
        self.attribute(name).map(Scalar::Text)
    }

    fn child(self, name: &str) -> Option<Self> {
        Element::child(self, name)
    }

    fn list(self, element: &'static str, _: &'static str) -> impl Iterator<Item = Self> {
        self.named(element)
    }

    fn layers(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.children().filter_map(|child| match child.name() {
            "layer" => Some(("tilelayer", child)),
            kind @ ("objectgroup" | "imagelayer" | "group") => Some((kind, child)),
            _ => None,
        })
    }

    fn layer_data(self) -> Option<Self> {
        self.child("data")
    }

    fn content(self) -> Result<Content<'a>> {
        if self.child("tile").is_some() {
            let gids = self
                .named("tile")
                .map(|tile| Ok(tile.count("gid")?.unwrap_or(0)));
            return Ok(Content::Numbers(gids.collect::<Result<_>>()?));
        }
        // A comment in the data splits its text.
        let text_nodes = self.node().children().filter(xml::Node::is_text);
        let parts = text_nodes.filter_map(|part| part.text()).map(Cow::Borrowed);
        let whole = self.passage().map(Cow::Borrowed);
        Ok(
            match whole.or_else(|| parts.reduce(|text, part| text + part)) {
                Some(text) if !text.trim_start().is_empty() => Content::Text(text),
                _ => Content::Absent,
            },
        )
    }

    fn tiles(self) -> impl Iterator<Item = (Option<Scalar<'a>>, Self)> {
        self.named("tile").map(|tile| (tile.scalar("id"), tile))
    }

    fn loose_tile_properties(self) -> Vec<(Scalar<'a>, Vec<Property<'a, Self>>)> {
        Vec::new()
    }

    fn animation(self) -> impl Iterator<Item = Self> {
        self.named("animation")
            .flat_map(|animation| animation.named("frame"))
    }

    fn wang_sets(self) -> impl Iterator<Item = Self> {
        self.named("wangsets")
            .flat_map(|sets| sets.named("wangset"))
    }

    fn wang_id(self) -> Option<[u8; 8]> {
        let text = given(self, "wangid")?;
        if !text.contains(',') {
            // Before Tiled 1.5 it is one hexadecimal number, whose last digit is the top edge.
            let digits = u32::from_str_radix(text.trim_start_matches("0x"), 16).ok()?;
            return Some(core::array::from_fn(|place| {
                (digits >> (4 * place) & 0xf) as u8
            }));
        }
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        let numbers: Vec<u8> = numbers.collect::<Option<_>>()?;
        numbers.try_into().ok()
    }

    fn terrain(self) -> Option<[Option<u8>; 4]> {
        let indexes = given(self, "terrain")?.split(',');
        let corners: Vec<_> = indexes.map(|index| index.trim().parse().ok()).collect();
        corners.try_into().ok()
    }

    fn image(self) -> Option<ImageFields<'a, Self>> {
        let image = self.child("image")?;
        Some(ImageFields {
            path: given(image, "source"),
            base64: image.child("data").and_then(Element::text),
            size: [image.scalar("width"), image.scalar("height")],
            color_key: (image, "trans"),
        })
    }

    fn is_plain_box(self) -> bool {
        self.children().all(|child| child.name() == "properties")
    }

    fn is_marked(self, shape: &str) -> bool {
        self.child(shape).is_some()
    }

    fn points(self, shape: &str) -> Result<Option<Vec<Vec2>>> {
        let Some(shape) = self.child(shape) else {
            return Ok(None);
        };
        let mut points = Vec::new();
        for pair in shape
            .attribute("points")
            .unwrap_or_default()
            .split_whitespace()
        {
            let Some(point) = parse_point(pair) else {
                let message = format_args!(
                    "`points` holds `{pair:.60}`; expected two numbers such as `3,-4.5`"
                );
                return Err(Node::diagnostic(shape, message));
            };
            points.push(point);
        }
        Ok(Some(points))
    }

    fn words(self) -> &'a str {
        self.text().unwrap_or_default()
    }

    fn properties(self) -> Vec<Property<'a, Self>> {
        self.named("properties")
            .flat_map(|list| list.named("property"))
            .map(as_property)
            .collect()
    }

    fn members(self) -> Vec<Property<'a, Self>> {
        self.properties()
    }

    fn items(self) -> Vec<Property<'a, Self>> {
        self.named("item").map(as_property).collect()
    }

    fn classes(self) -> Option<BTreeMap<&'a str, Vec<Property<'a, Self>>>> {
        if self.name() != "objecttypes" {
            return None;
        }
        let mut classes = BTreeMap::new();
        for class in self.named("objecttype") {
            if let Some(name) = given(class, "name") {
                classes.insert(name, class.named("property").map(as_property).collect());
            }
        }
        Some(classes)
    }
}
