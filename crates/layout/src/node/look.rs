//! What can change without solving again.

use kelapa_core::{Color, Vec2, glam::Mat2};

/// A node's transform and colours. None of them moves a sibling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Moves it from its solved place.
    pub offset: Vec2,
    /// Scales it about its anchor.
    pub scale: Vec2,
    /// Turns it about its anchor, in radians clockwise.
    pub rotation: f32,
    /// Turns its y axis further, in radians clockwise.
    pub skew: f32,
    /// Mirrors it and its children about the anchor, on x and on y.
    pub mirror: [bool; 2],
    /// Multiplies its colours.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether its tint and opacity reach its descendants too.
    pub cascade: bool,
    /// Whether its descendants are cut off at its box.
    pub clip: bool,
    /// Drawn over its whole box, before its content.
    pub fill: Fill,
}

impl Look {
    /// The tint, with the opacity in its alpha.
    #[inline]
    pub fn color(&self) -> Color {
        let alpha = f32::from(self.tint.a) * self.opacity.clamp(0.0, 1.0);
        let rounded = (alpha + 0.5) as u8;
        self.tint.with_alpha(rounded)
    }

    /// The colour that its children inherit, if it inherits `inherited` itself.
    #[inline]
    pub fn passed_on(&self, inherited: Color) -> Color {
        if self.cascade {
            inherited * self.color()
        } else {
            inherited
        }
    }

    /// Scale, mirror, rotation and skew together.
    #[inline]
    pub fn matrix(&self) -> Mat2 {
        let signs = self
            .mirror
            .map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 });
        let scale = self.scale * Vec2::from(signs);
        if self.rotation == 0.0 && self.skew == 0.0 {
            return Mat2::from_diagonal(scale);
        }
        let (x_sin, x_cos) = libm::sincosf(self.rotation);
        let (y_sin, y_cos) = libm::sincosf(self.rotation + self.skew);
        Mat2::from_cols(
            Vec2::new(x_cos, x_sin) * scale.x,
            Vec2::new(-y_sin, y_cos) * scale.y,
        )
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            skew: 0.0,
            mirror: [false; 2],
            tint: Color::WHITE,
            opacity: 1.0,
            cascade: true,
            clip: false,
            fill: Fill::None,
        }
    }
}

/// A background colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fill {
    /// Nothing.
    #[default]
    None,
    /// One colour.
    Solid(Color),
    /// One colour that turns into another.
    Gradient {
        /// The colour where `direction` starts.
        from: Color,
        /// The colour that it points to.
        to: Color,
        /// Of any length. (0, 1) puts `from` on top.
        direction: Vec2,
    },
}
