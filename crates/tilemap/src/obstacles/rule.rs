//! Which tiles and objects are obstacles.

use super::ObstacleError;
use crate::{LayerId, Map, Properties, Value};
use alloc::{string::String, vec::Vec};
use kelapa_core::Vec2;
use kelapa_source::Nearest;
use kelapa_tilemap_collision::{Collider, Kind, Layers, Shape, Side};

/// Picks tiles and objects, and says what kind of obstacle they are. Each goes by the first rule
/// that picks it.
///
/// ```
/// use kelapa_tilemap::{Rule, kelapa_tilemap_collision::Side};
///
/// let rules = [
///     Rule::all().with_class("ledge").one_way(Side::Top),
///     Rule::layer("traps").trigger().optional(),
///     Rule::layer("walls"),
/// ];
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    layer: Option<String>,
    class: Option<String>,
    property: Option<(String, Value)>,
    pub(super) cover: Cover,
    /// The part of a tile's or a rectangle's box that is in the way, within the unit square.
    pub(super) slope: Option<[Vec2; 4]>,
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
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    class: &'a str,
    properties: &'a Properties,
}

impl<'a> Labels<'a> {
    pub(super) fn new(class: &'a str, properties: &'a Properties) -> Self {
        Self { class, properties }
    }
}

impl Rule {
    /// Every tile and object of every layer, hidden or not, as a solid.
    pub fn all() -> Self {
        Self {
            layer: None,
            class: None,
            property: None,
            cover: Cover::default(),
            slope: None,
            kind: Kind::Solid,
            layers: Layers::DEFAULT,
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

    /// Only those whose property [matches](Value::matches) this value. The nearest of the collision
    /// shape, the tile or object, and the layer that has the property decides.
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

    /// Only the cells of an IntGrid that hold this value. [`with_class`](Self::with_class) picks
    /// them by the value's name.
    pub fn with_value(self, value: u32) -> Self {
        self.with_property("value", i64::from(value))
    }

    /// Only the tiles that have this tag, which is a property that is true.
    pub fn with_tag(self, tag: &str) -> Self {
        self.with_property(tag, true)
    }

    /// A whole tile or a rectangle is a floor that fills so much of its height at its left and
    /// right sides: `slope(0.0, 1.0)` rises to the right. A tile's flips mirror it.
    pub fn slope(self, left: f32, right: f32) -> Self {
        self.with_edge(1.0, 1.0 - left, 1.0 - right)
    }

    /// As [`slope`](Self::slope), hanging from the top.
    pub fn ceiling_slope(self, left: f32, right: f32) -> Self {
        self.with_edge(0.0, left, right)
    }

    /// Fills the unit square between a level line at `base` and one from `left` to `right`.
    fn with_edge(self, base: f32, left: f32, right: f32) -> Self {
        let corners = [(0.0, base), (0.0, left), (1.0, right), (1.0, base)];
        let inside = |corner: (f32, f32)| Vec2::from(corner).max(Vec2::ZERO).min(Vec2::ONE);
        Self {
            slope: Some(corners.map(inside)),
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

    /// Allows a map to have no such layer, class or property. Otherwise that is taken for a
    /// misspelling.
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
            let classes = || all_labels(map).map(|labels| labels.class);
            expect_among("class", class, classes)?;
        }
        if let Some((property, _)) = &self.property {
            let properties = || all_labels(map).flat_map(|labels| labels.properties.iter());
            expect_among("property", property, || properties().map(|(name, _)| name))?;
        }
        Ok(())
    }

    /// Whether each layer of the map is one that the rule looks at.
    pub(super) fn layers_of(&self, map: &Map) -> Vec<bool> {
        let Some(name) = &self.layer else {
            return alloc::vec![true; map.layers.len()];
        };
        let named: Vec<LayerId> = map.layers_named(name).collect();
        let is_named = |id: LayerId| named.binary_search(&id).is_ok();
        let is_looked_at = |id: LayerId| map.lineage(id).any(is_named);
        map.layer_ids().map(is_looked_at).collect()
    }

    /// Whether it picks something with these labels, nearest first.
    pub(super) fn picks(&self, labels: &[Labels<'_>]) -> bool {
        if let Some(wanted) = &self.class
            && labels.iter().all(|holder| holder.class != wanted)
        {
            return false;
        }
        let Some((name, wanted)) = &self.property else {
            return true;
        };
        let nearest = labels.iter().find_map(|holder| holder.properties.get(name));
        nearest.is_some_and(|value| value.matches(wanted))
    }

    pub(super) fn collider(&self, shape: Shape) -> Collider {
        Collider::new(shape, self.kind).on(self.layers)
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
    let tiles = map
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.tiles.values());
    let shapes = tiles.clone().flat_map(|tile| &tile.shapes);
    let objects = map.objects().chain(shapes);

    let of_layers = map
        .layers
        .iter()
        .map(|layer| Labels::new(&layer.class, &layer.properties));
    let of_tiles = tiles.map(|tile| Labels::new(&tile.class, &tile.properties));
    let of_objects = objects.map(|object| Labels::new(&object.class, &object.properties));
    of_layers.chain(of_tiles).chain(of_objects)
}
