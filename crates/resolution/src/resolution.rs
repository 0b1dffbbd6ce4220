//! A game's design sizes and policy.

use crate::{Orientation, Policy, Surface, View};
use kelapa_core::{Insets, Rect, Vec2};

/// The size that a game was designed for, and how it adapts. It holds no state: ask for a [`View`]
/// on each resize.
///
/// ```
/// use kelapa_resolution::{Policy, Resolution, Vec2};
///
/// let resolution = Resolution::new(Vec2::new(320.0, 180.0), Policy::ShowAll);
/// let view = resolution.view(Vec2::new(1280.0, 800.0)).unwrap();
/// assert_eq!(view.pick(Vec2::new(40.0, 80.0)), Some(Vec2::new(10.0, 10.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Resolution {
    /// The design size on a wide screen.
    pub landscape: Vec2,
    /// The design size on a tall screen.
    pub portrait: Vec2,
    /// The design to use whatever the screen's shape, or `None` to follow it.
    pub lock: Option<Orientation>,
    /// How the design meets the screen.
    pub policy: Policy,
}

impl Resolution {
    /// One design for every screen.
    pub fn new(design: Vec2, policy: Policy) -> Self {
        Self {
            landscape: design,
            portrait: design,
            lock: Some(Orientation::of(design)),
            policy,
        }
    }

    /// Two designs, chosen by the screen's shape.
    pub const fn turning(landscape: Vec2, portrait: Vec2, policy: Policy) -> Self {
        Self {
            landscape,
            portrait,
            lock: None,
            policy,
        }
    }

    /// Fits the design to a screen. There is no view if either has no area, or if a number is not
    /// finite.
    pub fn view(&self, screen: impl Into<Surface>) -> Option<View> {
        let screen = screen.into();
        let orientation = self.lock.unwrap_or(Orientation::of(screen.size));
        let design_size = match orientation {
            Orientation::Portrait => self.portrait,
            Orientation::Landscape => self.landscape,
        };
        let (scale, game_size) = self.policy.fit(design_size, &screen);
        let margin = (screen.size - game_size * scale) / 2.0;
        // An integer scale always fits, though rounding may leave its margin a hair below zero.
        let origin = if self.policy == Policy::Integer {
            margin.max(Vec2::ZERO).floor()
        } else {
            margin
        };
        let viewport = Rect::at(origin, game_size * scale);
        let game = Rect::from_size(game_size);

        let in_design = |pixels: Rect| Rect {
            min: (pixels.min - origin) / scale,
            max: (pixels.max - origin) / scale,
        };
        let frame = Rect::from_size(screen.size);
        let visible = if self.policy == Policy::NoBorder {
            in_design(frame).intersection(game)?
        } else {
            game
        };
        let bars = Insets::between(in_design(frame), visible);
        let safe_area = visible.inset(covered(screen.insets, bars, scale));

        let sizes = [
            screen.size,
            design_size,
            scale,
            scale.recip(),
            game_size,
            viewport.size(),
        ];
        let is_sound = sizes
            .iter()
            .all(|size| size.is_finite() && size.min_element() > 0.0);
        let view = View {
            frame_size: screen.size,
            design_size,
            orientation,
            scale,
            viewport,
            game_size,
            visible,
            safe_area,
        };
        (is_sound && view.to_design().is_finite() && safe_area.min.is_finite()).then_some(view)
    }
}

/// How far pixel insets reach past the bars and into the game, in design units.
fn covered(pixels: Insets, bars: Insets, scale: Vec2) -> Insets {
    let side = |pixels: f32, scale: f32, bar: f32| {
        if pixels > 0.0 {
            (pixels / scale - bar).max(0.0)
        } else {
            0.0
        }
    };
    Insets {
        left: side(pixels.left, scale.x, bars.left),
        top: side(pixels.top, scale.y, bars.top),
        right: side(pixels.right, scale.x, bars.right),
        bottom: side(pixels.bottom, scale.y, bars.bottom),
    }
}
