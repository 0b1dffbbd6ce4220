//! The XML dialect: TMX, TSX and TX.

use super::node::{Content, ImageFields, Node, Property, Result, Scalar};
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use core::fmt::Display;
use kelapa_core::Vec2;
use kelapa_source::{Diagnostic, xml};

/// The parser would drop the CRs that Tiled writes on Windows too, but a byte at a time.
pub(super) fn with_bare_line_ends(text: &str) -> Cow<'_, str> {
    if text
        .split_once('\n')
        .is_some_and(|(first, _)| first.ends_with('\r'))
    {
        text.lines().flat_map(|line| [line, "\n"]).collect()
    } else {
        text.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    file: &'a str,
    text: &'a str,
    node: xml::Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub(super) fn root(file: &'a str, text: &'a str, document: &'a xml::Document<'a>) -> Self {
        Self {
            file,
            text,
            node: document.root_element(),
        }
    }

    fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        self.node
            .children()
            .filter(xml::Node::is_element)
            .map(move |node| Self { node, ..self })
    }

    fn named(self, name: &str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.name() == name)
    }

    fn as_property(self) -> Property<'a, Self> {
        let text = || self.node.text().map(Scalar::Text);
        Property {
            name: self.text("name").unwrap_or_default(),
            kind: self.text("type"),
            class: self.text("propertytype"),
            scalar: self
                .scalar("value")
                .or_else(|| self.scalar("default"))
                .or_else(text),
            node: self,
        }
    }
}

impl<'a> Node<'a> for Element<'a> {
    fn diagnostic(self, message: impl Display) -> Diagnostic {
        xml::diagnostic(
            self.file,
            self.text,
            self.node,
            format_args!("<{}>: {message}", self.name()),
        )
    }

    fn file(self) -> &'a str {
        self.file
    }

    fn root_kind(self) -> &'a str {
        self.name()
    }

    fn scalar(self, name: &str) -> Option<Scalar<'a>> {
        self.node
            .attributes()
            .find(|attribute| attribute.name() == name)
            .map(|found| Scalar::Text(found.value()))
    }

    fn child(self, name: &str) -> Option<Self> {
        self.named(name).next()
    }

    fn list(self, element: &'static str, _: &'static str) -> impl Iterator<Item = Self> {
        self.named(element)
    }

    fn layers(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.elements().filter_map(|child| match child.name() {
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
        let parts = self
            .node
            .children()
            .filter(xml::Node::is_text)
            .filter_map(|part| part.text());
        let text = parts.map(Cow::Borrowed).reduce(|text, part| text + part);
        Ok(text
            .filter(|text| !text.trim_start().is_empty())
            .map_or(Content::Absent, Content::Text))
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
        let text = self.text("wangid")?;
        if !text.contains(',') {
            // Before Tiled 1.5 it is one hexadecimal number, whose last digit is the top edge.
            let digits = u32::from_str_radix(text.trim_start_matches("0x"), 16).ok()?;
            return Some(core::array::from_fn(|place| {
                (digits >> (4 * place) & 0xf) as u8
            }));
        }
        text.split(',')
            .map(|number| number.trim().parse().ok())
            .collect::<Option<Vec<u8>>>()?
            .try_into()
            .ok()
    }

    fn terrain(self) -> Option<[Option<u8>; 4]> {
        let corners: Vec<_> = self
            .text("terrain")?
            .split(',')
            .map(|index| index.trim().parse().ok())
            .collect();
        corners.try_into().ok()
    }

    fn image(self) -> Option<ImageFields<'a, Self>> {
        let image = self.child("image")?;
        Some(ImageFields {
            path: image.text("source"),
            base64: image.child("data").and_then(|data| data.node.text()),
            size: [image.scalar("width"), image.scalar("height")],
            color_key: (image, "trans"),
        })
    }

    fn is_plain_box(self) -> bool {
        self.elements().all(|child| child.name() == "properties")
    }

    fn is_marked(self, shape: &str) -> bool {
        self.child(shape).is_some()
    }

    fn points(self, shape: &str) -> Result<Option<Vec<Vec2>>> {
        let Some(shape) = self.child(shape) else {
            return Ok(None);
        };
        let point = |pair: &str| {
            let point = pair
                .split_once(',')
                .and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
            point.filter(|point| point.is_finite()).ok_or_else(|| {
                shape.diagnostic(format_args!(
                    "`points` holds `{pair:.60}`; expected two numbers such as `3,-4.5`"
                ))
            })
        };
        shape
            .text("points")
            .unwrap_or_default()
            .split_whitespace()
            .map(point)
            .collect::<Result<_>>()
            .map(Some)
    }

    fn words(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    fn properties(self) -> Vec<Property<'a, Self>> {
        self.named("properties")
            .flat_map(|list| list.named("property"))
            .map(Self::as_property)
            .collect()
    }

    fn members(self) -> Vec<Property<'a, Self>> {
        self.properties()
    }

    fn items(self) -> Vec<Property<'a, Self>> {
        self.named("item").map(Self::as_property).collect()
    }

    fn classes(self) -> Option<BTreeMap<&'a str, Vec<Property<'a, Self>>>> {
        let class = |class: Self| {
            Some((
                class.text("name")?,
                class.named("property").map(Self::as_property).collect(),
            ))
        };
        (self.name() == "objecttypes").then(|| self.named("objecttype").filter_map(class).collect())
    }
}
