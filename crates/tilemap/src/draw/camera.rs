//! What part of a map is shown, and where.

use crate::{Appearance, LayerId, Map};
use core::hash::{Hash, Hasher};
use kelapa_core::{Affine2, Rect, Vec2};

/// A view onto a map.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{Rect, Vec2};
/// use kelapa_tilemap::Camera;
///
/// let bounds = Some(Rect::new(0.0, 0.0, 1000.0, 1000.0));
/// let mut camera = Camera { bounds, zoom: 2.0, ..Camera::new(Rect::new(0.0, 0.0, 320.0, 240.0)) };
/// camera.follow(Vec2::new(500.0, 0.0), 1.0 / 60.0);
/// assert_eq!(camera.view(), Rect::new(420.0, 0.0, 160.0, 120.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// The map pixel in the middle of the view, as far as [`bounds`](Self::bounds) allow.
    pub center: Vec2,
    /// Viewport units for each map pixel.
    pub zoom: f32,
    /// Where the map is shown, such as the visible part of a design.
    pub viewport: Rect,
    /// From the viewport's units to the target's pixels.
    pub to_target: Affine2,
    /// The map pixels that the view stays within. A view that is larger is centred on them.
    pub bounds: Option<Rect>,
    /// Whether the map is moved onto whole pixels of the target, so that pixel art does not
    /// shimmer.
    pub snap: bool,
    /// Whether layers scroll by their parallax factors.
    pub parallax: bool,
    /// How far a followed point may stray from the centre, in map pixels, before the camera moves.
    pub slack: Vec2,
    /// The seconds in which the camera covers half of the way to a followed point. 0 keeps up at
    /// once.
    pub lag: f32,
}

impl Camera {
    /// Shows the map's top left in `viewport` at 1:1, snapped to pixels.
    pub fn new(viewport: Rect) -> Self {
        Self {
            center: viewport.size() / 2.0,
            zoom: 1.0,
            viewport,
            to_target: Affine2::IDENTITY,
            bounds: None,
            snap: true,
            parallax: true,
            slack: Vec2::ZERO,
            lag: 0.0,
        }
    }

    /// Shows all of a map's grid at 1:1 and without parallax, as Tiled's pictures do. The viewport
    /// has the map's size.
    pub fn whole(map: &Map) -> Self {
        let bounds = map.bounds();
        let size = bounds.size().floor();
        Self {
            center: bounds.min + size / 2.0,
            parallax: false,
            ..Self::new(Rect::from_size(size))
        }
    }

    /// Moves towards a point in map pixels, over `dt` seconds.
    pub fn follow(&mut self, point: Vec2, dt: f32) {
        if !point.is_finite() {
            return;
        }
        let center = self.bounded(self.center);
        if !center.is_finite() {
            self.center = self.bounded(point);
            return;
        }
        // The goal is the nearest centre that has the point within its slack.
        let goal = center.max(point - self.slack).min(point + self.slack);
        // The way left halves with each `lag` seconds, whatever the frame rate.
        let way_left = if self.lag > 0.0 {
            libm::exp2f(-dt.max(0.0) / self.lag)
        } else {
            0.0
        };
        self.center = self.bounded(goal + (center - goal) * way_left);
    }

    /// The map pixels that are in view.
    pub fn view(&self) -> Rect {
        let size = self.viewport.size() / self.zoom;
        Rect::at(self.bounded(self.center) - size / 2.0, size)
    }

    /// From map pixels to the target's. Draw your own sprites with it.
    pub fn transform(&self) -> Affine2 {
        self.shifted_transform(Vec2::ZERO)
    }

    /// The map pixel under a pixel of the target, such as the pointer's.
    pub fn to_map(&self, pixel: Vec2) -> Vec2 {
        self.transform().inverse().transform_point2(pixel)
    }

    /// As [`transform`](Self::transform), from the pixels of a layer, which has its offset and
    /// parallax.
    pub fn layer_transform(&self, map: &Map, layer: LayerId) -> Affine2 {
        self.shifted_transform(self.shift(map, map.appearance(layer)))
    }

    /// How far a layer is moved, in map pixels.
    pub(super) fn shift(&self, map: &Map, appearance: Appearance) -> Vec2 {
        let scroll = (self.view().center() - map.parallax_origin) * (1.0 - appearance.parallax);
        if self.parallax {
            appearance.offset + scroll
        } else {
            appearance.offset
        }
    }

    /// As [`Self::transform`], for a layer that is moved by `shift` map pixels.
    pub(super) fn shifted_transform(&self, shift: Vec2) -> Affine2 {
        let origin = self.viewport.center() + (shift - self.bounded(self.center)) * self.zoom;
        self.snapped(
            self.to_target
                * Affine2::from_translation(origin)
                * Affine2::from_scale(Vec2::splat(self.zoom)),
        )
    }

    /// Snaps a picture whose texels are whole pixels. Any other would only part from its
    /// neighbours.
    pub(super) fn snapped_picture(&self, transform: Affine2) -> Affine2 {
        let is_whole = |axis: Vec2| axis == axis.round();
        if is_whole(transform.matrix2.x_axis) && is_whole(transform.matrix2.y_axis) {
            self.snapped(transform)
        } else {
            transform
        }
    }

    fn snapped(&self, transform: Affine2) -> Affine2 {
        if self.snap {
            Affine2 {
                translation: (transform.translation + 0.5).floor(),
                ..transform
            }
        } else {
            transform
        }
    }

    fn bounded(&self, center: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else {
            return center;
        };
        // Along an axis on which the view is larger than the bounds, both limits are their middle.
        let half = (self.viewport.size() / self.zoom).min(bounds.size()) / 2.0;
        center.max(bounds.min + half).min(bounds.max - half)
    }
}

/// Numbers are hashed by their bits, so that peers can compare their states.
impl Hash for Camera {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            center,
            zoom,
            viewport,
            to_target,
            bounds,
            snap,
            parallax,
            slack,
            lag,
        } = *self;
        (bounds.is_some(), snap, parallax).hash(state);
        let bounds = bounds.unwrap_or_default();
        let points = [
            center,
            slack,
            viewport.min,
            viewport.max,
            bounds.min,
            bounds.max,
        ];
        let coordinates = points.into_iter().flat_map(|point| point.to_array());
        for number in coordinates
            .chain(to_target.to_cols_array())
            .chain([zoom, lag])
        {
            // Adding zero turns -0 into 0, which it equals.
            (number + 0.0).to_bits().hash(state);
        }
    }
}
