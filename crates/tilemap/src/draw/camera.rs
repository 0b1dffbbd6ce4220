//! What part of a map is shown, and where.

use super::Shake;
use crate::{Appearance, LayerId, Map};
use core::hash::{Hash, Hasher};
use kelapa_core::{Affine2, Canvas, Filter, Rect, Snap, Vec2};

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
    /// Whether each map pixel covers a whole number of the target's, and sprites stay on the map's
    /// pixels. The zoom is rounded down for that, and the filter is nearest. The view still moves by single pixels of the
    /// target.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pixel_perfect: bool,
    /// The centre before the last update, for [`blended`](Self::blended).
    #[cfg_attr(feature = "serde", serde(default))]
    pub last_center: Option<Vec2>,
    /// The shake that is under way.
    #[cfg_attr(feature = "serde", serde(default))]
    pub shaking: Shake,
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
            pixel_perfect: false,
            last_center: None,
            shaking: Shake::default(),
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

    /// Moves towards a point in map pixels, over `dt` seconds. Call this or
    /// [`advance`](Self::advance) once on each update.
    pub fn follow(&mut self, point: Vec2, dt: f32) {
        self.advance(dt);
        if !point.is_finite() {
            return;
        }
        let center = self.bounded(self.center);
        if !center.is_finite() {
            return self.jump_to(point);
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

    /// Lets `dt` seconds pass, for a camera that follows nothing. To move it yourself, set
    /// [`center`](Self::center) afterwards.
    pub fn advance(&mut self, dt: f32) {
        self.last_center = Some(self.center).filter(|center| center.is_finite());
        self.shaking.advance(dt);
    }

    /// Goes to a point at once, with no lag and no blend, as when a level starts.
    pub fn jump_to(&mut self, point: Vec2) {
        self.center = point;
        self.last_center = None;
    }

    /// Shakes the view by up to `strength` map pixels, less and less for `seconds`. A stronger shake
    /// that is under way goes on instead.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        if strength >= self.shaking.reach() {
            self.shaking = Shake {
                strength,
                seconds,
                elapsed: 0.0,
            };
        }
    }

    /// The camera to draw with: `blend` of the way, from 0 to 1, from where it was before the last
    /// update to where it is now.
    pub fn blended(&self, blend: f32) -> Self {
        let now = self.bounded(self.center);
        let before = self.last_center.map_or(now, |last| self.bounded(last));
        Self {
            center: before + (now - before) * blend.clamp(0.0, 1.0),
            last_center: None,
            ..*self
        }
    }

    /// The map pixels that are in view.
    pub fn view(&self) -> Rect {
        let size = self.view_size();
        Rect::at(self.shown_center() - size / 2.0, size)
    }

    /// From map pixels to the target's. Draw your own sprites with it.
    pub fn transform(&self) -> Affine2 {
        self.shifted_transform(Vec2::ZERO)
    }

    /// The map pixel under a point in the viewport's units, such as a pointer in design units.
    pub fn to_map(&self, point: Vec2) -> Vec2 {
        let pixel = self.to_target.transform_point2(point);
        self.transform().inverse().transform_point2(pixel)
    }

    /// Where a map pixel is shown, in the viewport's units. It undoes [`to_map`](Self::to_map).
    pub fn to_viewport(&self, point: Vec2) -> Vec2 {
        let pixel = self.transform().transform_point2(point);
        self.to_target.inverse().transform_point2(pixel)
    }

    /// Has a canvas draw in map pixels, and snap as this camera does.
    pub fn aim_canvas<P, T>(&self, canvas: &mut Canvas<'_, P, T>) {
        canvas.transform = self.transform();
        canvas.snap = if self.snap { Snap::Pixels } else { Snap::Off };
        if self.pixel_perfect {
            canvas.snap = Snap::Units;
            canvas.style.filter = Filter::Nearest;
            canvas.smooth = false;
        }
    }

    /// As [`transform`](Self::transform), from the pixels of a layer, which has its offset and
    /// parallax.
    pub fn layer_transform(&self, map: &Map, layer: LayerId) -> Affine2 {
        self.placing_transform(map, map.appearance(layer))
    }

    /// As [`Self::layer_transform`], for a layer that looks like this.
    pub(super) fn placing_transform(&self, map: &Map, appearance: Appearance) -> Affine2 {
        let Some(scale) = appearance.parallax_scale.filter(|_| self.parallax) else {
            return self.shifted_transform(self.shift(map, appearance));
        };
        let scroll = self.view().center() * (1.0 - appearance.parallax);
        let shifted = self.shifted_transform(scroll + appearance.offset * scale);
        shifted * Affine2::from_scale(Vec2::splat(scale))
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
        let zoom = self.shown_zoom();
        let origin = self.viewport.center() + (shift - self.shown_center()) * zoom;
        self.snapped(self.to_target * Affine2::from_translation(origin) * Affine2::from_scale(zoom))
    }

    /// Joins a layer's transform with a picture's place in that layer. It snaps a picture whose
    /// texels are whole pixels. Any other would only part from its neighbours.
    pub(super) fn place_picture(&self, layer: Affine2, picture: Affine2) -> Affine2 {
        if self.pixel_perfect {
            return Snap::Units.place(layer, picture);
        }
        let transform = layer * picture;
        let is_whole = |axis: Vec2| axis == axis.round();
        if is_whole(transform.matrix2.x_axis) && is_whole(transform.matrix2.y_axis) {
            self.snapped(transform)
        } else {
            transform
        }
    }

    /// The zoom on each axis, once it has been made pixel-perfect.
    fn shown_zoom(&self) -> Vec2 {
        let zoom = Vec2::splat(self.zoom);
        if !self.pixel_perfect {
            return zoom;
        }
        let axes = self.to_target.matrix2;
        let pixels_a_unit = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        // A product that should be whole may fall just short.
        let whole = (zoom * pixels_a_unit + 1e-3).floor();
        // A map that is shown smaller than 1:1 cannot be pixel-perfect.
        Vec2::select(whole.cmpge(Vec2::ONE), whole / pixels_a_unit, zoom)
    }

    pub(super) fn view_size(&self) -> Vec2 {
        self.viewport.size() / self.shown_zoom()
    }

    /// The middle of the view, with its shake.
    fn shown_center(&self) -> Vec2 {
        let still = self.bounded(self.center);
        let offset = self.shaking.offset();
        // A swing that would cross the bounds goes the other way, if there is room for that.
        let is_within = |center: Vec2| self.bounded(center).cmpeq(center);
        let turns_back = !is_within(still + offset) & is_within(still - offset);
        still + Vec2::select(turns_back, -offset, offset)
    }

    fn snapped(&self, transform: Affine2) -> Affine2 {
        if self.snap || self.pixel_perfect {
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
        let half = self.view_size().min(bounds.size()) / 2.0;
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
            pixel_perfect,
            last_center,
            shaking,
        } = *self;
        (
            bounds.is_some(),
            last_center.is_some(),
            snap,
            parallax,
            pixel_perfect,
        )
            .hash(state);
        let bounds = bounds.unwrap_or_default();
        let points = [
            center,
            last_center.unwrap_or_default(),
            slack,
            viewport.min,
            viewport.max,
            bounds.min,
            bounds.max,
        ];
        let coordinates = points.into_iter().flat_map(|point| point.to_array());
        for number in coordinates.chain(to_target.to_cols_array()).chain([
            zoom,
            lag,
            shaking.strength,
            shaking.seconds,
            shaking.elapsed,
        ]) {
            // Adding zero turns -0 into 0, which it equals.
            (number + 0.0).to_bits().hash(state);
        }
    }
}
