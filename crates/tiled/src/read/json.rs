//! The JSON dialect: TMJ, TSJ and TJ, in the forms from before and after Tiled 1.2.

use super::json_tree::Json;
use super::node::{Content, ImageFields, Node, Property, Result, Scalar};
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use core::fmt::Display;
use kelapa_core::Vec2;
use kelapa_source::Diagnostic;

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    file: &'a str,
    text: &'a str,
    /// A key of this value or the one that it stands under, which is how a fault finds its line.
    near: &'a str,
    value: &'a Json<'a>,
}

impl<'a> Entry<'a> {
    pub(super) fn root(file: &'a str, text: &'a str, value: &'a Json<'a>) -> Self {
        Self {
            file,
            text,
            near: "",
            value,
        }
    }

    fn get(self, key: &str) -> Option<Self> {
        let (near, value) = self
            .value
            .entry(key)
            .filter(|(_, value)| !matches!(value, Json::Null))?;
        Some(Self {
            near,
            value,
            ..self
        })
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        let near =
            move |item: &'a Json<'a>| item.entries().first().map_or(self.near, |(key, _)| key);
        self.value.items().iter().map(move |value| Self {
            near: near(value),
            value,
            ..self
        })
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.entries().iter().map(move |(near, value)| {
            (
                &**near,
                Self {
                    near,
                    value,
                    ..self
                },
            )
        })
    }

    fn array(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::elements)
    }

    fn as_scalar(self) -> Option<Scalar<'a>> {
        match self.value {
            Json::Bool(flag) => Some(Scalar::Bool(*flag)),
            Json::Number(number) => Some(Scalar::Number(*number)),
            Json::String(text) => Some(Scalar::Text(text)),
            _ => None,
        }
    }

    /// A bare value as a property. Only an object or an array shows its type.
    fn as_value(self, name: &'a str, kind: Option<&'a str>) -> Property<'a, Self> {
        let evident = match self.value {
            Json::Object(_) => Some("class"),
            Json::Array(_) | Json::Counts(_) => Some("list"),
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
            value: &Json::Null,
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
        let bare = self
            .entries()
            .map(|(name, value)| value.as_value(name, types.and_then(|types| types.text(name))));
        self.elements().map(Self::as_property).chain(bare).collect()
    }
}

impl<'a> Node<'a> for Entry<'a> {
    fn diagnostic(self, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.file, message).at_part(self.text, self.near)
    }

    fn attribute(self, name: &str) -> Self {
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
            Json::String(text) => Ok(Content::Text(Cow::Borrowed(text))),
            Json::Counts(gids) => Ok(Content::Numbers(Cow::Borrowed(gids))),
            Json::Array(items) if items.is_empty() => Ok(Content::Absent),
            _ => {
                let is_gid = |item: &Self| matches!(item.as_scalar(), Some(gid @ Scalar::Number(_)) if gid.whole::<u32>().is_some());
                let cell = data.elements().position(|item| !is_gid(&item)).unwrap_or(0);
                Err(data.diagnostic(format_args!(
                    "cell {cell} is wrong; expected base64 text, or an array of whole numbers from 0 to 4294967295"
                )))
            }
        }
    }

    fn tiles(self) -> impl Iterator<Item = (Option<Scalar<'a>>, Self)> {
        let keyed = self
            .get("tiles")
            .into_iter()
            .flat_map(Self::entries)
            .map(|(id, tile)| (Some(Scalar::Text(id)), tile));
        self.array("tiles")
            .map(|tile| (tile.scalar("id"), tile))
            .chain(keyed)
    }

    fn loose_tile_properties(self) -> Vec<(Scalar<'a>, Vec<Property<'a, Self>>)> {
        let types = |id: &str| self.get("tilepropertytypes")?.get(id);
        let tiles = self
            .get("tileproperties")
            .into_iter()
            .flat_map(Self::entries);
        tiles
            .map(|(id, values)| (Scalar::Text(id), values.as_properties(types(id))))
            .collect()
    }

    fn animation(self) -> impl Iterator<Item = Self> {
        self.array("animation")
    }

    fn wang_sets(self) -> impl Iterator<Item = Self> {
        self.array("wangsets")
    }

    fn wang_id(self) -> Option<[u8; 8]> {
        let Json::Counts(numbers) = self.get("wangid")?.value else {
            return None;
        };
        numbers
            .iter()
            .map(|&number| number.try_into().ok())
            .collect::<Option<Vec<u8>>>()?
            .try_into()
            .ok()
    }

    fn terrain(self) -> Option<[Option<u8>; 4]> {
        let corners: Vec<_> = Node::items(self.get("terrain")?)
            .iter()
            .map(|item| item.scalar?.whole())
            .collect();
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
        let points = |shape: Self| {
            shape
                .elements()
                .map(|point| point.pair("x", "y", Vec2::ZERO))
                .collect()
        };
        self.get(shape).map(points).transpose()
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
        if let Json::Counts(numbers) = self.value {
            let scalars = numbers
                .iter()
                .map(|&number| Some(Scalar::Number(number.into())));
            return scalars
                .map(|scalar| Property {
                    name: "",
                    kind: None,
                    class: None,
                    scalar,
                    node: self,
                })
                .collect();
        }
        self.elements()
            .map(|item| {
                if item.get("value").is_some() {
                    item.as_property()
                } else {
                    item.as_value("", None)
                }
            })
            .collect()
    }

    fn classes(self) -> Option<BTreeMap<&'a str, Vec<Property<'a, Self>>>> {
        // A project holds the array that an exported file is.
        let is_project = self.get("folders").or(self.get("propertyTypes")).is_some();
        let types = self.elements().chain(self.array("propertyTypes"));
        let class = |class: Self| {
            Some((
                class.text("name")?,
                class.get("members").or(class.get("properties"))?.members(),
            ))
        };
        (is_project || matches!(self.value, Json::Array(_)))
            .then(|| types.filter_map(class).collect())
    }
}
