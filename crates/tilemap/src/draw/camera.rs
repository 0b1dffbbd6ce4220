//! What part of a map is shown, and where.

use crate::{Appearance, LayerId, Map};
use kelapa_core::{Affine2, Rect, Vec2};

/// A view onto a map.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Whether the map is moved onto whole pixels of the target, so that pixel art does not shimmer.
    pub snap: bool,
    /// Whether layers scroll by their parallax factors.
    pub parallax: bool,
    /// How far a followed point may stray from the centre, in map pixels, before the camera moves.
    pub slack: Vec2,
    /// The seconds in which the camera covers half of the way to a followed point. 0 keeps up at once.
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

    /// Shows all of a map's grid at 1:1 and without parallax, as Tiled's pictures do. The viewport has the map's size.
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
        let center = self.bounded(self.center);
        let goal = center.max(point - self.slack).min(point + self.slack);
        let kept = if self.lag > 0.0 {
            libm::exp2f(-dt.max(0.0) / self.lag)
        } else {
            0.0
        };
        if point.is_finite() {
            self.center = self.bounded(if center.is_finite() {
                goal + (center - goal) * kept
            } else {
                point
            });
        }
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

    /// As [`transform`](Self::transform), from the pixels of a layer, which has its offset and parallax.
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

    /// Snaps a picture whose texels are whole pixels. Any other would only part from its neighbours.
    pub(super) fn snapped_picture(&self, transform: Affine2) -> Affine2 {
        let [x_axis, y_axis] = [transform.matrix2.x_axis, transform.matrix2.y_axis];
        if x_axis == x_axis.round() && y_axis == y_axis.round() {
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
        let half = (self.viewport.size() / self.zoom).min(bounds.size()) / 2.0;
        center.max(bounds.min + half).min(bounds.max - half)
    }
}
