//! The JSON dialect: TMJ, TSJ and TJ, in the forms from before and after Tiled 1.2.

use super::node::{Content, ImageFields, Node, Property, Result};
use super::scalar::Scalar;
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use core::fmt::Display;
use kelapa_core::Vec2;
use kelapa_source::{Diagnostic, FileLimits, json::Value};

/// The cells of a layer or a chunk take four bytes each, and have a limit of their own.
pub(super) fn parse<'a>(file: &str, text: &'a str, limits: FileLimits) -> Result<Value<'a>> {
    Value::parse_with_cells(file, text, limits, &["layers", "chunks"], "data")
}

/// A value, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    file: &'a str,
    text: &'a str,
    /// A key of this value or the one that it stands under, which is how a fault finds its line.
    near: &'a str,
    value: &'a Value<'a>,
}

impl<'a> Entry<'a> {
    pub(super) fn root(file: &'a str, text: &'a str, value: &'a Value<'a>) -> Self {
        Self {
            file,
            text,
            near: "",
            value,
        }
    }

    fn get(self, key: &str) -> Option<Self> {
        // Of two equal keys, the later counts.
        let mut entries = self.value.entries().iter();
        let (near, value) = entries.rfind(|(known, _)| known == key)?;
        if matches!(value, Value::Null) {
            return None;
        }
        Some(Self {
            near,
            value,
            ..self
        })
    }

    /// The items of an array.
    fn elements(self) -> impl Iterator<Item = Self> {
        self.value.items().iter().map(move |value| {
            let near = value.entries().first().map_or(self.near, |(key, _)| key);
            Self {
                near,
                value,
                ..self
            }
        })
    }

    /// The keys and values of an object.
    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.entries().iter().map(move |(key, value)| {
            let near: &str = key;
            (
                near,
                Self {
                    near,
                    value,
                    ..self
                },
            )
        })
    }

    /// The keys and values of the object under `key`.
    fn object(self, key: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        self.get(key).into_iter().flat_map(Self::entries)
    }

    fn array(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::elements)
    }

    fn as_scalar(self) -> Option<Scalar<'a>> {
        match self.value {
            Value::Bool(flag) => Some(Scalar::Bool(*flag)),
            Value::Number(number) => Some(Scalar::Number(*number)),
            Value::Text(text) => Some(Scalar::Text(text)),
            _ => None,
        }
    }

    /// A bare value as a property. Only an object or an array shows its type.
    fn as_value(self, name: &'a str, kind: Option<&'a str>) -> Property<'a, Self> {
        let evident = match self.value {
            Value::Map(_) => Some("class"),
            Value::List(_) => Some("list"),
            _ => None,
        };
        Property {
            name,
            kind: kind.or(evident),
            class: None,
            scalar: self.as_scalar(),
            node: self,
        }
    }

    /// An object with `name`, `type` and `value`.
    fn as_property(self) -> Property<'a, Self> {
        let value = self.get("value").unwrap_or(Self {
            value: &Value::Null,
            ..self
        });
        let class = self
            .text("propertytype")
            .or_else(|| self.text("propertyType"));
        Property {
            class,
            ..value.as_value(self.text("name").unwrap_or_default(), self.text("type"))
        }
    }

    /// An array of properties, or an object of bare values whose types stand apart.
    fn as_properties(self, types: Option<Self>) -> Vec<Property<'a, Self>> {
        let mut properties: Vec<_> = self.elements().map(Self::as_property).collect();
        // Looking each name up in the object itself would take quadratic time.
        let types: BTreeMap<&str, Self> = types.into_iter().flat_map(Self::entries).collect();
        for (name, value) in self.entries() {
            let kind = types.get(name).and_then(|kind| kind.value.as_str());
            properties.push(value.as_value(name, kind.filter(|kind| !kind.is_empty())));
        }
        properties
    }

    /// An item of a list, which has either a type and a value or only a value.
    fn as_item(self) -> Property<'a, Self> {
        if self.get("value").is_some() {
            self.as_property()
        } else {
            self.as_value("", None)
        }
    }

    /// A number with no fraction, in the range of `T`.
    fn as_whole<T: TryFrom<i64>>(self) -> Option<T> {
        match self.value {
            Value::Number(number) => Scalar::Number(*number).whole(),
            _ => None,
        }
    }
}

