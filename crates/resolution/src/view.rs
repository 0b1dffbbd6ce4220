//! A design fitted to one screen.

use crate::Orientation;
use kelapa_core::{Affine2, Insets, Rect, Vec2};

/// Where a game lies on a screen. Every number is finite, and every size but the safe area's is
/// above zero.
///
/// Design units count from the top left of the game, and pixels from the top left of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The screen's size in pixels.
    pub frame_size: Vec2,
    /// The design that was chosen.
    pub design_size: Vec2,
    /// Which design that was.
    pub orientation: Orientation,
    /// Pixels a design unit.
    pub scale: Vec2,
    /// The whole game in pixels, unrounded. It may stick out of the screen.
    pub viewport: Rect,
    /// The whole game in design units: cocos2d-x's `winSize`.
    pub game_size: Vec2,
    /// The part of the game that is on the screen, in design units: cocos2d-x's visible origin and
    /// size.
    pub visible: Rect,
    /// The part of `visible` that the screen's insets leave free.
    pub safe_area: Rect,
}

impl View {
    /// From design units to pixels. Use it for vertices and clips alike.
    pub fn to_screen(&self) -> Affine2 {
        Affine2::from_cols(
            Vec2::X * self.scale,
            Vec2::Y * self.scale,
            self.viewport.min,
        )
    }

    /// From pixels to design units: the inverse of [`to_screen`](Self::to_screen).
    pub fn to_design(&self) -> Affine2 {
        Affine2::from_scale(self.scale.recip()) * Affine2::from_translation(-self.viewport.min)
    }

    /// The point of the game under a pixel position, or `None` on a bar or off the screen.
    pub fn pick(&self, pixel: Vec2) -> Option<Vec2> {
        self.clip()
            .contains(pixel)
            .then(|| self.to_design().transform_point2(pixel))
    }

    /// The pixels that show the game. Clip drawing to them.
    pub fn clip(&self) -> Rect {
        self.viewport
            .intersection(Rect::from_size(self.frame_size))
            .unwrap_or_default()
    }

    /// How far the safe area lies inside the visible one, in design units.
    pub fn safe_insets(&self) -> Insets {
        Insets::between(self.visible, self.safe_area)
    }

    /// Of the scales that art comes in (1 and 2, say), the smallest that need not be magnified, or
    /// else the largest.
    pub fn asset_scale(&self, available: impl IntoIterator<Item = f32>) -> Option<f32> {
        let needed = self.scale.max_element();
        let usable = available.into_iter().filter(|scale| *scale > 0.0);
        usable.reduce(|best, next| {
            if best.min(next) >= needed {
                best.min(next)
            } else {
                best.max(next)
            }
        })
    }

    /// Between design units and the same units counted upwards from the game's bottom left, as in
    /// cocos2d-x. It is its own inverse.
    pub fn y_up(&self) -> Affine2 {
        Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y * self.game_size)
    }

    /// The viewport with `min` at its bottom left, counted upwards from the screen's bottom left as
    /// OpenGL does.
    pub fn viewport_y_up(&self) -> Rect {
        let below = self.frame_size.y - self.viewport.max.y;
        Rect::at(self.viewport.min.with_y(below), self.viewport.size())
    }
}
