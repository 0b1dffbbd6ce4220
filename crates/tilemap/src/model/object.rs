//! Objects and their shapes.

use crate::{Properties, Text, Tile};
use alloc::{string::String, vec::Vec};
use core::f32::consts::FRAC_PI_2;
use kelapa_core::sync::Arc;
use kelapa_core::{Rect, Vec2};

/// An object of a layer, or a collision shape of a tile. Its template has been applied.
///
/// ```
/// use kelapa_tilemap::{Object, kelapa_core::Vec2};
///
/// let mut door = Object { name: "door".into(), size: Vec2::new(16.0, 32.0), ..Object::default() };
/// door.properties.set("locked", true);
/// assert_eq!(door.outline()[2], Vec2::new(16.0, 32.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique in its map, or 0 in old files.
    pub id: u32,
    /// The name, or nothing.
    pub name: String,
    /// Its own class (once called its type), or else its template's, or else its tile's.
    pub class: String,
    /// As in the file: the top left of a shape, or the anchor of a tile. On isometric and oblique
    /// maps, [`Grid::projection`](crate::Grid::projection) turns it into map pixels.
    pub position: Vec2,
    /// Width and height. On a tile object, 0 stands for the tile's own.
    pub size: Vec2,
    /// Radians clockwise about the position.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its own properties, then its template's, its tile's and its class's.
    pub properties: Properties,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: Shape::Rectangle,
            properties: Properties::default(),
        }
    }
}

/// What an object is.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The box of its size.
    Rectangle,
    /// The ellipse that fills the box.
    Ellipse,
    /// The box, with its two short ends rounded.
    Capsule,
    /// Only the position.
    Point,
    /// A closed outline, relative to the position. It may be concave, and wind either way.
    Polygon(Arc<[Vec2]>),
    /// An open line, relative to the position.
    Polyline(Arc<[Vec2]>),
    /// Text within the box.
    Text(Arc<Text>),
    /// A tile's picture, stretched over the box.
    Tile(Tile),
}

impl Object {
    /// The corners of the shape in its own space, which
    /// [`Map::object_transform`](crate::Map::object_transform) takes to map pixels. Round shapes
    /// become polygons, and text and tiles give their box.
    pub fn outline(&self) -> Vec<Vec2> {
        match &self.shape {
            Shape::Rectangle | Shape::Text(_) | Shape::Tile(_) => {
                Rect::from_size(self.size).corners().into()
            }
            Shape::Ellipse => rounded(self.size, self.size / 2.0),
            Shape::Capsule => rounded(self.size, Vec2::splat(self.size.min_element() / 2.0)),
            Shape::Point => [Vec2::ZERO].into(),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
        }
    }
}

/// A box whose corners are quarters of an ellipse, clockwise from its right side.
fn rounded(size: Vec2, radius: Vec2) -> Vec<Vec2> {
    // With so many steps to a quarter, the outline strays a third of a pixel from the curve.
    let steps = (libm::ceilf(libm::sqrtf(radius.max_element())) as usize).clamp(2, 32);
    let mut points = Vec::new();
    let corners = [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X];
    for (quarter, corner) in corners.into_iter().enumerate() {
        let center = radius + (size - 2.0 * radius) * corner;
        for step in 0..=steps {
            let angle = (quarter as f32 + step as f32 / steps as f32) * FRAC_PI_2;
            points.push(center + radius * direction(angle));
        }
    }
    // Where a side has no straight part, two quarters share a point.
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    points
}

/// The unit vector at an angle, exact at quarter turns so that turned tiles stay on whole pixels.
pub(crate) fn direction(angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    let exact = Vec2::new(cosine, sine);
    if exact.abs_diff_eq(exact.round(), 1e-6) {
        exact.round()
    } else {
        exact
    }
}
