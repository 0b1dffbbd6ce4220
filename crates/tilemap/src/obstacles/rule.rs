//! Which tiles and objects are obstacles.

use super::ObstacleError;
use crate::{Layer, LayerId, Map, Properties, Value};
use alloc::{string::String, vec::Vec};
use kelapa_source::Nearest;
use kelapa_tilemap_collision::{Collider, Kind, Layers, Shape, Side};

/// Picks tiles and objects, and says what kind of obstacle they are. Each goes by the first rule that picks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    layer: Option<String>,
    class: Option<String>,
    property: Option<(String, Value)>,
    pub(super) cover: Cover,
    kind: Kind,
    layers: Layers,
    is_optional: bool,
}

/// How much of a tile is in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cover {
    /// Its collision shapes or, if it has none, all of it.
    #[default]
    ShapesOrWhole,
    /// Only its collision shapes.
    Shapes,
    /// All of its cell, or of its box if it is an object.
    Whole,
}

/// The class and properties of a collision shape, a tile, an object or a layer.
pub(super) type Labels<'a> = (&'a str, &'a Properties);

impl Rule {
    /// Every tile and object of every layer, hidden or not, as a solid.
    pub fn all() -> Self {
        let (kind, layers) = (Kind::Solid, Layers::DEFAULT);
        Self {
            layer: None,
            class: None,
            property: None,
            cover: Cover::default(),
            kind,
            layers,
            is_optional: false,
        }
    }

    /// The tiles and objects of the layers or groups with this name or path.
    pub fn layer(name: &str) -> Self {
        Self {
            layer: Some(name.into()),
            ..Self::all()
        }
    }

    /// Only those whose property [matches](Value::matches) this value. The nearest of the collision shape, the tile
    /// or object, and the layer that has the property decides.
    pub fn with_property(self, name: &str, value: impl Into<Value>) -> Self {
        Self {
            property: Some((name.into(), value.into())),
            ..self
        }
    }

    /// Only where the collision shape, the tile or object, or the layer has this class.
    pub fn with_class(self, class: &str) -> Self {
        Self {
            class: Some(class.into()),
            ..self
        }
    }

    /// Sets how much of a tile is in the way.
    pub fn cover(self, cover: Cover) -> Self {
        Self { cover, ..self }
    }

    /// They block only what comes at this side of the screen, however a tile is flipped.
    pub fn one_way(self, side: Side) -> Self {
        Self {
            kind: Kind::OneWay(side),
            ..self
        }
    }

    /// They block nothing, and are reported when overlapped.
    pub fn trigger(self) -> Self {
        Self {
            kind: Kind::Trigger,
            ..self
        }
    }

    /// Puts them on these collision layers.
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Allows a map to have no such layer, class or property. Otherwise that is taken for a misspelling.
    pub fn optional(self) -> Self {
        Self {
            is_optional: true,
            ..self
        }
    }

    /// Refuses a rule that names what the map does not have.
    pub(super) fn check(&self, map: &Map) -> Result<(), ObstacleError> {
        if self.is_optional {
            return Ok(());
        }
        if let Some(layer) = &self.layer {
            map.layer_id(layer).map_err(ObstacleError::UnknownLayer)?;
        }
        if let Some(class) = &self.class {
            expect_among("class", class, || all_labels(map).map(|(class, _)| class))?;
        }
        let Some((property, _)) = &self.property else {
            return Ok(());
        };
        expect_among("property", property, || {
            all_labels(map)
                .flat_map(|(_, all)| all.iter())
                .map(|(name, _)| name)
        })
    }

    /// Whether each layer of the map is one that the rule looks at.
    pub(super) fn layers_of(&self, map: &Map) -> Vec<bool> {
        let Some(name) = &self.layer else {
            return alloc::vec![true; map.layers.len()];
        };
        let named: Vec<LayerId> = map.layers_named(name).collect();
        map.layer_ids()
            .map(|id| map.lineage(id).any(|id| named.binary_search(&id).is_ok()))
            .collect()
    }

    /// Whether it picks something with these labels, nearest first.
    pub(super) fn picks(&self, labels: &[Labels<'_>]) -> bool {
        let nearest = |name: &str| {
            labels
                .iter()
                .find_map(|(_, properties)| properties.get(name))
        };
        self.class
            .as_ref()
            .is_none_or(|wanted| labels.iter().any(|(class, _)| class == wanted))
            && self.property.as_ref().is_none_or(|(name, wanted)| {
                nearest(name).is_some_and(|value| value.matches(wanted))
            })
    }

    pub(super) fn collider(&self, shape: Shape) -> Collider {
        Collider {
            shape,
            kind: self.kind,
            layers: self.layers,
        }
    }
}

fn expect_among<'a, I>(
    what: &'static str,
    name: &str,
    known: impl Fn() -> I,
) -> Result<(), ObstacleError>
where
    I: Iterator<Item = &'a str>,
{
    if known().any(|known| known == name) {
        return Ok(());
    }
    Err(ObstacleError::UnknownLabel {
        what,
        name: name.into(),
        nearest: Nearest::new(name, known()),
    })
}

fn all_labels(map: &Map) -> impl Iterator<Item = Labels<'_>> {
    let tiles = || {
        map.tilesets
            .iter()
            .flat_map(|tileset| tileset.tiles.values())
    };
    let objects = map
        .layers
        .iter()
        .flat_map(Layer::objects)
        .chain(tiles().flat_map(|tile| &tile.shapes));
    let labels = map
        .layers
        .iter()
        .map(|layer| (layer.class.as_str(), &layer.properties));
    let labels = labels.chain(tiles().map(|tile| (tile.class.as_str(), &tile.properties)));
    labels.chain(objects.map(|object| (object.class.as_str(), &object.properties)))
}