impl<'a> Node<'a> for Entry<'a> {
    fn diagnostic(self, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.file, message).at_part(self.text, self.near)
    }

    fn at_attribute(self, name: &str) -> Self {
        self.get(name).unwrap_or(self)
    }

    fn file(self) -> &'a str {
        self.file
    }

    fn root_kind(self) -> &'a str {
        let has = |key: &str| self.get(key).is_some();
        match self.text("type") {
            Some(kind) => kind,
            None if has("layers") && has("tilewidth") => "map",
            None if has("tilewidth") => "tileset",
            None if has("object") => "template",
            None => "other JSON",
        }
    }

    fn scalar(self, name: &str) -> Option<Scalar<'a>> {
        self.get(name)?.as_scalar()
    }

    fn child(self, name: &str) -> Option<Self> {
        self.get(name)
    }

    fn list(self, _: &'static str, key: &'static str) -> impl Iterator<Item = Self> {
        self.array(key)
    }

    fn layers(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.array("layers")
            .map(|layer| (layer.text("type").unwrap_or_default(), layer))
    }

    fn layer_data(self) -> Option<Self> {
        Some(self)
    }

    fn content(self) -> Result<Content<'a>> {
        let Some(data) = self.get("data") else {
            return Ok(Content::Absent);
        };
        match data.value {
            Value::Text(text) => Ok(Content::Text(Cow::Borrowed(text))),
            Value::Cells(gids) => Ok(Content::Numbers(Cow::Borrowed(gids))),
            Value::List(items) if items.is_empty() => Ok(Content::Absent),
            _ => {
                let is_wrong = |item: Self| item.as_whole::<u32>().is_none();
                let cell = data.elements().position(is_wrong).unwrap_or(0);
                Err(data.diagnostic(format_args!(
                    "cell {cell} is wrong; expected base64 text, or an array of whole numbers from 0 to 4294967295"
                )))
            }
        }
    }

    fn tiles(self) -> impl Iterator<Item = (Option<Scalar<'a>>, Self)> {
        let listed = self.array("tiles").map(|tile| (tile.scalar("id"), tile));
        // Before Tiled 1.2, the tiles are an object with their ids as keys.
        let keyed = self
            .object("tiles")
            .map(|(id, tile)| (Some(Scalar::Text(id)), tile));
        listed.chain(keyed)
    }

    fn loose_tile_properties(self) -> Vec<(Scalar<'a>, Vec<Property<'a, Self>>)> {
        let types: BTreeMap<&str, Self> = self.object("tilepropertytypes").collect();
        let mut tiles = Vec::new();
        for (id, values) in self.object("tileproperties") {
            let properties = values.as_properties(types.get(id).copied());
            tiles.push((Scalar::Text(id), properties));
        }
        tiles
    }

    fn animation(self) -> impl Iterator<Item = Self> {
        self.array("animation")
    }

    fn wang_sets(self) -> impl Iterator<Item = Self> {
        self.array("wangsets")
    }

    fn wang_id(self) -> Option<[u8; 8]> {
        let numbers = self.get("wangid")?.elements().map(Self::as_whole);
        let numbers: Vec<u8> = numbers.collect::<Option<_>>()?;
        numbers.try_into().ok()
    }

    fn terrain(self) -> Option<[Option<u8>; 4]> {
        let items = self.get("terrain")?.elements();
        let corners: Vec<_> = items.map(|item| item.as_scalar()?.whole()).collect();
        corners.try_into().ok()
    }

    fn image(self) -> Option<ImageFields<'a, Self>> {
        let image = self.text("image")?;
        let base64 = image
            .strip_prefix("data:")
            .and_then(|url| url.split_once(";base64,"))
            .map(|(_, data)| data);
        Some(ImageFields {
            path: base64.is_none().then_some(image),
            base64,
            size: [self.scalar("imagewidth"), self.scalar("imageheight")],
            color_key: (self, "transparentcolor"),
        })
    }

    fn is_marked(self, shape: &str) -> bool {
        self.scalar(shape).and_then(Scalar::flag) == Some(true)
    }

    fn points(self, shape: &str) -> Result<Option<Vec<Vec2>>> {
        let Some(shape) = self.get(shape) else {
            return Ok(None);
        };
        let points = shape
            .elements()
            .map(|point| point.pair("x", "y", Vec2::ZERO));
        Ok(Some(points.collect::<Result<_>>()?))
    }

    fn words(self) -> &'a str {
        self.text("text").unwrap_or_default()
    }

    fn properties(self) -> Vec<Property<'a, Self>> {
        self.get("properties")
            .map(|list| list.as_properties(self.get("propertytypes")))
            .unwrap_or_default()
    }

    fn members(self) -> Vec<Property<'a, Self>> {
        self.as_properties(None)
    }

    fn items(self) -> Vec<Property<'a, Self>> {
        self.elements().map(Self::as_item).collect()
    }

    fn classes(self) -> Option<BTreeMap<&'a str, Vec<Property<'a, Self>>>> {
        let is_project = self.get("folders").or(self.get("propertyTypes")).is_some();
        if !is_project && !matches!(self.value, Value::List(_)) {
            return None;
        }
        let mut classes = BTreeMap::new();
        // A project holds the array that an exported file is. Its enums have no members.
        for class in self.elements().chain(self.array("propertyTypes")) {
            let members = class.get("members").or(class.get("properties"));
            if let (Some(name), Some(members)) = (class.text("name"), members) {
                classes.insert(name, members.members());
            }
        }
        Some(classes)
    }
}
